"""What the seats of a world think of each other's hands."""

import numpy as np

from winter_palace.engine.arrays import Floats, count
from winter_palace.engine.worlds import Worlds

_TINY = np.float32(1e-30)


def hidden_from(worlds: Worlds, viewers: int) -> Floats:
    """(card, viewer): the copies that each of the first so many slots cannot see."""
    batch, cards = worlds.batch, worlds.batch.layout.cards
    held = (batch.hands[:viewers] == cards[:, None]).view(np.int8)
    held[:, 0] += count(np.array([batch.drawn, batch.third])[:, None] == cards)
    if len(batch.under) and (batch.under[0] >= 0).any():
        own = worlds.buriers[:, None, None] == batch.seats[:viewers]
        held += count(own & (batch.under[:, None, None] == cards[:, None]))
    hidden: Floats = worlds.unseen[:, None] - held
    return hidden


def private_marginals(worlds: Worlds, hidden: Floats) -> Floats:
    """(card, viewer, other): each viewer's belief about each slot of `layout.others[viewer]`.

    Hands are drawn without replacement. Inclusion and exclusion allows for that exactly with up to three
    hidden hands. At a larger table only the terms that join each hand to the one in question are kept.
    """
    layout, viewers = worlds.batch.layout, hidden.shape[1]
    others, rivals = layout.others[:viewers], layout.seats - 1
    shares = worlds.weights[:, np.arange(viewers)[:, None], others]
    chances = shares * hidden[:, :, None]
    scale = worlds.batch.standing[others] / (chances.sum(0) + _TINY)
    if rivals > 1:
        shares *= scale
        free = np.concatenate([1 - shares] * 2, axis=2)
        rest = free[:, :, 1 : 1 + rivals].copy()
        for ahead in range(2, rivals):
            rest *= free[:, :, ahead : ahead + rivals]
        if rivals == 3:
            both = shares[:, :, [1, 2, 0]] * shares[:, :, [2, 0, 1]]
            rest += both - (both * hidden[:, :, None]).sum(0)
        chances *= rest * (rest > 1e-6)  # less than this is left by rounding
        scale = worlds.batch.standing[others] / (chances.sum(0) + _TINY)
    chances *= scale
    return chances


def public_marginals(worlds: Worlds) -> Floats:
    """(card, slot): what an onlooker thinks of each hand, taken by itself."""
    chances = worlds.weights[:, -1] * worlds.unseen[:, None]
    chances *= worlds.batch.standing / (chances.sum(0) + _TINY)
    return chances

"""What the seats of a world think of each other's hands."""

import numpy as np

from winter_palace.ai.imperial.network.worlds import Worlds
from winter_palace.engine.arrays import Floats, count

_TINY, _ROUNDING = np.float32(1e-30), np.float32(5e-7)


def hidden_from(worlds: Worlds, viewers: int) -> Floats:
    """(card, viewer): the copies that each of the first so many slots cannot see."""
    batch, cards = worlds.batch, worlds.batch.layout.cards
    held = (batch.hands[:viewers] == cards[:, None]).view(np.int8)
    held[:, 0] += count(np.array([batch.drawn, batch.third])[:, None] == cards)
    if len(batch.under) and (batch.under[0] >= 0).any():
        own = worlds.seen.buriers[:, None, None] == batch.seats[:viewers]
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
    flat = worlds.weights.reshape(len(hidden), -1, worlds.batch.size)
    shares: Floats = flat.take(np.arange(viewers)[:, None] * layout.seats + others, axis=1)
    chances, present = shares * hidden[:, :, None], worlds.batch.standing[others].astype(np.float32)
    if rivals > 1:
        shares *= present / (chances.sum(0) + _TINY)
        # The copies of a card are the less likely to be free, the more the other hands may hold it.
        free = np.subtract(1, shares)
        rest = np.ones_like(free)
        for rival in range(1, rivals):
            np.multiply(rest[:, :, rival - 1], free[:, :, rival - 1], out=rest[:, :, rival])
        for rival in range(rivals - 2, -1, -1):
            rest[:, :, rival] *= free[:, :, rival + 1]
            free[:, :, rival] *= free[:, :, rival + 1]
        if rivals == 3:
            both = shares.take([1, 2, 0], axis=2)
            both *= shares.take([2, 0, 1], axis=2)
            rest += both
            both *= hidden[:, :, None]
            rest -= both.sum(0)
        rest -= _ROUNDING
        chances *= np.maximum(rest, np.zeros_like(rest[0]), out=rest)
    chances *= present / (chances.sum(0) + _TINY)
    return chances


def public_marginals(worlds: Worlds) -> Floats:
    """(card, slot): what an onlooker thinks of each hand, taken by itself."""
    chances = worlds.weights[:, -1] * worlds.unseen[:, None]
    chances *= worlds.batch.standing / (chances.sum(0) + _TINY)
    return chances

"""The networks' inputs.

Seats are given as slots, so one set of weights serves every seat and every number of seats. The policy's
inputs hold only what the mover knows. The critic's hold every hand: it scores imagined deals and finished
rounds, and never a real hidden card.
"""

from types import SimpleNamespace
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blocks import Axis, Blocks
from winter_palace.ai.imperial.network.marginals import hidden_from, private_marginals, public_marginals
from winter_palace.ai.imperial.network.worlds import DECK_SIZES, Worlds
from winter_palace.engine.arrays import Flags, Floats, count, either
from winter_palace.engine.batch import Batch, from_under, leaders
from winter_palace.engine.moves import sorted_hand
from winter_palace.engine.sightings import looks_by_slot
from winter_palace.rules import Kind

TYPES: Final = 3
"""The types of player other than the blueprint itself, which is all zeros."""
CARD, SLOT, RIVAL, SPY, CHANCELLOR, _ = Axis

_COMMON: Final[dict[str, tuple[Axis | int, ...]]] = {
    "deck_size": (DECK_SIZES,), "deck_length": (1,), "shielding": (1,), "standing": (RIVAL,),
    "unseen": (CARD,), "next_card": (CARD,), "types": (TYPES, SLOT), "spared": (SLOT,), "spied": (SPY, SLOT),
    "buried": (CHANCELLOR,), "coming": (CHANCELLOR, CARD, SLOT),
}  # fmt: skip
POLICY_INPUTS: Final = Blocks(
    **_COMMON,
    low=(CARD,), high=(CARD,), older=(CARD,), own_public=(CARD,), low_public=(1,), high_public=(1,),
    moves_again=(1,), private=(CARD, RIVAL), public=(CARD, RIVAL), last=(CARD, RIVAL), protected=(RIVAL,),
    moves_once=(RIVAL,), moves_twice=(RIVAL,), lead=(RIVAL,), knows_low=(RIVAL,), knows_high=(RIVAL,),
    has_seen=(RIVAL,), was_seen=(RIVAL,), below_low=(RIVAL,), below_high=(RIVAL,), sights=(RIVAL, RIVAL),
    choosing=(CHANCELLOR,), middle=(CHANCELLOR, CARD), draws_next_under=(CHANCELLOR, SLOT),
)  # fmt: skip
CRITIC_INPUTS: Final = Blocks(
    **_COMMON,
    hands=(CARD, SLOT), public=(CARD, SLOT), protected=(SLOT,), leading=(SLOT,), moves_once=(SLOT,),
    moves_twice=(SLOT,), total=(SLOT,), value=(SLOT,), read_by_onlooker=(SLOT,), beats=(SLOT,),
    read=(RIVAL, SLOT), named=(RIVAL, SLOT), private=(CARD, RIVAL),
)  # fmt: skip


class MoverBelief(NamedTuple):
    chances: Floats
    """(card, slot): each hand. Slot 0 has the next card drawn."""
    below: Floats
    """(card, slot): the chance of a lower card than this. A last row is for one above the highest."""
    watched: Floats
    """(slot): 1 if it has seen a card like the mover's older one, which the mover has held since."""


def _common(worlds: Worlds, x: SimpleNamespace) -> Floats:
    """Fill what both networks share, and return `standing` as numbers."""
    batch, layout = worlds.batch, worlds.batch.layout
    standing = batch.standing.astype(np.float32)
    x.deck_size[:] = np.minimum(batch.left, DECK_SIZES) - 1 == np.arange(DECK_SIZES, dtype=np.int8)[:, None]
    x.deck_length[:] = batch.left / 6
    x.shielding[:] = not layout.rules.may_target_protected
    x.standing[:] = count(batch.standing) == layout.slots[1:] + 1
    x.types[:], x.spared[:] = worlds.types * standing, batch.spared
    if layout.has(Kind.SPY):
        x.spied[:] = batch.spied
    return standing


def _coming(batch: Batch, known: Flags, waiting: int, x: SimpleNamespace) -> Flags:
    """Mark who will draw each `known` card under the deck if nobody goes out. Slot `waiting` draws next.

    Returns the slot that would draw one more card put under it.
    """
    layout, buried = batch.layout, count(batch.under >= 0)
    places = np.arange(len(batch.under), dtype=np.int8)[:, None]
    drawers = (batch.left - buried - 1 + waiting + places) % count(batch.standing)
    place, rounds = np.nonzero(known)
    x.buried[:] = buried / 2
    x.coming[0, batch.under[place, rounds], drawers[place, rounds], rounds] = 1
    drawer: Flags = (batch.left - 1 + waiting) % count(batch.standing) == layout.slots
    return drawer


def policy_inputs(worlds: Worlds) -> tuple[Floats, MoverBelief]:
    """The mover's choice, after the draw."""
    batch, layout, rounds = worlds.batch, worlds.batch.layout, np.arange(worlds.batch.size)
    inputs, x = POLICY_INPUTS.zeros(layout, batch.size)
    rivals, slots, standing = _common(worlds, x)[1:], layout.slots[1:], count(batch.standing)
    hidden, public = hidden_from(worlds, 1), public_marginals(worlds)
    private = private_marginals(worlds, hidden)[:, 0]
    in_deck, own_under = np.maximum(hidden[:, 0] - private.sum(1), 0), worlds.seen.buriers == batch.seats[0]
    next_card = in_deck / (batch.left - count(own_under)).astype(np.float32)
    lowest, middle, high = sorted_hand(batch)
    low, older = either(lowest < 0, middle, lowest), batch.hands[0]
    if len(batch.under):
        next_card += (from_under(batch) & own_under[0]) * ((batch.under[0] == layout.cards) - next_card)
        x.draws_next_under[0] = _coming(batch, own_under, 1, x) & batch.choosing
        x.choosing[0], x.middle[0] = batch.choosing, (middle == layout.cards) & (lowest >= 0)
    chances = np.concatenate([next_card[:, None], private], axis=1)
    lower = np.tri(len(layout.kinds) + 1, len(layout.kinds), -1, np.float32)
    below = (lower @ chances.reshape(len(chances), -1)).reshape(-1, *chances.shape[1:])
    x.unseen[:], x.next_card[:] = hidden[:, 0] / 2, 2 * next_card
    x.low[:], x.high[:], x.older[:] = low == layout.cards, high == layout.cards, older == layout.cards
    x.own_public[:], x.private[:], x.public[:] = 2 * public[:, 0], 2 * private, 2 * public[:, 1:]
    x.low_public[:], x.high_public[:] = x.own_public[low, rounds], x.own_public[high, rounds]
    x.last[:] = (worlds.last[1:] == layout.cards[:, None]) & batch.standing[1:]
    x.protected[:], x.moves_again[:] = batch.protected[1:], batch.left > standing
    x.moves_once[:], x.moves_twice[:] = (
        rivals * (batch.left > slots),
        rivals * (batch.left > slots + standing),
    )
    x.lead[:] = rivals * (batch.totals[1:] - batch.totals[0]).clip(-9, 9) / 6
    latest, watching = looks_by_slot(worlds.seen, batch)
    # A look counts half as much after each move from that hand.
    exposed, watched = (latest > 0) / np.maximum(latest, np.float32(1)), watching.astype(np.float32)
    x.knows_low[:], x.knows_high[:] = watched[1:] * (older == low), watched[1:] * (older == high)
    x.has_seen[:], x.was_seen[:], x.sights[:] = exposed[0, 1:], exposed[1:, 0], exposed[1:, 1:]
    x.below_low[:], x.below_high[:] = below[low, slots, rounds], below[high, slots, rounds]
    return inputs, MoverBelief(chances, below, watched)


def critic_inputs(worlds: Worlds) -> Floats:
    """The whole table, before the mover draws."""
    batch, layout, guard = worlds.batch, worlds.batch.layout, worlds.batch.layout.card[Kind.GUARD]
    inputs, x = CRITIC_INPUTS.zeros(layout, batch.size)
    present, standing, slots = _common(worlds, x), count(batch.standing), layout.slots
    public, private = public_marginals(worlds), private_marginals(worlds, hidden_from(worlds, layout.seats))
    x.unseen[:], x.next_card[:] = worlds.unseen / 2, batch.deck * (np.float32(2) / count(batch.deck))
    if len(batch.under):
        _coming(batch, batch.under >= 0, 0, x)
    x.hands[:], x.public[:], x.private[:] = (
        batch.hands == layout.cards[:, None],
        2 * public,
        2 * private[:, 0],
    )
    x.protected[:], x.leading[:], x.total[:] = batch.protected, leaders(batch), batch.totals / np.float32(10)
    x.moves_once[:] = present * (batch.left > slots + 1)
    x.moves_twice[:] = present * (batch.left > slots + 1 + standing)
    x.value[:] = present * layout.values.take(batch.hands) / 4
    x.read_by_onlooker[:] = (x.public * x.hands).sum(0)
    x.beats[:] = count((batch.hands[:, None] < batch.hands) & batch.standing[:, None]) / np.float32(2)
    # Each viewer's chance for the card that is really there, and how readily its Guard would name that card.
    true = private * x.hands[:, layout.others]
    wrong, read = private - true, true.sum(0)
    wrong[guard] = 0
    named = (0.5 + 5 * (read - wrong.max(0))).clip(0, 1) * (batch.hands != guard)[layout.others]
    # The viewers of a slot are listed in turn order from it.
    ahead = slots[1:, None]
    viewers = slots + ahead - standing * (slots + ahead >= standing).view(np.int8)
    seated = ((ahead < standing) & batch.standing).view(np.int8)
    pairs = (viewers * (layout.seats - 1) + slots - (slots > viewers).view(np.int8)) * seated
    flat = pairs * np.intp(batch.size) + np.arange(batch.size)
    x.read[:], x.named[:] = 2 * read.take(flat) * seated, named.take(flat) * seated
    return inputs

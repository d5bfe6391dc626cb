"""Who has seen whose hand, and who put each card under the deck. `inference` has the readable copy."""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.engine.arrays import NONE, Flags, Indexes, Smalls, either, masked
from winter_palace.engine.batch import Batch, from_under
from winter_palace.engine.moves import Effects
from winter_palace.rules import Seat

Ages: TypeAlias = NDArray[np.int16]
"""Moments in the life of a hand: 1 is since its last move, 2 before that move, 4 before the last two..."""

SAME_VALUE: Final = 0
"""The rows of `Sightings.since`. The holder knows that it has had a card of this value all along."""
SAME_CARD: Final = 1
"""Whoever saw the card can tell that it is still there, since none like it has been played."""
HOLDER_SURE: Final = 2
"""That, and the holder knows it. It may not, of the time before a swap."""


class Sightings(NamedTuple):
    """The last axis of every array is the round."""

    looks: Ages
    """(seat, viewer): the sum of the ages at which the viewer was shown that hand, or gave it away."""
    since: Ages
    """(row, seat): the oldest age from which that row holds."""
    buriers: Smalls
    """(place): the seat that put each card of `Batch.under` there."""

    def holds(self, row: int, seats: Indexes | Seat, viewers: Indexes | Seat) -> Flags:
        """Each viewer has seen that seat's hand, and the row has held ever since."""
        holding: Flags = self.looks[seats, viewers] & (2 * self.since[row, seats] - 1) > 0
        return holding


def no_sightings(batch: Batch) -> Sightings:
    """For rounds that have just been dealt."""
    shape = batch.seats.shape
    return Sightings(np.zeros((shape[0], *shape), np.int16), np.ones((3, *shape), np.int16), batch.under)


def after_draw(seen: Sightings, batch: Batch, cards: Smalls) -> Sightings:
    """`batch` is from before the draw."""
    if not len(batch.under):
        return seen
    risen = np.concatenate([seen.buriers[1:], np.full_like(cards[None], NONE)])
    return seen._replace(buriers=either((cards >= 0) & from_under(batch), risen, seen.buriers))


def after_move(seen: Sightings, before: Batch, after: Batch, effects: Effects) -> Sightings:
    """`after` and `effects` are what `resolve` made of `before`."""
    mover, older, target = before.seats[0], before.hands[0], masked(effects.struck, before.seats)
    moved, aimed = before.layout.slots == mover, before.layout.slots == target
    moved &= (effects.card >= 0) | effects.choice
    same_card = (older != effects.card) & ~effects.choice
    lasting = np.array([effects.kept == older, same_card, same_card])[:, None] | ~moved
    ageing = moved + np.int16(1)
    looks = seen.looks * (ageing * ~(aimed & effects.redraw))[:, None]
    since = seen.since * ageing * lasting + ~lasting
    if len(rounds := np.flatnonzero(effects.swap)):
        _swap(looks, since, np.array([mover[rounds], target[rounds]]), rounds)
    mutual = effects.swap | effects.duel
    looks |= (aimed & (mutual | effects.look))[:, None] & moved | moved[:, None] & (aimed & mutual)
    return Sightings(looks, since, either((after.under >= 0) & (before.under < 0), mover, seen.buriers))


def _swap(looks: Ages, since: Ages, both: Smalls, rounds: Indexes) -> None:
    """A hand takes its past along, of which its new holder knows only what it has seen."""
    looks[both, :, rounds] = looks[both[::-1], :, rounds]
    since[SAME_CARD, both, rounds] = same_card = since[SAME_CARD, both[::-1], rounds]
    own_looks = looks[both, both, rounds] & (2 * same_card - 1) | 1
    since[HOLDER_SURE, both, rounds] = 2 ** np.log2(own_looks).astype(np.int16)
    since[SAME_VALUE, both, rounds] = 1

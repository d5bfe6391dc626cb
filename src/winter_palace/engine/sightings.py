"""Who has seen whose hand, and who put each card under the deck. `inference` has the readable copy.

A hand's past is a row of bits, which moves up one place whenever its holder moves. The lowest bit is now. So
a viewer whose looks are 0b101 has seen the hand since its last move, and also saw it two moves before that.
A span is such a row with its lowest bits all set: 0b111 covers now and the last two moves.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.engine.arrays import NONE, Flags, Indexes, Smalls, either, masked
from winter_palace.engine.batch import Batch, from_under
from winter_palace.engine.moves import Effects

Bits: TypeAlias = NDArray[np.int16]


class Sightings(NamedTuple):
    """The last axis of every array is the round. A look within a span still tells what the hand is."""

    looks: Bits
    """(seat, viewer): when the viewer was shown that hand, or gave it away."""
    same_value: Bits
    """(seat): the span in which its holder has had a card of this value."""
    same_card: Bits
    """(seat): the span in which no card like it was played from that hand, so a viewer can be sure of it."""
    holder_sure: Bits
    """(seat): as much of `same_card` as its holder can tell, who may have got the hand by a swap."""
    buriers: Smalls
    """(place): the seat that put each card of `Batch.under` there."""


def no_sightings(batch: Batch) -> Sightings:
    """For rounds that have just been dealt."""
    now = np.ones(batch.seats.shape, np.int16)
    return Sightings(np.zeros((len(now), *now.shape), np.int16), now, now, now, batch.under)


def looks_by_slot(seen: Sightings, batch: Batch) -> tuple[Bits, Flags]:
    """(slot, viewer): the bit of the latest look, or 0. (viewer): it saw the value that the mover held."""
    rounds = np.arange(batch.size)
    starts = batch.seats.clip(0).astype(np.intp) * batch.size
    # This is `looks[seats[:, None], seats, rounds]`, which numpy does several times slower.
    looks = seen.looks.take(starts[:, None] * batch.layout.seats + starts + rounds)
    looks *= batch.standing[:, None] & batch.standing
    return looks & -looks, looks[0] & seen.same_value.take(starts[0] + rounds) > 0


def after_draw(seen: Sightings, batch: Batch, cards: Smalls) -> Sightings:
    """`batch` is from before the draw."""
    if not len(batch.under):
        return seen
    risen = np.concatenate([seen.buriers[1:], np.full_like(cards[None], NONE)])
    return seen._replace(buriers=either((cards >= 0) & from_under(batch), risen, seen.buriers))


def after_move(seen: Sightings, before: Batch, after: Batch, effects: Effects) -> Sightings:
    """`after` and `effects` are what `resolve` made of `before`."""
    mover, older, target = before.seats[0], before.hands[0], masked(effects.struck, before.seats)
    moved = (before.layout.slots == mover) & ((effects.card >= 0) | effects.choice)
    aimed = before.layout.slots == target
    # Multiplying by these keeps a row of bits, moves it up, or clears it.
    step = moved + np.int16(1)
    value_step = step * (~moved | (effects.kept == older))
    card_step = step * (~moved | (older != effects.card) & ~effects.choice)
    seen = Sightings(
        looks=seen.looks * (step * ~(aimed & effects.redraw))[:, None],
        same_value=seen.same_value * value_step | 1,
        same_card=seen.same_card * card_step | 1,
        holder_sure=seen.holder_sure * card_step | 1,
        buriers=either((after.under >= 0) & (before.under < 0), mover, seen.buriers),
    )
    if len(rounds := np.flatnonzero(effects.swap)):
        _swap(seen, np.array([mover[rounds], target[rounds]]), rounds)
    mutual = effects.swap | effects.duel
    by_mover, by_target = (
        (aimed & (mutual | effects.look))[:, None] & moved,
        moved[:, None] & (aimed & mutual),
    )
    return seen._replace(looks=seen.looks | by_mover | by_target)


def _swap(seen: Sightings, both: Smalls, rounds: Indexes) -> None:
    """A hand takes its past along. Its new holder can be sure of it back to their own earliest look."""
    seen.looks[both, :, rounds] = seen.looks[both[::-1], :, rounds]
    seen.same_card[both, rounds] = same_card = seen.same_card[both[::-1], rounds]
    _, length = np.frexp(seen.looks[both, both, rounds] & same_card | 1)
    seen.holder_sure[both, rounds], seen.same_value[both, rounds] = (1 << length) - 1, 1

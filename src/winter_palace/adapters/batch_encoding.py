"""What the encoding takes, read from a batch of the engine's rounds in place of a view."""

from functools import cache
from typing import NamedTuple

import numpy as np

from winter_palace.adapters.encoding import SECRET, SeatFacts, encoding
from winter_palace.engine.arrays import NONE, Flags, Indexes, Smalls, count, either, masked
from winter_palace.engine.batch import Batch
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import Effects, chosen, legal
from winter_palace.engine.sightings import Sightings
from winter_palace.rules import Move, Seat


class Piles(NamedTuple):
    """The cards that lie face up, which a `Batch` forgets. The last axis is the round."""

    aside: Smalls
    """(card)"""
    discards: Smalls
    """(seat, card)"""
    last_discard: Smalls
    """(seat)"""

    @classmethod
    def dealt(cls, batch: Batch) -> "Piles":
        layout = batch.layout
        aside = layout.copies[:, None] - batch.deck - count(batch.hands[:, None] == layout.cards)
        return cls(aside, np.zeros((layout.seats, *aside.shape), np.int8), np.full_like(batch.seats, NONE))

    def after(self, batch: Batch, effects: Effects) -> "Piles":
        """`batch` is from before the move."""
        layout, (_, discards, last) = batch.layout, self
        for seat, card in (
            (batch.seats[0], effects.card),
            (masked(effects.discarding, batch.seats), effects.shown),
        ):
            laying = (layout.slots == seat) & (card >= 0)
            discards = discards + (laying[:, None] & (card == layout.cards)).view(np.int8)
            last = either(laying, card, last)
        return Piles(self.aside, discards, last)


def _onward(batch: Batch, mover: Seat) -> Flags:
    """(place, slot): the slot is that many seats on from the mover."""
    places: Flags = np.roll(batch.layout.slots, -mover)[:, None] == batch.seats
    return places


def batch_facts(batch: Batch, piles: Piles, seen: Sightings, mover: Seat) -> SeatFacts:
    """It must be `mover`'s turn in every round."""
    onward, seats = _onward(batch, mover), np.roll(np.arange(batch.layout.seats), -mover)
    standing = count(by_slot := onward.swapaxes(0, 1)) > 0
    rivals = standing & (batch.layout.slots > 0)
    hands = masked(by_slot, batch.hands[:, None])
    under = either((seen.buriers != mover) & (batch.under >= 0), SECRET, batch.under)
    from_top = count(under != NONE) - 1 - np.arange(len(under), dtype=np.int8)[:, None]
    return SeatFacts(
        hand=np.array([batch.hands[0], batch.drawn, batch.third]),
        aside=piles.aside,
        discards=piles.discards[seats],
        last_discard=piles.last_discard[seats],
        known=either(~((seen.looks[seats, mover] & seen.same_card[seats] > 0) & rivals), NONE, hands),
        has_seen_mine=(seen.looks[mover, seats] & seen.holder_sure[mover] > 0) & rivals,
        protected=count(by_slot & batch.protected[:, None]),
        out=~standing,
        deck_size=batch.left,
        choosing=batch.choosing,
        under=either(from_top < 0, NONE, np.take_along_axis(under, from_top.clip(0), axis=0)),
    )


class _Plays(NamedTuple):
    """For each action that plays a card."""

    places: Indexes
    """How many seats on its target is, or 0."""
    engine: Smalls
    """(slot): the engine's action if the target is in that slot. `NONE` for a Knyaz without a target."""


@cache
def _plays(layout: Layout) -> _Plays:
    index, meanings = layout.rules.index, encoding(layout.rules, layout.seats).meanings[0]
    moves = [move for move in meanings if isinstance(move, Move)]

    def action(move: Move, slot: int) -> int:
        guess = NONE if move.guess is None else index[move.guess]
        return layout.action.get((index[move.card], NONE if move.target is None else slot, guess), NONE)

    engine = [[action(move, slot) for slot in range(layout.seats)] for move in moves]
    return _Plays(np.array([move.target or 0 for move in moves]), np.array(engine, np.int8))


def engine_actions(batch: Batch, mover: Seat) -> Smalls:
    """(action): the engine's number for it, or `NONE` if it is not legal. It must be `mover`'s turn."""
    layout, plays, onward = batch.layout, _plays(batch.layout), _onward(batch, mover)
    table = np.full((encoding(layout.rules, layout.seats).actions, batch.size), NONE, np.int8)
    offered = np.concatenate([legal(batch), np.zeros((1, batch.size), np.bool_)])
    for slot, numbers in enumerate(plays.engine.T):
        # A seat that is out has no slot, so a target may be in any slot up to its place.
        rows = np.flatnonzero(plays.places >= slot)
        allowed = offered[numbers[rows]] & onward[plays.places[rows], slot]
        table[rows] += allowed.view(np.int8) * (numbers[rows, None] + 1)
    choices, rounds = np.nonzero(offered[len(layout.plays) :])
    choices += len(layout.plays)
    keep, first, second = chosen(batch, choices, rounds)
    table[len(plays.places) + 2 * keep + ((first > second) & (second >= 0)), rounds] = choices
    return table

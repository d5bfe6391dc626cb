"""Many rounds at one table: dealing, drawing, and who has won."""

from typing import NamedTuple

import numpy as np

from winter_palace.engine.arrays import NONE, Array, Flags, Floats, Smalls, count, either, masked, pick
from winter_palace.engine.layout import Layout


class Batch(NamedTuple):
    """The last axis of every array is the round. A seat that is out has no slot."""

    layout: Layout
    seats: Smalls
    """(slot): who is there, or `NONE`."""
    hands: Smalls
    """(slot): the card held; for the mover, the older one. A Knyaz's target has `NONE` until it draws."""
    totals: Smalls
    """(slot): the total of the discards."""
    protected: Flags
    """(slot)"""
    spied: Flags
    """(slot): it has played or discarded a Spy."""
    spared: Flags
    """(slot): the courtesy covers it."""
    drawn: Smalls
    """The mover's second card."""
    third: Smalls
    """A Chancellor's third."""
    choosing: Flags
    """The mover has played a Chancellor, and has yet to choose."""
    ended: Flags
    """No move is left, though a Knyaz's target may still have to draw."""
    deck: Smalls
    """(card): the copies among the shuffled cards not yet drawn, the one set aside included."""
    under: Smalls
    """(place): the cards put under the deck, the next to come up first."""
    left: Smalls
    """How many cards `deck` and `under` hold."""

    @property
    def size(self) -> int:
        return len(self.left)

    @property
    def standing(self) -> Flags:
        return self.seats >= 0


def dealt(layout: Layout, cards: Smalls, first: Smalls, spared: Smalls | int = NONE) -> Batch:
    """Rounds before the first draw. `cards` has a row for each seat, then for each card turned face up."""
    size = len(first)
    seats = first + layout.slots
    seats = either(seats >= layout.seats, seats - layout.seats, seats)
    nobody, nothing = np.zeros(seats.shape, np.bool_), np.full(size, NONE, np.int8)
    return Batch(
        layout,
        seats,
        hands=masked(seats == layout.slots[:, None], cards[: layout.seats, None]),
        totals=np.zeros_like(seats),
        protected=nobody,
        spied=nobody,
        spared=seats == spared,
        drawn=nothing,
        third=nothing,
        choosing=nobody[0],
        ended=nobody[0],
        deck=layout.copies[:, None] - count(cards[:, None] == layout.cards),
        under=np.full((layout.most_under, size), NONE, np.int8),
        left=np.full(size, layout.copies.sum() - len(cards), np.int8),
    )


def deal(layout: Layout, size: int, rng: np.random.Generator, spared: Smalls | int = NONE) -> Batch:
    """Shuffled rounds, each with a random first seat."""
    deck, cards = layout.copies[:, None].repeat(size, 1), []
    for _ in range(layout.seats + layout.rules.face_up.get(layout.seats, 0)):
        cards.append(pick(deck, rng.random(size, np.float32)))
        deck -= (cards[-1] == layout.cards).view(np.int8)
    return dealt(layout, np.array(cards), rng.integers(layout.seats, size=size, dtype=np.int8), spared)


def redrawing(batch: Batch) -> Flags:
    """(slot): a Knyaz has left it without a card."""
    return batch.standing & (batch.hands < 0)


def owes(batch: Batch) -> Flags:
    """The rounds in which a card is to be drawn next."""
    owed: Flags = (count(redrawing(batch)) > 0) | ~batch.ended & (batch.drawn < 0)
    return owed | batch.choosing & (batch.third < 0) & (batch.left > 1) if len(batch.under) else owed


def from_under(batch: Batch) -> Flags:
    """The rounds whose next draw is a card that was put under the deck. The table must have a Chancellor."""
    empty: Flags = (count(batch.deck) == 1) & (batch.left > 1)
    return empty


def drawable(batch: Batch) -> Smalls:
    """(card): the copies among which the next draw is made."""
    if not len(batch.under):
        return batch.deck
    return either(from_under(batch), (batch.under[0] == batch.layout.cards).view(np.int8), batch.deck)


def random_cards(batch: Batch, uniform: Floats) -> Smalls:
    """A fair draw for each round that owes one, and `NONE` for the rest."""
    return either(~owes(batch), NONE, pick(drawable(batch), uniform))


def draw(batch: Batch, cards: Smalls) -> Batch:
    """Give each card to whoever is owed it: a Knyaz's target, or else the mover. `NONE` changes nothing."""
    drawing = cards >= 0
    redrawn = redrawing(batch) & drawing
    moving = drawing & (count(redrawn) == 0)
    protected = batch.protected.copy()
    protected[0] &= ~moving
    taken, under, third = cards == batch.layout.cards, batch.under, batch.third
    if len(under):
        risen = drawing & from_under(batch)
        under = either(risen, np.concatenate([under[1:], np.full_like(under[:1], NONE)]), under)
        taken, third = taken & ~risen, either(moving & (batch.drawn >= 0), cards, third)
    return batch._replace(
        hands=either(redrawn, cards, batch.hands),
        protected=protected,
        drawn=either(moving & (batch.drawn < 0), cards, batch.drawn),
        third=third,
        deck=batch.deck - taken.view(np.int8),
        under=under,
        left=batch.left - drawing.view(np.int8),
    )


def leaders(batch: Batch) -> Flags:
    """(slot): it would win if the round ended now."""
    best: Flags = batch.hands == batch.hands.max(0)
    if batch.layout.rules.discards_break_ties:
        best &= batch.totals == (batch.totals * best.view(np.int8)).max(0)
    return best


def lone_spy(batch: Batch) -> Flags:
    """(slot): it would take the Spy's token if the round ended now."""
    alone: Flags = batch.spied & (count(batch.spied) == 1)
    return alone


def by_seat(batch: Batch, values: Array) -> Array:
    """Values whose last two axes are slot and round, by seat and round. A seat that is out gets zero."""
    seated = np.zeros((*values.shape[:-2], batch.layout.seats + 1, batch.size), values.dtype)
    seated[..., batch.seats, np.arange(batch.size)] = values
    return seated[..., :-1, :]

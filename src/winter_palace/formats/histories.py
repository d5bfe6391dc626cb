"""The whole rounds that a view could have come from.

Undrawn cards are exchangeable, so the chance of a history depends only on the cards that it has shown and on
the hands that it ends with. One pass forward counts the histories that lead to each set of hands. A sample
then draws the last hands, and goes backward through the counts. The deck is the only evidence: how likely a
player was to choose a move plays no part.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.rules import (
    BARON,
    Aside,
    Discard,
    Draw,
    Event,
    Play,
    Round,
    RuleSet,
    Seat,
    See,
    Swap,
    View,
    WinterPalaceError,
)  # fmt: skip

Uniform: TypeAlias = Callable[[], float]
"""Gives numbers from 0 up to 1."""
_Counts: TypeAlias = NDArray[np.float64]
"""An axis for each seat, over the cards' values; of length one while that seat holds nothing."""


class ImpossibleViewError(WinterPalaceError):
    """No round gives this view."""


class Histories:
    """A view's histories. Its seats and cards must exist; `replay` checks the rest of the rules."""

    def __init__(self, view: View) -> None:
        self._view, self._values = view, view.rules.values
        self._counts: _Counts = np.ones((1,) * view.seats)
        self._drawn: dict[Seat, int | None] = {}
        """Second cards, which stay out of the counts until one of the two is played."""
        self._before: dict[int, _Counts] = {}
        self._left = Counter(view.rules.deck)
        self._protected = [False] * view.seats
        for index, event in enumerate(view.events):
            self._check_form(index, event)
            self._follow(index, event)
            if not self._counts.any():
                raise ImpossibleViewError(f"events[{index}] cannot follow from the events before it")
        self._left.subtract(card for card in self._drawn.values() if card is not None)
        self._last_hands, self._chances = self._weighed()

    def _check_form(self, index: int, event: Event) -> None:
        """What the two passes take for granted."""
        for mover in self._drawn:
            if type(event) is not Play or event.seat != mover:
                raise ImpossibleViewError(f"events[{index}] is out of place: seat {mover} must play")
        match event:
            case Draw(witness, card) | See(_, witness, card):
                shown = witness == self._view.seat
            case Swap(seat, target, card):
                shown = self._view.seat in (seat, target)
            case _:
                return
        if shown != (card is not None):
            needs = "must show its card to" if shown else "must hide its card from"
            raise ImpossibleViewError(f"events[{index}] {needs} seat {self._view.seat}")

    def _follow(self, index: int, event: Event) -> None:
        match event:
            case Draw(seat, card):
                self._protected[seat] = False
                if self._holds(seat):
                    self._drawn[seat] = card
                else:
                    self._counts = self._counts * self._along(seat, np.ones(len(self._values)))
                    self._know(seat, card)
            case Play(seat, card) if seat in self._drawn:
                self._before[index] = self._counts
                ways = _ways_to_keep(self._view.rules, card, self._drawn.pop(seat))
                self._counts = (self._counts.swapaxes(seat, -1) @ ways).swapaxes(seat, -1)
                self._protected[seat] = self._view.rules.cards[card].protects
                self._learn_from_outcome(index, event)
            case See(seat, _, card) if self._holds(seat):
                self._know(seat, card)
            case Swap(seat, target, card) if self._holds(seat) and self._holds(target):
                self._counts = self._counts.swapaxes(seat, target)
                self._know(self._view.seat, card)
            case Discard(seat, card) if self._holds(seat):
                self._counts = self._counts.take([self._values.index(card)], axis=seat)
            case Play() | See() | Swap() | Discard():
                self._counts = self._counts * 0
        if isinstance(event, Play | Discard | Aside):
            self._left[event.card] -= 1
            if self._left[event.card] < 0:
                name = self._view.rules.cards[event.card].name
                raise ImpossibleViewError(f"events[{index}] shows one {name} more than the deck has")

    def _learn_from_outcome(self, index: int, play: Play) -> None:
        """What a missed guess and a Baron tell everyone."""
        target = play.target
        if target is None or self._protected[target] or not self._holds(target):
            return
        values = np.array(self._values)
        mine, theirs = self._along(play.seat, values), self._along(target, values)
        after = index + (3 if play.card == BARON else 1)
        losers = [event.seat for event in self._view.events[after : after + 1] if type(event) is Discard]
        if play.card == BARON:
            sign = 0 if not losers else 1 if losers == [target] else -1
            self._counts = self._counts * (np.sign(mine - theirs) == sign)
        elif play.guess is not None:
            self._counts = self._counts * ((theirs == play.guess) == bool(losers))

    def _holds(self, seat: Seat) -> bool:
        return bool(self._counts.shape[seat] > 1)

    def _along(self, seat: Seat, vector: NDArray[Any]) -> NDArray[Any]:
        return vector.reshape([-1 if axis == seat else 1 for axis in range(self._view.seats)])

    def _know(self, seat: Seat, card: int | None) -> None:
        if card is not None and self._holds(seat):
            self._counts = self._counts * self._along(seat, np.equal(self._values, card))

    def _weighed(self) -> tuple[list[list[int]], list[float]]:
        """The possible last hands, as places in `values`, with their cumulative weights."""
        hands = np.argwhere(self._counts)
        weights = self._counts[tuple(hands.T)]
        left = np.array([self._left[value] for value in self._values])
        holders = [seat for seat in range(self._view.seats) if self._holds(seat)]
        for place, seat in enumerate(holders):
            taken = (hands[:, holders[:place]] == hands[:, [seat]]).sum(axis=1)
            weights = weights * np.maximum(left[hands[:, seat]] - taken, 0)
        if not weights.any() or min(left) < 0 or left.sum() < len(holders) + len(self._drawn):
            raise ImpossibleViewError("the events need more of some card than the deck has")
        possible = weights > 0
        return hands[possible].tolist(), np.cumsum(weights[possible]).tolist()

    def _sample(self, uniform: Uniform) -> tuple[tuple[tuple[int, ...], ...], list[Event], tuple[int, ...]]:
        """The hands, the events with their secrets, and the deck."""
        values, seats = self._values, range(self._view.seats)
        last = min(bisect(self._chances, uniform() * self._chances[-1]), len(self._chances) - 1)
        held = list(self._last_hands[last])
        hands: list[tuple[int, ...]] = [(values[held[seat]],) if self._holds(seat) else () for seat in seats]
        undrawn = list(self._left.elements())
        for hand in filter(None, hands):
            undrawn.remove(hand[0])
        undrawn.sort(key=lambda _: uniform())
        drawn = {seat: undrawn.pop() if card is None else card for seat, card in self._drawn.items()}
        for seat, card in drawn.items():
            hands[seat] += (card,)
        events = self._backward(held, drawn, uniform)
        dealt = [event.card for event in events if isinstance(event, Draw | Aside) and event.card is not None]
        return tuple(hands), events, (*dealt, *undrawn)

    def _backward(self, held: list[int], drawn: dict[Seat, int], uniform: Uniform) -> list[Event]:
        values, events = self._values, list(self._view.events)
        for index in reversed(range(len(events))):
            event = events[index]
            if type(event) is Draw:
                if event.seat in drawn:
                    events[index] = Draw(event.seat, drawn.pop(event.seat))
                else:
                    events[index], held[event.seat] = Draw(event.seat, values[held[event.seat]]), 0
            elif type(event) is Play:
                drawn[event.seat] = self._undo_play(index, event, held, uniform)
            elif type(event) is Discard:
                held[event.seat] = values.index(event.card)
            elif type(event) is See:
                events[index] = See(event.seat, event.by, values[held[event.seat]])
            elif type(event) is Swap:
                one, other = event.seat, event.target
                events[index] = Swap(one, other, values[held[one]], values[held[other]])
                held[one], held[other] = held[other], held[one]
        return events

    def _undo_play(self, index: int, play: Play, held: list[int], uniform: Uniform) -> int:
        """Put back the card that the player held before, and return the one that it drew."""
        kept, before = held[play.seat], self._before[index]
        drew_played = before.item(*held)
        held[play.seat] = self._values.index(play.card)
        drew_kept = before.item(*held)
        # The viewer's own earlier card is certain, so one of its two counts is zero.
        if uniform() * (drew_played + drew_kept) < drew_played or not drew_kept:
            held[play.seat] = kept
            return play.card
        return self._values[kept]

    def resample(self, table: Round, uniform: Uniform) -> Round:
        """A random history, quickly. Only what is public is taken from `table`, which must fit the view."""
        hands, events, deck = self._sample(uniform)
        return replace(table, deck=deck, hands=hands, events=tuple(events))

    def replay(self, uniform: Uniform) -> Round:
        """A random history, played through the rules. Raises `ImpossibleViewError` if they disagree."""
        view = self._view
        table = Round.deal(view.rules, self._sample(uniform)[2], view.seats, view.first)
        for index, event in enumerate(view.events):
            if index == len(table.events):
                if type(event) is not Play or event.seat != table.turn:
                    turn = "the round is over" if table.over else f"seat {table.turn} must play"
                    raise ImpossibleViewError(f"events[{index}] is out of place: {turn}")
                try:
                    table = table.play(event.move)
                except WinterPalaceError as error:
                    raise ImpossibleViewError(f"events[{index}] is illegal: {error}") from None
            if (expected := table.events[index].seen_by(view.seat)) != event:
                raise ImpossibleViewError(f"events[{index}] should be {_outline(expected)}")
        return table


def _outline(event: Event) -> str:
    seat = getattr(event, "seat", None)
    return f"the `{type(event).__name__.lower()}`" + ("" if seat is None else f" of seat {seat}")


@cache
def _ways_to_keep(rules: RuleSet, played: int, drawn: int | None) -> _Counts:
    """By the card held before and the card kept: 1 where some draw allows that."""
    ways = np.zeros((len(rules.values),) * 2)
    for (row, older), (column, kept) in product(enumerate(rules.values), repeat=2):
        kept_the_draw = older == played and drawn in (None, kept)
        played_the_draw = older == kept and drawn in (None, played)
        ways[row, column] = (kept_the_draw or played_the_draw) and not rules.cards[kept].forbids(played)
    return ways

"""Moves as numbers and views as arrays. Seats count on from the viewer, so one network can sit anywhere.

Every environment uses this encoding, so a network trained in one plays in the others, and at a table.
"""

import operator
from collections.abc import Sequence
from functools import cache, cached_property
from math import prod
from typing import Any, Final, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from winter_palace.adapters.beliefs import view_belief_features
from winter_palace.ai import Knowledge
from winter_palace.engine.arrays import NONE, Array, Smalls, count
from winter_palace.engine.layout import layout_of
from winter_palace.rules import (
    AnyMove,
    Aside,
    Bury,
    Discard,
    Draw,
    Event,
    IllegalMoveError,
    Keep,
    Move,
    Out,
    Play,
    RuleSet,
    Seat,
    See,
    Swap,
    View,
)

__all__ = ["action_mask", "move_of", "observation"]

SECRET: Final = -2
"""A card that someone else has put under the deck."""


class SeatFacts(NamedTuple):
    """All that an observation tells. Cards are the engine's, and each array's last axis is the round."""

    hand: Smalls
    """(3): the older card first."""
    aside: Smalls
    """(card)"""
    discards: Smalls
    """(seat, card)"""
    last_discard: Smalls
    """(seat), as are the next four."""
    known: Smalls
    has_seen_mine: Array
    protected: Array
    out: Array
    deck_size: Smalls
    choosing: Array
    under: Smalls
    """(place): the card nearest the bottom first."""


def observation(view: View, *, beliefs: bool = False, recall: bool = False) -> NDArray[np.float32]:
    """What a seat knows, as numbers from 0 to 1.

    `recall` adds every event that it has seen. `beliefs` adds the chance of each card in each other hand,
    which is all zeros unless the seat is to move.
    """
    code = encoding(view.rules, view.seats)
    parts = [code.observations(_view_facts(view))[0]]
    if recall:
        parts.append(code.events(view).ravel())
    if beliefs:
        unknown = np.zeros(code.size(beliefs=True) - code.size(), np.float32)
        parts.append(view_belief_features(view) if view.legal else unknown)
    return np.concatenate(parts)


def _view_facts(view: View) -> SeatFacts:
    board, knowledge, rules = view.board, Knowledge.of(view), view.rules
    seats = [(view.seat + onward) % view.seats for onward in range(view.seats)]

    def cards(values: Sequence[int | None], length: int, unknown: int = NONE) -> list[int]:
        return [unknown if v is None else rules.index[v] for v in values] + [NONE] * (length - len(values))

    facts: tuple[Any, ...] = (
        cards(view.hand, 3),
        [board.aside.count(value) for value in rules.values],
        [[board.discards[seat].count(value) for value in rules.values] for seat in seats],
        [cards(board.discards[seat][-1:], 1)[0] for seat in seats],
        cards([knowledge.known[seat] for seat in seats], 0),
        [seat in knowledge.seen_by for seat in seats],
        [board.protected[seat] for seat in seats],
        [board.out[seat] for seat in seats],
        board.deck_size,
        view.choosing,
        cards(knowledge.under[::-1], layout_of(rules, view.seats).most_under, SECRET),
    )
    return SeatFacts._make(np.array(fact, np.int8)[..., None] for fact in facts)


def action_mask(view: View) -> NDArray[np.bool_]:
    """For each action, whether the seat may take it now."""
    code = encoding(view.rules, view.seats)
    mask = np.zeros(code.actions, np.bool_)
    mask[[code.action(view.seat, move) for move in view.legal]] = True
    return mask


def move_of(view: View, action: SupportsIndex) -> AnyMove:
    """The move that an action stands for. It is legal if `action_mask` allows the action."""
    return encoding(view.rules, view.seats).move(view.seat, operator.index(action), view.hand)


class KeepAction(NamedTuple):
    """A Chancellor's choice, whatever the other cards are."""

    keep: int
    higher_first: bool
    """Whether two unequal cards go under the deck so that the higher is drawn first."""


class Encoding:
    def __init__(self, rules: RuleSet, seats: int) -> None:
        self.rules, self.seats, self._layout = rules, seats, layout_of(rules, seats)
        self.chancellors = self._layout.most_under // 2
        self._event_types = [Draw, Aside, Play, See, Swap, Discard, Out] + [Bury] * bool(self.chancellors)
        # The engine's plays when all are in, and the bare Knyaz, which it does without.
        every = {*self._layout.moves, *map(Move, rules.values)}
        plays = sorted(every, key=lambda move: [-1 if part is None else part for part in move])
        keeps = [KeepAction(value, higher) for value in rules.values for higher in (False, True)]
        self.meanings: list[list[Move | KeepAction]] = [
            [m if m.target is None else m._replace(target=(seat + m.target) % seats) for m in plays]
            + (keeps if self.chancellors else [])
            for seat in range(seats)
        ]
        """For each seat, what each action stands for."""
        self._actions = [{meaning: action for action, meaning in enumerate(row)} for row in self.meanings]
        self.actions = len(self.meanings[0])

    def meaning(self, seat: Seat, action: int) -> Move | KeepAction:
        if not 0 <= action < self.actions:
            raise IllegalMoveError(f"an action is a number from 0 to {self.actions - 1}, not {action}")
        return self.meanings[seat][action]

    def move(self, seat: Seat, action: int, hand: Sequence[int]) -> AnyMove:
        meaning = self.meaning(seat, action)
        if isinstance(meaning, Move):
            return meaning
        others = sorted(hand, reverse=meaning.higher_first)
        if meaning.keep not in others:
            raise IllegalMoveError(f"the player holds no {self.rules.cards[meaning.keep].name} to keep")
        others.remove(meaning.keep)
        if meaning.higher_first and len(set(others)) < 2:
            raise IllegalMoveError("only two unequal cards can go under the deck with the higher one first")
        return Keep(meaning.keep, tuple(others))

    def action(self, seat: Seat, move: AnyMove) -> int:
        if isinstance(move, Keep):
            return self._actions[seat][KeepAction(move.keep, move.under[0] > move.under[-1])]
        return self._actions[seat][move]

    def observations(self, facts: SeatFacts) -> NDArray[np.float32]:
        """A row for each round."""
        counts = [
            part.view(np.int8).reshape(-1, len(facts.deck_size)) for part in self._parts(facts).values()
        ]
        # The array stays column-major. A matrix product does not mind, and a copy by rows is slow.
        return np.divide(np.concatenate(counts), self._divisors[:, None], dtype=np.float32).T

    def _parts(self, facts: SeatFacts) -> dict[str, Array]:
        """The parts of an observation, in order."""
        cards, copies = self._layout.cards, self._layout.copies[:, None]
        hand = facts.hand[: 3 if self.chancellors else 2, None] == cards
        parts = {
            "hand": hand,
            "unseen": copies - facts.aside - count(facts.discards) - count(hand),
            "aside": facts.aside,
            "discards": facts.discards,
            "last_discard": facts.last_discard[:, None] == cards,
            "known": facts.known[:, None] == cards,
            "has_seen_mine": facts.has_seen_mine,
            "protected": facts.protected,
            "out": facts.out,
            "deck_size": facts.deck_size == np.arange(len(self.rules.deck) + 1, dtype=np.int8)[:, None],
        }
        if self.chancellors:
            under = facts.under
            parts |= {
                "choosing": facts.choosing[None],
                "buried": under != NONE,
                "under": under[:, None] == cards,
            }
        return parts

    @cached_property
    def _shapes(self) -> dict[str, tuple[int, ...]]:
        nothing = _view_facts(View(self.rules, self.seats, 0, 0, (), (), ()))
        return {name: part.shape[:-1] for name, part in self._parts(nothing).items()}

    @cached_property
    def _divisors(self) -> NDArray[np.float32]:
        """Counts are shares of a card's copies, so that all is from 0 to 1."""
        divisors = np.ones(self.size(), np.float32)
        for name in "unseen", "aside", "discards":
            self.named(divisors)[name][:] = self._layout.copies
        return divisors

    def shapes(self, recall: bool = False) -> dict[str, tuple[int, ...]]:
        # Each card is drawn and leaves a hand once; each seat goes out once; a Baron has two looks; a
        # Chancellor draws twice more and buries.
        rows = 2 * len(self.rules.deck) + self.seats + 8 + 3 * self.chancellors
        events = rows, len(self._event_types) + 2 * self.seats + 2 * len(self.rules.values)
        return self._shapes | {"events": events} if recall else self._shapes

    def size(self, beliefs: bool = False, recall: bool = False) -> int:
        """The length of an observation."""
        chances = beliefs * (self.seats - 1) * len(self.rules.values)
        return sum(map(prod, self.shapes(recall).values())) + chances

    def named(self, flat: NDArray[np.float32], recall: bool = False) -> dict[str, NDArray[np.float32]]:
        """The parts of one observation, which share its memory."""
        shapes = self.shapes(recall)
        parts = np.split(flat, np.cumsum([prod(shape) for shape in shapes.values()]))
        return {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=False)}

    def events(self, view: View) -> NDArray[np.float32]:
        rows = np.zeros(self.shapes(recall=True)["events"], np.float32)
        for index, event in enumerate(view.events):
            rows[index, self._event_types.index(type(event))] = 1
            start = len(self._event_types)
            for seat in (getattr(event, "seat", None), getattr(event, "target", getattr(event, "by", None))):
                if seat is not None:
                    rows[index, start + (seat - view.seat) % self.seats] = 1
                start += self.seats
            for card in _cards_in(event):
                if card is not None:
                    rows[index, start + self.rules.index[card]] = 1
                start += len(self.rules.values)
        return rows


def _cards_in(event: Event) -> Sequence[int | None]:
    if isinstance(event, Bury):
        return event.cards or ()
    return getattr(event, "card", None), getattr(event, "guess", None)


@cache
def encoding(rules: RuleSet, seats: int) -> Encoding:
    return Encoding(rules, seats)

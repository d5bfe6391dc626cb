"""Moves as numbers and views as arrays. Seats count on from the viewer, so one network can sit anywhere."""

from functools import cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from winter_palace.ai import Knowledge
from winter_palace.rules import (
    Aside,
    Board,
    Discard,
    Draw,
    IllegalMoveError,
    Move,
    Out,
    Play,
    RuleSet,
    Seat,
    See,
    Swap,
    View,
)  # fmt: skip

_KINDS = (Draw, Aside, Play, See, Swap, Discard, Out)


class Encoding:
    def __init__(self, rules: RuleSet, seats: int) -> None:
        rules.check_seats(seats)
        self.rules, self.seats = rules, seats
        board = Board.empty(rules, seats)
        own = [move for value in rules.values for move in rules.cards[value].moves(board, 0)]
        # A targeted card is played bare when everyone else is protected.
        relative = sorted({*own, *map(Move, rules.values)}, key=lambda m: [-1 if p is None else p for p in m])
        self._moves = [
            [m if m.target is None else m._replace(target=(seat + m.target) % seats) for m in relative]
            for seat in range(seats)
        ]
        self._actions = [{move: action for action, move in enumerate(moves)} for moves in self._moves]
        self.actions = len(relative)

    def move(self, seat: Seat, action: int) -> Move:
        if not 0 <= action < self.actions:
            raise IllegalMoveError(f"an action is a number from 0 to {self.actions - 1}, not {action}")
        return self._moves[seat][action]

    def action(self, seat: Seat, move: Move) -> int:
        return self._actions[seat][move]

    def shapes(self, recall: bool) -> dict[str, tuple[int, ...]]:
        """The parts of an observation, in order."""
        values, seats, cards = len(self.rules.values), self.seats, len(self.rules.deck)
        shapes: dict[str, tuple[int, ...]] = {
            "hand": (2, values),
            "unseen": (values,),
            "aside": (values,),
            "discards": (seats, values),
            "last_discard": (seats, values),
            "known": (seats, values),
            "has_seen_mine": (seats,),
            "protected": (seats,),
            "out": (seats,),
            "deck_size": (cards + 1,),
        }
        if recall:
            # Each card is drawn and leaves a hand once; each seat goes out once; a Baron has two looks.
            shapes["events"] = (2 * cards + seats + 8, len(_KINDS) + 2 * seats + 2 * values)
        return shapes

    def blank(self, recall: bool) -> tuple[NDArray[np.float32], dict[str, NDArray[np.float32]]]:
        """A flat array of zeros, and its parts by name, which share its memory."""
        shapes = self.shapes(recall)
        ends = np.cumsum([prod(shape) for shape in shapes.values()])
        flat = np.zeros(ends[-1], np.float32)
        pieces = zip(shapes.items(), np.split(flat, ends[:-1]), strict=True)
        return flat, {name: piece.reshape(shape) for (name, shape), piece in pieces}

    def fill(self, parts: dict[str, NDArray[np.float32]], view: View) -> None:
        """Write `view` into zeroed parts. Counts are shares of a card's copies, so all is from 0 to 1."""
        board, knowledge, place = view.board, Knowledge.of(view), self.rules.values.index
        copies = np.array([self.rules.copies[value] for value in self.rules.values])
        for row, card in enumerate(view.hand):
            parts["hand"][row, place(card)] = 1
        parts["unseen"][:] = knowledge.unseen / copies
        parts["aside"][:] = [board.aside.count(value) for value in self.rules.values] / copies
        parts["deck_size"][board.deck_size] = 1
        for seat, pile in enumerate(board.discards):
            row = (seat - view.seat) % self.seats
            parts["discards"][row] = [pile.count(value) for value in self.rules.values] / copies
            if pile:
                parts["last_discard"][row, place(pile[-1])] = 1
            if (known := knowledge.known[seat]) is not None:
                parts["known"][row, place(known)] = 1
            parts["has_seen_mine"][row] = seat in knowledge.seen_by
            parts["protected"][row], parts["out"][row] = board.protected[seat], board.out[seat]
        if "events" in parts:
            self._fill_events(parts["events"], view)

    def _fill_events(self, rows: NDArray[np.float32], view: View) -> None:
        seats, values = self.seats, self.rules.values
        for index, event in enumerate(view.events):
            rows[index, _KINDS.index(type(event))] = 1
            start = len(_KINDS)
            for seat in (getattr(event, "seat", None), getattr(event, "target", getattr(event, "by", None))):
                if seat is not None:
                    rows[index, start + (seat - view.seat) % seats] = 1
                start += seats
            for card in (getattr(event, "card", None), getattr(event, "guess", None)):
                if card is not None:
                    rows[index, start + values.index(card)] = 1
                start += len(values)


@cache
def encoding(rules: RuleSet, seats: int) -> Encoding:
    return Encoding(rules, seats)

"""How one table's cards, seats and moves are numbered."""

from functools import cache
from itertools import permutations
from typing import Final

import numpy as np

from winter_palace.engine.arrays import NONE, Indexes, Smalls, masked
from winter_palace.rules import Board, Kind, Move, RuleSet

ORDERS: Final = np.array(list(permutations(range(3))))
"""A Chancellor's choices, as places among his cards from lowest to highest: kept, first under, second."""
_ABSENT: Final = -2


class Layout:
    """A rule set with a number of seats.

    A *card* is its place in `rules.values`, so a higher card is a higher number. A *slot* is a place in turn
    order among the seats still in, the mover's being 0. An *action* is a move whose target is a slot; the
    action `NONE`, which is the last entry of each table of actions, does nothing.
    """

    def __init__(self, rules: RuleSet, seats: int) -> None:
        rules.check_seats(seats)
        self.rules, self.seats = rules, seats
        self.kinds = tuple(map(rules.kind, rules.values))
        self.values = np.array(rules.values, np.int8)
        self.copies = np.array([rules.copies[value] for value in rules.values], np.int8)
        self.card = {kind: self.kinds.index(kind) if kind in self.kinds else _ABSENT for kind in Kind}
        """The card of each kind. That of a kind which is not in the deck equals no card, nor `NONE`."""
        self.cards = np.arange(len(self.kinds), dtype=np.int8)[:, None]
        self.slots = np.arange(seats, dtype=np.int8)[:, None]
        self.others = np.array([[slot for slot in range(seats) if slot != own] for own in range(seats)])
        self.most_under = 2 * sum(rules.kind(value) is Kind.CHANCELLOR for value in rules.deck)
        self.barred = [
            (rules.index[held], rules.index[other])
            for held, card in rules.cards.items()
            for other in rules.values
            if card.forbids(other)
        ]
        self.moves = [move for value in rules.values for move in _moves(rules, seats, value)]
        self.plays = [
            (
                rules.index[card],
                NONE if target is None else target,
                NONE if guess is None else rules.index[guess],
            )
            for card, target, guess in self.moves
        ]
        """The card, target and guess of each action. The Chancellor's `ORDERS` follow them."""
        self.action = {play: action for action, play in enumerate(self.plays)}
        self.actions = len(self.plays) + len(ORDERS) * bool(self.most_under)
        padding = [(NONE, NONE, NONE)] * (self.actions + 1 - len(self.plays))
        self.parts: Smalls = np.array([*self.plays, *padding], np.int8).T.copy()
        """`[0]` has each action's card, `[1]` its target and `[2]` its guess."""
        self._packed = np.pad(self.parts.T, ((0, 0), (0, 1))).ravel().view(np.int32)

    def has(self, kind: Kind) -> bool:
        return kind in self.kinds

    def value_of(self, cards: Smalls) -> Smalls:
        """The value of each card in a row of them, and 0 for `NONE`."""
        return masked(cards == self.cards, self.values[:, None])

    def parts_of(self, actions: Indexes) -> Smalls:
        """`parts[:, actions]`, by one look-up for each action in place of three."""
        return self._packed.take(actions).view(np.int8).reshape(-1, 4).T[:3].copy()


def _moves(rules: RuleSet, seats: int, value: int) -> list[Move]:
    """Every move that the first seat could ever make with one card."""
    moves = list(rules.cards[value].moves(Board.empty(rules, seats), 0))
    # A card that only targets others is played bare when they are all protected.
    return moves if moves[0].target in (None, 0) else [Move(value), *moves]


@cache
def layout_of(rules: RuleSet, seats: int) -> Layout:
    return Layout(rules, seats)

"""One table over all the hidden hands: the `extended` and `perfect` perceptors.

Every card drawn so far lies face up or in a hand. So the chance of a history is a counting term, which
depends only on the hands as they are now, times the likelihood of the moves seen. The table keeps the second,
summed over all histories that lead to each combination of hands. The first is applied once, at the end.
"""

from collections.abc import Callable, Mapping
from functools import cache
from math import perm
from operator import sub
from types import MappingProxyType
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.ai.box import ABOVE, ANY, KINDS, LOWEST, MAY_PLAY, ONLY, Weights, face_down
from winter_palace.ai.choice_model import GUESSES, ChoiceModel
from winter_palace.ai.interfaces import Belief, Chances, Perceptor
from winter_palace.ai.perceptors.tracker import Tracker
from winter_palace.rules import BARON, TSAR, Board, Move, Play, Seat, View

Likelihood: TypeAlias = Callable[[Board, Seat, Move], Weights]
"""The chance of a seat's move, for each card that it may have kept."""

# `KEEPS[played][kept, held]`: the card kept is the one held before, or any drawn if the one held was played.
KEEPS: Final = {card: np.maximum(np.eye(KINDS), held) for card, held in ONLY.items()}

_LAST_COPY: Final[list[Weights]] = list(np.where(np.eye(KINDS), 0.05, 1.0))
_SCARCER: Final[list[Weights]] = list(np.where(np.eye(KINDS), 0.3, 1.0))


class JointTracker(Tracker):
    def __init__(self, view: View, likelihood: Likelihood, onlooker: bool = False) -> None:
        super().__init__(view, onlooker)
        self.likelihood = likelihood
        self.table: Weights = _ones(len(self.hidden))
        """Flat, with a digit of the index for each hidden seat."""

    def along(self, seat: Seat) -> Weights:
        """The table with the seat's hand as its middle axis."""
        return self.table.reshape(KINDS ** self.hidden.index(seat), KINDS, -1)

    def played(self, play: Play, board: Board) -> None:
        chances = self.likelihood(board, play.seat, play.move)
        step, table = KEEPS[play.card] * chances[:, None], self.along(play.seat)
        # For the last axis, one product of matrices is much quicker than a stack of thin ones.
        self.table = table[:, :, 0].dot(step.T) if table.shape[2] == 1 else step @ table

    def narrow(self, seat: Seat, possible: Weights) -> None:
        self.table = self.along(seat) * possible[:, None]

    def tied(self, one: Seat, other: Seat) -> None:
        hands = _hands(len(self.hidden))
        self.table = self.table.ravel() * (hands[self.hidden.index(one)] == hands[self.hidden.index(other)])

    def swapped(self, one: Seat, other: Seat) -> None:
        cube = self.table.reshape((KINDS,) * len(self.hidden))
        self.table = cube.swapaxes(self.hidden.index(one), self.hidden.index(other)).copy()

    def replaced(self, seat: Seat, old: int, new: int | None) -> None:
        self.table = self.along(seat)[:, old - LOWEST, None] * (ANY if new is None else ONLY[new])[:, None]

    def left(self, seat: Seat) -> None:
        self.table = self.along(seat)[:, 0]

    def posterior(self) -> Weights:
        """The chance of each combination, with an axis for each hidden seat."""
        seats, half = len(self.hidden), KINDS // 2
        # In two halves, the counting terms are few enough to keep them all.
        joint = self.table.ravel() * _ways(seats, 0, *self.unseen[:half])
        joint *= _ways(seats, half, *self.unseen[half:])
        joint *= 1 / joint.dot(_ones(seats))
        return joint.reshape((KINDS,) * seats)

    def belief(self) -> Belief:
        joint = self.posterior()
        marginals = _holdings(len(self.hidden)).dot(joint.ravel()).tolist()
        hands: list[Chances | None] = [None] * self.view.seats
        deck: list[float] = list(self.unseen)
        for axis, seat in enumerate(self.hidden):
            hands[seat] = chances = marginals[axis * KINDS : (axis + 1) * KINDS]
            deck = list(map(sub, deck, chances))
        # Rounding must not leave a trace of a card that is known to be in a hand.
        deck = [copies if copies > 1e-13 else 0.0 for copies in deck]
        size = sum(deck)
        return Belief(hands, [copies / size if size else 1 / KINDS for copies in deck], joint)


@cache
def _ones(seats: int) -> Weights:
    ones = np.ones(KINDS**seats)
    ones.flags.writeable = False
    return ones


@cache
def _hands(seats: int) -> NDArray[np.intp]:
    """`[seat, entry of the table]`: the index of the card held."""
    return np.indices((KINDS,) * seats).reshape(seats, KINDS**seats)


@cache
def _holdings(seats: int) -> Weights:
    """The matrix that turns the table into each seat's distribution, one after the other."""
    holds = _hands(seats)[:, None, :] == np.arange(KINDS)[:, None]
    matrix: Weights = holds.reshape(seats * KINDS, KINDS**seats).astype(float)
    return matrix


@cache
def _ways(seats: int, first: int, *unseen: int) -> Weights:
    """For each entry, the ways to deal the hands what they hold of the cards from index `first` on."""
    ways = np.ones(KINDS**seats)
    for card, copies in enumerate(unseen, first):
        orders = np.array([perm(max(copies, 0), held) for held in range(seats + 1)])
        ways *= orders[(_hands(seats) == card).sum(axis=0)]
    return ways


def _believe(view: View, likelihood: Likelihood) -> Belief:
    tracker = JointTracker(view, likelihood)
    tracker.follow(view.events)
    return tracker.belief()


class Perfect(Perceptor):
    """The exact posterior over every order of the deck, given a model of each seat's whole move."""

    def __init__(
        self, model: ChoiceModel | None = None, by_seat: Mapping[Seat, ChoiceModel] = MappingProxyType({})
    ) -> None:
        self.model = model or ChoiceModel.shipped()
        self.by_seat = dict(by_seat)

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Weights:
        return self.by_seat.get(seat, self.model).likelihood(board, seat, move)

    def believe(self, view: View) -> Belief:
        return _believe(view, self.likelihood)


class Extended(Perceptor):
    """The joint table, from the plain matrix and a hand-written weight for how sensible each move was."""

    def __init__(self, model: ChoiceModel | None = None) -> None:
        self.model = model or ChoiceModel.shipped()

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Weights:
        chances: Weights = self.model.plain_chances[move.card - LOWEST]
        if move.card in (BARON, TSAR) and (move.target is None or board.protected[move.target]):
            # Thrown away on nobody, the card no longer says much about the one kept.
            chances = (chances + MAY_PLAY[move.card - LOWEST]) / 2
        if move.guess is not None:
            chances = chances * _sense_of_guess(board, move.guess - LOWEST)
        if board.deck_size <= 1:
            chances = chances * (0.2 + 0.8 * (ABOVE[move.card] + ONLY[move.card]))
        return chances

    def believe(self, view: View) -> Belief:
        return _believe(view, self.likelihood)


def _sense_of_guess(board: Board, guess: int) -> Weights:
    """Nobody names a card of which they keep the last copy, and few one that is scarcer than another."""
    left = face_down(board)
    if left[guess] == 1:
        return _LAST_COPY[guess]
    return _SCARCER[guess] if any(left[other] > 1 for other in GUESSES if other != guess) else ANY

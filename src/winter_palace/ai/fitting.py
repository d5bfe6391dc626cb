"""Fitting a model of choice to rounds that were played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import log
from typing import Final, TypeAlias

import numpy as np

from winter_palace.ai.box import LOWEST, MAY_PLAY, Weights, face_down
from winter_palace.ai.choice_model import GUESSES, SHAPES, SURPRISE, ChoiceModel, Situation
from winter_palace.rules import Board, Discard, Draw, Move, Play, Round, Seat, Swap

_Cell: TypeAlias = tuple[int, ...]
_Choices: TypeAlias = Counter[tuple[_Cell, tuple[_Cell, ...]]]
"""How often each cell of a table was chosen from each offer of cells."""

_STEPS: Final = 150
_DECIMALS: Final = 5


def fit(
    rounds: Iterable[tuple[Round, Collection[Seat]]], prior: ChoiceModel | None = None, strength: float = 2.0
) -> ChoiceModel:
    """The model of the given seats' moves in each round. It stays near `prior` where they are few.

    `strength` is about how many moves the prior is worth in each cell. With no prior, all moves start alike.
    """
    tally = Tally()
    for table, seats in rounds:
        tally.add(table, seats)
    return tally.fit(prior, strength)


def choices(table: Round) -> Iterator[tuple[Board, Seat, Move, int]]:
    """Each move of a round: the board before it, who made it, the move, and the card that was kept."""
    board, done = Board.empty(table.rules, table.seats), 0
    hands: list[list[int]] = [[] for _ in range(table.seats)]
    for index, event in enumerate(table.events):
        if type(event) is Draw and event.card is not None:
            hands[event.seat].append(event.card)
        elif type(event) is Discard:
            hands[event.seat].clear()
        elif type(event) is Swap:
            hands[event.seat], hands[event.target] = hands[event.target], hands[event.seat]
        elif type(event) is Play:
            board, done = board.after(table.events[done:index]), index
            hands[event.seat].remove(event.card)
            yield board, event.seat, event.move, hands[event.seat][0]


class Tally:
    """Counts of choices. Its size does not grow with the number of rounds."""

    def __init__(self) -> None:
        self.moves = 0
        self._choices: dict[str, _Choices] = {name: Counter() for name in SHAPES}

    def add(self, table: Round, seats: Collection[Seat]) -> None:
        for board, seat, move, kept in choices(table):
            if seat in seats:
                self.moves += 1
                self._count(Situation.of(board, seat), move, kept - LOWEST)

    def fit(self, prior: ChoiceModel | None = None, strength: float = 2.0) -> ChoiceModel:
        prior = prior or ChoiceModel.uniform()
        tables = {name: _fitted(getattr(prior, name), self._choices[name], strength) for name in SHAPES}
        return ChoiceModel(
            **{name: _scaled(name, tables[name]) for name in SHAPES}, moves=self.moves, source=None
        )

    def surprise(self, model: ChoiceModel) -> float:
        """The mean of -ln P(move) under `model`."""
        total = 0.0
        for name in ("cards", "targets", "guesses"):
            weights = getattr(model, name)
            for (chosen, offer), times in self._choices[name].items():
                share = weights[chosen] / sum(weights[cell] for cell in offer)
                total -= times * log((1 - SURPRISE) * share + SURPRISE / len(offer))
        return total / self.moves

    def _count(self, situation: Situation, move: Move, kept: int) -> None:
        phase, played = situation.phase, move.card - LOWEST
        if played != kept and MAY_PLAY[kept, played]:
            for name, when in (("matrix", ()), ("cards", (phase, situation.blocked))):
                chosen, other = (*when, played, kept), (*when, kept, played)
                self._choices[name][chosen, (chosen, other)] += 1
        if move.target is not None:
            counts = enumerate(situation.targets(move.card))
            offer = tuple((phase, played, kept, kind) for kind, count in counts for _ in range(count))
            self._choices["targets"][(phase, played, kept, situation.kind(move.target)), offer] += 1
        if move.guess is not None:
            left = face_down(situation.board)
            left[kept] -= 1
            cells = {guess: (phase, guess, left[guess]) for guess in GUESSES}
            self._choices["guesses"][cells[move.guess - LOWEST], tuple(cells.values())] += 1


def _fitted(prior: Weights, counts: _Choices, strength: float) -> Weights:
    """Luce's choice model, by Hunter's minorize-maximize steps, with a Gamma prior on each weight's change.

    The change is first fitted over all phases together, so that a phase with few moves borrows from the rest.
    """
    if not counts:
        return prior
    cells = np.arange(prior.size).reshape(prior.shape)
    times = np.array(list(counts.values()), dtype=float)
    chosen = np.array([cells[cell] for cell, _ in counts])
    offered = np.array([cells[cell] for _, offer in counts for cell in offer])
    offer_of = np.repeat(np.arange(len(counts)), [len(offer) for _, offer in counts])
    # A move that the prior all but rules out must still be learned from a few examples.
    floor = np.where(np.bincount(chosen, minlength=prior.size) > 0, SURPRISE / 10, 0.0)
    weights = np.maximum(prior.ravel(), floor)
    pooled = [cells.ravel() % prior[0].size] if prior.ndim > 2 else []
    for group in (*pooled, cells.ravel()):
        wins, change = np.bincount(group[chosen], times, prior.size), np.ones(prior.size)
        base, offered_group = weights[offered], group[offered]
        for _ in range(_STEPS):
            totals = np.bincount(offer_of, base * change[offered_group])
            expected = np.bincount(offered_group, base * (times / totals)[offer_of], prior.size)
            change = (wins + strength) / (expected + strength)
        weights = weights * change[group]
    return weights.reshape(prior.shape)


def _scaled(name: str, weights: Weights) -> Weights:
    """The same choices, with weights between 0 and 1 that are short enough to store."""
    if name in ("matrix", "cards"):
        scale = weights + weights.swapaxes(-1, -2)
    else:
        scale = weights.max(axis=-1 if name == "targets" else (1, 2), keepdims=True)
    return np.maximum((weights / scale).round(_DECIMALS), 10.0**-_DECIMALS)

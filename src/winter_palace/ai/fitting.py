"""Fitting a model of choice to rounds that were played."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from math import log
from typing import Final, TypeAlias

import numpy as np

from winter_palace.ai.choice_model import (
    MOST_COPIES,
    SURPRISE,
    ChoiceModel,
    Situation,
    guessable,
    phase_of,
    shapes,
)
from winter_palace.formats.models import BadModelError
from winter_palace.inference.deck import Masses, card_masks, face_down, same_deck
from winter_palace.rules import WINTER_PALACE, Keep, Move, Round, RuleSet, Seat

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
    The rounds and the prior must all be of one deck.
    """
    tally = Tally()
    for table, seats in rounds:
        tally.add(table, seats)
    return tally.fit(prior, strength)


class Tally:
    """Counts of choices. Its size does not grow with the number of rounds."""

    def __init__(self) -> None:
        self.moves = 0
        self.rules: RuleSet | None = None
        self._choices = defaultdict[str, _Choices](Counter)

    def add(self, round_: Round, seats: Collection[Seat]) -> None:
        self.rules = rules = self.rules or round_.rules
        if not same_deck(rules, round_.rules):
            raise BadModelError(
                f"one model cannot be learned from both {rules.name} and {round_.rules.name} rounds, "
                "whose cards differ"
            )
        for seat, position, move in round_.history():
            if seat in seats:
                held = [rules.index[value] for value in position.hands[seat]]
                self.moves += 1
                if isinstance(move, Keep):
                    self._count_keep(phase_of(position.turns[-1].board), rules.index[move.keep], held)
                else:
                    self._count(Situation.of(position.board, seat), move, sum(held) - rules.index[move.card])

    def fit(self, prior: ChoiceModel | None = None, strength: float = 2.0) -> ChoiceModel:
        rules = self.rules or (prior.rules if prior else WINTER_PALACE)
        prior = prior.checked(rules) if prior else ChoiceModel.uniform(rules)
        tables = {
            name: _scaled(
                name, _fitted(getattr(prior, name), self._choices[name], strength, name != "matrix")
            )
            for name in shapes(rules)
        }
        return ChoiceModel(**tables, moves=self.moves, source=None, rules=prior.rules)

    def surprise(self, model: ChoiceModel) -> float:
        """The mean of -ln P(move) under `model`."""
        total = 0.0
        for name in ("cards", "targets", "guesses", "keeps"):
            weights = getattr(model, name)
            for (chosen, offer), times in self._choices[name].items():
                share = weights[chosen] / sum(weights[cell] for cell in offer)
                total -= times * log((1 - SURPRISE) * share + SURPRISE / len(offer))
        return total / self.moves

    def _count(self, situation: Situation, move: Move, kept: int) -> None:
        rules, phase = situation.board.rules, situation.phase
        played = rules.index[move.card]
        if played != kept and card_masks(rules).beside[kept][played]:
            for name, when in (("matrix", ()), ("cards", (phase, situation.blocked))):
                chosen, other = (*when, played, kept), (*when, kept, played)
                self._choices[name][chosen, (chosen, other)] += 1
        if move.target is not None:
            counts = enumerate(situation.targets(move.card))
            offer = tuple((phase, played, kept, sort) for sort, count in counts for _ in range(count))
            self._choices["targets"][(phase, played, kept, situation.sort_of(move.target)), offer] += 1
        if move.guess is not None:
            left = face_down(situation.board)
            left[kept] -= 1
            cells = {guess: (phase, guess, min(left[guess], MOST_COPIES)) for guess in guessable(rules)}
            self._choices["guesses"][cells[rules.index[move.guess]], tuple(cells.values())] += 1

    def _count_keep(self, phase: int, kept: int, held: list[int]) -> None:
        self._choices["keeps"][(phase, kept), tuple((phase, card) for card in sorted(held))] += 1


def _fitted(prior: Masses, counts: _Choices, strength: float, by_phase: bool) -> Masses:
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
    pooled = [cells.ravel() % prior[0].size] if by_phase else []
    for group in (*pooled, cells.ravel()):
        wins, change = np.bincount(group[chosen], times, prior.size), np.ones(prior.size)
        base, offered_group = weights[offered], group[offered]
        for _ in range(_STEPS):
            totals = np.bincount(offer_of, base * change[offered_group])
            expected = np.bincount(offered_group, base * (times / totals)[offer_of], prior.size)
            change = (wins + strength) / (expected + strength)
        weights = weights * change[group]
    return weights.reshape(prior.shape)


def _scaled(name: str, weights: Masses) -> Masses:
    """The same choices, with weights between 0 and 1 that are short enough to store."""
    if name in ("matrix", "cards"):
        scale = weights + weights.swapaxes(-1, -2)
    else:
        scale = weights.max(axis=(1, 2) if name == "guesses" else -1, keepdims=True)
    return np.maximum((weights / scale).round(_DECIMALS), 10.0**-_DECIMALS)

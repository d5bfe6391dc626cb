"""How well a perceptor's beliefs match the cards that were really held."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import log, sqrt
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.interfaces import Chances, Perceptor
from winter_palace.inference.deck import Masses
from winter_palace.rules import Round, WinterPalaceError

LEAST_CHANCE: Final = 0.0001
BINS: Final = 10


@dataclass
class Errors:
    questions: int = 0
    surprise: float = 0.0
    squares: float = 0.0

    def add(self, surprise: float, squares: float) -> None:
        self.questions += 1
        self.surprise += surprise
        self.squares += squares

    @property
    def cross_entropy(self) -> float:
        return self.surprise / self.questions

    @property
    def rmse(self) -> float:
        return sqrt(self.squares / self.questions)


@dataclass
class Bin:
    """The chances that fell in one tenth of the range: how many, their sum, and how many came true."""

    count: int = 0
    stated: float = 0.0
    true: int = 0


@dataclass
class Scorecard:
    overall: Errors = field(default_factory=Errors)
    by_turn: defaultdict[int, Errors] = field(default_factory=lambda: defaultdict(Errors))
    """By the turn of the round, from 1."""
    calibration: list[Bin] = field(default_factory=lambda: [Bin() for _ in range(BINS)])

    def add(self, turn: int, chances: Chances, card: int) -> None:
        true = chances[card]
        squares = sum(chance * chance for chance in chances) - 2 * true + 1
        errors = -log(max(true, LEAST_CHANCE)), squares / len(chances)
        self.overall.add(*errors)
        self.by_turn[turn].add(*errors)
        for index, chance in enumerate(chances):
            tenth = self.calibration[min(int(chance * BINS), BINS - 1)]
            tenth.count += 1
            tenth.stated += chance
            tenth.true += index == card


class Scores(NamedTuple):
    cards: dict[str, Scorecard]
    rounds: int
    products: Masses
    """Summed over rounds: the outer product with itself of each perceptor's surprise, then the questions."""

    def margin(self, name: str, less: str | None = None) -> float | None:
        """Half the 95% interval of a cross entropy, or of the gap between two. One round gives none.

        The hands of a round go together, so the rounds are the sample (the delta method for a ratio).
        """
        if self.rounds < 2:
            return None
        signs = np.array([(each == name) - (each == less) for each in self.cards])
        mean = signs @ [card.overall.cross_entropy for card in self.cards.values()]
        residual = np.append(signs, -mean)
        squares = max(residual @ self.products @ residual, 0) * self.rounds / (self.rounds - 1)
        return 1.96 * sqrt(squares) / self.cards[name].overall.questions


def score(
    rounds: Iterable[Round],
    perceptors: Mapping[str, Perceptor],
    on_round: Callable[[int], None] = lambda scored: None,
) -> Scores:
    """Ask each seat, on its turn and after its draw, about every other seat that is still in."""
    cards = {name: Scorecard() for name in perceptors}
    count, totals, products = 0, np.zeros(len(cards) + 1), np.zeros((len(cards) + 1,) * 2)
    for played in rounds:
        turns = ((seat, position) for seat, position, _ in played.history() if not position.choosing)
        for turn, (mover, round_) in enumerate(turns, 1):
            view, size = round_.view(mover), len(round_.rules.values)
            for name, perceptor in perceptors.items():
                hands = perceptor.believe(view).hands
                for seat in round_.board.standing:
                    if seat != view.seat:
                        chances = _checked(name, hands[seat] if seat < len(hands) else None, size)
                        cards[name].add(turn, chances, round_.rules.index[round_.held(seat)])
        errors = [card.overall for card in cards.values()]
        earlier, totals = totals, np.array([*(each.surprise for each in errors), errors[0].questions])
        products += np.outer(totals - earlier, totals - earlier)
        on_round(count := count + bool(played.moves))
    return Scores(cards, count, products)


def _checked(name: str, chances: Chances | None, size: int) -> list[float]:
    given = [] if chances is None else [float(chance) for chance in chances]
    if len(given) != size or min(given) < 0 or not abs(sum(given) - 1) < 0.001:
        raise WinterPalaceError(f"{name} must give each other seat {size} chances that add up to 1")
    return given

"""How well a perceptor's beliefs match the cards that were really held."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import log, sqrt
from typing import Final

from winter_palace.ai.interfaces import Chances, Perceptor
from winter_palace.rules import Round, WinterPalaceError

LEAST_CHANCE: Final = 0.0001
BINS: Final = 10


@dataclass
class Errors:
    questions: int = 0
    _surprise: float = 0.0
    _squares: float = 0.0

    def add(self, surprise: float, squares: float) -> None:
        self.questions += 1
        self._surprise += surprise
        self._squares += squares

    @property
    def cross_entropy(self) -> float:
        return self._surprise / self.questions

    @property
    def rmse(self) -> float:
        return sqrt(self._squares / self.questions)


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


def score(rounds: Iterable[Round], perceptors: Mapping[str, Perceptor]) -> dict[str, Scorecard]:
    """Ask each seat, on its turn and after its draw, about every other seat that is still in."""
    cards = {name: Scorecard() for name in perceptors}
    for played in rounds:
        table = Round.deal(played.rules, played.deck, played.seats, played.first)
        for move in played.moves:
            assert table.turn is not None
            view = table.view(table.turn)
            turn = len(view.turns) + 1
            for name, perceptor in {}.items() if table.choosing else perceptors.items():
                hands = perceptor.believe(view).hands
                for seat in table.board.standing:
                    if seat != view.seat:
                        chances = _checked(
                            name, hands[seat] if seat < len(hands) else None, len(view.rules.values)
                        )
                        cards[name].add(turn, chances, played.rules.index[table.held(seat)])
            table = table.play(move)
    return cards


def _checked(name: str, chances: Chances | None, size: int) -> list[float]:
    given = [] if chances is None else [float(chance) for chance in chances]
    if len(given) != size or min(given) < 0 or not abs(sum(given) - 1) < 0.001:
        raise WinterPalaceError(f"{name} must give each other seat {size} chances that add up to 1")
    return given

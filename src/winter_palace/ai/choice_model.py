"""A model of how a player chooses, given its two cards and what lies face up."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.box import COPIES, KINDS, LOWEST, MAY_PLAY, VALUES, Weights, face_down
from winter_palace.formats.models import FORMAT, BadModelError, ModelFile, Source, read_model, write_model
from winter_palace.rules import GUARD, KNYAZ, Board, Move, Seat

SHIPPED: Final = Path(__file__).with_name("shipped-model.json")

SURPRISE: Final = 0.1
"""The share of the uniform in each part of a move, because people make moves that no model expects."""

PHASE_ENDS: Final = (1, 2, 4, 6, 8, 10)
"""The largest deck, after the mover's draw, of each phase but the opening. Phase 0 is the last turn."""
OPEN, PROTECTED, SELF = range(3)
GUESSES: Final = tuple(value - LOWEST for value in VALUES if value != GUARD)

_PHASES: Final = len(PHASE_ENDS) + 1
SHAPES: Final = {
    "matrix": (KINDS, KINDS),
    "cards": (_PHASES, 2, KINDS, KINDS),
    "targets": (_PHASES, KINDS, KINDS, 3),
    "guesses": (_PHASES, KINDS, max(COPIES[guess] for guess in GUESSES) + 1),
}


class Situation(NamedTuple):
    """The public facts that the model looks at when `seat` is about to move."""

    board: Board
    seat: Seat
    phase: int
    open: int
    """How many opponents are not protected."""
    protected: int
    """How many are, and may be named as a target all the same."""

    @classmethod
    def of(cls, board: Board, seat: Seat) -> "Situation":
        shields = [board.protected[other] for other in board.standing if other != seat]
        protected = sum(shields) if board.rules.may_target_protected else 0
        return cls(board, seat, bisect_left(PHASE_ENDS, board.deck_size), shields.count(False), protected)

    @property
    def blocked(self) -> int:
        return int(not self.open)

    def targets(self, card: int) -> tuple[int, int, int]:
        """How many targets of each kind `card` has."""
        return self.open, self.protected, int(card == KNYAZ)

    def kind(self, target: Seat) -> int:
        return SELF if target == self.seat else PROTECTED if self.board.protected[target] else OPEN


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    """P(move) = P(card) × P(target | card) × P(guess). Cards index the tables by value, the Guard at 0.

    In each table, an option is chosen in proportion to its weight among the options on offer.
    """

    matrix: Weights
    """`[played, kept]`: the plain likelihood matrix, over all phases."""
    cards: Weights
    """`[phase, blocked, played, kept]`, where `blocked` is 1 if every opponent is protected."""
    targets: Weights
    """`[phase, played, kept, kind]`, the kinds being an open seat, a protected one and oneself."""
    guesses: Weights
    """`[phase, guess, copies]`, by how many copies of the guess are neither face up nor the kept card."""
    moves: int = 0
    """How many moves it was fitted to."""
    source: Source | None = None

    @classmethod
    def uniform(cls) -> "ChoiceModel":
        """The model that knows only the rules."""
        return cls(**{name: np.full(shape, 0.5) for name, shape in SHAPES.items()}, moves=0, source=None)

    @staticmethod
    @cache
    def shipped() -> "ChoiceModel":
        """How ordinary players choose, learned from the self-play of `assorted`."""
        return ChoiceModel.load(SHIPPED)

    @classmethod
    def load(cls, path: Path | str) -> "ChoiceModel":
        stored = read_model(Path(path))
        tables = {}
        for name, shape in SHAPES.items():
            if np.array(getattr(stored, name), dtype=object).shape != shape:
                size = " by ".join(map(str, shape))
                raise BadModelError(f"{path} is a damaged model: `{name}` must be {size} numbers")
            # A weight of zero would leave nothing to choose when it is the only option.
            tables[name] = np.maximum(getattr(stored, name), 1e-9)
        return cls(**tables, moves=stored.moves, source=stored.source)

    def stored(self) -> ModelFile:
        tables = {name: getattr(self, name).tolist() for name in SHAPES}
        return ModelFile(format=FORMAT, moves=self.moves, source=self.source, **tables)

    def save(self, path: Path | str) -> None:
        write_model(Path(path), self.stored())

    @cached_property
    def plain_chances(self) -> Weights:
        """P(plays x | holds x and y) as `[x, y]`, with the rules and the surprise applied."""
        return _card_chances(self.matrix)

    @cached_property
    def card_chances(self) -> Weights:
        """The same for each `[phase, blocked]`."""
        return _card_chances(self.cards)

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Weights:
        """P(`move`) for each card that `seat` may have kept. `board` is as it was after its draw."""
        situation, played = Situation.of(board, seat), move.card - LOWEST
        chances: Weights = self.card_chances[situation.phase, situation.blocked, played]
        if move.target is not None:
            weights, offered = self.targets[situation.phase, played], situation.targets(move.card)
            share = weights[:, situation.kind(move.target)] / weights.dot(offered)
            chances = chances * _surprised(share, sum(offered))
        if move.guess is not None:
            chances = chances * self._guess_chances(situation, move.guess - LOWEST)
        return chances

    def policy(self, board: Board, seat: Seat, hand: Sequence[int]) -> dict[Move, float]:
        """The chance of each legal move with the two cards of `hand`."""
        return {
            move: float(self.likelihood(board, seat, move)[sum(hand) - move.card - LOWEST])
            for move in board.legal(seat, hand)
        }

    def _guess_chances(self, situation: Situation, guess: int) -> Weights:
        table, left = self.guesses[situation.phase].tolist(), face_down(situation.board)
        usual, if_kept = [0.0] * KINDS, [0.0] * KINDS
        for card in GUESSES:
            usual[card], if_kept[card] = table[card][left[card]], table[card][max(left[card] - 1, 0)]
        total = sum(usual)
        shares = [
            (if_kept if kept == guess else usual)[guess] / (total - usual[kept] + if_kept[kept])
            for kept in range(KINDS)
        ]
        return _surprised(np.array(shares), len(GUESSES))


def _surprised(chances: Weights, options: int) -> Weights:
    return (1 - SURPRISE) * chances + SURPRISE / options


def _card_chances(weights: Weights) -> Weights:
    free = _surprised(weights / (weights + weights.swapaxes(-1, -2)), 2)
    no_choice = (MAY_PLAY * MAY_PLAY.T == 0) | np.eye(KINDS, dtype=bool)
    return np.where(no_choice, MAY_PLAY, free)

"""A model of how a player chooses, given its cards and what lies face up."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import permutations
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from winter_palace.formats.models import BadModelError, ModelFile, Source, read_model, write_model
from winter_palace.inference.deck import Masses, card_masks, face_down, same_deck
from winter_palace.rules import (
    MODERN,
    WINTER_PALACE,
    Board,
    Keep,
    Kind,
    Move,
    RuleSet,
    Seat,
    Turn,
    keeps,
    rule_set,
)

MODELS: Final = Path(__file__).with_name("models")

SURPRISE: Final = 0.1
"""The share of the uniform in each part of a move, because people make moves that no model expects."""

PHASE_ENDS: Final = (1, 2, 4, 6, 8, 10)
"""The largest deck, after the mover's draw, of each phase but the opening. Phase 0 is the last turn."""
OPEN, PROTECTED, SELF = range(3)
MOST_COPIES: Final = 2
"""A guess with more copies left than this counts as one with so many."""


def shapes(rules: RuleSet) -> dict[str, tuple[int, ...]]:
    """The tables of a model for this deck."""
    phases, cards = len(PHASE_ENDS) + 1, len(rules.values)
    tables = {
        "matrix": (cards, cards),
        "cards": (phases, 2, cards, cards),
        "targets": (phases, cards, cards, 3),
        "guesses": (phases, cards, MOST_COPIES + 1),
    }
    return tables if rules.value(Kind.CHANCELLOR) is None else tables | {"keeps": (phases, cards)}


@cache
def guessable(rules: RuleSet) -> tuple[int, ...]:
    return tuple(card for card, value in enumerate(rules.values) if rules.kind(value) is not Kind.GUARD)


def phase_of(board: Board) -> int:
    return bisect_left(PHASE_ENDS, board.deck_size)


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
        return cls(board, seat, phase_of(board), shields.count(False), protected)

    @property
    def blocked(self) -> int:
        return int(not self.open)

    def targets(self, card: int) -> tuple[int, int, int]:
        """How many targets of each sort `card` has."""
        return self.open, self.protected, int(getattr(self.board.rules.cards[card], "may_target_self", 0))

    def sort_of(self, target: Seat) -> int:
        return SELF if target == self.seat else PROTECTED if self.board.protected[target] else OPEN


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    """P(move) = P(card) × P(target | card) × P(guess). A card's index is its place in `rules.values`.

    In each table, an option is chosen in proportion to its weight among the options on offer.
    """

    matrix: Masses
    """`[played, kept]`: the plain likelihood matrix, over all phases."""
    cards: Masses
    """`[phase, blocked, played, kept]`, where `blocked` is 1 if every opponent is protected."""
    targets: Masses
    """`[phase, played, kept, sort]`, the sorts being an open seat, a protected one and oneself."""
    guesses: Masses
    """`[phase, guess, copies]`, by how many copies of the guess are neither face up nor the kept card."""
    moves: int = 0
    """How many moves it was fitted to."""
    source: Source | None = None
    keeps: Masses = field(default_factory=lambda: np.ones(0))
    """`[phase, card]`: a Chancellor's choice of the card to keep. Empty for a deck without him."""
    rules: RuleSet = WINTER_PALACE
    """It is a model for every rule set with the same cards as this one, and for no other."""

    @classmethod
    def uniform(cls, rules: RuleSet = WINTER_PALACE) -> "ChoiceModel":
        """The model that knows only the rules."""
        tables = {name: np.full(shape, 0.5) for name, shape in shapes(rules).items()}
        return cls(**tables, moves=0, source=None, rules=rules)

    @staticmethod
    def shipped(rules: RuleSet = WINTER_PALACE) -> "ChoiceModel":
        """How ordinary players choose, learned from the self-play of `assorted`. For a new deck, uniform."""
        return _shipped(rules)

    @classmethod
    def load(cls, path: Path | str) -> "ChoiceModel":
        stored, tables = read_model(Path(path)), {}
        rules = rule_set(stored.rules or WINTER_PALACE.name)
        for name, shape in shapes(rules).items():
            if np.array(getattr(stored, name), dtype=object).shape != shape:
                size = " by ".join(map(str, shape))
                raise BadModelError(f"{path} is a damaged model: `{name}` must be {size} numbers")
            # A weight of zero would leave nothing to choose when it is the only option.
            tables[name] = np.maximum(getattr(stored, name), 1e-9)
        return cls(**tables, moves=stored.moves, source=stored.source, rules=rules)

    def stored(self) -> ModelFile:
        tables = {name: getattr(self, name).tolist() for name in shapes(self.rules)}
        return ModelFile(format=2, rules=self.rules.name, moves=self.moves, source=self.source, **tables)

    def save(self, path: Path | str) -> None:
        write_model(Path(path), self.stored())

    def checked(self, rules: RuleSet) -> "ChoiceModel":
        """The model itself, if it is for the cards of `rules`."""
        if not same_deck(self.rules, rules):
            raise BadModelError(
                f"this model is for the {len(self.rules.deck)} cards of the {self.rules.name} rules, "
                f"and does not fit the {rules.name} rules: learn one from rounds under those"
            )
        return self

    @cached_property
    def plain_chances(self) -> Masses:
        """P(plays x | holds x and y) as `[x, y]`, with the rules and the surprise applied."""
        return self._card_chances(self.matrix)

    @cached_property
    def card_chances(self) -> Masses:
        """The same for each `[phase, blocked]`."""
        return self._card_chances(self.cards)

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Masses:
        """P(`move`) for each card that `seat` may have kept. `board` is as it was after its draw."""
        index = self.checked(board.rules).rules.index
        situation, played = Situation.of(board, seat), index[move.card]
        chances: Masses = self.card_chances[situation.phase, situation.blocked, played]
        if move.target is not None:
            weights, offered = self.targets[situation.phase, played], situation.targets(move.card)
            share = weights[..., situation.sort_of(move.target)] / weights.dot(offered)
            chances = chances * _surprised(share, sum(offered))
        if move.guess is not None:
            chances = chances * self._guess_chances(situation, index[move.guess])
        return chances

    def keeping(self, turn: Turn) -> Masses:
        """The chance that this turn's Chancellor keeps the first of his cards, with an axis for each."""
        weights, held = self.keeps[phase_of(turn.board)], len(turn.extra) + 1
        first = weights.reshape(-1, *[1] * (held - 1))
        return _surprised(first / reduce(np.add.outer, [weights] * held), held)

    def policy(self, board: Board, seat: Seat, hand: Sequence[int]) -> dict[Move, float]:
        """The chance of each legal move with the two cards of `hand`."""
        return {
            move: float(self.likelihood(board, seat, move)[board.rules.index[sum(hand) - move.card]])
            for move in board.legal(seat, hand)
        }

    def keep_policy(self, turn: Turn, hand: Sequence[int]) -> dict[Keep, float]:
        """The chance of each choice of this turn's Chancellor. The order below is a toss-up."""
        keeping, policy = self.keeping(turn), dict.fromkeys(keeps(hand), 0.0)
        for kept, *under in permutations(hand):
            cards = tuple(self.rules.index[value] for value in (kept, *under))
            policy[Keep(kept, tuple(under))] += keeping[cards] / len(under)
        return policy

    def _guess_chances(self, situation: Situation, guess: int) -> Masses:
        table, left = self.guesses[situation.phase], np.array(face_down(situation.board))
        offered = card_masks(self.rules).guessable
        cards, copies = np.arange(len(left)), np.array([left, left - 1]).clip(0, MOST_COPIES)
        usual, if_kept = offered * table[..., cards, copies[0]], offered * table[..., cards, copies[1]]
        named = usual[..., guess, None] + (if_kept - usual) * card_masks(self.rules).only[guess]
        total = usual.sum(axis=-1, keepdims=True) - usual + if_kept
        return _surprised(named / total, len(guessable(self.rules)))

    def _card_chances(self, weights: Masses) -> Masses:
        free, allowed = (
            weights / (weights + weights.swapaxes(-1, -2)),
            np.array(card_masks(self.rules).beside),
        )
        no_choice = (allowed * allowed.T == 0) | np.eye(len(allowed), dtype=bool)
        return np.where(no_choice, allowed, _surprised(free, 2))


def shipped_folder(rules: RuleSet) -> Path | None:
    """Where what was learned for this deck is kept. Nothing was learned for a deck of the user's own."""
    return next((MODELS / box.name for box in (WINTER_PALACE, MODERN) if same_deck(rules, box)), None)


@cache
def _shipped(rules: RuleSet) -> ChoiceModel:
    folder = shipped_folder(rules)
    return ChoiceModel.uniform(rules) if folder is None else ChoiceModel.load(folder / "assorted.json")


def _surprised(chances: Masses, options: int) -> Masses:
    return (1 - SURPRISE) * chances + SURPRISE / options

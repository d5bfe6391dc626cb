"""What Imperial takes an opponent to be: a mixture of types, until it has studied that opponent's rounds."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Final

import msgspec
import numpy as np

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.fitting import fit
from winter_palace.ai.imperial import migration
from winter_palace.ai.imperial.observation import observed, self_played
from winter_palace.ai.imperial.styles import STYLE, Choices, nearest_style, resemblance
from winter_palace.ai.imperial.weights import shipped_weights
from winter_palace.engine.arrays import Floats
from winter_palace.engine.layout import layout_of
from winter_palace.formats.models import BadModelError, read_model, write_model
from winter_palace.inference.deck import same_deck
from winter_palace.rules import WINTER_PALACE, AnyMove, Round, RuleSet, Seat

MOST_ROUNDS: Final = 3000
"""Only the latest so many rounds are studied."""
_SELF_PLAY: Final = Path(__file__).with_name("imperial-model.json")
_HALF_FAMILIAR: Final = 300  # decisions
_SAMPLE_ROUNDS: Final = 100


@dataclass(frozen=True, eq=False)
class OpponentModel:
    choices: ChoiceModel
    """For the other players' perceptors, which can be given the same file."""
    style: tuple[float, ...] | None = None
    """How the opponent departs from the blueprint. Without one, Imperial fits a style to `choices`."""
    stranger: bool = False
    """Whether this only stands in for an opponent who was never studied."""

    @property
    def decisions(self) -> int:
        return self.choices.moves

    @property
    def familiarity(self) -> float:
        """The chance that the opponent plays in the style studied, rather than as a stranger might."""
        return 0.0 if self.stranger else self.decisions / (self.decisions + _HALF_FAMILIAR)

    @staticmethod
    @cache
    def self_play() -> "OpponentModel":
        return OpponentModel(ChoiceModel.load(_SELF_PLAY), stranger=True)

    @classmethod
    def load(cls, path: Path | str) -> "OpponentModel":
        style = read_model(Path(path)).style
        if style is not None and len(style) == min(migration.STYLE_SIZES):
            style += [0.0] * (max(migration.STYLE_SIZES) - len(style))
        if style is not None and len(style) not in (STYLE.size, *migration.STYLE_SIZES):
            raise BadModelError(f"{path} is a damaged model: `style` must be {STYLE.size} numbers")
        return cls(ChoiceModel.load(path), None if style is None else tuple(style))

    def save(self, path: Path | str) -> None:
        style = None if self.style is None else list(self.style)
        write_model(Path(path), msgspec.structs.replace(self.choices.stored(), style=style))

    @cached_property
    def as_type(self) -> tuple[Floats, Floats]:
        """Its style, and the mixture of the blueprint's types that is most like it."""
        if self.style is None:
            style = _fitted(_rounds_of(self.choices, 5 * _SAMPLE_ROUNDS), self.choices.rules)
        elif len(self.style) == STYLE.size:
            style = np.array(self.style, np.float32)
        else:
            style = migration.migrated_style(np.array(self.style))
        return style, resemblance(_usual_choices(), style, shipped_weights(WINTER_PALACE).styles)


def study(rounds: Iterable[tuple[Round, Collection[Seat]]]) -> OpponentModel:
    """Learn how the given seats of each round choose. With few rounds the result stays near a known type."""
    latest = deque(rounds, MOST_ROUNDS)
    rules = latest[-1][0].rules if latest else WINTER_PALACE
    style = _fitted(latest, rules).astype(float).round(4)
    # A style serves every deck, but a model of choice only one: that of the latest round.
    usual = OpponentModel.self_play().choices
    prior = usual if same_deck(rules, usual.rules) else ChoiceModel.shipped(rules)
    choices = fit((pair for pair in latest if same_deck(rules, pair[0].rules)), prior)
    return OpponentModel(choices, tuple(style.tolist()))


def _fitted(rounds: Iterable[tuple[Round, Collection[Seat]]], rules: RuleSet) -> Floats:
    return nearest_style(list(observed(rounds, shipped_weights)), shipped_weights(rules).styles)


def _rounds_of(model: ChoiceModel, count: int) -> Iterator[tuple[Round, Collection[Seat]]]:
    rng = Random(0)
    for _ in range(count):
        table = Round.deal(model.rules, model.rules.shuffled(rng), 4, 0)
        while table.turn is not None:
            hand, policy = table.hands[table.turn], dict[AnyMove, float]()
            if table.choosing:
                policy.update(model.keep_policy(table.turns[-1], hand).items())
            else:
                policy.update(model.policy(table.board, table.turn, hand).items())
            table = table.play(rng.choices(list(policy), list(policy.values()))[0])
        yield table, range(4)


@cache
def _usual_choices() -> Choices:
    """Positions on which two styles can be compared."""
    layout = layout_of(WINTER_PALACE, 4)
    return self_played(shipped_weights(WINTER_PALACE).at(layout), layout, _SAMPLE_ROUNDS)

"""Imperial's study of the person, a few rounds at a step, and what it has found, in sentences."""

import math
from collections import defaultdict
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial import OpponentModel
from winter_palace.ai.imperial.network.styles import Choices, style_logits
from winter_palace.ai.imperial.network.weights import shipped_weights
from winter_palace.ai.imperial.observation import observed
from winter_palace.ai.imperial.opponent_types import IMPERIAL
from winter_palace.game.solo.saves import Save
from winter_palace.game.solo.tables import PERSON
from winter_palace.language.catalogue import tr, trn
from winter_palace.language.narration import Narrator
from winter_palace.rules import MODERN, Kind, Round
from winter_palace.stepwise import Steps

STUDIED_ROUNDS: Final = 500
"""The newest rounds that Imperial studies: enough to know someone, and recent enough to follow them."""

_BATCH: Final = 25
"""Rounds in a step."""
_CLEAR: Final = 3.0
"""In standard errors. With ten cards to look at, chance alone gives someone a habit about 1 time in 40."""
_FEWEST: Final = 10
_MOST_HABITS: Final = 2


class Habit(NamedTuple):
    """Of the decisions in which the person could have played a kind of card, or the other one in hand."""

    chances: float = 0
    played: float = 0
    expected: float = 0
    """How often Imperial's network would have played it there."""
    variance: float = 0

    @property
    def surprise(self) -> float:
        return abs(self.played - self.expected) / math.sqrt(max(self.variance, 1))


class Study(NamedTuple):
    model: OpponentModel
    """Its style is the one that `imperial.study` would give."""
    habits: dict[Kind, Habit]


def studied(save: Save) -> Steps[Study]:
    rounds: list[Round] = []
    for batch in save.batches(_BATCH):
        rounds += (saved.record.replay() for saved in batch.rounds[: STUDIED_ROUNDS - len(rounds)])
        yield
        if len(rounds) == STUDIED_ROUNDS:
            break
    batches: list[Choices] = []
    habits: dict[Kind, Habit] = defaultdict(Habit)
    for choices in observed([(round_, [PERSON]) for round_ in rounds], shipped_weights, at_once=_BATCH):
        batches.append(choices)
        _count_habits(choices, habits)
        yield
    moves = sum(turn.seat == PERSON for round_ in rounds for turn in round_.turns)
    model = OpponentModel.fitted(batches, rounds[0].rules if rounds else MODERN, moves)
    yield
    # This is worked out on first use, which should not be in the middle of a move.
    _ = model.as_type
    return Study(model, dict(habits))


def sentences(study: Study | None, familiar: bool) -> list[str]:
    if study is None or not study.model.decisions:
        return [tr("Imperial has not seen you move yet.")]
    narrator, said = Narrator(MODERN, (), familiar=familiar), []
    for kind, habit in sorted(study.habits.items(), key=lambda item: -item[1].surprise):
        value = MODERN.value(kind)
        if habit.chances >= _FEWEST and habit.surprise >= _CLEAR and value is not None:
            card, (chances, played, expected, _) = narrator.named(value), map(round, habit)
            pace = (
                tr("You are quick to play {card:a}.", card=card)
                if habit.played > habit.expected
                else tr("You are slow to play {card:a}.", card=card)
            )
            figures = tr(
                "Given the choice, you did so {played} times out of {chances}, where Imperial, among equals, "
                "would have about {expected}.",
                played=played,
                chances=chances,
                expected=expected,
            )
            said.append(f"{pace} {figures}")
    seen = trn(
        "Imperial has studied {count} move of yours.",
        "Imperial has studied {count} moves of yours.",
        study.model.decisions,
    )
    found = tr("It reads your hand by what it has found.") if said else tr("No habit stands out yet.")
    return [f"{seen} {found}", *said[:_MOST_HABITS]]


def _count_habits(choices: Choices, habits: dict[Kind, Habit]) -> None:
    options, size, rules = choices.options, len(choices.made), choices.layout.rules
    odds = np.exp(style_logits(options, shipped_weights(rules).styles[IMPERIAL]))
    # A Chancellor's choice plays no card.
    plays = options.actions < len(choices.layout.plays)
    for place, value in enumerate(rules.values):
        this = plays & (options.card == place)
        offered, others = (np.bincount(options.rounds, some, size) > 0 for some in (this, plays & ~this))
        free = offered & others
        expected = np.bincount(options.rounds, odds * this, size)[free]
        found = free.sum(), this[choices.made][free].sum(), expected.sum(), expected @ (1 - expected)
        kind = rules.kind(value)
        habits[kind] = Habit(*(old + float(new) for old, new in zip(habits[kind], found, strict=True)))

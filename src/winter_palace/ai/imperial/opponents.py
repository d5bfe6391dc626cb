"""What Imperial takes an opponent to be: a stranger, until it has studied that opponent's rounds."""

from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.fitting import fit
from winter_palace.formats.models import BadModelError, read_model, write_model
from winter_palace.rules import Round, Seat

SHIPPED = Path(__file__).with_name("imperial-model.json")
TWO_SEATS = Path(__file__).with_name("two-seat-model.json")
MOST_ROUNDS = 3000
"""Only the latest so many rounds are studied."""
_HALF_FAMILIAR = 300  # decisions


@dataclass(frozen=True, eq=False)
class OpponentModel:
    choices: ChoiceModel
    """For the perceptor."""
    style: tuple[float, ...] | None = None
    """For the search: how the opponent departs from the network's policy."""
    stranger: bool = False
    """Whether this is only the model of self-play, standing in for an opponent who was never studied."""

    @property
    def decisions(self) -> int:
        return self.choices.moves

    @property
    def familiarity(self) -> float:
        """How well the opponent is known: 0 for a stranger, nearing 1 with many decisions."""
        return 0.0 if self.stranger else self.decisions / (self.decisions + _HALF_FAMILIAR)

    @staticmethod
    @cache
    def self_play() -> "OpponentModel":
        return OpponentModel(ChoiceModel.load(SHIPPED), stranger=True)

    @classmethod
    def load(cls, path: Path | str) -> "OpponentModel":
        from winter_palace.kernel.network import BLUFFS, STYLE_SIZE

        style = read_model(Path(path)).style
        if style is not None and len(style) == BLUFFS:  # a style need not have the terms for bluffs
            style += [0.0] * (STYLE_SIZE - BLUFFS)
        if style is not None and len(style) != STYLE_SIZE:
            raise BadModelError(f"{path} is a damaged model: `style` must be {STYLE_SIZE} numbers")
        return cls(ChoiceModel.load(path), None if style is None else tuple(style))

    def save(self, path: Path | str) -> None:
        style = None if self.style is None else list(self.style)
        write_model(Path(path), msgspec.structs.replace(self.choices.stored(), style=style))


@cache
def ordinary(seats: int) -> ChoiceModel:
    """What `winter-palace learn` gives for a table of this size. Two seats make another game of it."""
    return ChoiceModel.load(TWO_SEATS) if seats == 2 else ChoiceModel.shipped()


def study(rounds: Iterable[tuple[Round, Collection[Seat]]]) -> OpponentModel:
    """Learn how the given seats of each round choose. With few rounds the result stays near self-play."""
    from winter_palace.ai.imperial.style import fit_style
    from winter_palace.ai.imperial.weights import shipped_weights

    latest = deque(rounds, MOST_ROUNDS)
    style = np.round(fit_style(latest, shipped_weights()).astype(float), 4)
    return OpponentModel(fit(latest, OpponentModel.self_play().choices), tuple(style.tolist()))

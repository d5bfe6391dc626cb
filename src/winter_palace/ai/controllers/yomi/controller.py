"""Values each move by what may come of it, the opponents' new beliefs included."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from winter_palace.ai.box import Weights
from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.controllers.position import CERTAIN
from winter_palace.ai.controllers.uniform import survivable
from winter_palace.ai.controllers.yomi.outcomes import Forecast
from winter_palace.ai.controllers.yomi.outlook import Outlook
from winter_palace.ai.controllers.yomi.prospects import prospects
from winter_palace.ai.controllers.yomi.safety import safety
from winter_palace.ai.interfaces import MixedController, Perceptor
from winter_palace.ai.mirror import Mirror, counted
from winter_palace.rules import View, WinterPalaceError

_NEAR_BEST: Final = 0.002
"""Moves within this much win chance of the best share the choice, so that it is harder to read."""


class Yomi(MixedController):
    """At depth 2 it reckons with what each opponent believes about its hand, and at depth 1 it does not."""

    def __init__(self, depth: int | str = 2) -> None:
        if str(depth) not in ("1", "2"):
            raise WinterPalaceError(f"yomi's depth must be 1 or 2, not {str(depth)[:40]!r}")
        self.depth = int(depth)

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        values = np.where(survivable(view), self.values(view, perceptor), -1.0)
        best = values.max()
        weights = (values > CERTAIN) * 1.0 if best > CERTAIN else np.maximum(values - best + _NEAR_BEST, 0)
        return [float(weight) for weight in weights]

    def values(self, view: View, perceptor: Perceptor) -> Weights:
        """An estimate of the chance of winning after each legal move."""
        model = getattr(perceptor, "model", None)
        model = model if isinstance(model, ChoiceModel) else ChoiceModel.shipped()
        mirror = Mirror(view, model) if self.depth == 2 else None
        forecast = Forecast(view, perceptor.believe(view), mirror)
        found = [
            (index, outcome) for index, move in enumerate(view.legal) for outcome in forecast.outcomes(move)
        ]
        if not found:
            return np.zeros(len(view.legal))
        moves, outcomes = zip(*found, strict=True)
        seats = forecast.opponents
        outlook = Outlook(outcomes, [view.board.protected[seat] for seat in seats])
        if mirror:
            rivals = np.array([mirror.of(seat) for seat in seats])
        else:
            rivals = (1 - np.eye(len(seats)))[:, :, None, None] * counted(view)
        wins = outlook.chance * safety(outlook, rivals, model.plain_chances) * prospects(outlook)
        return np.bincount(moves, wins, len(view.legal)).astype(float)

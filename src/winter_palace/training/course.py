"""One stage of training, with its checkpoints and its learning curve."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from winter_palace.ai.imperial.weights import Weights
from winter_palace.rules import WINTER_PALACE, WinterPalaceError
from winter_palace.training.learner import Learner, Rival, win_rate
from winter_palace.training.plans import Plan

FORMAT = 1
_SAVE_EVERY = 200


class CheckpointError(WinterPalaceError):
    """A checkpoint that is damaged, or belongs to another run."""


class Point(NamedTuple):
    rounds: int
    """Of self-play, by then."""
    win_rate: float
    margin: float
    """Half the width of the 95% interval."""


class Course:
    """A run that picks up from `checkpoint` if there is one, and ends with the same weights either way."""

    def __init__(self, plan: Plan, learner: Learner, checkpoint: Path) -> None:
        self.plan, self.done, self.rounds = plan, 0, 0
        self._learner, self._checkpoint = learner, checkpoint
        self._snapshots: dict[int, np.ndarray] = {}
        if checkpoint.exists():
            self._resume()

    @property
    def weights(self) -> Weights:
        return self._learner.weights

    def run(self, on_step: Callable[[], None]) -> None:
        while self.done < self.plan.steps:
            step = self.done
            rounds = self._learner.step(step, self.plan.rate(step), self.plan.temperature(step))
            self.done, self.rounds = step + 1, self.rounds + rounds
            if self.plan.is_snapshot(self.done):
                self._snapshots[self.rounds] = self.weights.policy
            if self.done % _SAVE_EVERY == 0 or self.plan.is_snapshot(self.done):
                self._save()
            on_step()

    def curve(self, rounds: int) -> list[Point]:
        """Each snapshot's win rate against three of the latest policy."""
        latest, points = self.weights, []
        for played, policy in self._snapshots.items():
            rate = win_rate(
                latest._replace(policy=policy), Rival(latest.policy), WINTER_PALACE, 4, rounds, played
            )
            points.append(Point(played, rate, 1.96 * (rate * (1 - rate) / rounds) ** 0.5))
        return points

    def _save(self) -> None:
        partial = self._checkpoint.with_name(self._checkpoint.name + ".part")
        with partial.open("wb") as file:
            np.savez(
                file,
                *self._learner.descent.saved(),
                format=FORMAT,
                plan=self.plan.label,
                progress=[self.done, self.rounds],
                tallies=self._learner.tallies,
                snapshot_rounds=list(self._snapshots),
                snapshots=list(self._snapshots.values()),
            )
        partial.replace(self._checkpoint)

    def _resume(self) -> None:
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                if int(saved["format"]) != FORMAT or str(saved["plan"]) != self.plan.label:
                    raise CheckpointError(
                        f"{self._checkpoint} belongs to another run, {saved['plan']} in format"
                        f" {saved['format']}: give the same steps and seed, or another output file"
                    )
                descent = self._learner.descent
                descent.restore([saved[f"arr_{i}"] for i in range(len(descent.saved()))])
                self.done, self.rounds = saved["progress"].tolist()
                self._learner.tallies = saved["tallies"]
                self._snapshots = dict(
                    zip(saved["snapshot_rounds"].tolist(), saved["snapshots"], strict=True)
                )
        except (BadZipFile, KeyError, ValueError, TypeError, EOFError) as error:
            raise CheckpointError(f"{self._checkpoint} is damaged: move it away to start again") from error

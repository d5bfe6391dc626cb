"""The three stages of training: what learns in each, and on what schedule."""

from dataclasses import dataclass

from winter_palace.ai.imperial.weights import Weights
from winter_palace.rules import CLASSIC, WINTER_PALACE
from winter_palace.training.common_sense import common_readings
from winter_palace.training.learner import Learner, Rival, fresh_weights

_TABLES = [(WINTER_PALACE, 4)] * 6 + [(CLASSIC, 4), (CLASSIC, 3), (CLASSIC, 2), (CLASSIC, 2)]
# A round of two seats is short, and only one seat in it learns a riposte.
_RIPOSTE_TABLES = [*_TABLES, *[(CLASSIC, 2)] * 5]
_TASTES = (0.5, 0.12, -0.2)
_WHIMS = 3.0
_SNAPSHOTS = 16


@dataclass(frozen=True)
class Plan:
    steps: int
    seed: int
    peak_rate: float
    hot: float
    cold: float
    """The temperature, in win chance: moves this far apart differ e-fold in probability."""

    @property
    def label(self) -> str:
        """What a checkpoint must have been made with."""
        return str({"steps": self.steps, "seed": self.seed})

    def rate(self, step: int) -> float:
        return self.peak_rate * min(1, (step + 1) / 20) * (1 - step / self.steps)

    def temperature(self, step: int) -> float:
        return float(self.hot * (self.cold / self.hot) ** min(1, step / self.steps / 0.8))

    def is_snapshot(self, done: int) -> bool:
        """Snapshots are closer together early, when the policy changes fastest."""
        return done in {round(self.steps * (n / _SNAPSHOTS) ** 2) for n in range(1, _SNAPSHOTS + 1)}


def self_play(steps: int, seed: int) -> tuple[Plan, Learner]:
    """The policy and the critic learn from nothing. The later stages take a share of its `steps`."""
    return Plan(steps, seed, 0.002, 0.035, 0.007), Learner(fresh_weights(seed), _TABLES, seed)


def novice(steps: int, seed: int) -> tuple[Plan, Learner]:
    """Another policy learns to judge its moves at a glance, and reads others' moves as most players do."""
    start = fresh_weights(seed)._replace(readings=common_readings(_RIPOSTE_TABLES, steps // 4, seed))
    learner = Learner(start, _TABLES, seed, tastes=_TASTES, keeps_readings=True)
    return Plan(max(steps // 32, 1), seed, 0.003, 0.02, 0.003), learner


def riposte(steps: int, seed: int, start: Weights, rival: Weights) -> tuple[Plan, Learner]:
    """The weights of self-play learn to beat a table of `rival`."""
    start = start._replace(readings=rival.readings)
    learner = Learner(start, _RIPOSTE_TABLES, seed, Rival(rival.policy), whims=_WHIMS, keeps_readings=True)
    return Plan(max(steps // 4, 1), seed, 0.0008, 0.01, 0.006), learner

"""A run of training against the population, with its checkpoints and its learning curve."""

import zlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Final, NamedTuple
from zipfile import BadZipFile

import numpy as np

from winter_palace.ai.imperial.network.blueprint import Blueprint, Layers, Weights
from winter_palace.ai.imperial.network.styles import STYLE
from winter_palace.ai.imperial.network.weights import weights_arrays, weights_of
from winter_palace.engine.arrays import Floats, generator
from winter_palace.engine.layout import Layout, layout_of
from winter_palace.engine.payoffs import worths
from winter_palace.formats.outputs import replacing
from winter_palace.rules import CLASSIC, WINTER_PALACE, Round, RuleSet, WinterPalaceError, stream
from winter_palace.training.config import TrainingConfig
from winter_palace.training.experience import contest
from winter_palace.training.learner import ROUNDS_A_STEP, Learner
from winter_palace.training.population import exemplar_rounds, lone_lineup, mixed_lineup, with_fitted_styles

FORMAT: Final = 2
CURVE_ROUNDS: Final = 20_000
_SAVE_EVERY: Final = 100
_SIXTEEN_CARDS: Final = [(WINTER_PALACE, 4), (CLASSIC, 2)] * 2 + [
    (WINTER_PALACE, 4),
    (CLASSIC, 3),
    (CLASSIC, 4),
]


class CheckpointError(WinterPalaceError):
    """A checkpoint that is damaged, or belongs to another run."""


class Point(NamedTuple):
    rounds: int
    """Of training, by then."""
    win_rate: float
    margin: float
    """Half the width of the 95% interval."""


def point_of(
    done: int,
    blueprint: Blueprint,
    rivals: Layers,
    layout: Layout,
    style: Floats,
    rounds: int,
    rng: np.random.Generator,
) -> Point:
    """The blueprint's worth, which with 16 cards is its win rate, among `rivals` who play in `style`."""
    lineup, batches = (
        lone_lineup(style, layout.seats, min(rounds, ROUNDS_A_STEP)),
        range(0, rounds, ROUNDS_A_STEP),
    )
    won = np.concatenate([worths(contest(blueprint, rivals, layout, lineup, rng))[0] for _ in batches])
    return Point(done * ROUNDS_A_STEP, float(won.mean()), float(1.96 * won.std() / len(won) ** 0.5))


def tables_of(rules: RuleSet) -> list[Layout]:
    """The tables of one box, in the order in which steps go round them."""
    tables = _SIXTEEN_CARDS if rules in (WINTER_PALACE, CLASSIC) else [(rules, n) for n in rules.seat_counts]
    return [layout_of(*table) for table in tables]


class TrainingRun:
    """It picks up from `checkpoint` if there is one, and ends with the same weights either way.

    The players other than the learner bend the latest snapshot of its policy, by styles fitted to that.
    """

    def __init__(
        self, start: Weights, tables: list[Layout], config: TrainingConfig, checkpoint: Path
    ) -> None:
        self.config, self.done = config, 0
        self.losses: list[float] = []
        """The critic's loss at each step."""
        self._learner, self._tables, self._checkpoint = Learner(start), tables, checkpoint
        self._snapshots: dict[int, Weights] = {}
        digest = zlib.crc32(start.policy[0][0].tobytes())
        self._label = (
            f"{config.steps} steps of seed {config.seed} under {tables[0].rules.name} from {digest:08x}"
        )
        if checkpoint.exists():
            self._resume()

    @property
    def weights(self) -> Weights:
        return self._learner.weights

    @cached_property
    def _exemplars(self) -> dict[int, list[Round]]:
        return exemplar_rounds(self._tables, min(1500, 2 * self.config.steps), self.config.seed)

    def run(self, on_step: Callable[[], None]) -> None:
        if not self._snapshots:
            self._snapshot()
        while self.done < self.config.steps:
            step, rng = self.done, generator(stream(self.config.seed, "step", self.done))
            layout, latest = self._tables[step % len(self._tables)], self._snapshots[max(self._snapshots)]
            lineup = mixed_lineup(latest.styles, layout.seats, ROUNDS_A_STEP, rng)
            rivals = latest.at(layout).policy
            self.losses.append(self._learner.step(layout, rivals, lineup, self.config, step, rng))
            self._learner.renew_likelihoods()
            self.done += 1
            if self.config.is_snapshot(self.done):
                self._snapshot()
            if self.done % _SAVE_EVERY == 0 or self.config.is_snapshot(self.done):
                self._save()
            on_step()

    def _snapshot(self) -> None:
        self._snapshots[self.done] = self._learner.weights = with_fitted_styles(self.weights, self._exemplars)

    @property
    def curve_table(self) -> Layout:
        return max(self._tables, key=lambda table: table.seats == 4)

    def curve(self) -> list[Point]:
        """Each snapshot among copies of the latest policy."""
        layout, rounds = self.curve_table, min(CURVE_ROUNDS, 20 * self.config.steps)
        rivals, plain, seed = self.weights.at(layout).policy, np.zeros(STYLE.size), self.config.seed
        return [
            point_of(
                done, snapshot.at(layout), rivals, layout, plain, rounds, generator(stream(seed, "curve"))
            )
            for done, snapshot in self._snapshots.items()
        ]

    def _save(self) -> None:
        arrays = {
            f"{done}/{name}": array
            for done, weights in {**self._snapshots, self.done: self.weights}.items()
            for name, array in weights_arrays(weights).items()
        }
        with replacing(self._checkpoint) as stream:
            np.savez(
                stream,
                *self._learner.optimiser.saved(),
                allow_pickle=False,
                format=FORMAT,
                plan=self._label,
                losses=self.losses,
                tallies=self._learner.tallies,
                snapshots=list(self._snapshots),
                **arrays,
            )

    def _resume(self) -> None:
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                if int(saved["format"]) != FORMAT or str(saved["plan"]) != self._label:
                    raise CheckpointError(
                        f"{self._checkpoint} belongs to another run, {saved['plan']} in format"
                        f" {saved['format']}: give the same options, or another output file"
                    )

                def weights_at(done: int) -> Weights:
                    arrays = {k.partition("/")[2]: saved[k] for k in saved if k.startswith(f"{done}/")}
                    return weights_of(self._checkpoint, arrays)

                optimiser, self.losses = self._learner.optimiser, saved["losses"].tolist()
                optimiser.restore([saved[f"arr_{place}"] for place in range(len(optimiser.saved()))])
                self.done, self._learner.tallies = len(self.losses), saved["tallies"]
                self._snapshots = {done: weights_at(done) for done in saved["snapshots"].tolist()}
                self._learner.weights = weights_at(self.done)
        except (BadZipFile, KeyError, ValueError, TypeError, EOFError) as error:
            raise CheckpointError(f"{self._checkpoint} is damaged: move it away to start again") from error

"""Steps of a measurement that are each done once, and the tables that show them."""

import hashlib
import json
import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from winter_palace.ai import Decider
from winter_palace.rules import Round, RuleSet, View, stream
from winter_palace.rules.playing import positions, shuffled_round

ROOT = Path(__file__).resolve().parents[2]


class Steps:
    def __init__(self, folder: Path, scale: float) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self._scale = folder, scale

    def scaled(self, count: int, least: int = 12) -> int:
        return max(round(count * self._scale), min(least, count))

    def once(self, work: Callable[..., Any], *arguments: object) -> Any:
        """What `work` returns, which must be JSON. It is read back if an earlier run got that far."""
        name = hashlib.sha256(repr((work.__name__, arguments)).encode()).hexdigest()[:16]
        file = self.folder / f"{name}.json"
        if not file.exists():
            file.with_suffix(".new").write_text(json.dumps(work(*arguments)), encoding="utf-8")
            file.with_suffix(".new").replace(file)
        return json.loads(file.read_text(encoding="utf-8"))

    def python(self, *arguments: object) -> str:
        """What a Python program prints. It runs in `folder`, so its files are kept too."""

        def printed(*words: str) -> str:
            return subprocess.check_output([sys.executable, *words], cwd=self.folder, encoding="utf-8")

        return str(self.once(printed, *map(str, arguments))).strip()

    def command(self, line: str) -> str:
        return self.python("-m", "winter_palace", *shlex.split(line))

    def json(self, line: str) -> Any:
        return json.loads(self.command(f"{line} --json"))

    def arena(self, players: list[str], rounds: int, seed: int, options: str = "") -> dict:
        """The first player's standing."""
        line = f"arena {' '.join(players)} --rounds {self.scaled(rounds)} --seed {seed} {options}"
        return self.json(line)["players"][0]


def played(
    rules: RuleSet, players: list[Decider], seed: int, number: int, kinds: tuple[str, ...] = ()
) -> list[Round]:
    """Every position of one round. Each move has its own dice, so two line-ups can share their luck."""

    def choose(view: View) -> Any:
        return (
            players[view.seat].decide(replace(view, kinds=kinds), stream(seed, number, len(view.events))).move
        )

    return list(positions(shuffled_round(rules, len(players), stream(seed, number)), choose))


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heads(*cells: object) -> str:
    return f"{row(*cells)}\n|{'---|' * len(cells)}"


def percent(rate: float, interval: list[float]) -> str:
    return f"{rate:.1%} ± {50 * (interval[1] - interval[0]):.1f}"


def without_luck(standing: dict) -> str:
    return percent(standing["adjusted_win_rate"], standing["adjusted_ci95"])


def points(samples: Any) -> str:
    """A mean in hundredths, with its 95% interval."""
    return f"{100 * np.mean(samples):z.1f} ± {196 * np.std(samples, ddof=1) / len(samples) ** 0.5:.1f}"

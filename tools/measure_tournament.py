"""What a tournament costs beside the same number of rounds in the arena, and whether its memory grows.

Every entry is examples/counting_bot.py. The CPU time is that of all the processes, the bots included.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

BOT = shlex.join([sys.executable, str(Path(__file__).resolve().parents[1] / "examples" / "counting_bot.py")])


class Cost(NamedTuple):
    rounds: int
    cpu_seconds: float
    megabytes: float
    """The peaks of the command and its workers, added up. The bots are left out."""

    def __str__(self) -> str:
        return f"{self.rounds:,} rounds, {self.cpu_seconds:.1f} CPU s, {self.megabytes:.0f} MB"


def cost(*arguments: object) -> Cost:
    command = [sys.executable, "-m", "winter_palace", *map(str, arguments), "--seed", "1", "--jobs", "2"]
    before, peaks = sum(os.times()[2:4]), dict[int, int]()
    with tempfile.TemporaryFile() as out, subprocess.Popen([*command, "--json"], stdout=out) as run:
        while run.returncode is None:
            with suppress(psutil.Error):
                for process in (main := psutil.Process(run.pid), *main.children()):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
            with suppress(subprocess.TimeoutExpired):
                run.wait(2)
        out.seek(0)
        return Cost(json.load(out)["rounds"], sum(os.times()[2:4]) - before, sum(peaks.values()) / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=2000, help="of each entry")
    parser.add_argument("--other-rounds", type=int, default=20_000, help="for the second figure of memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        roster = Path(name, "roster.toml")
        entries = (f'[[player]]\nname = "{n}"\ncommand = {json.dumps(BOT)}\n' for n in range(options.entries))
        roster.write_text("".join(entries), encoding="utf-8")

        def tournament(rounds: int) -> Cost:
            return cost(
                "tournament", roster, "--out", Path(name, str(rounds)), "--rounds", rounds, "--graded", 0
            )

        print("tournament:", usual := tournament(options.rounds), flush=True)
        arena = cost(
            "arena", *[f"cmd:{BOT}"] * 4, "--rounds", usual.rounds, "--record", Path(name, "a.jsonl")
        )
        print(f"arena: {arena}; overhead {usual.cpu_seconds / arena.cpu_seconds - 1:.1%}", flush=True)
        print("tournament:", tournament(options.other_rounds))


if __name__ == "__main__":
    main()

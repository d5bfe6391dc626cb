"""What a tournament costs beside the same number of rounds in the arena, and whether its memory grows.

Every entry is examples/counting_bot.py. The CPU time is that of all the processes, the bots included.
The two runs go side by side, so that they meet the same load. Unix only.
"""

import argparse
import json
import os
import shlex
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from winter_palace.arena.tournament.schedule import tables_needed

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
    with tempfile.TemporaryFile() as out:
        run, peaks = psutil.Popen([*command, "--json"], stdout=out), dict[int, int]()
        while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
            with suppress(psutil.Error):
                for process in (run, *run.children()):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
            time.sleep(2)
        out.seek(0)
        return Cost(
            json.load(out)["rounds"], ended[2].ru_utime + ended[2].ru_stime, sum(peaks.values()) / 1e6
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=2000, help="of each entry")
    parser.add_argument(
        "--other-rounds", type=int, default=20_000, help="for the second figure of memory; 0 for none"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        roster = Path(name, "roster.toml")
        entries = (f'[[player]]\nname = "{n}"\ncommand = {json.dumps(BOT)}\n' for n in range(options.entries))
        roster.write_text("".join(entries), encoding="utf-8")

        def tournament(rounds: int) -> Cost:
            return cost(
                "tournament", roster, "--out", Path(name, str(rounds)), "--rounds", rounds, "--graded", 0
            )

        rounds, record = 4 * tables_needed(options.entries, 4, options.rounds), Path(name, "arena.jsonl")
        with ThreadPoolExecutor() as beside:
            pending = beside.submit(tournament, options.rounds)
            arena = cost("arena", *[f"cmd:{BOT}"] * 4, "--rounds", rounds, "--record", record)
        print("tournament:", usual := pending.result())
        print(f"arena: {arena}; overhead {usual.cpu_seconds / arena.cpu_seconds - 1:.1%}", flush=True)
        if options.other_rounds:
            print("tournament:", tournament(options.other_rounds))


if __name__ == "__main__":
    main()

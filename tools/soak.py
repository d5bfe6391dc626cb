"""Play thousands of rounds over HTTP while the game is killed at random, and then watch its memory."""

import argparse
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from random import Random

import psutil
from live_game import LiveGame, State, check, next_step, play_round

from winter_palace.ai.imperial import warm_up
from winter_palace.formats import move_to_json
from winter_palace.formats.records import parse_record

COMMAND = [sys.executable, "-m", "winter_palace"]
GROWTH_ALLOWED = 5.0
"""Megabytes. SQLite's page cache alone fills 2 as the file grows."""


class Soak:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.rng = folder, Random(seed)
        self.state: State = {}
        """The last that the game acknowledged."""
        self.moves: list[tuple[int, int, dict[str, int]]] = []
        """Every acknowledged move, of any seat: its round, its index there, and itself."""
        self.saved_unanswered = 0

    @property
    def finished(self) -> int:
        scene = self.state["scene"]
        return int(scene["number"]) - (scene["result"] is None)

    def resume(self, game: LiveGame) -> None:
        """The game is as last acknowledged, or one step on if the kill came between a save and its reply."""
        before, self.state = self.state, game.ask("/api/state")
        check(self.state["notice"] is None, self.state["notice"])
        if before:
            ahead = self.state["revision"] - before["revision"]
            check(ahead == 1 or (ahead == 0 and self.state["scene"] == before["scene"]), (before, self.state))
            self.saved_unanswered += ahead

    def play_until(self, game: LiveGame, rounds: int) -> None:
        while self.finished < rounds:
            if self.state["scene"]["result"] and self.rng.random() < 0.1:
                game.ask("/api/settings", {"difficulty": self.rng.choice(["casual", "brainy"])})
            self.state = game.ask(*next_step(self.state, self.rng))
            for scene in (frame["scene"] for frame in self.state["frames"] if frame["kind"] == "play"):
                self.moves.append((scene["number"], scene["moves"] - 1, scene["playing"]))

    def play_and_kill(self, after_round: int) -> None:
        with LiveGame(COMMAND, "--data-dir", self.folder) as game:
            self.resume(game)
            self.play_until(game, after_round)
            delay = self.rng.uniform(0, 0.2)
            due = time.monotonic() + delay
            threading.Timer(delay, game.process.kill).start()
            try:
                self.play_until(game, sys.maxsize)
            except (OSError, HTTPException):
                check(time.monotonic() >= due, f"the game died by itself: {game.errors()}")
            check(not game.errors(), game.errors())

    def check_history(self) -> None:
        with closing(sqlite3.connect(self.folder / "saves.sqlite3")) as db:
            check(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the save is damaged")
            rows = db.execute("SELECT number, record FROM rounds ORDER BY id").fetchall()
        check([number for number, _ in rows] == [*range(1, self.finished + 1)], "a round is missing")
        saved = {number: parse_record(record).moves for number, record in rows}
        for number, index, move in self.moves:
            check(move_to_json(saved[number][index]) == move, f"round {number} has lost move {index + 1}")


def watch_memory(soak: Soak, rounds: int) -> None:
    """A process that is killed every few rounds could hide a leak, so this one is left alone."""
    with LiveGame(COMMAND, "--data-dir", soak.folder) as game:
        soak.resume(game)
        for difficulty in ("imperial", "brainy"):
            play_round(game.port, difficulty, soak.rng)
        soak.state = game.ask("/api/state")
        start, sizes = soak.finished, []
        for fifth in range(1, 6):
            soak.play_until(game, start + rounds * fifth // 5)
            sizes.append(psutil.Process(game.process.pid).memory_info().rss / 1e6)
        game.quit()
    print(
        f"memory after each fifth of {rounds:,} more rounds in one process:",
        *(f"{mb:.1f}" for mb in sizes),
        "MB",
    )
    check(sizes[-1] - sizes[0] < GROWTH_ALLOWED, "memory is growing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options, started = parser.parse_args(), time.monotonic()
    warm_up()  # or every kill would interrupt the same first compile
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), options.seed)
        moments = sorted([*soak.rng.choices(range(options.rounds), k=options.kills - 1), options.rounds])
        for kill, moment in enumerate(moments, 1):
            soak.play_and_kill(moment)
            print(
                f"kill {kill} in round {soak.finished + 1:,}, at {time.monotonic() - started:.0f} s",
                flush=True,
            )
        watch_memory(soak, options.rounds // 2)
        soak.check_history()
    print(f"{soak.finished:,} rounds, {options.kills} kills, {len(soak.moves):,} acknowledged moves, 0 lost")
    print(f"{soak.saved_unanswered} of the kills fell between a save and its reply")


if __name__ == "__main__":
    main()

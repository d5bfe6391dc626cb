"""Play thousands of rounds at every table while the game is killed at random, and then watch its memory.

Every fifth kill falls between a Chancellor's two moves. After each, the game must be as it last answered, or
one step on, and the unanswered request, sent again, must count exactly once. The last rounds are played in
one process, since restarts would hide a leak.
"""

import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from http.client import HTTPException
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import psutil
import typer
from live_game import COMMAND, TABLES, LiveGame, State, check, next_step

from winter_palace.formats import move_to_json
from winter_palace.formats.records import parse_record

GROWTH_ALLOWED = 5.0
"""Megabytes. SQLite's page cache alone fills 2 as the file grows."""


class Soak:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.rng = folder, Random(seed)
        self.state: State = {}
        """The last that the game acknowledged."""
        self.unanswered: tuple[str, dict[str, Any]] | None = None
        self.moves: list[tuple[int, dict[str, Any]]] = []
        """The acknowledged moves of the round in hand, of any seat: each with its index."""
        self.rounds: dict[int, list[tuple[int, dict[str, Any]]]] = {}
        """The same for each finished round, by its id."""
        self.saved_unanswered = self.in_chancellor = 0

    @property
    def finished(self) -> int:
        return len(self.rounds)

    @property
    def choosing(self) -> bool:
        """Whether someone is between a Chancellor's two moves."""
        return self.state["scene"]["playing"] is not None

    def resume(self, game: LiveGame) -> None:
        """The game is as last acknowledged, or one step on if the kill came between a save and its reply.

        Either way, sending the unanswered request again takes that step exactly once.
        """
        before, self.state = self.state, game.ask("/api/state")
        check(self.state["notice"] is None, self.state["notice"])
        if before:
            ahead = self.state["revision"] - before["revision"]
            check(ahead == 1 or (ahead == 0 and self.state["scene"] == before["scene"]), (before, self.state))
            self.saved_unanswered += ahead
        if self.unanswered:
            self.send(game, *self.unanswered)
            check(self.state["revision"] == before["revision"] + 1, "a repeated request was not taken once")

    def send(self, game: LiveGame, path: str, body: dict[str, Any]) -> None:
        self.unanswered = path, body
        self.state, self.unanswered = game.ask(path, body), None
        for frame in self.state["frames"]:
            scene = frame["scene"]
            if frame["kind"] == "play":
                self.moves.append((scene["moves"] - 1, scene["playing"]))
            elif frame["kind"] == "bury":
                self.moves.append((scene["moves"] - 1, {"under": frame["cards"]} if frame["cards"] else {}))
        if self.state["scene"]["result"] and self.moves:
            self.rounds[self.state["round_id"]], self.moves = self.moves, []

    def step(self, game: LiveGame) -> None:
        path, body = next_step(self.state, self.rng)
        if self.state["scene"]["result"] and self.rng.random() < 0.3:
            game.ask("/api/settings", {"difficulty": self.rng.choice(["casual", "brainy"])})
            path, body = "/api/table", body | {"table": self.rng.choice(TABLES)}
        self.send(game, path, body | {"request": f"{self.rng.getrandbits(64):x}"})

    def play_until(self, game: LiveGame, rounds: int) -> None:
        while self.finished < rounds:
            self.step(game)

    def play_and_kill(self, after_round: int, in_chancellor: bool) -> None:
        with LiveGame(COMMAND, "--data-dir", self.folder) as game:
            self.resume(game)
            self.play_until(game, after_round)
            if in_chancellor:
                while not self.choosing:
                    self.step(game)
                self.in_chancellor += 1
                return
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
            saved = {
                id_: parse_record(record).moves for id_, record in db.execute("SELECT id, record FROM rounds")
            }
        check(saved.keys() == self.rounds.keys(), "a round is missing")
        for id_, moves in self.rounds.items():
            check([index for index, _ in moves] == [*range(len(saved[id_]))], f"round {id_} has other moves")
            for index, move in moves:
                check(
                    move.items() <= move_to_json(saved[id_][index]).items(),
                    f"round {id_} has lost move {index + 1}",
                )


def watch_memory(soak: Soak, rounds: int) -> None:
    """A process that is killed every few rounds could hide a leak, so this one is left alone."""
    with LiveGame(COMMAND, "--data-dir", soak.folder) as game:
        soak.resume(game)
        soak.play_until(game, soak.finished + 1)
        # A player loads its model for a table the first time that it sits there, which is no leak.
        for difficulty, table in [("imperial", "endless"), *product(["casual", "brainy"], TABLES)]:
            game.ask("/api/settings", {"difficulty": difficulty})
            soak.send(game, "/api/table", {"revision": soak.state["revision"], "table": table})
            if soak.state["scene"]["result"]:
                soak.send(game, *next_step(soak.state, soak.rng))
            soak.play_until(game, soak.finished + 1)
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


def main(rounds: int = 2000, kills: int = 50, seed: int = 1) -> None:
    """Play while the game is killed at random, and look for every acknowledged move in the save."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), seed)
        moments = sorted([*soak.rng.choices(range(rounds), k=kills - 1), rounds])
        for kill, moment in enumerate(moments, 1):
            soak.play_and_kill(moment, in_chancellor=kill % 5 == 0)
            print(
                f"kill {kill} in round {soak.finished + 1:,}, at {time.monotonic() - started:.0f} s",
                flush=True,
            )
        watch_memory(soak, rounds // 2)
        soak.check_history()
    moves = sum(map(len, soak.rounds.values()))
    print(f"{soak.finished:,} rounds, {kills} kills, {moves:,} acknowledged moves, 0 lost")
    print(f"{soak.saved_unanswered} of the kills fell between a save and its reply")
    print(f"{soak.in_chancellor} were made between a Chancellor's two moves")


if __name__ == "__main__":
    typer.run(main)

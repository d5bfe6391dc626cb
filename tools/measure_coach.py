"""The figures of docs/coach.md: `python tools/measure_coach.py grades` or `scale`. Times are CPU time."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

import httpx
import numpy as np
import psutil
import typer

from winter_palace.ai import player
from winter_palace.ai.imperial import warm_up
from winter_palace.arena import run
from winter_palace.coach import Judge, Verdict, review
from winter_palace.formats.records import read_records
from winter_palace.game import Call
from winter_palace.game.coach import remarks
from winter_palace.game.saves import Save, Settings
from winter_palace.rules import WINTER_PALACE
from winter_palace.server.hosting import opened_game
from winter_palace.table import HUMAN, Human, Match

LADDER = ("random", "casual", "brainy", "imperial")
DISTINCT = 20
"""Rounds that are really played and graded for `scale`. The rest of each save is copies of them."""

app = typer.Typer(add_completion=False)


@app.command()
def grades(rounds: int = 100, self_play: int = 32, win_rounds: int = 1200, seed: int = 501) -> None:
    """Loss per decision and win rate at a table of the four players, and the time that grading takes."""
    warm_up()
    hints: list[float] = []
    reviews: list[float] = []
    mixed = _graded(LADDER, rounds, seed, hints, reviews)
    rates = run(list(LADDER), win_rounds, seed=seed, jobs=1).players
    for name, rate in zip(LADDER, rates, strict=True):
        low, high = rate.ci95
        print(f"{name}: wins {rate.win_rate:.1%} ({low:.1%} to {high:.1%}); {_losses(mixed[name])}")
    alone = _graded(["imperial"] * 4, self_play, seed + 1, hints, reviews)["imperial"]
    print(f"imperial, in self-play too: {_losses(mixed['imperial'] + alone)}")
    for name, times in (("hint", hints), ("review", reviews)):
        tail = f"99th percentile {np.percentile(times, 99):.3f} s, longest {max(times):.3f} s"
        print(f"{name}: {len(times)} timed, mean {statistics.mean(times):.3f} s, {tail}")


def _graded(players, rounds: int, seed: int, hints: list[float], reviews: list[float]):
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        run(list(players), rounds, seed=seed, jobs=1, record=Path(folder, "rounds.jsonl"))
        records = list(read_records(Path(folder, "rounds.jsonl")))
    for record in records:
        judge, voice, started = Judge(), remarks.voice_of(record, 0), time.process_time()
        for table in list(record.positions())[:-1]:
            view = table.view(table.turn)
            hints.append(_timed(lambda v=view, j=judge, w=voice: remarks.hint(v, j.opinion(v), w)))
        for verdict in review(record, judge):
            remarks.remark(verdict, voice, record.kinds[verdict.seat])
            if verdict.grade != "forced":
                verdicts[record.kinds[verdict.seat]].append(verdict)
        reviews.append(time.process_time() - started)
    return verdicts


def _losses(verdicts: list[Verdict]) -> str:
    losses = [100 * verdict.loss for verdict in verdicts]
    error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    bad = sum(verdict.grade in ("mistake", "blunder") for verdict in verdicts)
    worse = f"{bad} of {len(losses)} ({bad / len(losses):.1%}) a mistake or worse"
    return f"loses {statistics.mean(losses):.2f} ± {error:.2f} points a decision; {worse}"


@app.command()
def scale(few: int = 200, many: int = 20_000, repeats: int = 3) -> None:
    """How much longer starting, history and progress take with many saved rounds than with few."""
    warm_up()
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as root:
        folders = {rounds: _saved(Path(root, str(rounds)), rounds) for rounds in (few, many)}
        for _ in range(repeats):
            for rounds, folder in folders.items():
                times["start"][rounds].append(_start(folder))
        with opened_game(folders[few]) as one, opened_game(folders[many]) as other:
            for rounds, service in [(few, one), (many, other)] * 20 * repeats:
                for route in ("history", "progress"):
                    call = Call("POST", f"/api/coach/{route}", b"{}")
                    times[route][rounds].append(_timed(lambda s=service, c=call: s.handle(c)))
    for name, taken in times.items():
        small, large = (statistics.median(taken[rounds]) * 1000 for rounds in (few, many))
        print(f"{name}: {small:.1f} ms with {few}, {large:.1f} ms with {many}: {large / small:.2f} times")


def _saved(folder: Path, rounds: int) -> Path:
    """A save with every round graded."""
    folder.mkdir()
    save, match, casual, rng = Save(folder), Match.begin(1, WINTER_PALACE, 4), player("casual"), Random(1)
    for _ in range(DISTINCT):
        while not match.round.over:
            own = match.round.turn == match.human
            mover = Human(casual.decide(match.view(0), rng).move) if own else casual
            match = match.play(mover, HUMAN if own else "casual")
        save.store(Settings("1"), {"endless": match})
        match = match.next_round()
    verdicts = [review(saved.record, seats=[0]) for saved in reversed(save.rounds(DISTINCT))]
    with save.transaction() as db:
        db.executemany(
            "INSERT INTO rounds SELECT NULL, finished, rules, seats, ?, number, difficulty, share, helped,"
            " record, movers FROM rounds WHERE id <= ?",
            [(-copy, DISTINCT) for copy in range(1, rounds // DISTINCT)],
        )
    save.close()
    with opened_game(folder) as game:
        with game.save.transaction() as db:
            pass
        # Waiting for the disk after each of so many rounds would take minutes.
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        store = game.coach.store
        list(store.count())
        store.enter_luck(dict.fromkeys(range(1, rounds + 1), 0.0))
        for index in range(rounds):
            store.enter_grades(index + 1, verdicts[index % DISTINCT])
    return folder


def _start(folder: Path) -> float:
    """From launching the game to its page being served."""
    command = [
        sys.executable,
        "-m",
        "winter_palace",
        "--no-browser",
        "--port",
        "0",
        "--data-dir",
        str(folder),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as game:
        try:
            address = next(word for line in game.stdout for word in line.split() if word.startswith("http"))
            httpx.get(address, trust_env=False, timeout=60).raise_for_status()
            return sum(psutil.Process(game.pid).cpu_times()[:2])
        finally:
            game.terminate()


def _timed(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


if __name__ == "__main__":
    app()

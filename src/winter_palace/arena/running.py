"""Run contests: check them, hand out their deals, and keep the score and the records."""

import contextlib
import math
import os
import secrets
import sys
import time
from collections.abc import Callable, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any, Self

from winter_palace.arena.contest import MOVE_TIME, START_TIME, ArenaError, Contest, Entrant, name_of
from winter_palace.arena.crews import Alone, Crew, Workers, batches, cores
from winter_palace.arena.deals import Batch
from winter_palace.arena.interrupts import postponed
from winter_palace.arena.players import decider, files_read
from winter_palace.arena.record_file import RecordFile
from winter_palace.arena.results import Result
from winter_palace.arena.tally import Tally
from winter_palace.formats.outputs import FileKind, OutputError, check_outputs
from winter_palace.rules import RuleSet, rule_set

_MOST_JOBS = 1024
_MOST_SECONDS = 86_400


class Arena:
    """Settings, workers and a record file, shared by any number of runs. Use it in a `with` block.

    `seed` is drawn at random if left out, and `jobs` is every core. `progress` is called with the result so
    far. Ctrl-C ends a run early, and its result says so.
    """

    def __init__(
        self,
        *,
        rules: str | RuleSet = "winter-palace",
        seed: int | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        record: str | os.PathLike[str] | None = None,
        luck: bool = False,
        move_time: float = MOVE_TIME,
        start_time: float = START_TIME,
        progress: Callable[[Result], None] | None = None,
    ) -> None:
        if jobs is not None and not 1 <= jobs <= _MOST_JOBS:
            raise ArenaError(f"the number of jobs must be from 1 to {_MOST_JOBS}, not {jobs}")
        check_times(move_time, start_time)
        self._rules = rule_set(rules) if isinstance(rules, str) else rules
        self._seed = secrets.randbelow(10**9) if seed is None else int(seed)
        self._jobs, self._scheduler = jobs or cores(), scheduler
        self._record = None if record is None else RecordFile(Path(record))
        self._luck, self._times, self._progress = luck, (move_time, start_time), progress
        self._crew: Crew | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._dismiss(at_once=False)
        if self._record is not None:
            self._record.close()

    def run(self, players: Sequence[Entrant], rounds: int) -> Result:
        """Play `rounds` rounds, one player for each seat."""
        return self._play_all([self._contest(players, rounds)])[0]

    def sequential(self, players: Sequence[Entrant], rounds: int, alpha: float = 0.05) -> Result:
        """Play until one of two players is shown to be stronger, or for `rounds` rounds at most.

        Give one player for each seat, or just the two: where the rules need more, each takes half the table.
        """
        if len(players) == 2:
            copies = math.ceil(min(self._rules.seat_counts) / 2)
            players = [player for player in players for _ in range(copies)]
        return self._play_all([self._contest(players, rounds)], alpha)[0]

    def round_robin(self, players: Sequence[Entrant], rounds: int, seats: int | None = None) -> list[Result]:
        """Each player alone against a table of each other one, on the same deals. It comes first in each."""
        if len(players) < 2 or len({name_of(player) for player in players}) < len(players):
            raise ArenaError("a round robin needs two or more players, each named once")
        seats = max(self._rules.seat_counts) if seats is None else seats
        self._rules.check_seats(seats)
        pairs = permutations(players, 2)
        return self._play_all([self._contest([one, *[other] * (seats - 1)], rounds) for one, other in pairs])

    def _contest(self, players: Sequence[Entrant], rounds: int) -> Contest:
        self._rules.check_seats(len(players))
        if rounds < 1:
            raise ArenaError(f"the number of rounds must be at least 1, not {rounds}")
        with contextlib.redirect_stdout(sys.stderr):
            for name in dict.fromkeys(player for player in players if isinstance(player, str)):
                # A cluster's workers may have programs that this machine lacks.
                if not (self._scheduler and name.startswith("cmd:")):
                    decider(name, *self._times)
        recorded = self._record is not None
        return Contest(tuple(players), rounds, self._rules, self._seed, self._luck, recorded, *self._times)

    def _play_all(self, contests: Sequence[Contest], alpha: float | None = None) -> list[Result]:
        results = []
        try:
            if self._record is not None:
                names = [
                    player for contest in contests for player in contest.players if isinstance(player, str)
                ]
                check_outputs((self._record.path, FileKind.RECORDS), reads=files_read(names))
            for contest in contests:
                results.append(self._play(contest, alpha))
                if results[-1].interrupted:
                    break
            if self._record is not None:
                self._record.commit()
        except OutputError as error:
            raise ArenaError(str(error)) from None
        return results

    def _play(self, contest: Contest, alpha: float | None) -> Result:
        tally, started = Tally(contest, alpha), time.perf_counter()
        interrupted = False
        try:
            crew = self._hired(contest)
            for batch in batches(crew, contest):
                self._count(batch, tally)
                if self._progress is not None:
                    self._progress(tally.result(time.perf_counter() - started))
                if tally.decided:
                    break
        except KeyboardInterrupt:
            interrupted = True
        finally:
            if tally.rounds < contest.rounds:
                self._dismiss(at_once=True)
        return tally.result(time.perf_counter() - started, interrupted)

    def _count(self, batch: Batch, tally: Tally) -> None:
        with postponed():
            lines = []
            for deal in batch.deals:
                if not tally.decided:
                    tally.add(deal)
                    lines += deal.records
            tally.add_thinking(batch.thinking)
            if self._record is not None:
                self._record.write(lines)

    def _hired(self, contest: Contest) -> Crew:
        if self._crew is None:
            jobs = min(self._jobs, contest.deals)
            if self._scheduler is not None:
                from winter_palace.arena.cluster import Cluster

                self._crew = Cluster(self._scheduler)
            else:
                self._crew = Alone() if jobs == 1 else Workers(jobs)
        return self._crew

    def _dismiss(self, at_once: bool) -> None:
        crew, self._crew = self._crew, None
        if crew is not None:
            with contextlib.suppress(KeyboardInterrupt), postponed():  # an impatient second Ctrl-C
                crew.close(at_once)


def check_times(move_time: float, start_time: float) -> None:
    for what, seconds in (("move time", move_time), ("start time", start_time)):
        if not 0 < seconds <= _MOST_SECONDS:
            raise ArenaError(f"the {what} must be above 0 and at most {_MOST_SECONDS} s, not {seconds:g}")


def run(players: Sequence[Entrant], rounds: int, **settings: Any) -> Result:
    """One run, with the settings of `Arena`."""
    with Arena(**settings) as arena:
        return arena.run(players, rounds)

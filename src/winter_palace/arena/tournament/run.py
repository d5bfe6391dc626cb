"""Run a tournament, or go on with one: check the entries, play the tables, rate, grade and report."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import msgspec

from winter_palace.arena.contest import ArenaError, Contest, Program, TimeLimits
from winter_palace.arena.executors import Executor, open_executor, play_in_order, shut_down
from winter_palace.arena.interrupts import postponed
from winter_palace.arena.running import random_seed
from winter_palace.arena.tournament.entry_check import check_entry
from winter_palace.arena.tournament.folder import FORMAT, Manifest, Signature, TournamentFolder
from winter_palace.arena.tournament.journal import Journal, TableResult
from winter_palace.arena.tournament.report import Grades, report_page
from winter_palace.arena.tournament.roster import Entry, read_roster
from winter_palace.arena.tournament.sample import Grader, Sample, grade
from winter_palace.arena.tournament.schedule import lineups, tables_needed
from winter_palace.arena.tournament.scoreboard import Scoreboard
from winter_palace.arena.tournament.standings import TournamentResult
from winter_palace.formats.outputs import replacing
from winter_palace.rules import RuleSet
from winter_palace.text import plain

_CHANGES_NAMED = 5


@dataclass(frozen=True)
class TournamentPlan:
    roster: Path
    out: Path
    rules: RuleSet
    seats: int
    rounds: int
    """The least that each entry plays."""
    seed: int | None
    """Without one, that of the run in the folder, or else a random one."""
    limits: TimeLimits
    jobs: int
    scheduler: str | None
    grader: Grader
    graded_rounds: int
    """Of each entry."""
    progress: Callable[[str, int, int], None]
    """Is told what is being done, how many of those are finished, and how many there are."""


def run_tournament(plan: TournamentPlan) -> TournamentResult:
    """Ctrl-C during play gives the standings so far, and writes no report."""
    plan.rules.check_seats(plan.seats)
    entries, folder = read_roster(plan.roster), TournamentFolder(plan.out)
    with folder.claimed(plan.roster), ExitStack() as cleanup:
        run = _TournamentRun(plan, entries, folder)
        cleanup.callback(run.close)
        return run.finish()


class _TournamentRun:
    def __init__(self, plan: TournamentPlan, entries: Sequence[Entry], folder: TournamentFolder) -> None:
        self._plan, self._folder, self._stored = plan, folder, folder.manifest()
        seed = plan.seed if plan.seed is not None else self._stored.seed if self._stored else random_seed()
        self._manifest = Manifest(
            FORMAT, version("winter-palace"), plan.rules.name, plan.seats, seed, plan.limits.move,
            {entry.name: Signature(entry.player, entry.folder, entry.fingerprint()) for entry in entries},
        )  # fmt: skip
        if self._stored is not None and (changes := list(self._stored.changes(self._manifest))):
            more = f"; and {len(changes) - _CHANGES_NAMED} more" * (len(changes) > _CHANGES_NAMED)
            raise ArenaError(
                f"{plan.out} holds a different tournament: {'; '.join(changes[:_CHANGES_NAMED])}{more}. "
                "Undo that to go on with it, or name another folder"
            )
        self._names = tuple(entry.name for entry in entries)
        entrants = tuple(entry.entrant() for entry in entries)
        self._contest = Contest(
            entrants, plan.rules, seed, plan.limits, recorded=True, labels=self._names, checked=True
        )
        self._executor: Executor | None = None
        self._busy = True
        self._sample = Sample(plan.graded_rounds)

    def finish(self) -> TournamentResult:
        plan, folder, seed = self._plan, self._folder, self._contest.seed
        broken = self._begin() if self._stored is None else self._stored.broken
        board, interrupted = Scoreboard(self._names, broken, plan.rules, plan.seats), False
        with Journal(folder.rounds, folder.tables) as journal:
            for table, records in journal.recover():
                self._count(board, table, records)
            try:
                self._play(board, journal)
            except KeyboardInterrupt:
                self.close()
                interrupted = True
        plan.progress("Rating", 0, 1)
        standings = board.standings(seed) if board.can_rate else []
        result = TournamentResult(
            standings, plan.rules, plan.seats, seed, board.tables * plan.seats, interrupted
        )
        if not interrupted:
            with replacing(folder.standings) as stream:
                stream.write(result.as_csv())
            page = report_page(result, self._grades(), plan.graded_rounds)
            with replacing(folder.report) as stream:
                stream.write(page.encode())
            self._busy = False
        return result

    def close(self) -> None:
        executor, self._executor = self._executor, None
        if executor is not None:
            shut_down(executor, at_once=self._busy)

    def _workers(self) -> Executor:
        if self._executor is None:
            self._executor = open_executor(self._plan.jobs, self._plan.scheduler)
        return self._executor

    def _begin(self) -> dict[str, str]:
        """Check every entry and start the folder. Gives the broken ones, with the reasons."""
        broken, logs = self._check(range(len(self._names)))
        if len(broken) == len(self._names):
            name, reason = next(iter(broken.items()))
            raise ArenaError(f"no entry can play. The first is {name!r}: {reason}")
        self._folder.begin(msgspec.structs.replace(self._manifest, broken=broken))
        for player, entrant in enumerate(self._contest.players):
            if isinstance(entrant, Program):
                self._folder.log(self._names[player], logs[player])
        return broken

    def _check(self, players: Sequence[int]) -> tuple[dict[str, str], dict[int, bytes]]:
        broken, logs = {}, defaultdict[int, bytes](bytes)
        self._plan.progress("Checking entries", 0, len(players))
        submit = self._workers().submit
        pending = [
            submit(partial(check_entry, self._contest, player, self._plan.seats)) for player in players
        ]
        for done, (player, outcome) in enumerate(zip(players, pending, strict=True), 1):
            problem, written = outcome()
            if problem is not None:
                broken[self._names[player]] = plain(problem)
            for writer, log in written.items():
                logs[writer] += log
            self._plan.progress("Checking entries", done, len(players))
        return broken, logs

    def _play(self, board: Scoreboard, journal: Journal) -> None:
        plan = self._plan
        tables = tables_needed(len(board.working), plan.seats, plan.rounds)
        if board.tables >= tables:
            return
        for name, reason in self._check(board.working)[0].items() if self._stored else ():
            raise ArenaError(f"{name!r} played in this tournament, and now cannot: {reason}")
        schedule = islice(lineups(board.working, plan.seats, self._contest.seed), board.tables, None)
        plan.progress("Playing rounds", board.tables * plan.seats, tables * plan.seats)
        for played in play_in_order(self._workers(), self._contest, schedule, tables - board.tables):
            with postponed():
                for table, records in journal.append(played.deals):
                    self._count(board, table, records)
                for player, written in played.logs.items():
                    self._folder.log(self._names[player], written)
            plan.progress("Playing rounds", board.tables * plan.seats, tables * plan.seats)

    def _count(self, board: Scoreboard, table: TableResult, records: bytes) -> None:
        board.add(table)
        self._sample.add(table, records)

    def _grades(self) -> Grades:
        rounds, grades = list(self._sample), Grades(list)
        pending = [self._workers().submit(partial(grade, self._plan.grader, sampled)) for sampled in rounds]
        for done, (sampled, outcome) in enumerate(zip(rounds, pending, strict=True)):
            self._plan.progress("Grading rounds", done, len(rounds))
            grades[self._names[sampled.player]] += [(sampled.line, decision) for decision in outcome()]
        return grades

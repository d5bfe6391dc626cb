"""`winter-palace arena`: measure players against each other."""

import json
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from winter_palace.arena import Arena, ArenaError, Result
from winter_palace.arena.contest import MOVE_TIME, START_TIME
from winter_palace.arena.interrupts import handled
from winter_palace.arena.players import files_read
from winter_palace.arena.results import deciding_measures
from winter_palace.cli import arena_report as report
from winter_palace.cli.options import Force, Plot
from winter_palace.cli.progress import Show, progress_bar
from winter_palace.formats.outputs import check_outputs

_ROUNDS = 10_000
_SEQUENTIAL_ROUNDS = 200_000
_INTERRUPTED = 130


def arena(
    players: Annotated[
        list[str],
        typer.Argument(help="One for each seat: brainy, best-utility:full, cmd:COMMAND, py:MODULE:CLASS..."),
    ],
    rounds: Annotated[
        int | None,
        typer.Option(help=f"Rounds to play: {_ROUNDS:,}, or at most {_SEQUENTIAL_ROUNDS:,} if sequential."),
    ] = None,
    rules: Annotated[str, typer.Option(help="winter-palace, classic or modern.")] = "winter-palace",
    seed: Annotated[int | None, typer.Option(help="One seed gives one result. Random if left out.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Worker processes. Every core if left out.")] = None,
    record: Annotated[Path | None, typer.Option(help="Write every round to this file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    luck: Annotated[bool, typer.Option("--luck", help="Also give the rates with luck taken out.")] = False,
    timing: Annotated[bool, typer.Option("--timing", help="Also give the CPU time of a decision.")] = False,
    plot: Plot = None,
    force: Force = False,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Each player alone against a table of each other one.")
    ] = False,
    seats: Annotated[int | None, typer.Option(help="Seats in a round robin: 4 if left out.")] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stop once one of two players is shown to be stronger.")
    ] = False,
    alpha: Annotated[float, typer.Option(help="The sequential test's chance of a false verdict.")] = 0.05,
    scheduler: Annotated[str | None, typer.Option(help="Play on the Dask cluster at this address.")] = None,
    move_time: Annotated[float, typer.Option(help="Seconds that a cmd: bot has for a move.")] = MOVE_TIME,
    start_time: Annotated[float, typer.Option(help="Seconds that a cmd: bot has to start.")] = START_TIME,
    announce: Annotated[bool, typer.Option("--announce", help="Tell each player who sits where.")] = False,
    matches: Annotated[
        int | None, typer.Option(help="Play this many whole matches, in place of single rounds.")
    ] = None,
) -> None:
    """Measure players against each other, with rotated seats and 95% intervals."""
    if round_robin and sequential:
        raise ArenaError("choose either --round-robin or --sequential")
    if seats is not None and not round_robin:
        raise ArenaError("--seats goes with --round-robin; otherwise name one player for each seat")
    if matches is not None:
        if rounds is not None:
            raise ArenaError("choose either --rounds or --matches")
        rounds = matches
    elif rounds is None:
        rounds = _SEQUENTIAL_ROUNDS if sequential else _ROUNDS
    check_outputs(record, plot, force=force, reads=files_read(players))
    with (
        handled(signal.SIGTERM, signal.default_int_handler),
        progress_bar() as show,
        Arena(
            rules=rules,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            record=record,
            luck=luck,
            move_time=move_time,
            start_time=start_time,
            progress=partial(_show_score, show, rounds) if sys.stderr.isatty() else None,
            announce=announce,
            matches=matches is not None,
            force=force,
        ) as arena,
    ):
        if round_robin:
            results = arena.round_robin(players, rounds, seats)
        else:
            results = [arena.sequential(players, rounds, alpha) if sequential else arena.run(players, rounds)]
    if as_json:
        _print_json(results, round_robin, timing)
    else:
        report.print_parts(
            report.cross_table(results) if round_robin else report.standings(results[0], timing)
        )
    if plot is not None:
        from winter_palace.arena import plots

        plots.draw(results, round_robin, plot)
    if results[-1].interrupted:
        raise typer.Exit(_INTERRUPTED)


def _show_score(show: Show, rounds: int, result: Result) -> None:
    one, other = result.players[0], result.players[-1]
    rate, _ = deciding_measures(one)[0].of(one) or (0, None)
    show(
        f"{one.name[:20]} {rate:.1%} against {other.name[:20]}", result.whole_matches or result.rounds, rounds
    )


def _print_json(results: list[Result], round_robin: bool, timing: bool) -> None:
    matches = [result.as_json(timing) for result in results]
    whole = {
        "rounds": sum(result.rounds for result in results),
        "seconds": round(sum(result.seconds for result in results), 3),
        "interrupted": results[-1].interrupted,
        "matches": matches,
    }
    print(json.dumps(whole if round_robin else matches[0]))
    report.print_parts(report.fault_lines(results), stderr=True)

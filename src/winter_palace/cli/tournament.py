"""`winter-palace tournament`: rank many entries, and write a report to send to them."""

import json
import signal
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.text import Text

from winter_palace.arena.contest import MOVE_TIME, START_TIME, TimeLimits
from winter_palace.arena.executors import job_count
from winter_palace.arena.interrupts import handled
from winter_palace.arena.running import USUAL_SEATS
from winter_palace.arena.tournament.run import TournamentPlan, run_tournament
from winter_palace.arena.tournament.standings import TournamentResult
from winter_palace.cli.arena_report import as_text, fault_line, new_table, print_parts
from winter_palace.cli.options import Familiar, Force
from winter_palace.cli.progress import progress_bar
from winter_palace.cli.tournament_grader import graded_decisions
from winter_palace.rules import rule_set

_INTERRUPTED = 130


def tournament(
    roster: Annotated[Path, typer.Argument(metavar="ROSTER.toml", help="The entries.", readable=False)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.", readable=False)],
    rounds: Annotated[int, typer.Option(min=1, max=10**9, help="The least that each entry plays.")] = 2000,
    rules: Annotated[str, typer.Option(help="winter-palace, classic or modern.")] = "winter-palace",
    seats: Annotated[int, typer.Option(help="Seats at a table.")] = USUAL_SEATS,
    seed: Annotated[int | None, typer.Option(help="Random if left out, and then kept in DIR.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Worker processes. Every core if left out.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    graded: Annotated[
        int, typer.Option(min=0, max=1000, help="Rounds of each entry that the coach grades.")
    ] = 6,
    scheduler: Annotated[str | None, typer.Option(help="Play on the Dask cluster at this address.")] = None,
    move_time: Annotated[float, typer.Option(help="Seconds that a program has for a move.")] = MOVE_TIME,
    start_time: Annotated[float, typer.Option(help="Seconds that a program has to start.")] = START_TIME,
    resubmit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Play this entry's tables again, on fresh decks. Repeatable."),
    ] = None,
    familiar: Familiar = False,
    force: Force = False,
) -> None:
    """Rank the entries of a roster at mixed tables, and write standings.csv and index.html.

    The same command resumes a stopped run, and a larger --rounds carries a finished one on. Entries run with
    your rights: this is no sandbox.
    """
    with handled(signal.SIGTERM, signal.default_int_handler), progress_bar() as progress:
        result = run_tournament(
            TournamentPlan(
                roster,
                out,
                rule_set(rules),
                seats,
                rounds,
                seed,
                TimeLimits(move_time, start_time),
                job_count(jobs),
                scheduler,
                partial(graded_decisions, familiar=familiar),
                graded,
                progress,
                resubmit or (),
                force,
            )
        )
    if as_json:
        print(json.dumps(result.as_json()))
    elif result.standings:
        print_parts(_standings(result))
    print_parts(_notes(result, out, bool(resubmit)), stderr=as_json)
    if result.interrupted:
        raise typer.Exit(_INTERRUPTED)


def _standings(result: TournamentResult) -> Iterator[RenderableType]:
    by_tokens = result.rules.extra_tokens
    table = new_table(
        "entry", ["rating", "95% interval", "rounds", "token share" if by_tokens else "win rate"]
    )
    width = len(str(len(result.standings)))
    for entry in result.standings:
        if entry.rating is not None and entry.ci95 is not None:
            table.add_row(
                as_text(f"{entry.rank:{width}}{'~' if entry.level_with_next else ' '} {entry.name}"),
                _signed(entry.rating),
                " to ".join(map(_signed, entry.ci95)),
                f"{entry.rounds:,}",
                f"{entry.token_share if by_tokens else entry.win_rate:.1%}",
            )
    yield table
    yield Text(
        f"\n{result.rounds:,} rounds, {result.rules.name} rules, {result.seats} seats, seed {result.seed}."
    )
    if any(entry.level_with_next for entry in result.standings):
        yield Text("~ marks an entry that these rounds cannot tell from the one below it.")


def _signed(points: float) -> str:
    return f"{round(points):+}" if round(points) else "0"


def _notes(result: TournamentResult, out: Path, resubmitted: bool) -> Iterator[Text]:
    for entry in result.standings:
        if entry.error is not None:
            yield as_text(f"{entry.name} could not play: {entry.error}")
        for fault in entry.faults:
            yield fault_line(entry.name, fault.cause, fault.moves, fault.first)
    if result.closed:
        yield Text("Another release played this tournament, so these are its results with no rounds added.")
    if result.interrupted:
        same = "Without --resubmit, the" if resubmitted else "The"
        yield Text(f"Stopped after {result.rounds:,} rounds. {same} same command goes on from there.")
    else:
        yield as_text(f"The report is {out / 'index.html'}")

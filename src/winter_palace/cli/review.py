"""`winter-palace review`: grade every decision of recorded rounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from winter_palace.cli.inputs import rounds_in
from winter_palace.cli.terminal import plain
from winter_palace.coach import Judge, Verdict, reviews
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.minds import believe
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import Voice
from winter_palace.formats.moves import move_to_json
from winter_palace.formats.records import BadRecordError, Record, read_records
from winter_palace.rules import Seat


def review(
    file: Annotated[Path, typer.Argument(help="A file of records, or - for standard input.", metavar="FILE")],
    json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each round.")] = False,
    seat: Annotated[
        list[int] | None,
        typer.Option(min=0, help="Grade only this seat, counted from 0. May be given more than once."),
    ] = None,
) -> None:
    """Grade every decision of recorded rounds, by the win chance that it gave up.

    Each is judged from what its player could see, so luck never changes a grade. The first review after
    installing takes up to a minute longer, while the search compiles.
    """
    judge = Judge()
    for number, record in rounds_in(file, read_records):
        if seat and max(seat) >= len(record.players):
            raise BadRecordError(f"round {number} has no seat {max(seat)}: seats count from 0")
        verdicts = reviews.review(record, judge, seat or None)
        if json:
            print(msgspec.json.encode({"moves": list(map(_as_json, verdicts))}).decode(), flush=True)
        else:
            print("\n".join(_report(number, record, verdicts)), end="\n\n", flush=True)
    if not json:
        print("A point is 1% of a round's win chance, judged from what the player could see.")


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "seat": verdict.seat,
        "move": move_to_json(verdict.move),
        "best": move_to_json(verdict.best),
        "loss": verdict.loss,
        "grade": verdict.grade,
        "win_chance": verdict.opinion.chances[verdict.move],
    }


def _report(number: int, record: Record, verdicts: Sequence[Verdict]) -> Iterator[str]:
    names = [plain(name) for name in record.players]
    voice, table = Voice(record.rules, names), record.replay()
    yield f"Round {number} ({record.rules.name} rules)"
    for verdict in verdicts:
        yield from _decision(verdict, voice)
    yield f"  {voice.ending(table) if table.over else 'The round is not over.'}"
    for seat in sorted({verdict.seat for verdict in verdicts}):
        yield f"  {names[seat]}: {_summary(seat, verdicts)}"


def _decision(verdict: Verdict, voice: Voice) -> Iterator[str]:
    view, seat, chances = verdict.view, verdict.seat, verdict.opinion.chances
    kept = voice.card(view.kept(verdict.move))
    played = f"{voice.name(seat)} keeps {kept} and plays {voice.move(seat, verdict.move)}"
    yield f"{verdict.index + 1:4}. {verdict.grade:<10} {chances[verdict.move]:6.1%} to win  {played}."
    if verdict.grade in ERRORS:
        better = f"Better by {verdict.loss * 100:.1f} points: {voice.move(seat, verdict.best)}."
        yield f"{'':16} {chances[verdict.best]:6.1%} to win  {better}"
        yield f"{'':32}{Reasons(view, believe(view), voice).why(verdict.best)}"


def _summary(seat: Seat, verdicts: Sequence[Verdict]) -> str:
    free = [verdict for verdict in verdicts if verdict.seat == seat and verdict.grade != "forced"]
    if not free:
        return "no choice to make"
    errors = Counter(verdict.grade for verdict in free if verdict.grade in ERRORS)
    listed = ", ".join(f"{grade} ×{count}" for grade, count in errors.items()) or "no errors"
    return f"{100 * sum(verdict.loss for verdict in free) / len(free):.1f} points lost a decision; {listed}"

"""`winter-palace review`: grade every decision of recorded rounds, or the writer's in notes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from winter_palace.cli.inputs import nobody_called, rounds_in, seats_of
from winter_palace.cli.options import Familiar, Language, OneRound
from winter_palace.coach import Judge, Verdict, reviews
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.rating import Rating, rated, rating_of
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import decimal, distinct_names, grade_name, points
from winter_palace.formats import BadRecordError, Notes, Record, move_to_json, read_rounds
from winter_palace.language.catalogue import labelled, speaking, tr, trn
from winter_palace.language.narration import Narrator
from winter_palace.rules import AnyMove, Keep, Seat
from winter_palace.text import plain


def review(
    file: Annotated[
        Path,
        typer.Argument(
            help="A file of records or notes, or - for standard input.", metavar="FILE", readable=False
        ),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each round.")] = False,
    seat: Annotated[
        list[int] | None,
        typer.Option(min=0, help="Grade only this seat, counted from 0. May be given more than once."),
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Grade only this player, in the rounds in which it sat."),
    ] = None,
    familiar: Familiar = False,
    rating: Annotated[
        bool, typer.Option("--rating", help="Print only one player's rating, over the whole file.")
    ] = False,
    only: OneRound = None,
    language: Language = "en",
) -> None:
    """Grade every decision of recorded rounds, by the win chance that it gave up.

    Each is judged from what its player could see, so luck never changes a grade. Of notes, the writer's
    moves are graded.
    """
    if rating and player is None and len(seat or ()) != 1:
        raise BadRecordError("a rating is one player's: add --player NAME, or one --seat")
    graded = _graded(file, only, seat, player, unaided=rating)
    with speaking(language):
        if rating:
            return _print_rating(rating_of([rated(verdicts) for _, _, verdicts in graded]), json)
        spies = False
        for number, found, verdicts in graded:
            spies |= found.rules.extra_tokens
            if json:
                print(msgspec.json.encode({"moves": list(map(_as_json, verdicts))}).decode(), flush=True)
            else:
                you = found.seat if isinstance(found, Notes) else None
                voice = Narrator(found.rules, distinct_names(found.players), you, familiar=familiar)
                print(*map(plain, _report(number, found, verdicts, voice)), "", sep="\n", flush=True)
        if not json and spies:
            print(tr("A point is 1% of a token, the Spy's included, judged from what the player could see."))
        elif not json:
            print(tr("A point is 1% of a round's win chance, judged from what the player could see."))


def _graded(
    file: Path, only: int | None, seat: list[int] | None, player: str | None, unaided: bool
) -> Iterator[tuple[int, Record | Notes, list[Verdict]]]:
    judge, reviewed = Judge(), False
    for number, found in rounds_in(file, read_rounds, only):
        if seat and max(seat) >= len(found.players):
            raise BadRecordError(
                tr("round {number} has no seat {seat}: seats count from 0", number=number, seat=max(seat))
            )
        seats = seat or range(len(found.players))
        if player is not None:
            if not (named := seats_of(player, found.players, found.kinds)):
                continue
            seats = [each for each in seats if each in named]
        reviewed = True
        if not (unaided and isinstance(found, Record) and found.helped):
            yield number, found, reviews.review(found, judge, seats)
    if player is not None and not reviewed:
        raise nobody_called(player, file)


def _print_rating(found: Rating | None, json: bool) -> None:
    if found is None:
        raise BadRecordError(tr("that player has made no decision without help, so there is nothing to rate"))
    low, high = found.ci95
    words = trn(
        "Rating {rating} ({low} to {high}), from {count} decision.",
        "Rating {rating} ({low} to {high}), from {count} decisions.",
        found.decisions,
        rating=found.rating,
        low=low,
        high=high,
    )
    print(msgspec.json.encode(found).decode() if json else words)


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "seat": verdict.seat,
        "move": move_to_json(verdict.move),
        "best": move_to_json(verdict.best),
        "loss": verdict.loss,
        "grade": verdict.grade,
        "win_chance": verdict.opinion.chances[verdict.move],
        "worth": verdict.opinion.worths[verdict.move],
        "index": verdict.index,
    }


def _report(
    number: int, found: Record | Notes, verdicts: Sequence[Verdict], voice: Narrator
) -> Iterator[str]:
    yield tr("Round {number} ({rules} rules)", number=number, rules=found.rules.name)
    for verdict in verdicts:
        yield from _decision(verdict, voice)
    if isinstance(found, Record):
        if numbers := [str(index + 1) for index in sorted(found.faults)]:
            yield "  " + trn(
                "Not graded, because the arena moved for a failed bot: move {moves}.",
                "Not graded, because the arena moved for a failed bot: moves {moves}.",
                len(numbers),
                moves=", ".join(numbers),
            )
        round_ = found.replay()
        yield "  " + (voice.ending(round_) if round_.over else tr("The round is not over."))
    elif not verdicts:
        yield "  " + tr("There is no move to grade: notes show only their writer’s cards.")
    for seat in sorted({verdict.seat for verdict in verdicts}):
        yield "  " + labelled(voice.subject([seat]), _summary(seat, verdicts))


def _decision(verdict: Verdict, voice: Narrator) -> Iterator[str]:
    view, seat, move = verdict.view, verdict.seat, verdict.move

    def chance(made: AnyMove) -> str:
        return tr("{chance}% to win", chance=f"{decimal(100 * verdict.opinion.chances[made], 1):>5}")

    made = (
        voice.buried(seat, move.under, len(move.under))
        if isinstance(move, Keep)
        else voice.played(seat, move)
    )
    kept = tr("Kept: {card}.", card=voice.named(view.kept(move)))
    yield f"{verdict.index + 1:4}. {grade_name(verdict.grade):<10} {chance(move)}  {made} {kept}"
    if verdict.grade in ERRORS:
        better = tr(
            "Better by {points}: {move}.", points=points(verdict.loss), move=voice.label(seat, verdict.best)
        )
        yield (margin := f"{'':16} {chance(verdict.best)}  ") + better
        yield " " * len(margin) + Reasons(view, verdict.opinion, voice).against(verdict.best, move)


def _summary(seat: Seat, verdicts: Sequence[Verdict]) -> str:
    free = [verdict for verdict in verdicts if verdict.seat == seat and verdict.grade != "forced"]
    if not free:
        return tr("no choice to make")
    errors = Counter(verdict.grade for verdict in free if verdict.grade in ERRORS)
    listed = ", ".join(f"{grade_name(grade)} ×{count}" for grade, count in errors.items()) or tr("no errors")
    loss = points(sum(verdict.loss for verdict in free) / len(free))
    return tr("{points} lost a decision; {errors}", points=loss, errors=listed)

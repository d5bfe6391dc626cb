"""`winter-palace advise`: what to play, and what the others probably hold."""

import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Final

import msgspec
import typer

from winter_palace import coach
from winter_palace.ai import Chances
from winter_palace.cli.inputs import rounds_in
from winter_palace.cli.options import Familiar, Language
from winter_palace.coach.minds import read_as
from winter_palace.coach.wording import decimal, distinct_names, grade_name, percent
from winter_palace.formats import BadRecordError, Notes, Record, move_to_json, read_rounds
from winter_palace.language.catalogue import labelled, speaking, tr
from winter_palace.language.narration import Narrator
from winter_palace.text import plain

_WIDEST: Final = 110
_LIKELY: Final = 0.05
"""A card that is less likely than this is not listed."""


def advise(
    file: Annotated[
        Path,
        typer.Argument(
            help="A file of notes or records, or - for standard input.", metavar="FILE", readable=False
        ),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each round.")] = False,
    familiar: Familiar = False,
    language: Language = "en",
) -> None:
    """Rank every move of a position, with its win chance and a reason, and read the others' hands.

    The position is the writer's at the end of notes, or the next mover's at the end of an unfinished record.
    """
    with speaking(language):
        _advise(file, json, familiar)


def _advise(file: Path, json: bool, familiar: bool) -> None:
    judge = coach.Judge()
    for number, found in rounds_in(file, read_rounds):
        try:
            analysis = coach.advise(found, judge, familiar=familiar)
        except BadRecordError as error:
            raise BadRecordError(tr("round {number}: {cause}", number=number, cause=error)) from None
        if json:
            print(msgspec.json.encode(_as_json(analysis)).decode(), flush=True)
        else:
            print(*map(plain, _report(number, found, analysis, judge, familiar)), "", sep="\n", flush=True)


def _as_json(analysis: coach.Analysis) -> dict[str, object]:
    moves = [
        each._asdict()
        | {"move": move_to_json(each.move), "outcomes": [row._asdict() for row in each.outcomes]}
        for each in analysis.moves
    ]
    return {"moves": moves, "hands": analysis.hands}


def _report(
    number: int, found: Record | Notes, analysis: coach.Analysis, judge: coach.Judge, familiar: bool
) -> Iterator[str]:
    view, names = analysis.view, distinct_names(found.players)
    fields = {"number": number, "rules": found.rules.name}
    if view is None:
        yield tr(
            "Round {number} ({rules} rules) is over, so there is nothing to advise. "
            "`winter-palace review` grades its moves.",
            **fields,
        )
        return
    voice = Narrator(view.rules, names, view.seat, familiar=familiar)
    heading = tr("Round {number} ({rules} rules), as {name}.", name=names[view.seat], **fields)
    yield f"{heading} " + (
        tr("You hold {cards}.", cards=voice.cards(view.hand)) if view.hand else tr("You are out.")
    )
    if analysis.moves:
        yield from _moves(analysis, voice)
    else:
        yield tr("You have no move to make now.")
    yield ""
    for seat, hand in enumerate(analysis.hands):
        if hand is not None:
            reading = read_as(judge.posterior(view), seat)
            yield labelled(f"{names[seat]} ({reading[0].lower()}{reading[1:]})", _likely(hand, voice))


def _moves(analysis: coach.Analysis, voice: Narrator) -> Iterator[str]:
    assert voice.you is not None
    spies, width = voice.rules.extra_tokens, min(shutil.get_terminal_size().columns, _WIDEST)
    yield ""
    chances = [tr("{number}%", number=decimal(100 * each.win_chance, 1).rjust(5)) for each in analysis.moves]
    win, worth, grade = tr("win").rjust(len(chances[0])), tr("worth").rjust(6), tr("grade")
    yield (header := f"{win}  {f'{worth}  ' * spies}{grade:<10}  ") + tr("move")
    margin = " " * len(header)
    for each, chance in zip(analysis.moves, chances, strict=True):
        figures = f"{chance}  " + f"{decimal(each.worth, 3):>{len(worth)}}  " * spies
        yield f"{figures}{grade_name(each.grade):<10}  {voice.label(voice.you, each.move)}"
        yield from (
            f"{margin}  {line}" for line in textwrap.wrap(each.reason, max(width - len(margin) - 2, 30))
        )


def _likely(hand: Chances, voice: Narrator) -> str:
    ranked = sorted(zip(hand, voice.rules.values, strict=True), key=lambda pair: -pair[0])
    return ", ".join(f"{voice.title(card)} {percent(chance)}" for chance, card in ranked if chance >= _LIKELY)

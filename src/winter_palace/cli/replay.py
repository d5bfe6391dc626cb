"""`winter-palace replay`: tell recorded rounds, or give their results as JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from winter_palace.cli.inputs import nobody_called, rounds_in, seats_of
from winter_palace.cli.options import Familiar, Language, OneRound
from winter_palace.coach.wording import distinct_names
from winter_palace.formats import Record, move_to_json, read_records
from winter_palace.language.catalogue import either, speaking, tr
from winter_palace.language.narration import Narrator
from winter_palace.rules import Keep, Kind, Round
from winter_palace.text import plain


def replay(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A file of records, or - for standard input.", readable=False),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each round's result as a line of JSON.")
    ] = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the rounds in which this player sat.")
    ] = None,
    only: OneRound = None,
    familiar: Familiar = False,
    language: Language = "en",
) -> None:
    """Tell recorded rounds in plain sentences, checking every move against the rules."""
    told = False
    with speaking(language):
        for number, record in rounds_in(file, read_records, only):
            if player is not None and not seats_of(player, record.players, record.kinds):
                continue
            told = True
            if as_json:
                print(json.dumps(_result(record.replay())))
            else:
                print(*map(plain, retold(number, record, familiar)), "", sep="\n")
        if player is not None and not told:
            raise nobody_called(player, file)


def _result(round_: Round) -> dict[str, object]:
    # `hands` has the card that the next mover held before drawing, or kept beside its Chancellor.
    hands = [hand[0] if hand else None for hand in round_.hands]
    result: dict[str, object] = {"over": round_.over, "winners": round_.winners, "hands": hands}
    if round_.turn is not None:
        drawn = round_.hands[round_.turn][1:]
        result |= {"turn": round_.turn, "drawn": None if round_.choosing else drawn[0]}
        result |= {"choosing": drawn} if round_.choosing else {}
        result["legal"] = [move_to_json(move) for move in round_.legal]
    elif round_.rules.value(Kind.SPY) is not None:
        result["spy"] = round_.spy
    return result


def retold(number: int, record: Record, familiar: bool) -> Iterator[str]:
    round_, names = record.replay(), distinct_names(record.players)
    narrator = Narrator(record.rules, names, familiar=familiar)
    deal, *turns = narrator.paragraphs(round_.events)
    yield tr("Round {number}, {rules} rules", number=number, rules=record.rules.name)
    yield f"    {deal}"
    # A Chancellor's two moves are one turn, and so one paragraph.
    starts = [index for index, move in enumerate(record.moves) if not isinstance(move, Keep)]
    for start, stop, turn in zip(starts, [*starts[1:], len(record.moves)], turns, strict=False):
        failed = any(start <= index < stop for index in record.faults)
        yield f"{start + 1:2}. {turn}" + (" " + tr("(The bot failed, so this move was random.)")) * failed
    if round_.turn is None:
        yield f"    {narrator.ending(round_)}"
    else:
        values = dict.fromkeys(move.keep if isinstance(move, Keep) else move.card for move in round_.legal)
        fields = {"name": names[round_.turn], "cards": narrator.cards(values, either)}
        if round_.choosing:
            yield "    " + tr("The record stops here. {name} may keep {cards}.", **fields)
        else:
            yield "    " + tr("The record stops here. {name} may play {cards}.", **fields)

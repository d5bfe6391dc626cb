"""The coach's turns of phrase."""

import re
from collections.abc import Sequence
from typing import Final

from winter_palace.coach.grades import Grade
from winter_palace.formats.records import Record
from winter_palace.language.catalogue import language, table_of, tr
from winter_palace.language.names import written
from winter_palace.language.narration import Narrator
from winter_palace.rules import Seat

_LONGEST_NAME: Final = 80
_DIRECTION_MARKS: Final = re.compile("[\u202a-\u202e\u2066-\u2069]")


def percent(chance: float) -> str:
    """Such as "45%". Rounding never makes a certainty."""
    if 1e-9 < chance < 0.005:
        return tr("under 1%")
    return (
        tr("over 99%")
        if 0.995 <= chance < 1 - 1e-9
        else tr("{number}%", number=round(100 * round(chance, 2)))
    )


def points(gap: float) -> str:
    """Such as "2.5 points", for a gap in worth."""
    return tr("{number} points", number=decimal(100 * gap, 1))


def decimal(number: float, digits: int) -> str:
    return f"{number:.{digits}f}".replace(".", table_of(language())["decimal"])


def grade_name(grade: Grade) -> str:
    return {
        "forced": tr("forced"),
        "best": tr("best"),
        "good": tr("good"),
        "inaccuracy": tr("inaccuracy"),
        "mistake": tr("mistake"),
        "blunder": tr("blunder"),
    }[grade]


def distinct_names(players: Sequence[str]) -> tuple[str, ...]:
    """Names that tell the seats apart, though the arena may seat several players of one name."""
    return tuple(
        tr("Seat {seat}", seat=seat)
        if not name.strip()
        else tr("{name} (seat {seat})", name=name, seat=seat)
        if players.count(name) > 1
        else name
        for seat, name in enumerate(players)
    )


def voice_of(record: Record, you: Seat | None, familiar: bool = False) -> Narrator:
    return Narrator(record.rules, shown_names(record), you, familiar=familiar)


def shown_names(record: Record) -> tuple[str, ...]:
    """Names that can stand in a sentence: not blank, not endless, and not turning the rest of it round."""
    names = []
    for seat, name in enumerate(record.players):
        short = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
        short = _DIRECTION_MARKS.sub("\N{REPLACEMENT CHARACTER}", short)
        names.append(written(short) if short.strip() else tr("Seat {seat}", seat=seat))
    return distinct_names(names)

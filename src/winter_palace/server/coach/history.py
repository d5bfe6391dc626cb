"""Lists of rounds, a page at a time: the saved ones, or those of an opened file."""

from typing import Final

from msgspec import Struct

from winter_palace.formats.records import Record, parse_record
from winter_palace.server.coach.ledger import Ledger
from winter_palace.server.coach.remarks import shown_names, voice_of
from winter_palace.server.saves import Save

PAGE: Final = 20


class Row(Struct):
    source: str
    number: int
    rules: str
    players: tuple[str, ...]
    outcome: str
    moves: int
    helped: bool
    won: bool = False
    finished: int | None = None
    """Unix time."""
    difficulty: str | None = None
    grades: list[str] | None = None
    """The person's, once the round has been graded."""
    loss: float | None = None


class Page(Struct):
    rows: list[Row]
    more: int | None
    """Asks for the next page, if there may be one."""


def saved_page(save: Save, ledger: Ledger, before: int | None) -> Page:
    rounds = save.rounds(PAGE, before)
    graded, rows = ledger.grades(saved.id for saved in rounds), []
    for saved in rounds:
        row = _row(f"saved-{saved.id}", saved.number, saved.record, 0)
        row.won, row.finished, row.difficulty = saved.share > 0, saved.finished, saved.difficulty
        row.grades, row.loss = graded.get(saved.id, (None, None))
        rows.append(row)
    return Page(rows, rounds[-1].id if rounds and rounds[-1].id > 1 else None)


def file_page(key: str, lines: list[str], first: int) -> Page:
    rows = [
        _row(f"file-{key}-{index}", index + 1, parse_record(line), None)
        for index, line in enumerate(lines[first : first + PAGE], first)
    ]
    return Page(rows, first + PAGE if first + PAGE < len(lines) else None)


def _row(source: str, number: int, record: Record, you: int | None) -> Row:
    table = record.replay()
    outcome = voice_of(record, you).headline(table.winners) if table.over else "Not finished"
    return Row(
        source, number, record.rules.name, shown_names(record), outcome, len(record.moves), record.helped
    )

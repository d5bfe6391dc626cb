"""Lists of rounds, a page at a time: the saved ones, or those of an opened file."""

from typing import Final

from msgspec import Struct

from winter_palace.formats.records import Record, parse_record
from winter_palace.game.coach.grade_store import GradeStore
from winter_palace.game.coach.remarks import shown_names, voice_of
from winter_palace.game.saves import Save, counted

PAGE: Final = 20


class HistoryRow(Struct):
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


class HistoryPage(Struct):
    rows: list[HistoryRow]
    more: int | None
    """Asks for the next page, if there may be one."""
    notice: str | None = None
    """Says so if rounds that belong on this page could not be read."""


def saved_page(save: Save, store: GradeStore, before: int | None) -> HistoryPage:
    rounds, unreadable, more = save.batch(PAGE, before)
    graded, rows = store.grades(saved.id for saved in rounds), []
    for saved in rounds:
        row = _row(f"saved-{saved.id}", saved.number, saved.record, 0)
        row.won, row.finished, row.difficulty = saved.share > 0, saved.finished, saved.difficulty
        row.grades, row.loss = graded.get(saved.id, (None, None))
        rows.append(row)
    notice = f"{counted(unreadable, 'damaged round')} could not be read." if unreadable else None
    return HistoryPage(rows, more, notice)


def file_page(key: str, lines: list[str], first: int) -> HistoryPage:
    rows = [
        _row(f"file-{key}-{index}", index + 1, parse_record(line), None)
        for index, line in enumerate(lines[first : first + PAGE], first)
    ]
    return HistoryPage(rows, first + PAGE if first + PAGE < len(lines) else None)


def _row(source: str, number: int, record: Record, you: int | None) -> HistoryRow:
    table = record.replay()
    outcome = voice_of(record, you).headline(table.winners) if table.over else "Not finished"
    return HistoryRow(
        source, number, record.rules.name, shown_names(record), outcome, len(record.moves), record.helped
    )

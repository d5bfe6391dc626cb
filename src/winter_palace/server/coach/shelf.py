"""Every round that the coach can be asked about, by name. The round being played is never among them."""

import io
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Final, NamedTuple

from winter_palace.coach import Verdict, lesson, puzzles
from winter_palace.formats.records import BadRecordError, Record, dump_record, parse_record, read_records
from winter_palace.rules import Seat, WinterPalaceError
from winter_palace.server.saves import Save, SavedRound
from winter_palace.table import HUMAN

MAX_FILE: Final = 16_000_000
"""In bytes: about 25,000 of the game's own rounds."""
_OPEN_FILES: Final = 3
_BATCH: Final = 500
_NUMBER: Final = "(0|[1-9][0-9]{0,15})"


class UnknownRoundError(WinterPalaceError):
    """A name that gives no round."""


class Shelved(NamedTuple):
    record: Record
    number: int
    """Of the round, in its match or file."""
    movers: tuple[str, ...] = ()
    """Who made each move, where the save knows better than the record's `kinds`."""
    saved: int | None = None

    @property
    def human(self) -> Seat | None:
        return self.record.kinds.index(HUMAN) if HUMAN in self.record.kinds else None

    def mover(self, verdict: Verdict) -> str:
        """The name of the player that made a move, or nothing if the record does not say."""
        if verdict.index in self.record.faults:
            return "random"
        if len(self.movers) == len(self.record.moves):
            return self.movers[verdict.index]
        return self.record.kinds[verdict.seat] if self.record.kinds else ""


class Shelf:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._files: OrderedDict[str, list[str]] = OrderedDict()
        self._lock = threading.Lock()

    def find(self, source: str) -> Shelved:
        if source == "lesson":
            return Shelved(lesson.ROUND, 1)
        if found := re.fullmatch(f"saved-{_NUMBER}", source):
            saved = self.saved(int(found[1]))
            return Shelved(saved.record, saved.number, saved.movers, saved.id)
        if (found := re.fullmatch(f"puzzle-{_NUMBER}", source)) and int(found[1]) < len(puzzles.shipped()):
            return Shelved(puzzles.shipped()[int(found[1])], int(found[1]) + 1)
        if (found := re.fullmatch(f"file-([0-9a-f]+)-{_NUMBER}", source)) and (
            lines := self.file(found[1])[int(found[2]) : int(found[2]) + 1]
        ):
            return Shelved(parse_record(lines[0]), int(found[2]) + 1)
        raise UnknownRoundError("there is no such round")

    def saved(self, id_: int) -> SavedRound:
        for saved in self._save.rounds(1, before=id_ + 1):
            if saved.id == id_:
                return saved
        raise UnknownRoundError("there is no such round in your history")

    def open(self, content: bytes) -> str:
        """Check a file of records, and keep it in memory, apart from the save. Returns its key."""
        lines = [dump_record(record) for record in read_records(io.BytesIO(content))]
        if not lines:
            raise BadRecordError("the file holds no rounds")
        key = secrets.token_hex(6)
        with self._lock:
            self._files[key] = lines
            if len(self._files) > _OPEN_FILES:
                self._files.popitem(last=False)
        return key

    def file(self, key: str) -> list[str]:
        with self._lock:
            if key not in self._files:
                raise UnknownRoundError("that file is no longer open: open it again")
            return self._files[key]

    def history(self) -> Iterator[bytes]:
        """Every saved round as a line of a record file, oldest first."""
        last = 0
        while True:
            with self._save.transaction() as db:
                query = "SELECT id, CAST(record AS BLOB) FROM rounds WHERE id > ? ORDER BY id LIMIT ?"
                rows = db.execute(query, (last, _BATCH)).fetchall()
            if not rows:
                return
            last = rows[-1][0]
            yield b"".join(record + b"\n" for _, record in rows)

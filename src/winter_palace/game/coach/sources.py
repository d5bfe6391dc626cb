"""Every round that the coach can be asked about, by name. The round being played is never among them."""

import io
import re
import secrets
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from winter_palace.coach import Verdict, lesson, puzzles
from winter_palace.formats.framing import BadRecordError
from winter_palace.formats.records import Record, dump_record, parse_record, read_records
from winter_palace.game.calls import Reply, file_reply
from winter_palace.game.cards import shown
from winter_palace.game.coach import links
from winter_palace.game.rooms.room import Room, parse_room
from winter_palace.game.solo.saves import Save, SavedRound
from winter_palace.language.catalogue import tr
from winter_palace.rules import Seat, WinterPalaceError
from winter_palace.stepwise import Steps
from winter_palace.table import HUMAN

MAX_FILE: Final = 16_000_000
"""In bytes: about 25,000 of the game's own rounds."""
_OPEN_FILES: Final = 3
_BATCH: Final = 40
"""Rounds read in a step."""
_NUMBER: Final = "(0|[1-9][0-9]{0,15})"


class UnknownRoundError(WinterPalaceError):
    """A name that gives no round."""


class SourcedRound(NamedTuple):
    record: Record
    number: int
    """Of the round, in its match or file."""
    movers: tuple[str, ...] = ()
    """Who made each move, where the save knows better than the record's `kinds`."""
    saved: int | None = None
    linked: bool = False
    """It came as a link, so it is probably someone else's."""
    portraits: tuple[int, ...] = ()

    def addressed(self, seat: Seat) -> Seat | None:
        """Who is "you" when the round is seen from that seat."""
        return None if self.linked else seat

    @property
    def human(self) -> Seat | None:
        return human_seat(self.record)

    def mover(self, verdict: Verdict) -> str:
        """The name of the player that made a move, or nothing if the record does not say."""
        if verdict.index in self.record.faults:
            return "random"
        if len(self.movers) == len(self.record.moves):
            return self.movers[verdict.index]
        return self.record.kinds[verdict.seat] if self.record.kinds else ""


def human_seat(record: Record) -> Seat | None:
    return record.kinds.index(HUMAN) if HUMAN in record.kinds else None


def exported(saved: SavedRound) -> Record:
    """A round of the history, as a record that stands by itself."""
    return replace(saved.record, number=saved.number, finished=saved.finished, difficulty=saved.difficulty)


def shared_round(room: Room, source: str) -> SourcedRound:
    for stored in room.finished:
        if source == f"shared-{stored.id}":
            return SourcedRound(stored.record, stored.number, stored.movers, portraits=stored.portraits)
    raise UnknownRoundError(tr("there is no such round"))


def records_reply(name: str, records: Iterable[Record]) -> Reply:
    content = "".join(f"{dump_record(record)}\n" for record in records).encode()
    return file_reply(f"winter-palace-{name}.jsonl", content, "application/x-ndjson")


class RoundSources:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._files: OrderedDict[str, list[str]] = OrderedDict()

    def find(self, source: str) -> SourcedRound:
        if source == "lesson":
            return SourcedRound(lesson.ROUND, 1)
        if source.startswith("shared-") and (settings := self._save.load()[0]) and settings.shared:
            return shared_round(parse_room(settings.shared), source)
        if source.startswith(links.PREFIX):
            record = links.unpacked(source)
            return SourcedRound(record, record.number or 1, linked=True)
        if found := re.fullmatch(f"saved-{_NUMBER}", source):
            if (saved := self._save.round(int(found[1]))) is None:
                raise UnknownRoundError("there is no such round in your history")
            return SourcedRound(exported(saved), saved.number, saved.movers, saved.id)
        if (found := re.fullmatch(f"puzzle-{_NUMBER}", source)) and int(found[1]) in puzzles.shipped():
            return SourcedRound(puzzles.shipped()[int(found[1])], int(found[1]) + 1)
        if (found := re.fullmatch(f"file-([0-9a-f]+)-{_NUMBER}", source)) and (
            lines := self.file(found[1])[int(found[2]) : int(found[2]) + 1]
        ):
            record = parse_record(lines[0])
            return SourcedRound(record, record.number or int(found[2]) + 1)
        raise UnknownRoundError("there is no such round")

    def open(self, content: bytes) -> Steps[str]:
        """Check a file of records, and keep it in memory, apart from the save. Returns its key."""
        lines = []
        for record in read_records(io.BytesIO(content)):
            shown(record.rules)
            lines.append(dump_record(record))
            if len(lines) % _BATCH == 0:
                yield
        if not lines:
            raise BadRecordError("the file holds no rounds")
        key = secrets.token_hex(6)
        self._files[key] = lines
        if len(self._files) > _OPEN_FILES:
            self._files.popitem(last=False)
        return key

    def file(self, key: str) -> list[str]:
        if key not in self._files:
            raise UnknownRoundError("that file is no longer open: open it again")
        return self._files[key]

    def history(self) -> Steps[tuple[bytes, int]]:
        """The saved rounds as a record file, oldest first, and how many damaged ones are left out."""
        lines: list[bytes] = []
        unreadable = 0
        for batch in self._save.batches(_BATCH):
            lines += (f"{dump_record(exported(saved))}\n".encode() for saved in batch.rounds)
            unreadable += batch.unreadable
            yield
        return b"".join(reversed(lines)), unreadable

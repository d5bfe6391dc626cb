"""The saved game: one SQLite file, and one transaction a move."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from winter_palace.formats.records import Record, dump_record, parse_record
from winter_palace.formats.table_requests import Difficulty, Speed, TableName
from winter_palace.rules import WinterPalaceError
from winter_palace.table import HUMAN, Match

VERSION: Final = 1
FILE_NAME: Final = "saves.sqlite3"

_SCHEMA: Final = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID",
    """CREATE TABLE matches (
        name TEXT PRIMARY KEY, series INTEGER NOT NULL, number INTEGER NOT NULL,
        record TEXT NOT NULL, movers TEXT NOT NULL
    )""",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, finished INTEGER NOT NULL, rules TEXT NOT NULL, seats INTEGER NOT NULL,
        series INTEGER NOT NULL, number INTEGER NOT NULL, difficulty TEXT NOT NULL, share REAL NOT NULL,
        helped INTEGER NOT NULL, record TEXT NOT NULL, movers TEXT NOT NULL,
        UNIQUE (rules, seats, series, number)
    )""",
    "CREATE INDEX rounds_by_difficulty ON rounds (difficulty, rules, seats, helped, share)",
)
_CHECKED_WHOLE: Final = 1_000_000
"""Bytes, which is about 1,500 rounds."""
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class SaveError(WinterPalaceError):
    """The save cannot be read or written just now. It is as it was."""


class _DamagedError(SaveError):
    pass


class Settings(msgspec.Struct, frozen=True):
    seed: str
    """In hexadecimal, since SQLite's integers are too short."""
    revision: int = 0
    table: TableName = "endless"
    difficulty: Difficulty = "casual"
    speed: Speed = "normal"
    sound: bool = True
    study: bool = True


class SavedRound(NamedTuple):
    id: int
    finished: int
    """Unix time."""
    number: int
    difficulty: str
    """`"mixed"` if it was switched between the opponents' moves."""
    share: float
    """The person's share of the win: 1, 0, or 1/k when k seats won."""
    record: Record
    movers: tuple[str, ...]


class Save:
    """Opens the folder's save, or starts one. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.notice: str | None = None
        """What to tell the person, if their save had to be moved aside."""
        self._suspect = folder / "check-save"
        self._lock = threading.RLock()
        try:
            self._open()
        except _DamagedError:
            kept = self._move_aside()
            self.notice = f"Your saved game was damaged, so a new one has begun. The old file is now {kept}"
            self._open()
        self._suspect.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it ends. Keep it short: the next move waits for it."""
        with self._lock:
            try:
                with self._db:
                    self._db.execute("BEGIN")
                    yield self._db
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from error

    def load(self) -> tuple[Settings, dict[str, Match]] | None:
        """The settings and each table's match, unless nothing has been stored yet."""
        with self.transaction() as db:
            stored = dict(db.execute("SELECT name, value FROM settings"))
            rows = db.execute("SELECT name, record, number, series, movers FROM matches").fetchall()
        if not stored and not rows:
            return None
        settings = msgspec.convert(stored, Settings, strict=False)
        matches = {}
        for name, record, number, series, movers in msgspec.convert(
            rows, list[tuple[str, str, int, int, str]]
        ):
            seed = int(settings.seed, 16)
            matches[name] = Match(seed, parse_record(record), number, series, tuple(movers.split()))
        if settings.table not in matches:
            raise ValueError("the match in hand is missing")
        return settings, matches

    def store(self, settings: Settings, matches: Mapping[str, Match]) -> None:
        """Store the settings and these matches. A round that has ended joins the history."""
        with self.transaction() as db:
            db.executemany("REPLACE INTO settings VALUES (?, ?)", msgspec.structs.asdict(settings).items())
            for name, match in matches.items():
                row = name, match.series, match.number, dump_record(match.record), " ".join(match.movers)
                db.execute("REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
                if match.round.over:
                    _archive(db, match, settings.difficulty)

    def rounds(self, limit: int, before: int | None = None) -> list[SavedRound]:
        """Finished rounds, newest first, with ids below `before`. A row that cannot be read is left out."""
        with self.transaction() as db:
            rows = db.execute(
                "SELECT id, finished, number, difficulty, share, record, movers FROM rounds"
                " WHERE id < ? ORDER BY id DESC LIMIT ?",
                (2**63 - 1 if before is None else before, limit),
            ).fetchall()
        return [saved for row in rows if (saved := _saved_round(row))]

    def round_id(self, match: Match) -> int | None:
        """Where the match's round is in the history, once it is over."""
        with self.transaction() as db:
            row = db.execute(
                "SELECT id FROM rounds WHERE rules = ? AND seats = ? AND series = ? AND number = ?",
                _key(match),
            ).fetchone()
        return None if row is None else int(row[0])

    def _open(self) -> None:
        try:
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error
        # One spoiled round of the history must not make the others unreadable.
        self._db.text_factory = lambda stored: stored.decode(errors="replace")
        try:
            self._prepare()
        except (SaveError, OSError):
            self._db.close()
            raise
        except (WinterPalaceError, msgspec.ValidationError, ValueError) as error:
            self._db.close()
            raise _DamagedError from error

    def _prepare(self) -> None:
        with self.transaction() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise SaveError(
                    f"{self.path} was saved by a newer Winter Palace (save format {version}; this one reads "
                    f"{VERSION}) and has been left alone: upgrade, or choose another --data-dir"
                )
            if self.path.stat().st_size == 0:
                for statement in (*_SCHEMA, f"PRAGMA user_version = {VERSION}"):
                    db.execute(statement)
            elif version != VERSION or not self._sound(db):
                raise _DamagedError
        self.load()

    def _sound(self, db: sqlite3.Connection) -> bool:
        schema = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
        # A long history must not slow the start, so it is read through only once damage has been met.
        whole = self.path.stat().st_size <= _CHECKED_WHOLE or self._suspect.exists()
        checks = ["integrity_check(1)"] if whole else ["quick_check(settings)", "quick_check(matches)"]
        return schema.issuperset(_SCHEMA) and all(
            db.execute(f"PRAGMA {check}").fetchone() == ("ok",) for check in checks
        )

    def _move_aside(self) -> Path:
        names = (self.path.with_name(f"saves-damaged-{number}.sqlite3") for number in count(1))
        kept = next(name for name in names if not name.exists())
        journal = Path(f"{self.path}-journal")
        if journal.exists():
            journal.rename(f"{kept}-journal")
        return self.path.rename(kept)

    def _explained(self, error: sqlite3.DatabaseError) -> SaveError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error) == "unsupported file format":
            with suppress(OSError):
                self._suspect.touch()
            return _DamagedError(f"{self.path} is damaged: restart the game, which will move it aside")
        if code == sqlite3.SQLITE_FULL:
            cause = "the disk is full. Free some space and try again"
        elif code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            cause = f"{self.path} cannot be written ({error}). Check that the disk is not full, and try again"
        else:
            cause = f"{self.path} cannot be used ({error})"
        return SaveError(f"the game cannot be saved, because {cause}. Your saved game is unharmed")


def _key(match: Match) -> tuple[str, int, int, int]:
    return match.record.rules.name, match.round.seats, match.series, match.number


def _archive(db: sqlite3.Connection, match: Match, chosen: Difficulty) -> None:
    used = [kind for kind in match.movers if kind != HUMAN] or [chosen]
    difficulty = used[0] if len(set(used)) == 1 else "mixed"
    table = match.round
    record = replace(
        match.record, kinds=tuple(HUMAN if s == match.human else used[-1] for s in range(table.seats))
    )
    share = (match.human in table.winners) / len(table.winners)
    row = (
        int(time.time()),
        *_key(match),
        difficulty,
        share,
        record.helped,
        dump_record(record),
        " ".join(match.movers),
    )
    db.execute("INSERT OR IGNORE INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _saved_round(row: tuple[object, ...]) -> SavedRound | None:
    try:
        checked = msgspec.convert(row, tuple[int, int, int, str, float, str, str])
        return SavedRound(*checked[:5], parse_record(checked[5]), tuple(checked[6].split()))
    except (WinterPalaceError, msgspec.ValidationError):
        return None

"""Copying all that can be read of one save into a new one. Nothing in the old file is trusted."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec

from winter_palace.game.solo.save_schema import (
    COACH_ROWS,
    COACH_SCHEMA,
    COACH_VERSION,
    SCHEMA,
    VERSION,
    MatchRow,
    RoundRow,
    Settings,
)
from winter_palace.game.solo.tables import TABLES
from winter_palace.rules import WinterPalaceError

UNREADABLE: Final = (WinterPalaceError, msgspec.ValidationError, ValueError)
"""What a spoiled row raises."""

_LEAST_ROUND: Final = 100
"""No round takes fewer bytes than this, so a file's size limits how many it holds."""


class Salvaged(NamedTuple):
    """What was found."""

    version: int
    settings: bool
    """Whether any setting could be read."""
    matches: int
    rounds: int
    lost_matches: tuple[str, ...]
    """The tables whose round in hand is missing."""
    lost_rounds: int
    """At least so many: damage at the end of the history hides how long that was."""


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # One spoiled round of the history must not make the others unreadable.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    # On macOS an ordinary sync leaves the bytes in the drive's own cache. Elsewhere this does nothing.
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        db.execute("PRAGMA fullfsync = ON")
    return db


def salvage(source: Path | None, new: Path, **overrides: object) -> Salvaged:
    """Make the save `new` from what `source` holds, or an empty one. It raises only if it cannot write.

    `overrides` are settings to put in place of the old ones.
    """
    new.unlink(missing_ok=True)
    with closing(connect(source or Path(":memory:"))) as old, closing(connect(new)) as db, db:
        # With this, SQLite reads on in a file that is shorter than its header says.
        _rows(old, "PRAGMA writable_schema = ON")
        # Only tables that are defined as ours are read. Anything else could be a query that never ends.
        defined = _rows(old, "SELECT name, sql FROM sqlite_master")
        tables = {name for name, sql in defined if sql in (*SCHEMA, *COACH_SCHEMA)}
        db.execute("BEGIN")
        for statement in (*SCHEMA, f"PRAGMA user_version = {VERSION}"):
            db.execute(statement)
        settings = _settings(old) if "settings" in tables else {}
        matches, lost_matches = _copy_matches(old, db) if "matches" in tables else ([], [])
        rounds = lost = 0
        if source is not None and "rounds" in tables:
            rounds, lost = _copy_rounds(old, db, source.stat().st_size // _LEAST_ROUND)
        if settings or matches or rounds:
            whole = {"seed": f"{secrets.randbits(128):x}", **settings, **overrides}
            db.executemany("INSERT INTO settings VALUES (?, ?)", whole.items())
        # The coach's sums count every round. Without them, it counts and grades the history again.
        if not lost and tables.issuperset(["coach_version", *COACH_ROWS]):
            _copy_grades(old, db)
        versions = [version for (version,) in _rows(old, "PRAGMA user_version")]
    if "table" in settings and settings["table"] not in (*matches, *lost_matches):
        lost_matches.append(str(settings["table"]))
    return Salvaged(max(versions, default=0), bool(settings), len(matches), rounds, tuple(lost_matches), lost)


def _rows(db: sqlite3.Connection, query: str, *values: object) -> list[tuple[Any, ...]]:
    """The rows, or none if the file is damaged where they lie."""
    try:
        return db.execute(query, values).fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return []


def _settings(old: sqlite3.Connection) -> dict[str, object]:
    kept = {}
    for name, value in _rows(old, "SELECT name, value FROM settings"):
        if name in Settings.__struct_fields__:
            with suppress(*UNREADABLE):
                msgspec.convert({"seed": "0", name: value}, Settings, strict=False)
                kept[name] = value
    return kept


def _copy_matches(old: sqlite3.Connection, db: sqlite3.Connection) -> tuple[list[str], list[str]]:
    kept: list[str] = []
    lost: list[str] = []
    shelved = _rows(old, "SELECT name FROM matches WHERE name LIKE 'daily %'")
    for name in (*TABLES, *(name for (name,) in shelved)):
        for row in _rows(old, f"SELECT {', '.join(MatchRow._fields)} FROM matches WHERE name = ?", name)[:1]:
            try:
                msgspec.convert(row, MatchRow).match(0)
            except UNREADABLE:
                lost.append(name)
            else:
                db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)
                kept.append(name)
    return kept, lost


def _copy_rounds(old: sqlite3.Connection, db: sqlite3.Connection, most: int) -> tuple[int, int]:
    """How many were copied, and how many could not be."""
    insert = f"INSERT INTO rounds VALUES ({', '.join('?' * len(RoundRow._fields))})"
    kept = met = 0
    for row in _each_round(old, most):
        met += 1
        with suppress(*UNREADABLE, sqlite3.IntegrityError):
            db.execute(insert, msgspec.convert(row, RoundRow))
            kept += 1
    return kept, met - kept


def _each_round(old: sqlite3.Connection, most: int) -> Iterator[tuple[Any, ...] | None]:
    """Each row, or `None` for one that is hidden. One is looked up at a time, to get past damaged pages."""
    query = f"SELECT {', '.join(RoundRow._fields)} FROM rounds WHERE id >= ? ORDER BY id LIMIT 1"
    wanted, hidden = 1, 0
    for _ in range(most):
        try:
            row = old.execute(query, (wanted,)).fetchone()
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            wanted, hidden = wanted + 1, hidden + 1
            continue
        if row is None:
            break
        yield from [None] * hidden
        yield row
        sound = isinstance(row[0], int) and wanted <= row[0] < 2**52
        wanted, hidden = (row[0] if sound else wanted) + 1, 0
    if hidden:
        yield None


def _copy_grades(old: sqlite3.Connection, db: sqlite3.Connection) -> None:
    """All of the coach's tables, or none."""
    version = _rows(old, "SELECT version FROM coach_version")
    if version not in ([(known,)] for known in range(1, COACH_VERSION + 1)):
        return
    try:
        found = {
            table: [msgspec.convert(row, form) for row in old.execute(f"SELECT * FROM {table}")]
            for table, form in COACH_ROWS.items()
        }
    except (*UNREADABLE, sqlite3.DatabaseError):
        return
    (newest,) = db.execute("SELECT ifnull(max(id), 0) FROM rounds").fetchone()
    if any(row[0] > newest for row in found["coach_rounds"]):
        return
    for statement in COACH_SCHEMA:
        db.execute(statement)
    db.execute("UPDATE coach_version SET version = ?", version[0])
    for table, rows in found.items():
        for row in rows:
            db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

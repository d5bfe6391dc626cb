"""The saved game: one SQLite file, and one transaction a move."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from winter_palace.ai.characters import CHARACTERS
from winter_palace.formats.records import Record, dump_record, parse_record
from winter_palace.game.calls import SaveError
from winter_palace.game.solo.requests import Difficulty
from winter_palace.game.solo.salvage import UNREADABLE, Salvaged, connect, salvage
from winter_palace.game.solo.save_schema import SCHEMA, VERSION, MatchRow, RoundRow, Settings
from winter_palace.game.solo.tables import PERSON
from winter_palace.language.catalogue import marked, tr, trn
from winter_palace.rules import RuleSet, WinterPalaceError
from winter_palace.table import HUMAN, Match

FILE_NAME: Final = "saves.sqlite3"

_CHECKED_WHOLE: Final = 1_000_000
"""Bytes, which is about 1,500 rounds."""
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class BadSaveFileError(WinterPalaceError):
    """A file that cannot be imported, or a kept game that does not exist."""


class _DamagedError(SaveError):
    pass


class SavedRound(NamedTuple):
    id: int
    finished: int
    """Unix time."""
    number: int
    difficulty: str
    """`"mixed"` if it was switched between the opponents' moves, and `"court"` if a character played."""
    share: float
    """The person's share of the win: 1, 0, or 1/k when k seats won."""
    record: Record
    movers: tuple[str, ...]


class RoundBatch(NamedTuple):
    """Some neighbouring rounds of the history, newest first."""

    rounds: list[SavedRound]
    unreadable: int
    """How many among them are left out."""
    before: int | None
    """Asks for the next batch, if there is one."""


class Save:
    """Opens the folder's save, or starts one."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._notice: Callable[[], str] | None = None
        self.writes = 0
        """How many transactions have changed it."""
        self._suspect, self._draft = folder / "check-save", folder / "saves-draft.sqlite3"
        folder.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            # It appears whole or not at all, so an empty file is always one that has been damaged.
            self._draft_from(None)
            self._draft.replace(self.path)
        try:
            self._open()
        except _DamagedError:
            self._repair()
            self._open()
        self._suspect.unlink(missing_ok=True)

    @property
    def notice(self) -> str | None:
        """What to tell the person, if their save was damaged."""
        return None if self._notice is None else self._notice()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it ends. Keep it short: the next move waits for it."""
        changes = self._db.total_changes
        with self._explaining(), self._db:
            self._db.execute("BEGIN")
            yield self._db
        self.writes += self._db.total_changes != changes

    def load(self) -> tuple[Settings | None, dict[str, Match]]:
        """The settings, unless nothing has been stored yet, and each table's match."""
        with self.transaction() as db:
            stored = dict(db.execute("SELECT name, value FROM settings"))
            rows = db.execute(f"SELECT {', '.join(MatchRow._fields)} FROM matches").fetchall()
        if not stored and not rows:
            return None, {}
        settings = msgspec.convert(stored, Settings, strict=False)
        seed = int(settings.seed, 16)
        return settings, {row.name: row.match(seed) for row in msgspec.convert(rows, list[MatchRow])}

    def store(self, settings: Settings, matches: Mapping[str, Match], left: Sequence[Match] = ()) -> None:
        """Store the settings and these matches. Their rounds, and any `left`, join the history once over."""
        with self.transaction() as db:
            db.execute(f"PRAGMA user_version = {VERSION}")
            db.executemany("REPLACE INTO settings VALUES (?, ?)", msgspec.structs.asdict(settings).items())
            for name, match in matches.items():
                row = name, match.series, match.number, dump_record(match.record), " ".join(match.movers)
                db.execute("REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
            for match in (*left, *matches.values()):
                if match.round.over:
                    _archive(db, match, settings.difficulty)

    def batch(self, limit: int, before: int | None = None) -> RoundBatch:
        """The newest finished rounds with ids below `before`."""
        with self.transaction() as db:
            rows = db.execute(
                f"SELECT {', '.join(RoundRow._fields)} FROM rounds WHERE id < ? ORDER BY id DESC LIMIT ?",
                (2**63 - 1 if before is None else before, limit + 1),
            ).fetchall()
        rounds = [saved for row in rows[:limit] if (saved := _saved_round(row))]
        more = rows[limit - 1][0] if len(rows) > limit else None
        return RoundBatch(rounds, len(rows[:limit]) - len(rounds), more)

    def batches(self, size: int) -> Iterator[RoundBatch]:
        """The whole history, newest first."""
        yield (batch := self.batch(size))
        while batch.before is not None:
            yield (batch := self.batch(size, batch.before))

    def rounds(self, limit: int, before: int | None = None) -> list[SavedRound]:
        """Those of a batch that can be read."""
        return self.batch(limit, before).rounds

    def round(self, id_: int) -> SavedRound | None:
        return next((saved for saved in self.rounds(1, id_ + 1) if saved.id == id_), None)

    def round_id(self, match: Match, back: int = 0) -> int | None:
        """Where the match's round is in the history once it is over, or the round so many before it."""
        *table, number = _key(match)
        with self.transaction() as db:
            row = db.execute(
                "SELECT id FROM rounds WHERE rules = ? AND seats = ? AND series = ? AND number = ?",
                (*table, number - back),
            ).fetchone()
        return None if row is None else int(row[0])

    def last_round(
        self, rules: RuleSet, seats: int, series: int | None = None
    ) -> tuple[int, SavedRound | None]:
        """The series and the last finished round of a table, or of one series there. 0 is no series."""
        with self.transaction() as db:
            row = db.execute(
                "SELECT series, id FROM rounds WHERE rules = ? AND seats = ? AND series BETWEEN ? AND ?"
                " ORDER BY series DESC, number DESC LIMIT 1",
                (rules.name, seats, series or 1, series or 2**52),
            ).fetchone()
        return (0, None) if row is None else (row[0], self.round(row[1]))

    def replaced(self) -> list[int]:
        """The numbers of the games that imports have replaced, oldest first."""
        numbers = (file.stem.rpartition("-")[2] for file in self.path.parent.glob("saves-replaced-*.sqlite3"))
        return sorted(int(number) for number in numbers if number.isdecimal())

    def exported(self, replaced: str | None = None) -> bytes:
        """The whole file, or that of a game which an import replaced."""
        if replaced is not None and replaced not in map(str, self.replaced()):
            raise BadSaveFileError("no such game has been kept")
        file = self.path if replaced is None else self.path.with_name(f"saves-replaced-{replaced}.sqlite3")
        with self._explaining():
            return file.read_bytes()

    def inspect(self, content: bytes) -> str:
        """What an exported game holds. Raises as `adopt` would, and changes nothing."""
        with self._drafted(content, 0) as found:
            return " ".join(
                [
                    trn("It has {count} finished round.", "It has {count} finished rounds.", found.rounds),
                    *_losses(found),
                ]
            )

    def adopt(self, content: bytes, revision: int) -> str:
        """Put an exported game in this one's place, at `revision`, and keep this one. Says what was found."""
        with self._drafted(content, revision) as found:
            self._keep_copy("replaced")
            self._db.close()
            try:
                self._draft.replace(self.path)
            finally:
                self._connect()
        self._notice, self.writes = None, self.writes + 1
        said = trn(
            "The game has been imported, with {count} finished round.",
            "The game has been imported, with {count} finished rounds.",
            found.rounds,
        )
        return " ".join([said, *_losses(found)])

    @contextmanager
    def _drafted(self, content: bytes, revision: int) -> Iterator[Salvaged]:
        """While the block lasts, the draft is a sound save with all that can be read of `content`."""
        incoming = self.path.with_name("saves-incoming.sqlite3")
        try:
            with self._explaining():
                incoming.write_bytes(content)
                found = salvage(incoming, self._draft, revision=revision, request="")
                if found.version > VERSION:
                    raise BadSaveFileError(
                        "that game was saved by a newer Winter Palace: upgrade to import it"
                    )
                if not (found.matches or found.rounds):
                    raise BadSaveFileError(
                        "that file is not a saved game of Winter Palace, or is too damaged"
                    )
                yield found
        finally:
            incoming.unlink(missing_ok=True)
            self._draft.unlink(missing_ok=True)

    def _connect(self) -> None:
        self._db = connect(self.path)
        try:
            # The default leaves the journal's removal unsynced, so a power cut could undo a move.
            self._db.execute("PRAGMA synchronous = EXTRA")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            self._db.close()
            raise error if isinstance(error, sqlite3.DatabaseError) else _DamagedError() from None

    def _open(self) -> None:
        with self._explaining():
            self._connect()
        try:
            self._check()
        except (SaveError, OSError):
            self._db.close()
            raise
        except UNREADABLE as error:
            self._db.close()
            raise _DamagedError from error

    def _check(self) -> None:
        with self.transaction() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise SaveError(
                    f"{self.path} was saved by a newer Winter Palace (save format {version}; this one reads "
                    f"{VERSION}) and has been left alone: upgrade, or choose another --data-dir"
                )
            if version < 1 or not self._sound(db):
                raise _DamagedError
        settings, matches = self.load()
        if settings is not None and settings.table not in matches and self.notice is None:
            raise _DamagedError

    def _sound(self, db: sqlite3.Connection) -> bool:
        schema = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
        # A long history must not slow the start, so it is read through only once damage has been met.
        whole = self.path.stat().st_size <= _CHECKED_WHOLE or self._suspect.exists()
        checks = ["integrity_check(1)"] if whole else ["quick_check(settings)", "quick_check(matches)"]
        return schema.issuperset(SCHEMA) and all(
            db.execute(f"PRAGMA {check}").fetchone() == ("ok",) for check in checks
        )

    def _repair(self) -> None:
        """Keep the damaged file under another name, and put all that can be read of it in its place."""
        if not self.path.stat().st_size:
            self._notice = lambda: tr("Your saved game was an empty file, so a new game has begun.")
            self._draft_from(None)
        else:
            found = self._draft_from(self.path)
            kept = self._keep_copy("damaged")
            self._notice = partial(_damage, found, kept)
        self._draft.replace(self.path)

    def _draft_from(self, source: Path | None) -> Salvaged:
        with self._explaining():
            return salvage(source, self._draft)

    def _keep_copy(self, label: str) -> Path:
        names = (self.path.with_name(f"saves-{label}-{number}.sqlite3") for number in count(1))
        kept = next(name for name in names if not name.exists())
        try:
            with self.path.open("rb") as original, kept.open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
        except OSError as error:
            kept.unlink(missing_ok=True)
            raise SaveError(f"a copy of the saved game cannot be made ({error.strerror})") from error
        # A journal that SQLite has left behind belongs to the old file, and would spoil the new one.
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{kept}-journal")
        return kept

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error
        except OSError as error:
            said = tr(
                "{file} cannot be used ({cause}). Nothing has changed",
                file=self.path.parent,
                cause=error.strerror,
            )
            raise SaveError(said) from error

    def _explained(self, error: sqlite3.DatabaseError) -> SaveError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error) == "unsupported file format":
            with suppress(OSError):
                self._suspect.touch()
            return _DamagedError(
                tr("{file} is damaged: restart the game, which will rescue what it can", file=self.path)
            )
        if code == sqlite3.SQLITE_FULL:
            said = marked(
                "the game cannot be saved, because the disk is full. Free some space and try again. "
                "Your saved game is unharmed"
            )
        elif code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            said = marked(
                "the game cannot be saved, because {file} cannot be written ({cause}). Check that the "
                "disk is not full, and try again. Your saved game is unharmed"
            )
        else:
            said = marked(
                "the game cannot be saved, because {file} cannot be used ({cause}). "
                "Your saved game is unharmed"
            )
        return SaveError(tr(said, file=self.path, cause=error))


def _damage(found: Salvaged, kept: Path) -> str:
    saved = trn(
        "All that could be read has been kept, with {count} finished round.",
        "All that could be read has been kept, with {count} finished rounds.",
        found.rounds,
    )
    if not (found.settings or found.matches or found.rounds):
        saved = tr("Nothing in it could be read, so a new game has begun.")
    return " ".join(
        [
            tr("Your saved game was damaged."),
            saved,
            *_losses(found),
            tr("The old file is now {file}", file=kept),
        ]
    )


def _losses(found: Salvaged) -> list[str]:
    rounds = trn(
        "At least {count} round could not be read.",
        "At least {count} rounds could not be read.",
        found.lost_rounds,
    )
    return [rounds] * bool(found.lost_rounds) + [
        tr(
            "At the table {table}, the round in hand was lost, and play goes on from the one before.",
            table=name,
        )
        for name in found.lost_matches
    ]


def _key(match: Match) -> tuple[str, int, int, int]:
    return match.record.rules.name, match.round.seats, match.series, match.number


def _archive(db: sqlite3.Connection, match: Match, chosen: Difficulty) -> None:
    used = [kind for kind in match.movers if kind != HUMAN] or [chosen]
    difficulty = used[0] if len(set(used)) == 1 else "mixed"
    # A character who was knocked out before moving has still lost the round.
    difficulty = "court" if CHARACTERS.keys() & {*used, *match.record.kinds} else difficulty
    round_ = match.round
    # A seat is named for whoever made its last move.
    movers = dict(zip(round_.movers, match.movers, strict=False))
    announced = match.record.kinds or (HUMAN, *[chosen] * (round_.seats - 1))
    record = replace(match.record, kinds=tuple(movers.get(seat, kind) for seat, kind in enumerate(announced)))
    result = difficulty, round_.shares[PERSON], record.helped
    row = int(time.time()), *_key(match), *result, dump_record(record), " ".join(match.movers)
    db.execute("INSERT OR IGNORE INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _saved_round(stored: tuple[object, ...]) -> SavedRound | None:
    try:
        row = msgspec.convert(stored, RoundRow)
        record = parse_record(row.record)
    except UNREADABLE:
        return None
    if not record.replay().over or (record.rules.name, len(record.players)) != (row.rules, row.seats):
        return None
    return SavedRound(
        row.id, row.finished, row.number, row.difficulty, row.share, record, tuple(row.movers.split())
    )

"""The coach's own tables in the save: grades, running sums and puzzles. The game needs none of them."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Final, NamedTuple

from winter_palace.ai import DIFFICULTIES
from winter_palace.ai.characters import CHARACTERS
from winter_palace.coach import Grade, Verdict
from winter_palace.coach.progress import Progress, Sum, entries, progress, span_for, stretch_topic
from winter_palace.coach.rating import RatedRound, rated
from winter_palace.formats.records import parse_record
from winter_palace.game.solo.salvage import UNREADABLE
from winter_palace.game.solo.save_schema import COACH_SCHEMA, COACH_VERSION
from winter_palace.game.solo.saves import Save
from winter_palace.game.solo.tables import TABLES
from winter_palace.rules import RuleSet, WinterPalaceError
from winter_palace.stepwise import Steps

LEVELS: Final = (*DIFFICULTIES, "mixed", "court")
BACKLOG: Final = 1000
"""Only the newest so many saved rounds are graded unasked. Wins and luck are counted for all."""

_BATCH: Final = 1000
_ADD: Final = """
    INSERT INTO coach_sums VALUES (?1, ?2, ?3, ?4, 1, ?5, ?5 * ?5) ON CONFLICT (league, topic, key, helped)
    DO UPDATE SET number = number + 1, total = total + ?5, squares = squares + ?5 * ?5
"""
_UNGRADED: Final = """
    FROM coach_rounds WHERE grades IS NULL AND id > min(
        (SELECT max(id) FROM coach_rounds) - ?,
        (SELECT ifnull(min(key) - 1, 1e18) FROM coach_sums WHERE league = '' AND topic = 'regrade')
    )
"""
_FORGET: Final = (
    # Whatever an earlier coach graded is graded again, however old it is.
    """INSERT OR IGNORE INTO coach_sums
        SELECT '', 'regrade', id, 0, 0, 0, 0 FROM coach_rounds
        WHERE grades IS NOT NULL ORDER BY id LIMIT 1""",
    "UPDATE coach_rounds SET grades = NULL, loss = NULL WHERE grades IS NOT NULL",
    "DELETE FROM coach_sums WHERE topic NOT IN ('won', 'fair', 'regrade', 'against')",
    # A mistake that still stands comes back with its tries.
    "UPDATE coach_puzzles SET loss = NULL",
    "DROP TABLE IF EXISTS coach_reviews",
    f"UPDATE coach_version SET version = {COACH_VERSION}",
)
_REVIEWS: Final = """CREATE TABLE IF NOT EXISTS coach_reviews (
    id INTEGER PRIMARY KEY, asked TEXT UNIQUE NOT NULL, reply BLOB NOT NULL
)"""
_KEPT_REVIEWS: Final = 2000


class NewerGradesError(WinterPalaceError):
    """The coach's tables were written by a later version."""


class Attempts(NamedTuple):
    source: str
    start: int
    tries: int
    solved: bool


def league(rules: str, seats: int, difficulty: str) -> str:
    return f"{rules} {seats} {difficulty}"


class GradeStore:
    """Its tables are made on first use. Each round enters the sums once, however often it is offered."""

    def __init__(self, save: Save) -> None:
        self._save = save

    @contextmanager
    def _tables(self) -> Iterator[sqlite3.Connection]:
        with self._save.transaction() as db:
            if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'coach_version'").fetchone() is None:
                for statement in COACH_SCHEMA:
                    db.execute(statement)
            elif (version := db.execute("SELECT max(version) FROM coach_version").fetchone()[0]) in range(
                COACH_VERSION
            ):
                for statement in _FORGET:
                    db.execute(statement)
            elif version != COACH_VERSION:
                raise NewerGradesError("a newer Winter Palace keeps this save’s grades: upgrade to see them")
            yield db

    def count(self) -> Steps[None]:
        """Enter the rounds that have been saved since last time."""
        while self._count_some():
            yield

    def _count_some(self) -> bool:
        with self._tables() as db:
            rows = db.execute(
                "SELECT id, rules, seats, difficulty, helped, share FROM rounds"
                " WHERE id > (SELECT ifnull(max(id), 0) FROM coach_rounds) ORDER BY id LIMIT ?",
                (_BATCH,),
            ).fetchall()
            played: dict[str, int] = {}
            for id_, rules, seats, difficulty, helped, share in rows:
                name = league(rules, seats, difficulty)
                ordinal = played.get(name) or _sums(db, name, "won", True).get(0, Sum()).number
                played[name] = ordinal + 1
                db.execute(
                    "INSERT INTO coach_rounds (id, league, ordinal, helped) VALUES (?, ?, ?, ?)",
                    (id_, name, ordinal, helped),
                )
                db.execute(_ADD, (name, "won", 0, helped, share))
                if difficulty == "court":
                    _count_characters(db, id_, share)
        return len(rows) == _BATCH

    def unweighed(self, limit: int) -> list[int]:
        """The newest rounds whose luck is not known."""
        with self._tables() as db:
            query = "SELECT id FROM coach_rounds WHERE luck IS NULL ORDER BY id DESC LIMIT ?"
            return [id_ for (id_,) in db.execute(query, (limit,))]

    def ungraded(self) -> int | None:
        """The newest round of the backlog."""
        with self._tables() as db:
            row = db.execute(f"SELECT id {_UNGRADED} ORDER BY id DESC LIMIT 1", (BACKLOG,)).fetchone()
        return None if row is None else int(row[0])

    def waiting(self) -> int:
        """How many rounds the backlog holds."""
        with self._tables() as db:
            return int(db.execute(f"SELECT count(*) {_UNGRADED}", (BACKLOG,)).fetchone()[0])

    def enter_luck(self, lucks: Mapping[int, float | None]) -> None:
        """By round. `None` is a round that could not be read, which is left out of the sums."""
        with self._tables() as db:
            for id_, luck in lucks.items():
                row = db.execute(
                    "SELECT league, rounds.helped, share FROM coach_rounds JOIN rounds USING (id)"
                    " WHERE id = ? AND luck IS NULL",
                    (id_,),
                ).fetchone()
                db.execute("UPDATE coach_rounds SET luck = ? WHERE id = ? AND luck IS NULL", (luck or 0, id_))
                if row is not None and luck is not None:
                    db.execute(_ADD, (row[0], "fair", 0, row[1], row[2] - luck))

    def enter_grades(self, id_: int, verdicts: Sequence[Verdict]) -> None:
        """The person's decisions in a round that has been counted."""
        played = rated(verdicts)
        with self._tables() as db:
            query = "SELECT league, ordinal, helped FROM coach_rounds WHERE id = ? AND grades IS NULL"
            if (row := db.execute(query, (id_,)).fetchone()) is None:
                return
            name, ordinal, helped = row
            grades, loss = " ".join(v.grade for v in verdicts), sum(v.loss for v in verdicts)
            db.execute("UPDATE coach_rounds SET grades = ?, loss = ? WHERE id = ?", (grades, loss, id_))
            db.executemany(_ADD, [(name, t, key, helped, x) for t, key, x in entries(verdicts, ordinal)])
            db.executemany(
                "INSERT INTO coach_puzzles (source, start, loss) VALUES (?1, ?2, ?3)"
                " ON CONFLICT (source, start) DO UPDATE SET loss = ?3",
                [(f"saved-{id_}", v.index, v.loss) for v in verdicts if v.grade in ("mistake", "blunder")],
            )

            if not helped and played.decisions:
                db.executemany(
                    "REPLACE INTO coach_sums VALUES ('', ?, ?, 0, ?, ?, ?)",
                    [
                        ("rated", id_, played.decisions, played.loss, played.stake),
                        ("par", id_, 0, played.par, 0),
                    ],
                )

    def rated_rounds(self, limit: int) -> list[RatedRound]:
        """The latest that were played without help, at any table, oldest first."""
        query = """SELECT rated.number, rated.total, par.total, rated.squares
            FROM coach_sums rated JOIN coach_sums par USING (league, key)
            WHERE league = '' AND rated.topic = 'rated' AND par.topic = 'par' ORDER BY key DESC LIMIT ?"""
        with self._tables() as db:
            return [RatedRound(*row) for row in db.execute(query, (limit,))][::-1]

    def record_against(self, character: str) -> tuple[int, float, float]:
        """The rounds shared, the person's wins in them, and the character's."""
        with self._tables() as db:
            sums = _sums(db, character, "against", False)
        own, theirs = (sums.get(key, Sum()) for key in (0, 1))
        return own.number, own.total, theirs.total

    def costliest_card(self, rules: RuleSet) -> int | None:
        """At all the tables that use these cards."""
        names = [
            league(box.name, seats, level)
            for box, seats in set(TABLES.values())
            if box.cards is rules.cards
            for level in LEVELS
        ]
        query = (
            f"SELECT key FROM coach_sums WHERE league IN ({', '.join('?' * len(names))}) AND topic = 'card'"
        )
        with self._tables() as db:
            row = db.execute(
                f"{query} GROUP BY key HAVING total(total) > 0 ORDER BY total(total) DESC", names
            ).fetchone()
        return None if row is None else int(row[0])

    def review(self, asked: str) -> bytes | None:
        with self._tables() as db:
            db.execute(_REVIEWS)
            row = db.execute("SELECT reply FROM coach_reviews WHERE asked = ?", (asked,)).fetchone()
        return None if row is None else zlib.decompress(row[0])

    def keep_review(self, asked: str, reply: bytes) -> None:
        """Only the latest are kept, and an import leaves them behind: they can be made again."""
        with self._tables() as db:
            db.execute(_REVIEWS)
            kept = db.execute("REPLACE INTO coach_reviews VALUES (NULL, ?, ?)", (asked, zlib.compress(reply)))
            db.execute("DELETE FROM coach_reviews WHERE id <= ?", ((kept.lastrowid or 0) - _KEPT_REVIEWS,))

    def grades(self, ids: Iterable[int]) -> dict[int, tuple[list[Grade], float]]:
        """For those of the rounds that are graded: the person's grades, and the loss in all."""
        with self._tables() as db:
            query = "SELECT grades, loss FROM coach_rounds WHERE id = ? AND grades IS NOT NULL"
            rows = {id_: db.execute(query, (id_,)).fetchone() for id_ in ids}
        return {id_: (row[0].split(), row[1]) for id_, row in rows.items() if row is not None}

    def progress(self, name: str, seats: int, helped: bool) -> tuple[Progress, int]:
        """A league's progress, with or without its helped rounds, and how many of those it has."""
        with self._tables() as db:
            ends = (
                db.execute(
                    f"SELECT ifnull({end}(key), 0) FROM coach_sums WHERE league = ? AND topic = ?",
                    (name, stretch_topic(1)),
                ).fetchone()[0]
                for end in ("min", "max")
            )
            span = span_for(*ends)
            topics = {
                t: _sums(db, name, t, helped) for t in ("won", "fair", "grade", "card", stretch_topic(span))
            }
            every, unaided = (_sums(db, name, "won", aid).get(0, Sum()).number for aid in (True, False))
        return progress(seats, topics, span, every), every - unaided

    def worst_mistakes(self, limit: int) -> list[Attempts]:
        """Of the person's own that are unsolved: the least tried, and then the costliest."""
        with self._tables() as db:
            rows = db.execute(
                "SELECT source, start, tries, solved FROM coach_puzzles WHERE loss IS NOT NULL AND solved = 0"
                " ORDER BY tries, loss DESC LIMIT ?",
                (limit,),
            )
            return [Attempts(*row) for row in rows]

    def mistakes(self) -> tuple[int, int, int]:
        """How many of the person's own there are, how many are solved, and the tries at them."""
        with self._tables() as db:
            query = "SELECT count(*), total(solved), total(tries) FROM coach_puzzles WHERE loss IS NOT NULL"
            number, solved, tries = map(int, db.execute(query).fetchone())
        return number, solved, tries

    def shipped_attempts(self) -> dict[str, Attempts]:
        with self._tables() as db:
            rows = db.execute(
                "SELECT source, start, tries, solved FROM coach_puzzles WHERE source GLOB 'puzzle-*'"
            )
            return {row[0]: Attempts(*row) for row in rows}

    def attempt(self, source: str, start: int, solved: bool) -> None:
        with self._tables() as db:
            if source.startswith("puzzle-"):
                db.execute(
                    "INSERT OR IGNORE INTO coach_puzzles (source, start) VALUES (?, ?)", (source, start)
                )
            db.execute(
                "UPDATE coach_puzzles SET tries = tries + 1, solved = max(solved, ?)"
                " WHERE source = ? AND start = ?",
                (solved, source, start),
            )


def _count_characters(db: sqlite3.Connection, id_: int, share: float) -> None:
    with suppress(*UNREADABLE):
        record = parse_record(db.execute("SELECT record FROM rounds WHERE id = ?", (id_,)).fetchone()[0])
        for kind, theirs in zip(record.kinds, record.replay().shares, strict=False):
            if kind in CHARACTERS:
                db.executemany(_ADD, [(kind, "against", 0, 0, share), (kind, "against", 1, 0, theirs)])


def _sums(db: sqlite3.Connection, name: str, topic: str, helped: bool) -> dict[int, Sum]:
    rows = db.execute(
        "SELECT key, sum(number), total(total), total(squares) FROM coach_sums"
        " WHERE league = ? AND topic = ? AND helped <= ? GROUP BY key",
        (name, topic, helped),
    )
    return {key: Sum(*rest) for key, *rest in rows}

"""Works ahead in the background: the position on the table first, and then the saved rounds."""

import logging
import sqlite3
import threading
import time
from typing import Final

from winter_palace.coach import Judge, review
from winter_palace.formats.records import Record
from winter_palace.rules import View, WinterPalaceError
from winter_palace.server.coach.ledger import Ledger
from winter_palace.server.coach.shelf import Shelf, UnknownRoundError
from winter_palace.server.opponents import Opponents

_LUCK_BATCH: Final = 50

_log = logging.getLogger(__name__)


class Grader:
    """One thread at most, alive only while there is work, and resting as long as it grades."""

    def __init__(self, judge: Judge, ledger: Ledger, shelf: Shelf, opponents: Opponents) -> None:
        self._judge, self._ledger, self._shelf, self._opponents = judge, ledger, shelf, opponents
        self._lock, self._wanted = threading.Lock(), threading.Event()
        self._running = False
        self._position: View | None = None

    def wake(self, position: View | None = None) -> None:
        """With `position`, search that first, so that a hint and its grade are ready when asked for."""
        with self._lock:
            self._position = position or self._position
            self._wanted.set()
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="coach", daemon=True).start()

    def step(self) -> bool:
        """Grade the newest round that waits, and weigh the luck of a few. False if nothing was left to do."""
        # It loads the compiled kernel, which the table must not wait for.
        from winter_palace.arena.luck import luck

        self._ledger.count()
        if (ungraded := self._ledger.ungraded()) is not None:
            record = self._record(ungraded)
            self._ledger.enter_grades(ungraded, review(record, self._judge, [0]) if record else [])
        records = {id_: self._record(id_) for id_ in self._ledger.unweighed(_LUCK_BATCH)}
        self._ledger.enter_luck({id_: luck(r.replay())[0] if r else None for id_, r in records.items()})
        return ungraded is not None or bool(records)

    def _record(self, id_: int) -> Record | None:
        try:
            return self._shelf.saved(id_).record
        except UnknownRoundError:
            return None

    def _run(self) -> None:
        while True:
            self._wanted.clear()
            rest = self._work()
            with self._lock:
                if rest is None and not self._wanted.is_set():
                    self._running = False
                    return
            self._wanted.wait(rest)

    def _work(self) -> float | None:
        """A little work. Returns how long to rest before more, or `None` if there is no more."""
        if self._opponents.imperial.status != "ready":
            return None
        with self._lock:
            position, self._position = self._position, None
        started = time.monotonic()
        try:
            if position is not None:
                self._judge.opinion(position)
            return time.monotonic() - started if self.step() else None
        except (WinterPalaceError, sqlite3.ProgrammingError):
            # The save is full, closed or a later version's. The pages say so, and the next wake tries again.
            return None
        except Exception:
            _log.exception("The coach has stopped grading")
            return None

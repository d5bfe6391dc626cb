"""The computer players. Imperial is prepared, and studies, in the background, so that play never waits."""

import logging
import threading
from typing import Final, Literal

from msgspec import Struct

from winter_palace.ai import Player, imperial, player
from winter_palace.server.saves import Save

STUDIED_ROUNDS: Final = 500
"""The newest rounds that Imperial studies: enough to know someone, and recent enough to follow them."""

_PERSON: Final = 0
_log = logging.getLogger(__name__)


class ImperialStatus(Struct):
    status: Literal["preparing", "ready", "failed"]
    studied: int
    """How many of the person's decisions it has learned from."""


class Opponents:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._players = {name: player(name) for name in ("casual", "brainy")}
        self._student: Player | None = None
        self._studied = self._studied_to = 0
        self._failed = False
        self._wanted = threading.Event()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._closed = False

    @property
    def imperial(self) -> ImperialStatus:
        if "imperial" in self._players:
            return ImperialStatus("ready", self._studied)
        return ImperialStatus("failed" if self._failed else "preparing", 0)

    def player(self, difficulty: str, study: bool = False) -> Player | None:
        """`None` while Imperial is not ready. With `study`, Imperial uses what it knows of the person."""
        if difficulty == "imperial" and study and self._student is not None:
            return self._student
        return self._players.get(difficulty)

    def prepare(self) -> None:
        """Start getting Imperial ready, unless that has begun."""
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="imperial", daemon=True)
                self._thread.start()

    def study(self) -> None:
        """Have Imperial read the saved rounds again when it can."""
        self._wanted.set()

    def close(self) -> None:
        self._closed = True
        self._wanted.set()

    def _work(self) -> None:
        # Play needs none of this, and must outlive whatever goes wrong in it.
        try:
            imperial.warm_up()
            self._players["imperial"] = imperial.imperial_player()
        except Exception as error:
            _log.error("Imperial cannot play here: %s: %s", type(error).__name__, error)
            self._failed = True
            return
        while self._wanted.wait() and not self._closed:
            self._wanted.clear()
            try:
                self._study_saved_rounds()
            except Exception as error:
                if not self._closed:
                    _log.error("Imperial could not study your games: %s: %s", type(error).__name__, error)

    def _study_saved_rounds(self) -> None:
        newest = max((saved.id for saved in self._save.rounds(1)), default=0)
        # One more round tells little once there are many.
        if newest - self._studied_to <= min(self._studied_to, STUDIED_ROUNDS) // 25:
            return
        rounds = reversed(self._save.rounds(STUDIED_ROUNDS))
        model = imperial.study([(saved.record.replay(), [_PERSON]) for saved in rounds])
        self._student = imperial.imperial_player({_PERSON: model})
        self._studied, self._studied_to = model.decisions, newest

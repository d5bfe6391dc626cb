"""The routes of the game, and the queue of work behind them."""

import logging
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from msgspec import structs

from winter_palace.game import cards
from winter_palace.game.analysis.service import BoardService
from winter_palace.game.calls import (
    MAX_BODY,
    Call,
    Endpoint,
    Reply,
    file_reply,
    json_reply,
    own_fault,
    refusal,
    refusal_of,
    taking,
    too_long,
)
from winter_palace.game.coach.service import CoachService
from winter_palace.game.requests import MoveStep, Step
from winter_palace.game.shared_device import SharedDevice
from winter_palace.game.solo import daily
from winter_palace.game.solo.opponents import Guest
from winter_palace.game.solo.play import Game, GameState
from winter_palace.game.solo.requests import SettingsChange, TableStep
from winter_palace.game.solo.saves import Save
from winter_palace.game.solo.tables import DAILIES
from winter_palace.language.catalogue import language, languages, preferred, speaking, tr
from winter_palace.rules import WinterPalaceError
from winter_palace.stepwise import Steps

MAX_SAVE: Final = 100_000_000
"""The largest save that can be imported, in bytes: over 100,000 rounds."""

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    """A request that has been taken in."""

    steps: Steps[object]
    accepted: str
    """The languages of whoever asked, as in `Accept-Language`."""
    writes: int
    """How often the save had been written when the request came."""
    reply: Reply | None = None
    """`None` until it is done."""


class Service:
    """The game that is saved in a folder. One thread at a time may use it.

    Play is answered at once. Longer work, such as a review, waits in a queue, and `work` does it one short
    step at a time. Whoever drives the service takes in new requests between steps, so play goes first.
    """

    def __init__(self, folder: Path, seed: int | None = None, guests: Sequence[Guest] = ()) -> None:
        """`guests` take the seats after the person's, in order, at every table but the daily deal."""
        self.save, self._guests = Save(folder), guests
        self._queue: deque[Job] = deque()
        try:
            self._load(seed)
        except BaseException:
            self.save.close()
            raise

    def _load(self, seed: int | None = None) -> None:
        self.game = game = Game(self.save, seed, self._guests)
        self.coach = CoachService(game)
        self._endpoints: dict[tuple[str, str], Endpoint] = {
            ("GET", "/api/state"): Endpoint(lambda call: game.state()),
            ("GET", "/api/cards"): Endpoint(lambda call: cards.described(call.parameter("rules"))),
            ("GET", "/api/face"): Endpoint(cards.face),
            ("POST", "/api/move"): taking(MoveStep, game.move),
            ("POST", "/api/advance"): taking(Step, game.advance),
            ("POST", "/api/skip"): taking(Step, game.skip),
            ("POST", "/api/next"): taking(Step, game.next_round),
            ("POST", "/api/table"): taking(TableStep, game.sit),
            ("POST", "/api/concede"): taking(Step, game.concede),
            ("POST", "/api/settings"): taking(SettingsChange, self._change),
            ("GET", "/api/save"): Endpoint(self._export),
            ("POST", "/api/save"): Endpoint(self._import, MAX_SAVE),
            **self.coach.endpoints(),
            **SharedDevice(game, self.coach.judge).endpoints(),
            **BoardService(game, self.coach.judge, self.coach.sources).endpoints(),
        }

    @property
    def awaited(self) -> bool:
        """Whether some request is still without its reply."""
        return bool(self._queue)

    def limit(self, method: str, path: str) -> int:
        """The longest body that a route takes, in bytes."""
        endpoint = self._endpoints.get((method, path))
        return MAX_BODY if endpoint is None else endpoint.limit

    def handle(self, call: Call) -> Reply:
        """The reply, however many steps it takes."""
        job = self.begin(call)
        while job.reply is None:
            self.work()
        return job.reply

    def begin(self, call: Call) -> Job:
        """Answer the request, or queue it if it is a long one. A bad request gets a refusal as its reply."""
        job = Job(self._answer(call), call.languages, self.save.writes)
        self._advance(job)
        return job

    def cancel(self, job: Job) -> None:
        """Drop a job that nobody waits for any more."""
        if job.reply is None and job in self._queue:
            self._queue.remove(job)

    def work(self) -> bool:
        """One short step: for the queued requests in turn, or else of pondering, study or grading.

        False means that there is nothing to do until the next request.
        """
        if self._queue:
            self._advance(self._queue.popleft())
            return True
        grader = self.coach.grader
        return grader.pondering.step() or self.game.opponents.studying.step() or grader.grading.step()

    def close(self) -> None:
        self.save.close()

    def _change(self, change: SettingsChange) -> GameState:
        with speaking(change.language or language()):
            return self.game.change(change)

    def _export(self, call: Call) -> Reply:
        replaced = call.parameter("replaced")
        content = self.save.exported(replaced)
        name = f"winter-palace-{daily.today() if replaced is None else f'replaced-{replaced}'}.sqlite3"
        return file_reply(name, content, "application/vnd.sqlite3")

    def _import(self, call: Call) -> GameState | dict[str, str]:
        if call.parameter("check") is not None:
            return {"found": self.save.inspect(call.body)}
        if (revision := call.parameter("revision")) is not None:
            self.game.match_at(int(revision) if revision.isdecimal() and len(revision) < 19 else -1)
        dealt = {table: self.game.daily_rounds(table) for table in DAILIES}
        # The revision goes on rising, so that no open page can take the new game for its own.
        said = self.save.adopt(call.body, self.game.settings.revision + 1)
        while self._queue:
            self._queue.pop().reply = refusal(409, "stale", tr("another game has been imported since then"))
        self._load()
        kept = [self.game.keep_daily(table, rounds) for table, rounds in dealt.items()]
        if any(kept):
            said += " " + tr("The daily deal stays as you have played it here.")
        return structs.replace(self.game.state(), imported=said)

    def _answer(self, call: Call) -> Steps[object]:
        endpoint = self._endpoints.get(("GET" if call.method == "HEAD" else call.method, call.path))
        if endpoint is None:
            allowed = ", ".join(method for method, path in self._endpoints if path == call.path)
            if allowed:
                return refusal(405, "request", "Method Not Allowed")._replace(headers={"allow": allowed})
            return refusal(404, "request", "Not Found")
        if len(call.body) > endpoint.limit:
            return too_long(endpoint.limit)
        answer = endpoint.answer(call)
        if isinstance(answer, Generator):
            yield
            return (yield from answer)
        return answer

    def _advance(self, job: Job) -> None:
        chosen = self.game.settings.language
        with speaking(chosen if chosen in languages() else preferred(job.accepted)):
            self._step(job)

    def _step(self, job: Job) -> None:
        try:
            next(job.steps)
        except StopIteration as done:
            reply = done.value if isinstance(done.value, Reply) else json_reply(done.value)
        except WinterPalaceError as error:
            reply = refusal_of(error)
        except Exception as error:
            _log.exception("A request has failed")
            reply = refusal(500, "request", own_fault(error))
        else:
            self._queue.append(job)
            return
        job.reply = reply._replace(changed=self.save.writes != job.writes)

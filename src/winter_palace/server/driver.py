"""The one thread that runs the game: it takes in requests, and works between them."""

import queue
import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Final

from winter_palace.game import Call, Job, Reply, Service
from winter_palace.game.calls import refusal

QUITTING: Final = refusal(503, "request", "the game is quitting")


class Driver:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._inbox: queue.SimpleQueue[tuple[Call, Future[Reply]] | None] = queue.SimpleQueue()
        self._open: dict[Job, Future[Reply]] = {}
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def submit(self, call: Call) -> Future[Reply]:
        """Cancel the future if nobody waits for it any more. Call this and `stop` from one thread."""
        future = Future[Reply]()
        if self._stopped:
            future.set_result(QUITTING)
        else:
            self._inbox.put((call, future))
        return future

    def stop(self) -> None:
        """Refuse the work that is still queued, and return once the step in hand is over."""
        self._stopped = True
        self._inbox.put(None)
        self._thread.join()

    def _run(self) -> None:
        rest: float | None = 0
        while True:
            try:
                taken = self._inbox.get(timeout=rest)
            except queue.Empty:
                rest = self._work()
            else:
                if taken is None:
                    break
                call, future = taken
                self._open[self._service.begin(call)] = future
                # A page often asks again at once, and should not find a step of background work begun.
                rest = 0 if self._service.awaited else 0.02
            self._deliver()
        for future in self._open.values():
            _resolve(future, QUITTING)

    def _work(self) -> float | None:
        """A step. Returns how long to rest after it: work that nobody awaits takes half a core at most."""
        started = time.monotonic()
        if not self._service.work():
            return None
        return 0 if self._service.awaited else time.monotonic() - started

    def _deliver(self) -> None:
        for job, future in list(self._open.items()):
            if job.reply is not None:
                _resolve(self._open.pop(job), job.reply)
            elif future.cancelled():
                self._service.cancel(job)
                del self._open[job]


def _resolve(future: Future[Reply], reply: Reply) -> None:
    with suppress(InvalidStateError):
        future.set_result(reply)

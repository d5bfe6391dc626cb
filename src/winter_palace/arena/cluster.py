"""Deals played on a Dask cluster. Dask plays a lost worker's batches again, and they come out the same."""

import asyncio
import contextlib
import logging
import re
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import Any

import distributed
from threadpoolctl import threadpool_limits

from winter_palace.arena.contest import ArenaError, Contest
from winter_palace.arena.crews import Pending
from winter_palace.arena.deals import Batch, play_batch
from winter_palace.arena.players import Seating

_CONNECT_SECONDS = 15
_RECOUNT_SECONDS = 2
_IDLE_SECONDS = 30
_dask: Any = distributed


class Cluster:
    def __init__(self, address: str) -> None:
        # Given no host, Dask would start a cluster of its own, or look for this machine's outside address.
        if not re.fullmatch(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):\d{1,5}", address):
            raise ArenaError(f"{address[:80]!r} is not a scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            self._client = _dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            raise ArenaError(f"cannot reach the scheduler at {address}: {error}") from None
        self._run = uuid.uuid4().hex
        self._version = version("winter-palace")
        self._threads, self._counted = -1, float("-inf")

    def depth(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with _explained():
                threads = sum(self._client.nthreads().values())
            if not threads and self._threads:
                logging.getLogger(__name__).warning("The cluster has no workers; waiting for one.")
            self._threads, self._counted = threads, time.monotonic()
        return 4 * max(self._threads, 1)

    def submit(self, contest: Contest, numbers: range) -> Pending:
        with _explained():
            future = self._client.submit(_work, self._run, self._version, contest, numbers, pure=False)

        def result() -> Batch:
            with _explained():
                batch: Batch = future.result()
            return batch

        return result

    def close(self, at_once: bool) -> None:
        # If the cluster is out of reach, its workers end their bots once they have been idle for a while.
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                self._client.run(_release, self._run, on_error="ignore")
        # A client that is trying to reconnect logs a traceback when it is told to stop.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was_disabled


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except distributed.KilledWorker:
        raise ArenaError("one batch of deals has killed several workers; try it with one job") from None
    except (CancelledError, OSError, distributed.client.ClosedClientError) as error:
        raise ArenaError(f"lost the cluster: {error or type(error).__name__}") from None
    except (ImportError, RuntimeError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise ArenaError(f"the cluster cannot play; each machine needs the same packages: {cause}") from error


class _Room:
    """A worker's players for one run: a seating for each of its threads, kept between batches."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._idle: list[Seating] = []
        self._busy: set[Seating] = set()
        self._closed = False
        self._timer: threading.Timer | None = None
        threadpool_limits(1)

    @contextlib.contextmanager
    def seating(self) -> Iterator[Seating]:
        with self._changed:
            if self._closed:
                raise ArenaError("the run was stopped")
            seating = self._idle.pop() if self._idle else Seating()
            self._busy.add(seating)
        try:
            yield seating
        finally:
            with self._changed:
                self._busy.remove(seating)
                self._idle.append(seating)
                self._restart_timer()
                self._changed.notify_all()

    def _restart_timer(self) -> None:
        """The arena may die without a word, and its bots must not stay for ever."""
        if self._timer is not None:
            self._timer.cancel()
        self._timer = threading.Timer(_IDLE_SECONDS, self._close_idle)
        self._timer.daemon = True
        self._timer.start()

    def _close_idle(self) -> None:
        with self._changed:
            idle, self._idle = self._idle, []
        for seating in idle:
            seating.close()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for seating in self._busy:
                seating.abandon()
            self._changed.wait_for(lambda: not self._busy, timeout=5)
        self._close_idle()


_rooms: dict[str, _Room] = {}


def _room(run: str) -> _Room:
    return _rooms.get(run) or _rooms.setdefault(run, _Room())


def _work(run: str, expected: str, contest: Contest, numbers: range) -> Batch:
    if (installed := version("winter-palace")) != expected:
        raise ArenaError(f"a worker has winter-palace {installed}, and this machine {expected}")
    with _room(run).seating() as seating:
        return play_batch(contest, numbers, seating)


async def _release(run: str) -> None:
    # The closed room stays, to turn away batches that were already on their way.
    await asyncio.to_thread(_room(run).close)

"""Deals played on a Dask cluster. Dask plays a lost worker's batches again, and they come out the same."""

import asyncio
import contextlib
import logging
import re
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import Any

import distributed
from threadpoolctl import threadpool_limits

from winter_palace.arena.contest import ArenaError
from winter_palace.arena.executors.batching import Outcome
from winter_palace.arena.players import PlayerPool

_CONNECT_SECONDS = 15
_RECOUNT_SECONDS = 2
_IDLE_SECONDS = 30
_DESERTED_SECONDS = 30
"""How long to wait for a new worker after the last one has gone."""
_dask: Any = distributed


class DaskCluster:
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
        self._checked: set[str] = set()
        self._threads, self._counted = -1, float("-inf")
        self._deserted: float | None = None

    def depth(self) -> int:
        self._check_workers()
        return 4 * max(self._threads, 1)

    def submit(self, task: Callable[[PlayerPool], Outcome]) -> Callable[[], Outcome]:
        self._check_workers()
        with _explained():
            future = self._client.submit(_work, self._run, self._version, task, pure=False)

        def result() -> Outcome:
            with _explained():
                # A finished task's result is lost with its worker, so fetching it needs the time limit too.
                while True:
                    try:
                        outcome: Outcome = future.result(timeout=_RECOUNT_SECONDS)
                        return outcome
                    except TimeoutError:
                        if future.status == "error":
                            raise
                    self._check_workers()

        return result

    def _check_workers(self) -> None:
        """Dask itself would wait for ever, both for a worker and on one that cannot unpack a task."""
        if (now := time.monotonic()) - self._counted < _RECOUNT_SECONDS:
            return
        with _explained():
            threads = self._client.nthreads()
            if new := sorted(threads.keys() - self._checked):
                self._check_installed(new)
        if threads:
            self._deserted = None
        elif self._threads:
            logging.getLogger(__name__).warning("The cluster has no workers; waiting for one.")
            self._deserted = now if self._checked else None
        elif self._deserted is not None and now - self._deserted > _DESERTED_SECONDS:
            raise ArenaError(f"the cluster lost all its workers, and none joined in {_DESERTED_SECONDS:g} s")
        self._threads, self._counted = sum(threads.values()), time.monotonic()

    def _check_installed(self, workers: list[str]) -> None:
        module = __name__

        def problem() -> str:
            """Nested, so that it travels by value to a worker that lacks this module."""
            from importlib import import_module, metadata

            try:
                import_module(module)
                metadata.version("winter-palace")
            except ImportError as error:
                return str(error)
            return ""

        # A worker that has just died gives no answer, and needs none.
        for worker, found in self._client.run(problem, workers=workers, on_error="ignore").items():
            if found:
                raise ArenaError(
                    f"the worker at {worker} needs Winter Palace with its cluster extra: {found}"
                )
        self._checked.update(workers)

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


class _WorkerPools:
    """A worker's players for one run: a pool for each of its threads, kept between batches."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._idle: list[PlayerPool] = []
        self._busy: set[PlayerPool] = set()
        self._closed = False
        self._timer: threading.Timer | None = None
        threadpool_limits(1)

    @contextlib.contextmanager
    def lend(self) -> Iterator[PlayerPool]:
        with self._changed:
            if self._closed:
                raise ArenaError("the run was stopped")
            pool = self._idle.pop() if self._idle else PlayerPool()
            self._busy.add(pool)
        try:
            yield pool
        finally:
            with self._changed:
                self._busy.remove(pool)
                self._idle.append(pool)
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
        for pool in idle:
            pool.close()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for pool in self._busy:
                pool.abandon()
            self._changed.wait_for(lambda: not self._busy, timeout=5)
        self._close_idle()


_runs: dict[str, _WorkerPools] = {}


def _pools(run: str) -> _WorkerPools:
    return _runs.get(run) or _runs.setdefault(run, _WorkerPools())


def _work(run: str, expected: str, task: Callable[[PlayerPool], Outcome]) -> Outcome:
    if (installed := version("winter-palace")) != expected:
        raise ArenaError(f"a worker has winter-palace {installed}, and this machine {expected}")
    with _pools(run).lend() as pool:
        return task(pool)


async def _release(run: str) -> None:
    # The closed entry stays, to turn away batches that were already on their way.
    await asyncio.to_thread(_pools(run).close)

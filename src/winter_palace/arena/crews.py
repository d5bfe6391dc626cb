"""Where deals are played: in this process, or in worker processes on this machine."""

import atexit
import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol, TypeAlias

from threadpoolctl import threadpool_limits

from winter_palace.arena.contest import ArenaError, Contest
from winter_palace.arena.deals import Batch, play_batch
from winter_palace.arena.interrupts import handled
from winter_palace.arena.players import Seating
from winter_palace.arena.warden import end_tree

Pending: TypeAlias = Callable[[], Batch]
"""Waits for a batch."""

_BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch; short enough that Ctrl-C loses next to nothing."""
_BATCH_DEALS = 100
"""With a few batches in flight for each worker, this bounds the memory that records can take."""


class Crew(Protocol):
    def depth(self) -> int:
        """How many batches to keep in flight."""

    def submit(self, contest: Contest, numbers: range) -> Pending: ...

    def close(self, at_once: bool) -> None:
        """Dismiss the workers and their bots; `at_once` if some may still be busy."""


def batches(crew: Crew, contest: Contest) -> Iterator[Batch]:
    """Every deal, in order. Batch sizes follow the clock, which is safe because no deal depends on them."""
    pending: deque[Pending] = deque()
    sent, size = 0, 1
    while pending or sent < contest.deals:
        depth = crew.depth()
        while sent < contest.deals and len(pending) < depth:
            # Smaller towards the end, so that the workers finish together.
            stop = sent + max(1, min(size, (contest.deals - sent) // depth))
            pending.append(crew.submit(contest, range(sent, stop)))
            sent = stop
        batch = pending.popleft()()
        fitting = int(len(batch.deals) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _BATCH_DEALS))
        yield batch


def cores() -> int:
    """The cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Alone:
    def __init__(self) -> None:
        self._seating = Seating()
        self._limits = threadpool_limits(1)

    def depth(self) -> int:
        return 1

    def submit(self, contest: Contest, numbers: range) -> Pending:
        def play() -> Batch:
            # A player's own print() must not end up in the JSON on standard output.
            with contextlib.redirect_stdout(sys.stderr):
                return play_batch(contest, numbers, self._seating)

        return play

    def close(self, at_once: bool) -> None:
        self._seating.close()
        self._limits.restore_original_limits()


class Workers:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait for
        self._pool = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), _start_worker)
        others = set(multiprocessing.active_children())
        # Workers inherit both, which must hold from their first import on.
        with handled(signal.SIGINT, signal.SIG_IGN), _one_thread_each():
            for _ in range(self._jobs):
                self._pool.submit(int)
        self._processes = set(multiprocessing.active_children()) - others

    def depth(self) -> int:
        return 4 * self._jobs

    def submit(self, contest: Contest, numbers: range) -> Pending:
        try:
            future = self._pool.submit(_work, _packed(contest), numbers)
        except BrokenProcessPool:
            raise ArenaError(_WORKER_DIED) from None

        def result() -> Batch:
            while not future.done():
                wait([future], timeout=0.5)  # Windows does not deliver Ctrl-C during an endless wait
            if isinstance(future.exception(), BrokenProcessPool):
                raise ArenaError(_WORKER_DIED)
            return future.result()

        return result

    def close(self, at_once: bool) -> None:
        for process in self._processes if at_once else ():
            if process.pid is not None and process.is_alive():
                end_tree(process.pid)
        self._pool.shutdown()


_WORKER_DIED = (
    "a worker process died; use one job to see why. A script that starts the arena must do so "
    'under `if __name__ == "__main__":`'
)
_worker_seating = Seating()


@contextlib.contextmanager
def _one_thread_each() -> Iterator[None]:
    names = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL")] + ["VECLIB_MAXIMUM_THREADS"]
    before = {name: os.environ[name] for name in names if name in os.environ}
    os.environ.update(dict.fromkeys(names, "1"))
    try:
        yield
    finally:
        for name in names:
            del os.environ[name]
        os.environ.update(before)


def _packed(contest: Contest) -> bytes:
    try:
        return pickle.dumps(contest)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ArenaError(f"a player cannot be sent to a worker process, so use one job: {error}") from None


def _work(contest: bytes, numbers: range) -> Batch:
    try:
        unpacked = pickle.loads(contest)
    except (AttributeError, ImportError) as error:
        raise ArenaError(f"a worker process cannot import a player, so use one job: {error}") from None
    return play_batch(unpacked, numbers, _worker_seating)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    atexit.register(_worker_seating.close)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)

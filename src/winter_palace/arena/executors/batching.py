"""What an executor is, and how deals are handed to it in batches."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar

from winter_palace.arena.contest import Contest, DealLineup
from winter_palace.arena.deals import PlayedDeals, play_deals
from winter_palace.arena.players import PlayerPool

Outcome = TypeVar("Outcome")

_BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch; short enough that Ctrl-C loses next to nothing."""
_BATCH_DEALS = 100
"""With a few batches in flight for each worker, this bounds the memory that records can take."""


class Executor(Protocol):
    def depth(self) -> int:
        """How many tasks to keep in flight."""

    def submit(self, task: Callable[[PlayerPool], Outcome]) -> Callable[[], Outcome]:
        """Have a worker call `task` with its own players. The function returned waits for the outcome."""

    def close(self, at_once: bool) -> None:
        """End the workers and their bots; `at_once` if some may still be busy."""


def play_in_order(
    executor: Executor, contest: Contest, lineups: Iterator[DealLineup], count: int
) -> Iterator[PlayedDeals]:
    """The next `count` lineups' deals. Batch sizes follow the clock, which no deal depends on."""
    pending: deque[Callable[[], PlayedDeals]] = deque()
    size = 1
    while pending or count:
        depth = executor.depth()
        while count and len(pending) < depth:
            # Smaller towards the end, so that the workers finish together.
            taken = max(1, min(size, count // depth))
            pending.append(executor.submit(partial(play_deals, contest, list(islice(lineups, taken)))))
            count -= taken
        played = pending.popleft()()
        fitting = int(len(played.deals) * _BATCH_SECONDS / max(played.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _BATCH_DEALS))
        yield played

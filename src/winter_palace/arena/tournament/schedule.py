"""Who sits with whom, table after table."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from winter_palace.arena.contest import DealLineup
from winter_palace.rules import stream

FEWEST_DEALS = 2
"""An interval comes from the differences between deals."""


def lineups(players: Sequence[int], seats: int, seed: int) -> Iterator[DealLineup]:
    """The endless schedule. Any first part of it is balanced, so a tournament can be carried on.

    Each seat goes to whoever has played least and, among those, has met the table's others least.
    Neighbouring tables share a deal, so that about everyone plays it once.
    """
    rng, size = stream(seed, "schedule"), len(players)
    played, met = np.zeros(size, np.int64), np.zeros((size, size), np.int64)
    for number in count():
        lots, table = np.array(rng.sample(range(size), size)), list[int]()
        seated, meetings = np.zeros(size, np.int64), np.zeros(size, np.int64)
        for _ in range(seats):
            chosen = int(np.lexsort((lots, meetings, played, seated))[0])
            table.append(chosen)
            seated[chosen] += 1
            played[chosen] += 1
            meetings += met[chosen]
        met[np.ix_(table, table)] += 1
        rng.shuffle(table)
        yield DealLineup(
            number, number // _tables_a_deal(size, seats), tuple(players[i] for i in table), seats
        )


def tables_needed(entries: int, seats: int, rounds: int) -> int:
    """For every entry to play at least `rounds` rounds. A table plays as many rounds as it has seats."""
    each = max(math.ceil(rounds / seats), FEWEST_DEALS)
    return max(each, math.ceil(entries * each / seats))


def _tables_a_deal(entries: int, seats: int) -> int:
    return max(1, entries // seats)

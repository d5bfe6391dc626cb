"""Time Imperial's decisions among `brainy` at several tables, side by side.

    python tools/time_decisions.py ROUNDS SEED

The tables take turns to play a round, so a machine whose speed drifts affects them all alike.
"""

import sys
import time
from collections.abc import Iterator

import numpy as np

from winter_palace.ai import Player, player
from winter_palace.rules import MODERN, WINTER_PALACE, Round, RuleSet, stream

TABLES = (WINTER_PALACE, 4), (MODERN, 2), (MODERN, 4), (MODERN, 6)


def milliseconds(rules: RuleSet, players: list[Player], seed: int, number: int) -> Iterator[float]:
    """The CPU time of each decision of seat 0 in one round."""
    rng = stream(seed, number)
    table = Round.deal(rules, rules.shuffled(rng), len(players), number % len(players))
    while (seat := table.turn) is not None:
        view, started = table.view(seat), time.process_time()
        move = players[seat].decide(view, rng).move
        if seat == 0:
            yield 1000 * (time.process_time() - started)
        table = table.play(move)


def main(rounds: int, seed: int) -> None:
    imperial, brainy, times = player("imperial"), player("brainy"), {table: list[float]() for table in TABLES}
    for number in range(rounds):
        for (rules, seats), found in times.items():
            found += milliseconds(rules, [imperial, *[brainy] * (seats - 1)], seed, number)
    for (rules, seats), found in times.items():
        print(
            f"{rules.name:13} {seats} seats: {len(found):5} decisions, mean {np.mean(found):4.1f} ms"
            f" ({np.mean(found) / np.mean(times[TABLES[0]]):.2f} of the first),"
            f" 99th percentile {np.percentile(found, 99):.0f} ms"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Compare Imperial's `advice` for the move that it makes with what then happens, in self-play.

python tools/advice_calibration.py ROUNDS SEED
"""

import sys
from collections.abc import Iterator

import numpy as np

from winter_palace.ai.imperial import imperial_player
from winter_palace.ai.imperial.controller import GameTheoretic
from winter_palace.arena.luck import luck
from winter_palace.rules import WINTER_PALACE, Round, stream

# Early moves are many and nearly all fall in the same few tenths, so only one in so many is advised on.
EARLY_DECK, EARLY_SAMPLE = 9, 5


def forecasts(seed: int, number: int) -> Iterator[tuple[int, int, float, float, float]]:
    """For each move: the round's number, a weight, the advice, the result, and the result less later luck."""
    imperial, shuffler, rng = imperial_player(), stream(seed, number, "deck"), stream(seed, number, "moves")
    assert isinstance(imperial.controller, GameTheoretic)
    table = Round.deal(WINTER_PALACE, WINTER_PALACE.shuffled(shuffler), 4, number % 4)
    mixes, advised = [], []
    while (seat := table.turn) is not None:
        view = table.view(seat)
        move, mix = imperial.decide(view, rng)
        mixes.append(mix)
        table = table.play(move)
        weight = EARLY_SAMPLE if view.board.deck_size >= EARLY_DECK else 1
        if rng.randrange(weight) == 0:
            # Each move's advice is searched on its own, so the others can be left out.
            passes = imperial.controller.passes(view, imperial.perceptor, [view.legal.index(move)], rng)
            advised.append((seat, weight, float(passes.mean()), luck(table, mixes)[seat]))
    whole = luck(table, mixes)
    for seat, weight, chance, so_far in advised:
        result = (seat in table.winners) / len(table.winners)
        yield number, weight, chance, result, result - (whole[seat] - so_far)


def main(rounds: int, seed: int) -> None:
    report(np.array([row for number in range(rounds) for row in forecasts(seed, number)]))


def report(moves: np.ndarray) -> None:
    tenths = np.minimum((moves[:, 2] * 10).astype(int), 9)
    print("advice     moves   said    won  less later luck, minus said")
    for tenth in np.unique(tenths):
        numbers, weights, said, won, adjusted = moves[tenths == tenth].T
        weights, gaps = weights / weights.sum(), adjusted - said
        # The moves of one round share its ending, so the error is taken over rounds.
        error = np.linalg.norm(np.bincount(numbers.astype(int), weights * (gaps - weights @ gaps)))
        print(
            f"{10 * tenth:2}-{10 * tenth + 10:3}%  {len(gaps):6}  {weights @ said:5.1%}  {weights @ won:5.1%}"
            f"  {100 * weights @ gaps:+.1f} ± {196 * error:.1f}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

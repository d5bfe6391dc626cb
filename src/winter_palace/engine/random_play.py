"""Rounds played out at random, for the benchmark and for rollouts."""

import numpy as np

from winter_palace.engine.arrays import NONE, Floats, Smalls, count, either, pick, select
from winter_palace.engine.batch import Batch, by_seat, deal, draw, leaders, owes, random_cards
from winter_palace.engine.layout import layout_of
from winter_palace.engine.moves import legal, step
from winter_palace.rules import RuleSet

_AT_ONCE = 32_768  # enough rounds that the cost of each numpy call is small beside its work


def random_actions(batch: Batch, rng: np.random.Generator) -> Smalls:
    """Any move but suicide, in each round that waits for a move; `NONE` in the others."""
    actions = pick(legal(batch, sensible=True), rng.random(batch.size, np.float32))
    return either(batch.ended | owes(batch), NONE, actions)


def play_out(batch: Batch, rng: np.random.Generator) -> Floats:
    """(seat): its share of the wins, summed over the rounds, once each has been played to its end."""
    wins = np.zeros(batch.layout.seats)
    while batch.size:
        # A round that owes two draws sits out one step, which costs less than a second draw for all.
        batch = draw(batch, random_cards(batch, rng.random(batch.size, np.float32)))
        batch = step(batch, random_actions(batch, rng))
        over = batch.ended & ~owes(batch)
        if 5 * np.count_nonzero(over) >= batch.size:
            finished, batch = select(batch, np.flatnonzero(over)), select(batch, np.flatnonzero(~over))
            best = leaders(finished)
            wins += by_seat(finished, best) @ (1 / count(best))
    return wins


def random_rounds(rules: RuleSet, seats: int, rounds: int, seed: int) -> list[float]:
    """The wins of each seat when all play uniformly among the moves that are not suicide."""
    layout, rng, wins = layout_of(rules, seats), np.random.default_rng(seed % 2**64), np.zeros(seats)
    for done in range(0, rounds, _AT_ONCE):
        wins += play_out(deal(layout, min(_AT_ONCE, rounds - done), rng), rng)
    return [float(share) for share in wins]

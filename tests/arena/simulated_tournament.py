"""Tournaments between entries of known strength. Run it to print the figures of docs/results.md."""

from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from winter_palace.arena.tournament.ratings import RESAMPLES, rate
from winter_palace.arena.tournament.schedule import Pairings

SWEEPS = 0.3
"""The share of tables at which one draw decides every round, so that rounds are not independent."""


class Figures(NamedTuple):
    coverage: float
    right_order: float
    """Of all pairs of entries."""
    told_apart: float
    """Of the neighbours in the ranking."""
    wrongly_apart: float
    """Of the same: told apart, and in the wrong order."""


def schedule(entries, seats, rounds):
    planned = Pairings(range(entries), seats)
    return list(islice(planned.lineups(seed=1), planned.tables_left(rounds)))


def simulate(truth, seats, rounds, trials, resamples=RESAMPLES):
    entries, rng = len(truth), np.random.default_rng(rounds)
    tables = schedule(entries, seats, rounds)
    sitters, deals = np.array([table.players for table in tables]), np.arange(len(tables))
    chances = 10 ** (truth[sitters] / 400)
    chances /= chances.sum(axis=1, keepdims=True)
    covered, ordered, apart, wrong = [], [], [], []
    for trial in range(trials):
        swept = rng.random((len(tables), 1)) < SWEEPS
        wins = np.where(swept, seats * rng.multinomial(1, chances), rng.multinomial(seats, chances))
        ratings = rate(entries, sitters.T.copy(), wins.T.astype(float, "C"), deals, trial, resamples)
        intervals = map(ratings.interval, range(entries))
        covered += [low <= true <= high for true, (low, high) in zip(truth, intervals, strict=True)]
        order = np.argsort(-ratings.points)
        ordered += [
            truth[one] >= truth[other] for place, one in enumerate(order) for other in order[place + 1 :]
        ]
        for one, other in pairwise(order):
            apart.append(ratings.told_apart(one, other))
            wrong.append(apart[-1] and truth[one] < truth[other])
    return Figures(*(float(np.mean(found)) for found in (covered, ordered, apart, wrong)))


if __name__ == "__main__":
    print("|entries|seats|rounds|runs|intervals that hold|pairs in order|neighbours told apart|wrongly so|")
    print("|---" * 8 + "|")
    for entries, seats, rounds, trials in (
        (30, 4, 2000, 10),
        (10, 4, 200, 50),
        (10, 6, 600, 30),
        (6, 2, 40, 50),
    ):
        figures = simulate(np.linspace(-150, 150, entries), seats, rounds, trials)
        print("", entries, seats, rounds, trials, *(f"{share:.1%}" for share in figures), "", sep="|")

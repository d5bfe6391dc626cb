"""Ratings from the Luce model: a table's winner is drawn in proportion to the strengths that sit at it.

The strengths are the posterior mode under a Gamma prior, found by minorization-maximization (Hunter, "MM
algorithms for generalized Bradley-Terry models", 2004; Caron and Doucet, "Efficient Bayesian inference for
generalized Bradley-Terry models", 2012). The intervals come from a bootstrap over deals.
"""

import math
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.engine.arrays import generator
from winter_palace.intervals import student_t
from winter_palace.rules import stream

_Floats: TypeAlias = NDArray[np.float64]
_Indexes: TypeAlias = NDArray[np.intp]

RESAMPLES = 1000
_POINTS = 400 / math.log(10)
_PRIOR_WINS = 1.0
"""The prior is worth one win for each entry, in as many rounds as an average entry needs for it."""
_TOLERANCE = 1e-4
"""Of a log strength: 0.02 rating points."""
_MOST_STEPS = 2000


class Ratings(NamedTuple):
    """On an Elo-like scale: 400 points are ten times the strength, and the mean is 0."""

    points: _Floats
    """(entry)"""
    errors: _Floats
    """(resample, entry): how far each resample's ratings lie from `points`."""

    def interval(self, entry: int) -> tuple[float, float]:
        return _interval(self.points[entry], self.errors[:, entry])

    def told_apart(self, better: int, worse: int) -> bool:
        """Whether the 95% interval of the difference lies above 0, which it can though their own overlap."""
        gap = self.points[better] - self.points[worse]
        return _interval(gap, self.errors[:, better] - self.errors[:, worse])[0] > 0


def rate(
    entries: int, sitters: _Indexes, wins: _Floats, deals: _Indexes, seed: int, resamples: int = RESAMPLES
) -> Ratings:
    """`sitters` and `wins` have the shape (place, table). `deals` gives each table's, of two or more."""
    rng, count = generator(stream(seed, "ratings")), int(deals.max()) + 1
    strengths = _strengths(sitters, wins, np.full(entries, _PRIOR_WINS), np.ones(entries))
    errors = np.empty((resamples, entries))
    for error in errors:
        copies = np.bincount(rng.integers(count, size=count), minlength=count)
        # The prior's wins are drawn too. Otherwise an entry that never won would seem to be known exactly.
        prior = rng.gamma(_PRIOR_WINS, size=entries)
        error[:] = np.log(_strengths(sitters, wins * copies[deals], prior, strengths) / strengths)
    # Such an entry has no say in where a resample's zero lies, or its interval would widen all the others.
    won = np.bincount(sitters.ravel(), wins.ravel(), entries) > 0
    errors -= errors[:, won if won.any() else ~won].mean(axis=1, keepdims=True)
    # With few deals a bootstrap is too narrow, by the ratio of Student's interval to the normal one.
    widening = math.sqrt(count / (count - 1)) * student_t(count - 1) / NormalDist().inv_cdf(0.975)
    logs = np.log(strengths)
    return Ratings(_POINTS * (logs - logs.mean()), _POINTS * widening * errors)


def _strengths(sitters: _Indexes, wins: _Floats, prior: _Floats, start: _Floats) -> _Floats:
    everyone, strengths = sitters.ravel(), start
    won, given = np.bincount(everyone, wins.ravel(), len(prior)) + prior, wins.sum(axis=0)
    for _ in range(_MOST_STEPS):
        chances = np.tile(given / strengths[sitters].sum(axis=0), len(sitters))
        better = won / (np.bincount(everyone, chances, len(prior)) + _PRIOR_WINS)
        # Only the prior sets the scale, so the steps would find it slowly. At the mode it is this.
        better *= prior.sum() / _PRIOR_WINS / better.sum()
        moved, strengths = np.abs(np.log(better / strengths)).max(), better
        if moved < _TOLERANCE:
            break
    return strengths


def _interval(estimate: float, errors: _Floats) -> tuple[float, float]:
    low, high = np.quantile(errors, [0.025, 0.975])
    return float(estimate + min(low, 0)), float(estimate + max(high, 0))

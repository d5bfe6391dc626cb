"""A test that may be looked at after every deal, and the times of decisions."""

import math
from collections import Counter
from collections.abc import Iterable


class SequentialTest:
    """Is the mean of differences in -1..1 above or below zero?

    Gamblers start with one unit between them and each stakes a fixed share of its purse on every
    difference. If the mean is zero the game is fair, and by Ville's inequality their total *ever* reaches
    1/alpha with probability at most alpha. So the test may stop whenever it likes.
    """

    _STAKES = tuple(sign * 0.9 / 2**halvings for sign in (1, -1) for halvings in range(7))

    def __init__(self, alpha: float = 0.05) -> None:
        self._alpha = alpha
        self._purses = [1 / len(self._STAKES)] * len(self._STAKES)
        self.sign = 0
        """1 or -1 once the test has decided."""

    def add(self, difference: float) -> None:
        if self.sign:
            return
        bounded = max(-1.0, min(1.0, difference))
        self._purses = [
            p * (1 + stake * bounded) for p, stake in zip(self._purses, self._STAKES, strict=True)
        ]
        if sum(self._purses) >= 1 / self._alpha:
            _, best_stake = max(zip(self._purses, self._STAKES, strict=True))
            self.sign = 1 if best_stake > 0 else -1


class Durations:
    """The mean and percentiles of any number of durations, in constant memory."""

    _STEP = math.log(1.01)

    def __init__(self) -> None:
        self.count = 0
        self._total = 0.0
        self._bins: Counter[int] = Counter()

    def extend(self, durations: Iterable[float]) -> None:
        for seconds in durations:
            self.count += 1
            self._total += seconds
            self._bins[math.ceil(math.log(max(seconds, 1e-9)) / self._STEP)] += 1

    @property
    def mean(self) -> float:
        return self._total / self.count

    def percentile(self, percent: float) -> float:
        """At most 1% too high."""
        below = 0
        for step in sorted(self._bins):
            below += self._bins[step]
            if below >= self.count * percent / 100:
                break
        return math.exp(step * self._STEP)

"""Rates with their 95% intervals, from running sums."""

import math
from dataclasses import dataclass

_Z = 1.959963984540054
_FEW_DEGREES_T = (12.706205, 4.302653, 3.182446, 2.776445)


def student_t(degrees: int) -> float:
    """The 97.5% point of Student's t; beyond the table by Fisher's expansion, good to 0.1%."""
    if degrees <= len(_FEW_DEGREES_T):
        return _FEW_DEGREES_T[degrees - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / degrees**power for power, term in enumerate(terms, 1))


def wilson(mean: float, pull: float) -> tuple[float, float]:
    """Wilson's interval. `pull` is the square of the 97.5% point, over the number of independent rounds."""
    centre, half = mean + pull / 2, math.sqrt(pull * mean * (1 - mean) + pull * pull / 4)
    return max(0.0, min(mean, (centre - half) / (1 + pull))), min(
        1.0, max(mean, (centre + half) / (1 + pull))
    )


@dataclass
class Rate:
    """A share of rounds, tokens or matches. The unit of error is a deal, in which everyone starts once."""

    deals: int = 0
    total: float = 0.0
    score: float = 0.0
    _score_squares: float = 0.0
    _products: float = 0.0
    _total_squares: float = 0.0

    def add(self, score: float, total: float) -> None:
        """One deal's score, out of its `total`."""
        self.deals += 1
        self.total += total
        self.score += score
        self._score_squares += score * score
        self._products += score * total
        self._total_squares += total * total

    @property
    def mean(self) -> float:
        return self.score / self.total if self.total else 0.0

    @property
    def variance(self) -> float:
        """Of the mean, as a ratio of sums, which allows for deals whose totals differ."""
        mean = self.mean
        spread = self._score_squares - 2 * mean * self._products + mean * mean * self._total_squares
        return max(spread, 0.0) * self.deals / (self.deals - 1) / self.total**2

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, at the number of independent rounds that would give the same variance.

        Unlike mean ± error it keeps its coverage in short runs, and has a width when a player never wins.
        """
        if self.deals < 2:
            return 0.0, 1.0
        mean, variance = self.mean, self.variance
        effective = mean * (1 - mean) / variance if variance > 1e-18 else self.total
        return wilson(mean, student_t(self.deals - 1) ** 2 / effective)

    def t_interval(self) -> tuple[float, float]:
        """Student's 95% interval, for scores that are not confined to 0..1."""
        if self.deals < 2:
            return min(0.0, self.mean), max(1.0, self.mean)
        half = student_t(self.deals - 1) * math.sqrt(self.variance)
        return self.mean - half, self.mean + half

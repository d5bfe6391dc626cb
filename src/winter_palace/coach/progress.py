"""A player's progress, from running sums, so that it costs the same after any number of rounds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct

from winter_palace.coach.grades import GRADES, Grade
from winter_palace.coach.reviews import Verdict
from winter_palace.intervals import student_t, wilson

SPANS: Final[tuple[int, ...]] = tuple(step * 10**power for power in range(6) for step in (1, 2, 5))
"""The loss over time is summed by stretches of each of these many rounds, and one of them is shown."""
MOST_POINTS: Final = 12
_Z: Final = 1.96
_FEWEST_FAIR: Final = 10
"""With fewer rounds, the spread of the luck-free scores is itself too uncertain to give an interval."""


class Sum(NamedTuple):
    number: int = 0
    total: float = 0.0
    squares: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.number if self.number else 0.0


Sums: TypeAlias = Mapping[int, Sum]
"""One topic's sums, by key: a card, a grade's place in `GRADES`, a stretch of rounds, or just 0."""


class WinRate(Struct):
    rounds: int
    mean: float
    low: float
    high: float


class Stretch(Struct):
    first: int
    last: int
    """Rounds, counted from 1."""
    decisions: int
    loss: float
    """The mean for a decision."""


class CardCost(Struct):
    card: int
    decisions: int
    loss: float
    """In all."""


class Progress(Struct):
    fair: float
    won: WinRate | None
    without_luck: WinRate | None
    decisions: int
    """Those graded so far, forced moves apart."""
    loss: float
    trend: list[Stretch]
    cards: list[CardCost]
    """Costliest first."""
    grades: dict[Grade, int]


def entries(verdicts: Sequence[Verdict], ordinal: int) -> Iterator[tuple[str, int, float]]:
    """What the decisions of a player's `ordinal`th round, from 0, add to the sums: topic, key and value."""
    for verdict in verdicts:
        if verdict.grade != "forced":
            yield "grade", GRADES.index(verdict.grade), verdict.loss
            yield "card", verdict.card, verdict.loss
            for span in SPANS:
                yield stretch_topic(span), ordinal // span, verdict.loss


def stretch_topic(span: int) -> str:
    return f"stretch-{span}"


def span_for(first: int, last: int) -> int:
    """The shortest stretch that shows these ordinals in few enough points."""
    return next((span for span in SPANS if last // span - first // span < MOST_POINTS), SPANS[-1])


def progress(seats: int, topics: Mapping[str, Sums], span: int, rounds: int) -> Progress:
    grades, cards = topics["grade"], topics["card"]
    decisions = sum(graded.number for graded in grades.values())
    return Progress(
        fair=1 / seats,
        won=win_rate(topics["won"].get(0, Sum())),
        without_luck=luck_free_rate(topics["fair"].get(0, Sum())),
        decisions=decisions,
        loss=sum(graded.total for graded in grades.values()) / max(decisions, 1),
        trend=[
            Stretch(key * span + 1, min((key + 1) * span, rounds), stretch.number, stretch.mean)
            for key, stretch in sorted(topics[stretch_topic(span)].items())
        ],
        cards=sorted((CardCost(c, s.number, s.total) for c, s in cards.items()), key=lambda cost: -cost.loss),
        grades={grade: grades.get(place, Sum()).number for place, grade in enumerate(GRADES) if place},
    )


def win_rate(shares: Sum) -> WinRate | None:
    """With Wilson's 95% interval, which has a width even for someone who has never won."""
    if not shares.number:
        return None
    return WinRate(shares.number, shares.mean, *wilson(shares.mean, _Z**2 / shares.number))


def luck_free_rate(scores: Sum) -> WinRate | None:
    """With Student's 95% interval: a score less its luck may lie outside 0 to 1."""
    if scores.number < _FEWEST_FAIR:
        return None
    degrees, mean = scores.number - 1, scores.mean
    error = math.sqrt(max(scores.squares - mean * scores.total, 0) / degrees / scores.number)
    half = student_t(degrees) * error
    return WinRate(scores.number, _chance(mean), _chance(mean - half), _chance(mean + half))


def _chance(value: float) -> float:
    return min(max(value, 0.0), 1.0)

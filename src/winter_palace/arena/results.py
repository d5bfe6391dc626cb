"""What a run found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple


@dataclass(frozen=True)
class Standing:
    name: str
    win_rate: float
    ci95: tuple[float, float]
    adjusted_win_rate: float | None = None
    """The win rate less the luck of the draws, if that was asked for."""
    adjusted_ci95: tuple[float, float] | None = None
    faults: Mapping[str, int] = field(default_factory=dict)
    """Failed moves, by cause."""
    first_faults: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For each cause, what went wrong the first time."""
    decision_ms: float | None = field(default=None, compare=False)
    """Mean CPU time of a decision. An outside bot's is not known."""
    decision_p99_ms: float | None = field(default=None, compare=False)
    token_share: float | None = None
    """Its share of all the tokens given out, under rules that have the Spy."""
    token_ci95: tuple[float, float] | None = None
    adjusted_token_share: float | None = None
    adjusted_token_ci95: tuple[float, float] | None = None
    match_rate: float | None = None
    """Its share of the whole matches, if those were played."""
    match_ci95: tuple[float, float] | None = None

    def as_json(self, timing: bool = False) -> dict[str, Any]:
        fields: dict[str, Any] = {"name": self.name}
        for measure in MEASURES:
            if (found := measure.of(self)) is not None:
                fields |= {measure.rate_field: found[0], measure.interval_field: list(found[1])}
        fields["faults"] = dict(self.faults)
        if timing:
            fields |= {"decision_ms": self.decision_ms, "decision_p99_ms": self.decision_p99_ms}
        return fields


class Measure(NamedTuple):
    """A pair of a `Standing`'s fields: a rate and its 95% interval."""

    words: str
    rate_field: str
    interval_field: str

    def of(self, standing: Standing) -> tuple[float, tuple[float, float]] | None:
        rate = getattr(standing, self.rate_field)
        return None if rate is None else (rate, getattr(standing, self.interval_field))


WINS: Final = Measure("win rate", "win_rate", "ci95")
ADJUSTED_WINS: Final = Measure("without luck", "adjusted_win_rate", "adjusted_ci95")
TOKENS: Final = Measure("token share", "token_share", "token_ci95")
ADJUSTED_TOKENS: Final = Measure("without luck", "adjusted_token_share", "adjusted_token_ci95")
MATCHES: Final = Measure("matches won", "match_rate", "match_ci95")
MEASURES: Final = WINS, ADJUSTED_WINS, TOKENS, ADJUSTED_TOKENS, MATCHES


def deciding_measures(standing: Standing) -> list[Measure]:
    """What the run ranks players by, and then the same without luck if that was measured."""
    for measures in (MATCHES,), (TOKENS, ADJUSTED_TOKENS):
        if measures[0].of(standing):
            return [measure for measure in measures if measure.of(standing)]
    return [measure for measure in (WINS, ADJUSTED_WINS) if measure.of(standing)]


@dataclass(frozen=True)
class SequentialVerdict:
    """The sequential test's answer. Both names are `None` if the rounds ran out first."""

    stronger: str | None
    weaker: str | None
    alpha: float


@dataclass(frozen=True)
class Result:
    """Two results are equal when the same rounds were played, however long they took."""

    rounds: int
    seconds: float = field(compare=False)
    rules: str
    seed: int
    players: tuple[Standing, ...]
    """In the order given."""
    interrupted: bool = False
    verdict: SequentialVerdict | None = None
    whole_matches: int | None = None
    """How many were played, in a run of matches."""

    def as_json(self, timing: bool = False) -> dict[str, Any]:
        """What `winter-palace arena --json` prints."""
        fields: dict[str, Any] = {
            "rounds": self.rounds,
            "seconds": round(self.seconds, 3),
            "rules": self.rules,
            "seed": self.seed,
            "interrupted": self.interrupted,
            "players": [player.as_json(timing) for player in self.players],
        }
        if self.whole_matches is not None:
            fields["whole_matches"] = self.whole_matches
        if self.verdict is not None:
            fields["sequential"] = dict(vars(self.verdict))
        return fields

"""What a run found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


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

    def as_json(self, timing: bool = False) -> dict[str, Any]:
        fields: dict[str, Any] = {"name": self.name, "win_rate": self.win_rate, "ci95": list(self.ci95)}
        if self.adjusted_ci95 is not None:
            fields |= {"adjusted_win_rate": self.adjusted_win_rate, "adjusted_ci95": list(self.adjusted_ci95)}
        fields["faults"] = dict(self.faults)
        if timing:
            fields |= {"decision_ms": self.decision_ms, "decision_p99_ms": self.decision_p99_ms}
        return fields


@dataclass(frozen=True)
class Verdict:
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
    verdict: Verdict | None = None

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
        if self.verdict is not None:
            fields["sequential"] = dict(vars(self.verdict))
        return fields

"""Add up deals, in the order of their numbers, in constant memory."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from winter_palace.ai.names import command_of
from winter_palace.arena.contest import ArenaError, Contest
from winter_palace.arena.deals import DealResult, Takings
from winter_palace.arena.results import (
    ADJUSTED_TOKENS,
    ADJUSTED_WINS,
    MATCHES,
    TOKENS,
    WINS,
    Measure,
    Result,
    SequentialVerdict,
    Standing,
)
from winter_palace.arena.statistics import Durations, SequentialTest
from winter_palace.intervals import Rate


class _Account:
    def __init__(self, name: str, measures: Sequence[Measure]) -> None:
        self.name = name
        self.rates = {measure: Rate() for measure in measures}
        self.faults: Counter[str] = Counter()
        self.first_faults: dict[str, str] = {}
        self.decisions = Durations()

    def add(self, takings: Takings, deal: DealResult, deal_token_luck: float) -> None:
        shares = {
            WINS: (takings.wins, deal.rounds),
            ADJUSTED_WINS: (takings.wins - takings.win_luck, deal.rounds),
            TOKENS: (takings.tokens, deal.tokens),
            ADJUSTED_TOKENS: (takings.tokens - takings.token_luck, deal.tokens - deal_token_luck),
            MATCHES: (takings.matches, deal.lineup.rotations),
        }
        for measure, rate in self.rates.items():
            rate.add(*shares[measure])
        self.decisions.extend(takings.decision_seconds)

    def standing(self) -> Standing:
        fields: dict[str, Any] = {}
        for measure, rate in self.rates.items():
            adjusted = measure in (ADJUSTED_WINS, ADJUSTED_TOKENS)
            fields[measure.rate_field] = rate.mean
            fields[measure.interval_field] = rate.t_interval() if adjusted else rate.interval()
        if self.decisions.count and command_of(self.name) is None:
            fields["decision_ms"] = 1000 * self.decisions.mean
            fields["decision_p99_ms"] = 1000 * self.decisions.percentile(99)
        faults = dict(sorted(self.faults.items()))
        return Standing(self.name, faults=faults, first_faults=dict(self.first_faults), **fields)


class ArenaTally:
    def __init__(self, contest: Contest, alpha: float | None) -> None:
        """With an `alpha`, also test which of the contest's two players is stronger."""
        self._contest = contest
        measures = [WINS, ADJUSTED_WINS][: 1 + contest.luck]
        measures += [TOKENS, ADJUSTED_TOKENS][: 1 + contest.luck] if contest.rules.extra_tokens else []
        measures += [MATCHES] if contest.whole_matches else []
        self._accounts = [_Account(name, measures) for name in contest.names]
        self._alpha = alpha
        self._test = None if alpha is None else SequentialTest(alpha)
        self._rivals = list(dict.fromkeys(contest.names))
        self.rounds = self.rotations = 0
        if alpha is not None and len(self._rivals) != 2:
            raise ArenaError(f"the sequential test compares two different names, not {len(self._rivals)}")
        if alpha is not None and not 0 < alpha < 1:
            raise ArenaError(f"alpha must be between 0 and 1, not {alpha}")

    @property
    def decided(self) -> bool:
        return self._test is not None and self._test.sign != 0

    def add(self, deal: DealResult) -> None:
        self.rounds += deal.rounds
        self.rotations += deal.lineup.rotations
        token_luck = sum(takings.token_luck for takings in deal.takings)
        for account, takings in zip(self._accounts, deal.takings, strict=True):
            account.add(takings, deal, token_luck)
        for fault in deal.faults:
            self._accounts[fault.player].faults[fault.cause.value] += 1
            self._accounts[fault.player].first_faults.setdefault(fault.cause.value, fault.detail)
        if self._test is not None and deal.lineup.rotations == len(self._accounts):
            one, other = (self._score(deal, name) for name in self._rivals)
            self._test.add(one - other)

    def _score(self, deal: DealResult, name: str) -> float:
        """What the copies of one player took on average, from 0 to 1 but for luck."""
        copies = [t for t, account in zip(deal.takings, self._accounts, strict=True) if account.name == name]
        if self._contest.whole_matches:
            return fmean(takings.matches for takings in copies) / deal.lineup.rotations
        if self._contest.rules.extra_tokens:  # a round can give a seat two tokens
            return fmean(takings.tokens - takings.token_luck for takings in copies) / (2 * deal.rounds)
        return fmean(takings.wins - takings.win_luck for takings in copies) / deal.rounds

    def result(self, seconds: float, interrupted: bool = False) -> Result:
        contest, players = self._contest, tuple(account.standing() for account in self._accounts)
        matches = self.rotations if contest.whole_matches else None
        return Result(
            self.rounds,
            seconds,
            contest.rules.name,
            contest.seed,
            players,
            interrupted,
            self._verdict(),
            matches,
        )

    def _verdict(self) -> SequentialVerdict | None:
        if self._test is None or self._alpha is None:
            return None
        if not self._test.sign:
            return SequentialVerdict(None, None, self._alpha)
        stronger, weaker = self._rivals[:: self._test.sign]
        return SequentialVerdict(stronger, weaker, self._alpha)

"""Add up deals, in the order of their numbers, in constant memory."""

from collections import Counter
from statistics import fmean

from winter_palace.arena.contest import ArenaError, Contest
from winter_palace.arena.deals import Deal
from winter_palace.arena.results import Result, Standing, Verdict
from winter_palace.arena.statistics import Durations, Rate, SequentialTest


class _Account:
    def __init__(self, name: str) -> None:
        self.name = name
        self.plain, self.adjusted = Rate(), Rate()
        self.faults: Counter[str] = Counter()
        self.first_faults: dict[str, str] = {}
        self.thinking = Durations()

    def standing(self, luck: bool) -> Standing:
        timed = self.thinking.count > 0 and not self.name.startswith("cmd:")
        return Standing(
            self.name,
            self.plain.mean,
            self.plain.interval(),
            self.adjusted.mean if luck else None,
            self.adjusted.t_interval() if luck else None,
            dict(sorted(self.faults.items())),
            dict(self.first_faults),
            1000 * self.thinking.mean if timed else None,
            1000 * self.thinking.percentile(99) if timed else None,
        )


class Tally:
    def __init__(self, contest: Contest, alpha: float | None) -> None:
        """With an `alpha`, also test which of the contest's two players is stronger."""
        self._contest = contest
        self._accounts = [_Account(name) for name in contest.names]
        self._alpha = alpha
        self._test = None if alpha is None else SequentialTest(alpha)
        self._rivals = list(dict.fromkeys(contest.names))
        self.rounds = 0
        if alpha is not None and len(self._rivals) != 2:
            raise ArenaError(f"the sequential test compares two different names, not {len(self._rivals)}")
        if alpha is not None and not 0 < alpha < 1:
            raise ArenaError(f"alpha must be between 0 and 1, not {alpha}")

    @property
    def decided(self) -> bool:
        return self._test is not None and self._test.sign != 0

    def add(self, deal: Deal) -> None:
        self.rounds += deal.rounds
        for account, score, luck in zip(self._accounts, deal.scores, deal.luck, strict=True):
            account.plain.add(score, deal.rounds)
            account.adjusted.add(score - luck, deal.rounds)
        for player, cause, detail in deal.faults:
            self._accounts[player].faults[cause.value] += 1
            self._accounts[player].first_faults.setdefault(cause.value, detail)
        if self._test is not None and deal.rounds == self._contest.seats:
            one, other = (self._share(deal, name) for name in self._rivals)
            self._test.add(one - other)

    def add_thinking(self, thinking: list[list[float]]) -> None:
        for account, durations in zip(self._accounts, thinking, strict=True):
            account.thinking.extend(durations)

    def _share(self, deal: Deal, name: str) -> float:
        copies = (index for index, account in enumerate(self._accounts) if account.name == name)
        return fmean(deal.scores[index] - deal.luck[index] for index in copies) / deal.rounds

    def result(self, seconds: float, interrupted: bool = False) -> Result:
        contest = self._contest
        players = tuple(account.standing(contest.luck) for account in self._accounts)
        return Result(
            self.rounds, seconds, contest.rules.name, contest.seed, players, interrupted, self._verdict()
        )

    def _verdict(self) -> Verdict | None:
        if self._test is None or self._alpha is None:
            return None
        if not self._test.sign:
            return Verdict(None, None, self._alpha)
        stronger, weaker = self._rivals[:: self._test.sign]
        return Verdict(stronger, weaker, self._alpha)

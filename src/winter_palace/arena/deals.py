"""Play deals. What happens in one depends only on the contest and the lineup."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from winter_palace.ai.interfaces import Decider, Decision, Player
from winter_palace.arena.contest import ArenaError, Contest, DealLineup
from winter_palace.arena.faults import BotFaultError, Fault, NeverStartedError
from winter_palace.arena.outside_bot import OutsideBot
from winter_palace.arena.players import PlayerPool, legal_decision
from winter_palace.formats.protocol import Request, dump_request
from winter_palace.formats.records import Record, dump_record
from winter_palace.rules import AnyMove, Round, Seat, View, stream
from winter_palace.rules.playing import played_on
from winter_palace.table import Score
from winter_palace.table.seating import with_score

# Windows counts a thread's time in ticks of 16 ms, which is longer than most decisions.
_decision_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


@dataclass
class Takings:
    """One player's totals over a deal. A round or a match in which it had a fault adds nothing."""

    wins: float = 0.0
    tokens: int = 0
    matches: float = 0.0
    win_luck: float = 0.0
    token_luck: float = 0.0
    decision_seconds: list[float] = field(default_factory=list)
    """CPU time, or for a program the wait for its reply. A decision that starts the player is left out."""


@dataclass
class DealResult:
    lineup: DealLineup
    takings: list[Takings]
    """In the order of the lineup."""
    rounds: int = 0
    tokens: int = 0
    """All that were given out."""
    faults: list[Fault] = field(default_factory=list)
    records: list[str] = field(default_factory=list)


class PlayedDeals(NamedTuple):
    deals: list[DealResult]
    seconds: float
    logs: dict[int, bytes]
    """What each `Program`, by its place in the contest, has written to standard error meanwhile."""


def play_deals(contest: Contest, lineups: Sequence[DealLineup], pool: PlayerPool) -> PlayedDeals:
    started = time.perf_counter()
    deals = [_Dealer(contest, lineup, pool).play() for lineup in lineups]
    return PlayedDeals(deals, time.perf_counter() - started, pool.take_logs())


class _Dealer:
    """Plays one lineup's deal. A place is an index into the lineup; `sitting` gives each seat's."""

    def __init__(self, contest: Contest, lineup: DealLineup, pool: PlayerPool) -> None:
        self.contest, self.lineup, self.pool = contest, lineup, pool
        self.seats = len(lineup.players)
        self.players = pool.seat(contest, lineup.players)
        names = contest.names
        self.names = [names[player] for player in lineup.players]
        self.result = DealResult(lineup, [Takings() for _ in lineup.players])

    def play(self) -> DealResult:
        first = stream(self.contest.seed, self.lineup.number, "first").randrange(self.seats)
        for rotation in range(self.lineup.rotations):
            sitting = [(seat - rotation) % self.seats for seat in range(self.seats)]
            key = self.contest.series, self.lineup.number, rotation
            if self.contest.whole_matches:
                self._match(sitting, first, key)
            else:
                self._round(self._dealt(sitting, [first], key), sitting, key)
        return self.result

    def _dealt(self, sitting: list[int], starters: Sequence[Seat], key: tuple[int, ...]) -> Record:
        """The record of a round before its first move. No two rounds have the same `key`."""
        contest, players = self.contest, [self.lineup.players[place] for place in sitting]
        shuffler = stream(contest.seed, *key, "deck")
        deck = contest.rules.shuffled(shuffler)
        labels = tuple(
            contest.labels[player] if contest.labels else f"Player {player + 1}" for player in players
        )
        kinds = tuple(self.names[place] for place in sitting)
        return Record(contest.rules, labels, shuffler.choice(starters), deck, (), kinds)

    def _match(self, sitting: list[int], first: Seat, key: tuple[int, ...]) -> None:
        goal, failed = self.contest.rules.goals[self.seats], set[Seat]()
        record = replace(self._dealt(sitting, [first], (*key, 1)), number=1)
        for number in count(2):
            record, failed_now = self._round(record, sitting, (*key, number - 1))
            failed |= failed_now
            score = Score.after(record)
            if max(score.tokens) >= goal:
                break
            record = replace(
                self._dealt(sitting, record.replay().winners, (*key, number)),
                tokens=score.tokens,
                knockouts=score.knockouts,
                attacks=score.attacks,
                number=number,
            )
        champions = {seat for seat, tokens in enumerate(score.tokens) if tokens >= goal}
        for seat in champions - failed:
            self.result.takings[sitting[seat]].matches += 1 / len(champions)

    def _round(self, record: Record, sitting: list[int], key: tuple[int, ...]) -> tuple[Record, set[Seat]]:
        """Play a round and count it. Gives its record, and the seats whose players failed in it."""
        seed, round_ = self.contest.seed, Round.deal(record.rules, record.deck, self.seats, record.first)
        streams = [stream(seed, *key, seat, "move") for seat in range(self.seats)]
        mixes, faulted = list[Sequence[float] | None](), dict[int, Seat]()

        def choose(view: View) -> AnyMove:
            decision = self._ask(sitting[view.seat], self._at_table(record, view), streams[view.seat])
            if decision is None:
                decision = Decision(stream(seed, *key, len(mixes), "fault").choice(view.sensible))
                faulted[len(mixes)] = view.seat
            mixes.append(decision.mix)
            return decision.move

        round_ = played_on(round_, choose)
        record, failed = replace(record, moves=round_.moves, faults=tuple(faulted)), set(faulted.values())
        self._count(round_, sitting, failed)
        if self.contest.luck:
            self._count_luck(record, round_, mixes, sitting, key)
        if self.contest.recorded:
            self.result.records.append(dump_record(record))
        return record, failed

    def _at_table(self, record: Record, view: View) -> View:
        """The view with what this contest adds: who sits where, and the score of a match."""
        if self.contest.whole_matches:
            view = with_score(record, view)
        return replace(view, kinds=record.kinds) if self.contest.announced else view

    def _ask(self, place: int, view: View, rng: Random) -> Decision | None:
        """The player's decision, or `None` after noting why it made none."""
        if self.pool.abandoned:
            raise ArenaError("the run was stopped")
        player, name = self.players[place], self.names[place]
        if isinstance(player, OutsideBot):
            clock, warm = time.perf_counter, player.running
        else:
            clock, warm = _decision_clock, name in self.pool.warmed
            self.pool.warmed.add(name)
        started = clock()
        try:
            decision = legal_decision(player, view, rng)
        except BotFaultError as fault:
            if isinstance(fault, NeverStartedError) and not self.contest.checked:
                raise ArenaError(f"{name} does not start: {fault}") from None
            request = (
                player.last_request if isinstance(player, OutsideBot) else dump_request(Request("move", view))
            )
            self.result.faults.append(
                Fault(self.lineup.players[place], fault.cause, str(fault), request.decode())
            )
            return None
        if warm:
            self.result.takings[place].decision_seconds.append(clock() - started)
        return decision

    def _count(self, round_: Round, sitting: list[int], failed: set[Seat]) -> None:
        shares, tokens = round_.shares, round_.tokens
        self.result.rounds += 1
        self.result.tokens += sum(tokens)
        for seat, place in enumerate(sitting):
            if seat not in failed:
                self.result.takings[place].wins += shares[seat]
                self.result.takings[place].tokens += tokens[seat]

    def _count_luck(
        self,
        record: Record,
        round_: Round,
        mixes: Sequence[Sequence[float] | None],
        sitting: list[int],
        key: tuple[int, ...],
    ) -> None:
        from winter_palace.ai.imperial.aivat import luck_of
        from winter_palace.ai.imperial.controller import GameTheoretic
        from winter_palace.arena.exploitability import LocalBestResponse

        def mix(player: Decider, rng: Random, view: View) -> Sequence[float] | None:
            return player.decide(self._at_table(record, view), rng).mix

        # Built-in players remember nothing, so they can be asked about draws that never came.
        askable, searchers = dict[Seat, Callable[[View], Sequence[float] | None]](), []
        for seat, place in enumerate(sitting):
            player = self.players[place]
            named = isinstance(self.contest.players[self.lineup.players[place]], str)
            if (named and isinstance(player, Player)) or isinstance(player, LocalBestResponse):
                askable[seat] = partial(mix, player, stream(self.contest.seed, *key, seat, "luck"))
                if isinstance(player, Player) and isinstance(player.controller, GameTheoretic):
                    searchers.append(seat)
        luck = luck_of(round_, mixes, askable, searchers, [self.names[place] for place in sitting])
        for seat, place in enumerate(sitting):
            self.result.takings[place].win_luck += luck.wins[seat]
            self.result.takings[place].token_luck += luck.tokens[seat]

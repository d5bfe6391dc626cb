"""Play deals. What happens in one depends only on the contest and the deal's number."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from winter_palace.ai.interfaces import Decider, Decision, Player
from winter_palace.arena.contest import ArenaError, Contest
from winter_palace.arena.faults import BotFaultError, Cause, Fault
from winter_palace.arena.players import Seating
from winter_palace.formats.records import Record, dump_record
from winter_palace.rules import Move, Round, View, stream


@dataclass
class Deal:
    """The totals of one deal's rounds, for each player in the order given."""

    scores: list[float]
    luck: list[float]
    rounds: int = 0
    faults: list[Fault] = field(default_factory=list)
    records: list[str] = field(default_factory=list)


class Batch(NamedTuple):
    deals: list[Deal]
    thinking: list[list[float]]
    """For each player, the CPU seconds of each decision but its first on that worker."""
    seconds: float


def play_batch(contest: Contest, numbers: range, seating: Seating) -> Batch:
    started = time.perf_counter()
    dealer = _Dealer(contest, seating)
    deals = [dealer.deal(number) for number in numbers]
    return Batch(deals, dealer.thinking, time.perf_counter() - started)


class _Dealer:
    def __init__(self, contest: Contest, seating: Seating) -> None:
        self.contest = contest
        self.names = contest.names
        self.players = seating.players(contest)
        self.seating = seating
        self.thinking: list[list[float]] = [[] for _ in self.players]

    def deal(self, number: int) -> Deal:
        contest, seats = self.contest, self.contest.seats
        shuffler = stream(contest.seed, number, "deck")
        dealt = Round.deal(contest.rules, contest.rules.shuffled(shuffler), seats, shuffler.randrange(seats))
        deal = Deal([0.0] * seats, [0.0] * seats)
        for index in range(number * seats, min((number + 1) * seats, contest.rounds)):
            self._round(dealt, index, deal)
        return deal

    def _round(self, table: Round, index: int, deal: Deal) -> None:
        contest, seats = self.contest, self.contest.seats
        sitting = [(seat - index) % seats for seat in range(seats)]
        streams = [stream(contest.seed, index, seat, "move") for seat in range(seats)]
        mixes = []
        faulted: dict[int, int] = {}
        while (seat := table.turn) is not None:
            view = table.view(seat)
            try:
                move, mix = self._ask(sitting[seat], view, streams[seat])
            except BotFaultError as fault:
                move, mix = _stand_in(view, stream(contest.seed, index, len(table.moves), "fault")), None
                faulted[len(table.moves)] = seat
                deal.faults.append(Fault(sitting[seat], fault.cause, str(fault)))
            mixes.append(mix)
            table = table.play(move)
        deal.rounds += 1
        winners = table.winners
        for seat in winners:
            if seat not in faulted.values():
                deal.scores[sitting[seat]] += 1 / len(winners)
        if contest.luck:
            for player, fortune in zip(sitting, self._luck(table, mixes, sitting, index), strict=True):
                deal.luck[player] += fortune
        if contest.recorded:
            deal.records.append(self._record(table, sitting, tuple(faulted)))

    def _luck(
        self, table: Round, mixes: Sequence[Sequence[float] | None], sitting: list[int], index: int
    ) -> list[float]:
        from winter_palace.ai.controllers.game_theoretic import GameTheoretic
        from winter_palace.arena.luck import luck

        def asker(player: Decider, rng: Random) -> Callable[[View], Sequence[float] | None]:
            return lambda view: player.decide(view, rng).mix

        # Built-in players remember nothing, so they can be asked about draws that never came.
        askable, searchers = {}, []
        for seat, place in enumerate(sitting):
            player = self.players[place]
            if isinstance(self.contest.players[place], str) and isinstance(player, Player):
                askable[seat] = asker(player, stream(self.contest.seed, index, seat, "luck"))
                if isinstance(player.controller, GameTheoretic) and player.controller.searches:
                    searchers.append(seat)
        return luck(table, mixes, askable, searchers)

    def _ask(self, player: int, view: View, rng: Random) -> Decision:
        if self.seating.abandoned:
            raise ArenaError("the run was stopped")
        started = time.thread_time()
        move, mix = self.players[player].decide(view, rng)
        if self.names[player] in self.seating.warmed:
            self.thinking[player].append(time.thread_time() - started)
        self.seating.warmed.add(self.names[player])
        try:
            # The rules' own object, so that a plain tuple or numpy's integers go no further.
            return Decision(view.legal[view.legal.index(move)], mix)
        except ValueError:
            raise BotFaultError(Cause.ILLEGAL, f"{move!r:.80} is not among the legal moves") from None

    def _record(self, table: Round, sitting: list[int], faults: tuple[int, ...]) -> str:
        kinds = tuple(self.names[player] for player in sitting)
        players = tuple(f"Player {player + 1}" for player in sitting)
        return dump_record(Record.of(table, players, kinds=kinds, faults=faults))


def _stand_in(view: View, rng: Random) -> Move:
    """The `random` controller's move."""
    return rng.choice([move for move in view.legal if not view.is_suicide(move)] or view.legal)

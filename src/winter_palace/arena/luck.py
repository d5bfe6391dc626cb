"""The luck in a finished round, by AIVAT with the mean of the two shipped critics as its value function.

Each term is the worth of what chance gave, less the mean worth of all that it could have given. So luck has a
mean of exactly zero, however wrong the critic is; a good critic only makes the score less luck steadier.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from winter_palace.ai.imperial.weights import shipped_networks
from winter_palace.kernel.compiling import Doubles
from winter_palace.kernel.hindsight import Judge, add_luck, add_mean_deal, replay_of
from winter_palace.kernel.network import new_desk
from winter_palace.kernel.state import ACTION_OF, ACTIONS, MOST_SEATS, NOBODY, VALUES
from winter_palace.rules import Round, RuleSet, Seat, View

Mix: TypeAlias = Sequence[float]
"""A probability for each legal move."""

_LATE = 5  # cards in the deck; before that, asking a search about other draws gains little for its time


class Luck(NamedTuple):
    wins: list[float]
    tokens: list[float]


def luck_of(
    table: Round,
    mixes: Sequence[Mix | None] = (),
    askable: Mapping[Seat, Callable[[View], Mix | None]] | None = None,
    searchers: Collection[Seat] = (),
) -> Luck:
    wins = luck(table, mixes, askable, searchers)
    return Luck(wins, wins)


def luck(
    table: Round,
    mixes: Sequence[Mix | None] = (),
    askable: Mapping[Seat, Callable[[View], Mix | None]] | None = None,
    searchers: Collection[Seat] = (),
) -> list[float]:
    """Each seat's luck, in wins, in a round that was dealt from a fair shuffle.

    `mixes` may give, for each move, the probabilities from which it was drawn. Seats in `askable` always gave
    them, and will say what they would have done with another card. Both take out more of the luck.
    `searchers` are known beforehand to play well and slowly, so they are asked only late in the round.
    """
    chances, plans = np.zeros((len(table.moves), ACTIONS)), np.zeros((len(table.moves), VALUES, ACTIONS))
    position = Round.begin(table.rules, table.deck, table.seats, table.first)
    for turn, (move, mix) in enumerate(zip(table.moves, mixes, strict=False)):
        while len(position.owed) > 1:
            position = position.draw(position.undrawn[0])
        seat, drawn = position.turn, position.undrawn[0]
        assert seat is not None
        actual = position.draw(drawn)
        _fill(chances[turn], actual, mix)
        too_slow = seat in searchers and actual.board.deck_size > _LATE
        if askable and seat in askable and mix is not None and not too_slow:
            plans[turn, drawn - 1] = chances[turn]
            for card in sorted(set(position.undrawn) - {drawn}):
                imagined = position.draw(card)
                _fill(plans[turn, card - 1], imagined, askable[seat](imagined.view(seat)))
        position = actual.resolve(move)
    replay, desk = replay_of(table), new_desk()

    def judged(among_novices: bool, hero: int = NOBODY) -> Doubles:
        sums = -_mean_deal(table.rules, table.seats, table.first, among_novices, hero)
        add_luck(replay, chances, plans, _judge(among_novices, hero), desk, sums)
        return sums[: table.seats]

    # One critic expects strong play of everyone, the other of one seat at most. Most tables lie between.
    unequal = np.mean([judged(True, hero) for hero in searchers or [NOBODY]], axis=0)
    fortunes: list[float] = ((judged(False) + unequal) / 2).tolist()
    return fortunes


def _judge(among_novices: bool, hero: int) -> Judge:
    weights, riposte = shipped_networks()
    assert riposte is not None
    return Judge(*(riposte.weights if among_novices else weights), hero)


def _fill(row: Doubles, position: Round, mix: Mix | None) -> None:
    if mix is not None:
        row[[ACTION_OF[move] for move in position.legal]] = mix


@cache
def _mean_deal(rules: RuleSet, seats: int, first: int, among_novices: bool, hero: int) -> Doubles:
    sums = np.zeros(MOST_SEATS)
    replay = replay_of(Round.deal(rules, rules.deck, seats, first))
    add_mean_deal(replay, _judge(among_novices, hero), new_desk(), sums)
    return sums

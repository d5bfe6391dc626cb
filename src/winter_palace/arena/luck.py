"""The luck in a finished round, by AIVAT with the mean of the two shipped critics as its value function.

Each term is the worth of what chance gave, less the mean worth of all that it could have given. So luck has a
mean of exactly zero, however wrong the critic is; a good critic only makes the score less luck steadier.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from winter_palace.ai.imperial.weights import shipped_networks
from winter_palace.kernel.compiling import Doubles
from winter_palace.kernel.hindsight import Judge, add_luck, add_mean_deal, replay_of
from winter_palace.kernel.network import new_desk
from winter_palace.kernel.state import ACTION_OF, ACTIONS, MOST_SEATS, NOBODY, VALUES
from winter_palace.rules import Round, RuleSet, Seat, View

Mix: TypeAlias = Sequence[float]
"""A probability for each legal move."""


def luck(
    table: Round,
    mixes: Sequence[Mix | None] = (),
    askable: Mapping[Seat, Callable[[View], Mix | None]] | None = None,
    favourite: Seat | None = None,
) -> list[float]:
    """Each seat's luck, in wins, in a round that was dealt from a fair shuffle.

    `mixes` may give, for each move, the probabilities from which it was drawn. Seats in `askable` always gave
    them, and will say what they would have done with another card. Both take out more of the luck, and so
    does naming a `favourite`, known beforehand to outplay the others.
    """
    chances, plans = np.zeros((len(table.moves), ACTIONS)), np.zeros((len(table.moves), VALUES, ACTIONS))
    position = Round.begin(table.rules, table.deck, table.seats, table.first)
    for turn, (move, mix) in enumerate(zip(table.moves, mixes, strict=False)):
        while len(position.owed) > 1:
            position = position.draw(position.undrawn[0])
        seat, drawn = position.turn, position.undrawn[0]
        actual = position.draw(drawn)
        _fill(chances[turn], actual, mix)
        if askable and seat is not None and seat in askable:
            plans[turn, drawn - 1] = chances[turn]
            for card in sorted(set(position.undrawn) - {drawn}):
                imagined = position.draw(card)
                _fill(plans[turn, card - 1], imagined, askable[seat](imagined.view(seat)))
        position = actual.resolve(move)
    sums, judges = -_mean_deal(table.rules, table.seats, table.first, favourite), _judges(favourite)
    replay, desk = replay_of(table), new_desk()
    for judge in judges:
        add_luck(replay, chances, plans, judge, desk, sums)
    return [float(share) / len(judges) for share in sums[: table.seats]]


def _judges(favourite: Seat | None) -> list[Judge]:
    """One critic expects strong play and the other weak. Most players are in between."""
    weights, riposte = shipped_networks()
    assert riposte is not None
    return [Judge(*weights), Judge(*riposte.weights, NOBODY if favourite is None else favourite)]


def _fill(row: Doubles, position: Round, mix: Mix | None) -> None:
    if mix is not None:
        row[[ACTION_OF[move] for move in position.legal]] = mix


@cache
def _mean_deal(rules: RuleSet, seats: int, first: int, favourite: Seat | None) -> Doubles:
    sums = np.zeros(MOST_SEATS)
    replay = replay_of(Round.deal(rules, rules.deck, seats, first))
    for judge in _judges(favourite):
        add_mean_deal(replay, judge, new_desk(), sums)
    return sums

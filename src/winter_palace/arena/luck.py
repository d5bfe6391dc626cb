"""The luck in a finished round, by AIVAT with the shipped critic as its value function.

Each term is the worth of what chance gave, less the mean worth of all that it could have given. So luck has a
mean of exactly zero, however wrong the critic is; a good critic only makes the score less luck steadier.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from winter_palace.ai.imperial.weights import shipped_weights
from winter_palace.kernel.compiling import Doubles
from winter_palace.kernel.hindsight import Judge, add_luck, add_mean_deal, replay_of
from winter_palace.kernel.network import new_desk
from winter_palace.kernel.state import ACTION_OF, ACTIONS, MOST_SEATS
from winter_palace.rules import Round, RuleSet


def luck(table: Round, mixes: Sequence[Sequence[float] | None] = ()) -> list[float]:
    """Each seat's luck, in wins, in a round that was dealt from a fair shuffle.

    `mixes` may give, for each move, the probabilities over the legal moves from which it was drawn.
    """
    chances = np.zeros((len(table.moves), ACTIONS))
    position = Round.deal(table.rules, table.deck, table.seats, table.first)
    for row, move, mix in zip(chances, table.moves, mixes, strict=False):
        if mix is not None:
            row[[ACTION_OF[legal] for legal in position.legal]] = mix
        position = position.play(move)
    sums = -_mean_deal(table.rules, table.seats, table.first)
    add_luck(replay_of(table), chances, Judge(*shipped_weights()), new_desk(), sums)
    return [float(share) for share in sums[: table.seats]]


@cache
def _mean_deal(rules: RuleSet, seats: int, first: int) -> Doubles:
    sums = np.zeros(MOST_SEATS)
    replay = replay_of(Round.deal(rules, rules.deck, seats, first))
    add_mean_deal(replay, Judge(*shipped_weights()), new_desk(), sums)
    return sums

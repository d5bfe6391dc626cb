from collections import defaultdict
from functools import cache
from random import Random

import numpy as np
import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import player
from winter_palace.ai.imperial import OpponentModel
from winter_palace.ai.imperial.position import Position
from winter_palace.ai.imperial.weights import shipped_networks
from winter_palace.kernel.dice import new_dice
from winter_palace.kernel.network import LEAST_LOGIT
from winter_palace.kernel.pasts import sample
from winter_palace.rules import CLASSIC, Move, Round


def equals_of(view):
    return Position(view, shipped_networks(), lambda seat: OpponentModel.self_play())._companies[0]


@cache
def policy(view):
    mix = np.maximum(player("imperial,search=0").decide(view, Random(0)).mix, np.exp(LEAST_LOGIT))
    return mix * [not view.is_suicide(move) for move in view.legal]


def replays(table, view, weight):
    """By brute force: each round that leads on from `table` to `view`, and its chance if the policy plays."""
    seen = table.view(view.seat).events
    if seen != view.events[: len(seen)]:
        return
    if len(seen) == len(view.events):
        yield table, weight
    elif table.owed:
        for card in set(table.undrawn):
            yield from replays(table.draw(card), view, weight * table.undrawn.count(card))
    elif (move := view.events[len(seen)].move) in table.legal:
        if table.turn != view.seat:
            weight *= policy(table.view(table.turn))[table.legal.index(move)]
        yield from replays(table.resolve(move), view, weight)


@pytest.mark.parametrize(
    ("hands", "draws", "moves"),
    [
        ([2, 5, 3], [1, 4, 1, 6, 8, 7], [Move(2, 1), Move(4), Move(1, 0, 8), Move(1, 2, 7), Move(5, 0)]),
        (
            [2, 7, 4],
            [3, 1, 1, 1, 1, 2],
            [Move(2, 1), Move(1, 2, 5), Move(1, 0, 5), Move(1, 1, 8), Move(1, 0, 6)],
        ),
        ([6, 1, 3], [4, 1, 4, 2, 1, 5], [Move(6, 1), Move(1, 2, 5), Move(4), Move(2, 1), Move(4)]),
    ],
)
def test_weighing_is_bayes_rule_with_what_each_opponent_saw_in_private(hands, draws, moves):
    view, expected = played(stacked(hands, draws, CLASSIC), *moves).view(2), defaultdict(float)
    for alike, weight in replays(Round.begin(CLASSIC, CLASSIC.deck, 3, 0), view, 1.0):
        expected[alike.held(0), alike.held(1)] += weight
    company = equals_of(view)
    company._players.surprises[:] = company._players.styles[:] = 0  # take them for the policy itself
    pasts, total = company._weighed[0], sum(expected.values())

    chances = [expected[one, other] / total for one, other in pasts.hands[:, :2].tolist()]
    np.testing.assert_allclose(pasts.totals, chances, atol=0.01)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_a_small_sample_has_nearly_the_true_chance_of_each_card(rules, seats):
    errors = []
    for seed in range(10):
        for table in list(random_positions(rules, seats, seed))[:-1]:
            pasts = equals_of(table.view(table.turn))._weighed[0]
            sample(pasts, 1 / 60, new_dice(seed))
            picked = pasts.picked[: pasts.starts[-1]]
            assert picked.sum() == pytest.approx(1) and np.count_nonzero(picked) < 120
            for hands in pasts.hands.T:
                drawn = np.bincount(hands.repeat(np.diff(pasts.starts)), picked, 9)
                errors.append(np.abs(drawn - np.bincount(hands, pasts.totals, 9)).max())
    # Sixty hands dealt at random would be out by about 0.08.
    assert np.mean(errors) < 0.015

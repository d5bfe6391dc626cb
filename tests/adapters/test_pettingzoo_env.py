from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from stacking import TABLES, random_positions

from winter_palace import ai
from winter_palace.adapters.encoding import encoding
from winter_palace.adapters.pettingzoo import env
from winter_palace.formats.histories import Histories
from winter_palace.rules import IllegalMoveError, Move


# PettingZoo warns of any dictionary observation, which is its own way of giving an action mask.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy)")
@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_pettingzoos_own_api_and_seed_tests_pass(rules, seats):
    api_test(env(rules=rules.name, seats=seats, recall=seats == 3), num_cycles=100)
    seed_test(lambda: env(rules=rules.name, seats=seats), num_cycles=50)


def test_a_built_in_player_can_sit_in_and_the_rewards_add_up_to_one_win():
    game, player, rng = env(render_mode="ansi"), ai.player("casual"), Random(1)
    for seed in range(20):
        game.reset(seed=seed)
        rewards = {}
        for agent in game.agent_iter():
            observation, rewards[agent], over, _, _ = game.last()
            view = game.view(agent)
            assert {game.move_of(agent, a) for a in np.flatnonzero(observation["action_mask"])} == {
                *view.legal
            }
            game.step(None if over else game.action_of(agent, player.decide(view, rng).move))

        assert sum(rewards.values()) == pytest.approx(1)
        assert ["wins" in line for line in game.render().splitlines()[1:]] == [
            rewards[agent] > 0 for agent in game.possible_agents
        ]


def test_a_masked_action_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=1)
    before = game.view(game.agent_selection)
    for action in (np.argmin(game.last()[0]["action_mask"]), -1, 1000):
        with pytest.raises(IllegalMoveError):
            game.step(action)

    assert game.view(game.agent_selection) == before


def test_an_action_means_the_same_from_every_seat():
    code = encoding(*TABLES[0])

    assert {code.action(seat, Move(1, (seat + 1) % 4, 2)) for seat in range(4)} == {1}


def test_hidden_cards_change_no_observation():
    game, rng = env(recall=True), Random(1)
    game.reset(seed=1)
    for seed in range(5):
        for table in random_positions(*TABLES[0], seed):
            observations = []
            for world in (table, Histories(table.view(1)).resample(table, rng.random)):
                game.unwrapped._table = world
                observations.append(game.observe("player_1")["observation"])

            assert np.array_equal(*observations)

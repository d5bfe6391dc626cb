from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from winter_palace import ai
from winter_palace.adapters.pettingzoo import env
from winter_palace.rules import RULE_SETS, IllegalMoveError

EVERY_TABLE = [(rules, seats) for rules in RULE_SETS.values() for seats in rules.seat_counts]


# PettingZoo warns of any dictionary observation, which is its own way of giving an action mask.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy)")
@pytest.mark.parametrize(("rules", "seats"), EVERY_TABLE)
def test_pettingzoos_own_api_and_seed_tests_pass(rules, seats):
    api_test(env(rules=rules.name, seats=seats, recall=seats == 3), num_cycles=30)
    seed_test(lambda: env(rules=rules.name, seats=seats), num_cycles=15)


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


def test_a_truncated_agent_steps_with_none_and_the_round_stops_for_all():
    game = env()
    game.reset(seed=1)
    game.truncations[game.agent_selection] = True
    endings = []
    for _ in game.agent_iter(10):
        endings.append(game.last()[1:4])
        game.step(None)

    assert endings == [(0, False, True)] * 4
    assert not game.agents


def test_the_state_holds_every_observation_and_the_deck():
    game = env(rules="classic", seats=3)
    game.reset(seed=1)
    seen = np.concatenate([game.observe(agent)["observation"] for agent in game.agents])
    known, turn, deck = np.split(game.state(), [len(seen), len(seen) + 3])
    game.step(np.argmax(game.last()[0]["action_mask"]))

    assert game.state_space.contains(game.state())
    assert np.array_equal(known, seen)
    assert turn.sum() == 1
    assert deck.reshape(16, 8).sum(1).tolist() == [1] * 12 + [0] * 4

"""Agent steps a CPU second in each environment, in one run: `python tools/benchmark_envs.py`.

The agent picks any allowed action, and the time that it takes to pick is not counted.
"""

import argparse
import time

import numpy as np

from winter_palace.adapters import gymnasium, pettingzoo

rng = np.random.default_rng(1)


def any_allowed(masks):
    return (rng.random(masks.shape, np.float32) * masks).argmax(-1)


def pettingzoo_speed(rules, seats, seconds):
    """Only one seat's moves count, as in the other environments."""
    game, steps, spent = pettingzoo.env(rules=rules, seats=seats), 0, 0.0
    while spent < seconds:
        started = time.process_time()
        game.reset()
        for agent in game.agent_iter():
            seen, _, over, _, _ = game.last()
            paused = time.process_time()
            action = None if over else any_allowed(seen["action_mask"])
            started += time.process_time() - paused
            game.step(action)
            steps += agent == "player_0" and not over
        spent += time.process_time() - started
    return steps / spent


def vector_speed(game, seconds):
    """The single step of a round that ended before the agent moved does not count."""
    seen, _ = game.reset(seed=1)
    masks, steps, spent = game.action_masks(), 0, 0.0
    while spent < seconds:
        actions, steps = any_allowed(masks), steps + np.count_nonzero(seen.any(1))
        started = time.process_time()
        seen, masks = game.step(actions)[0], game.action_masks()
        spent += time.process_time() - started
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="winter-palace")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--envs", type=int, nargs="+", default=[1024, 16384])
    parser.add_argument("--opponents", nargs="+", default=["random", "imperial,search=0"])
    parser.add_argument("--seconds", type=float, default=2, help="CPU time for each row")
    options = parser.parse_args()
    base = pettingzoo_speed(options.rules, options.seats, options.seconds)
    print(f"PettingZoo: {base:,.0f}")
    for opponents in options.opponents:
        for envs in options.envs:
            game = gymnasium.vector_env(envs, options.rules, options.seats, opponents)
            speed = vector_speed(game, options.seconds)
            print(f"vector_env({envs}) against {opponents}: {speed:,.0f}, {speed / base:,.0f} times as many")


if __name__ == "__main__":
    main()

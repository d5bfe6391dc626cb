"""The network from train_agent.py as a player, named py:trained_agent:Agent."""

import numpy as np

from winter_palace.adapters.encoding import action_mask, move_of, observation
from winter_palace.ai import Controller


class Agent(Controller):
    def __init__(self, weights="agent.npz"):
        with np.load(weights) as file:
            self.arrays = list(file.values())

    def choose(self, view, perceptor, rng):
        w1, b1, w2, b2, w3, b3 = self.arrays
        outputs = ((observation(view) @ w1 + b1).clip(0) @ w2 + b2).clip(0) @ w3 + b3
        return move_of(view, np.where(action_mask(view), outputs[:-1], -np.inf).argmax())

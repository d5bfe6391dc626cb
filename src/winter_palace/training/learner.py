"""A blueprint that learns, step by step, from rounds that it plays."""

from dataclasses import replace
from typing import Final, TypeVar

import numpy as np

from winter_palace.ai.imperial.network.blocks import Axis, used
from winter_palace.ai.imperial.network.blueprint import CRITIC_OUTPUTS, Layers, Weights
from winter_palace.ai.imperial.network.features import CRITIC_INPUTS, POLICY_INPUTS
from winter_palace.ai.imperial.network.styles import STYLE
from winter_palace.ai.imperial.network.traits import POLICY_OUTPUTS
from winter_palace.ai.imperial.network.worlds import LIKELIHOODS_SHAPE
from winter_palace.ai.imperial.opponent_types import TYPE_NAMES
from winter_palace.engine.arrays import Floats, generator, join, select
from winter_palace.engine.layout import Layout
from winter_palace.rules import stream
from winter_palace.training.config import TrainingConfig
from winter_palace.training.experience import CriticExamples, PolicyExamples, gather
from winter_palace.training.optimiser import Optimiser, fresh_layers
from winter_palace.training.population import Lineup

ROUNDS_A_STEP: Final = 800
_POLICY_BATCH, _CRITIC_BATCH = 1792, 2560
_MEMORY: Final = 0.99  # how much of the tallies behind the likelihood table outlasts a step
_UNIFORM: Final = 0.04  # the share of each likelihood that expects anything at all
_Examples = TypeVar("_Examples", PolicyExamples, CriticExamples)


def fresh_weights(seed: int, width: int) -> Weights:
    """`width` is that of the policy's first layer. The other layers are in proportion."""
    rng, fifth = generator(stream(seed, "weights")), max(width // 5, 1)
    policy = fresh_layers((POLICY_INPUTS.size, width, 4 * fifth, 3 * fifth, POLICY_OUTPUTS.size), rng)
    critic = fresh_layers((CRITIC_INPUTS.size, 7 * fifth, 4 * fifth, 2 * fifth, CRITIC_OUTPUTS.size), rng)
    styles = np.zeros((len(TYPE_NAMES), STYLE.size), np.float32)
    return Weights(policy, critic, np.full((2, *LIKELIHOODS_SHAPE), 0.5, np.float32), styles)


class Learner:
    def __init__(self, start: Weights) -> None:
        self.weights, self.optimiser = start, Optimiser(start.policy, start.critic)
        self.tallies = np.zeros((2, 2, *LIKELIHOODS_SHAPE))
        """As in `Experience`, for every kind of card."""

    def step(
        self,
        layout: Layout,
        rivals: Layers,
        lineup: Lineup,
        config: TrainingConfig,
        step: int,
        rng: np.random.Generator,
    ) -> float:
        """Play a batch of rounds and learn from them. Returns the critic's loss."""
        found = gather(self.weights.at(layout), rivals, layout, lineup, config, step, rng)
        policy, critic = join(found.policy), join(found.critic)
        updates = max(1, round(critic.inputs.shape[1] / _CRITIC_BATCH))
        batches = _batches(policy, updates, _POLICY_BATCH, rng), _batches(critic, updates, _CRITIC_BATCH, rng)
        losses = [
            self.optimiser.learn(layout, *examples, config.rate(step))
            for examples in zip(*batches, strict=True)
        ]
        self.weights = Weights(*self.optimiser.networks, self.weights.likelihoods, self.weights.styles)
        self._count(layout, found.tallies)
        return float(np.mean(losses))

    def _count(self, layout: Layout, tallies: Floats) -> None:
        cards = np.array(used(Axis.CARD, layout))
        self.tallies *= _MEMORY
        self.tallies[..., cards[:, None], cards] += tallies.reshape(
            2, 2, *LIKELIHOODS_SHAPE[:3], len(cards), -1
        )

    def renew_likelihoods(self) -> None:
        """Read moves by how the players have lately chosen. A class that was seldom open stays as it was."""
        chosen, offered = self.tallies.swapaxes(0, 1)
        typical = (chosen.sum(-1, keepdims=True) + 0.5) / (offered.sum(-1, keepdims=True) + 1)
        counted = (1 - _UNIFORM) * chosen + (_UNIFORM * typical + 1e-3) * offered
        likelihoods = (counted + 10 * self.weights.likelihoods) / (offered + 10)
        self.weights = replace(self.weights, likelihoods=likelihoods.astype(np.float32))


def _batches(examples: _Examples, count: int, size: int, rng: np.random.Generator) -> list[_Examples]:
    """Of one size, since JAX compiles for each. A few examples are left out, or used twice."""
    rows = np.resize(rng.permutation(examples.inputs.shape[1]), (count, size))
    return [select(examples, np.sort(row)) for row in rows]

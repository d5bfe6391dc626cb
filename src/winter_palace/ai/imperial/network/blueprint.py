"""The blueprint: a policy and a critic, both small perceptrons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from winter_palace.ai.imperial.network.blocks import Axis, Blocks
from winter_palace.ai.imperial.network.features import (
    CRITIC_INPUTS,
    POLICY_INPUTS,
    critic_inputs,
    policy_inputs,
)
from winter_palace.ai.imperial.network.traits import POLICY_OUTPUTS, Options, options_of
from winter_palace.ai.imperial.network.worlds import Worlds, table_likelihoods
from winter_palace.engine.arrays import Array, Flags, Floats, Indexes, select
from winter_palace.engine.batch import Batch, by_seat
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import legal
from winter_palace.engine.payoffs import SHARE, SPY, TIE, results_by_slot
from winter_palace.rules import Kind

CRITIC_OUTPUTS: Final = Blocks(
    share=(Axis.SLOT,), tie=(Axis.EXTRA_TOKENS, Axis.SLOT), spy=(Axis.EXTRA_TOKENS, Axis.SLOT)
)
_AT_ONCE: Final = 768  # worlds whose arrays fit the processor's cache

Layers: TypeAlias = Sequence[tuple[Array, Array]]
"""The weights, by output and input, and the biases of each layer."""


@dataclass(frozen=True, eq=False)
class Weights:
    """What a weights file holds, for every kind of card and six seats."""

    policy: Layers
    critic: Layers
    likelihoods: Floats
    """How moves depend on the card kept: see `worlds.LIKELIHOODS_SHAPE`."""
    styles: Floats
    """A row for each of `opponent_types.TYPE_NAMES`."""
    _tables: dict[Layout, "Blueprint"] = field(default_factory=dict, init=False, repr=False)

    def at(self, layout: Layout) -> "Blueprint":
        if layout not in self._tables:
            self._tables[layout] = Blueprint(
                narrowed(self.policy, POLICY_INPUTS, POLICY_OUTPUTS, layout),
                narrowed(self.critic, CRITIC_INPUTS, CRITIC_OUTPUTS, layout),
                table_likelihoods(layout, self.likelihoods),
            )
        return self._tables[layout]


def narrowed(layers: Layers, inputs: Blocks, outputs: Blocks, layout: Layout) -> Layers:
    """The layers without the inputs and outputs that a table has no use for."""
    (first, biases), *hidden, (last, offsets) = layers
    rows = outputs.rows(layout)
    return [(first.take(inputs.rows(layout), axis=1), biases), *hidden, (last[rows], offsets[rows])]


def forward(layers: Layers, x: Floats) -> Floats:
    """A column of outputs for each column of inputs."""
    for weights, biases in layers[:-1]:
        x = weights @ x
        x += biases[:, None]
        np.maximum(x, np.zeros_like(x[0]), out=x)  # against a row, which numpy does faster than a number
    outputs: Floats = layers[-1][0] @ x + layers[-1][1][:, None]
    return outputs


class Blueprint(NamedTuple):
    """The weights at one table."""

    policy: Layers
    critic: Layers
    likelihoods: Floats

    def choose(self, worlds: Worlds, offered: Flags | None = None) -> tuple[Options, Floats]:
        """Each mover's options, by default all but suicide, and the logarithm of the probability of each."""
        inputs, belief = policy_inputs(worlds)
        options = options_of(
            worlds, belief, legal(worlds.batch, sensible=True) if offered is None else offered
        )
        return options, options.log_softmax(options.scores(forward(self.policy, inputs)))

    def act(self, worlds: Worlds, uniform: Floats, offered: Flags | None = None) -> Indexes:
        """An action for each world, drawn from the policy by a number from 0 up to 1."""
        options, logits = self.choose(worlds, offered)
        actions: Indexes = options.actions[options.sampled(logits, uniform)]
        return actions

    def results(self, worlds: Worlds) -> Floats:
        """(row, seat): the result of each round that is over, and the critic's estimate for the others.

        No draw may be owed but that of the next turn.
        """
        results, going = results_by_slot(worlds.batch), np.flatnonzero(~worlds.batch.ended)
        for start in range(0, len(going), _AT_ONCE):
            rounds = going[start : start + _AT_ONCE]
            some = worlds if len(rounds) == worlds.batch.size else select(worlds, rounds)
            results[..., rounds] = _estimates(some.batch, forward(self.critic, critic_inputs(some)))
        return by_seat(worlds.batch, results)


def _estimates(batch: Batch, outputs: Floats) -> Floats:
    odds: Floats = np.exp(outputs.reshape(-1, *batch.seats.shape).clip(-40, 40)) * batch.standing
    odds[SHARE] /= odds[SHARE].sum(0)
    if len(odds) > 1:
        odds[TIE] /= 1 + odds[TIE]
        odds[SPY] *= batch.layout.has(Kind.SPY)
        odds[SPY] /= 1 + odds[SPY].sum(0)  # nobody may take it
    return odds

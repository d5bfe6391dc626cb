"""One step of gradient descent on both networks. The only use of JAX."""

from itertools import pairwise
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax  # type: ignore[import-untyped]

from winter_palace.kernel.compiling import Floats
from winter_palace.kernel.features import HERO_INPUTS
from winter_palace.kernel.network import CRITIC_WIDTHS, POLICY_WIDTHS
from winter_palace.kernel.self_play import Lessons

Layers: TypeAlias = list[tuple[Any, Any]]
"""Weights and biases, layer by layer."""


def _layers(flat: Floats, widths: tuple[int, ...]) -> Layers:
    layers, start = [], 0
    for inputs, outputs in pairwise(widths):
        rows = flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
        layers.append((jnp.array(rows[:-1]), jnp.array(rows[-1])))
        start += rows.size
    return layers


def _flat(layers: Layers) -> Floats:
    return np.concatenate([np.asarray(part).ravel() for layer in layers for part in layer])


def fresh_parameters(widths: tuple[int, ...], rng: np.random.Generator) -> Floats:
    """Random hidden layers under a last layer of zeros, so that play starts out uniform."""
    layers = [(rng.normal(0, (2 / n) ** 0.5, (n, m)), np.zeros(m)) for n, m in pairwise(widths)]
    layers[-1][0][:] = 0
    if widths == CRITIC_WIDTHS:
        layers[0][0][list(HERO_INPUTS)] = 0
    return _flat(layers).astype(np.float32)


def _outputs(layers: Layers, x: Any) -> Any:
    for weights, biases in layers[:-1]:
        x = jax.nn.relu(x @ weights + biases)
    return x @ layers[-1][0] + layers[-1][1]


def _loss(networks: tuple[Layers, Layers], lessons: tuple[Any, ...]) -> Any:
    critic_inputs, shares, seated, policy_inputs, pulls = lessons
    logits = jax.nn.log_softmax(jnp.where(seated, _outputs(networks[1], critic_inputs), -30.0))
    critic_loss = -jnp.sum(shares * logits) / len(shares)
    return critic_loss - jnp.sum(pulls * _outputs(networks[0], policy_inputs)) / len(pulls)


# Muon on the hidden layers, and Adam on the rest. The rate is applied afterwards.
_KINDS = tuple(
    [(optax.contrib.MuonDimensionNumbers(), None)] * (len(widths) - 2) + [(None, None)]
    for widths in (POLICY_WIDTHS, CRITIC_WIDTHS)
)
_OPTIMISER = optax.contrib.muon(
    1.0, weight_decay=0.02, consistent_rms=0.2, muon_weight_dimension_numbers=_KINDS
)


@jax.jit
def _step(state: Any, lessons: tuple[Any, ...], rate: float) -> Any:
    networks, momenta = state
    updates, momenta = _OPTIMISER.update(jax.grad(_loss)(networks, lessons), momenta, networks)
    return jax.tree.map(lambda old, change: old + rate * change, networks, updates), momenta


class Descent:
    def __init__(self, policy: Floats, critic: Floats) -> None:
        networks = (_layers(policy, POLICY_WIDTHS), _layers(critic, CRITIC_WIDTHS))
        self._state = (networks, _OPTIMISER.init(networks))

    @property
    def policy(self) -> Floats:
        return _flat(self._state[0][0])

    @property
    def critic(self) -> Floats:
        return _flat(self._state[0][1])

    def learn(self, lessons: Lessons, rate: float) -> None:
        batch = (lessons.critic_inputs, lessons.shares, lessons.seated, lessons.policy_inputs, lessons.pulls)
        # JAX may read the arrays in place, and the next step overwrites them.
        self._state = jax.block_until_ready(_step(self._state, batch, rate))  # type: ignore[no-untyped-call]

    def saved(self) -> list[Any]:
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._state)]

    def restore(self, saved: list[Any]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), [jnp.array(leaf) for leaf in saved])

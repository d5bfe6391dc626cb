"""Train an agent by masked PPO in self-play. It needs the gymnasium and train extras.

It writes agent.npz in the current folder, which trained_agent.py plays.
"""

import argparse
import time

import jax
import jax.numpy as jnp
import numpy as np
import optax

from winter_palace.adapters.gymnasium import vector_env

ENVS, HORIZON, MINIBATCH, HIDDEN = 2048, 8, 1024, 96
CLIP, ENTROPY, LAMBDA = 0.2, 0.01, 0.9


def forward(layers, observations, masks, xp=jnp):
    """The logits of the actions, and the value of the position. `xp` is JAX's numpy or the plain one."""
    x = observations
    for weights, biases in layers[:-1]:
        x = xp.maximum(x @ weights + biases, 0)
    x = x @ layers[-1][0] + layers[-1][1]
    return xp.where(masks, x[:, :-1], -1e9), x[:, -1]


def loss(layers, observations, masks, actions, old_log_chances, advantages, returns):
    logits, values = forward(layers, observations, masks)
    log_chances = jax.nn.log_softmax(logits)
    ratios = jnp.exp(log_chances[jnp.arange(len(actions)), actions] - old_log_chances)
    gains = jnp.minimum(ratios * advantages, ratios.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropies = -(jnp.exp(log_chances) * log_chances).sum(1)
    return ((values - returns) ** 2 - gains - ENTROPY * entropies).mean()


def train(rules, seats, updates, seed):
    rng = np.random.default_rng(seed)

    def act(observations, masks):
        logits, values = forward(layers, observations, masks, np)
        chances = np.exp(logits - logits.max(1, keepdims=True))
        totals = chances.cumsum(1)
        actions = (totals > rng.random((len(masks), 1)) * totals[:, -1:]).argmax(1)
        return actions, np.log(chances[np.arange(len(masks)), actions] / totals[:, -1]), values

    # The opponents are the network itself, as it stands.
    env = vector_env(ENVS, rules=rules, seats=seats, opponents=lambda *seen: act(*seen)[0])
    widths = [env.single_observation_space.shape[0], HIDDEN, HIDDEN, env.single_action_space.n + 1]
    layers = [
        (np.float32(rng.normal(0, scale / inputs**0.5, (inputs, outputs))), np.zeros(outputs, np.float32))
        for inputs, outputs, scale in zip(widths, widths[1:], (2, 1.4, 0.05), strict=False)
    ]
    batches = ENVS * HORIZON // MINIBATCH
    optimizer = optax.adam(optax.linear_schedule(2e-3, 0, updates * batches))
    moments = optimizer.init(layers)

    @jax.jit
    def learn(layers, moments, experience):
        def descend(state, batch):
            changes, moments = optimizer.update(jax.grad(loss)(state[0], *batch), state[1])
            return (optax.apply_updates(state[0], changes), moments), None

        return jax.lax.scan(descend, (layers, moments), experience)[0]

    observations, _ = env.reset(seed=seed)
    for update in range(1, updates + 1):
        steps = []
        for _ in range(HORIZON):
            masks = env.action_masks()
            actions, log_chances, values = act(observations, masks)
            following, rewards, done, _, _ = env.step(actions)
            steps.append((observations, masks, actions, log_chances, values, rewards, done))
            observations = following
        *experience, values, rewards, done = map(np.array, zip(*steps, strict=True))
        # Generalized advantage estimation, with no discount.
        advantages, later, next_values = np.zeros_like(values), 0, act(observations, env.action_masks())[2]
        for step in reversed(range(HORIZON)):
            later = rewards[step] - values[step] + ~done[step] * (next_values + LAMBDA * later)
            advantages[step], next_values = later, values[step]
        experience += [advantages / advantages.std(), advantages + values]
        experience = [part.reshape(batches, MINIBATCH, *part.shape[2:]) for part in experience]
        layers, moments = jax.device_get(learn(layers, moments, experience))
        if update % 50 == 0 or update == updates:
            print(f"{update * ENVS * HORIZON:,} steps, {time.process_time():.0f} CPU seconds", flush=True)
    return layers


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="winter-palace")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--updates", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    np.savez("agent.npz", *(array for layer in train(**vars(parser.parse_args())) for array in layer))
    print("Saved agent.npz")

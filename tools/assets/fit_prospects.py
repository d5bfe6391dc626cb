"""Fit the network with which `yomi` values its prospects: `python tools/assets/fit_prospects.py RULES`.

Each example is the table just after a turn of `assorted`'s self-play, as the mover saw it, if the mover then
lived until its next turn or the end of the round. It needs the `train` extra, and gives a network like the
shipped one, but not the very same.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace

import jax
import numpy as np
import optax

from winter_palace.ai.controllers.yomi.branches import as_things_stand
from winter_palace.ai.controllers.yomi.outlook import Outlook
from winter_palace.ai.controllers.yomi.prospects import features, weights_file
from winter_palace.ai.perceptors import Extended
from winter_palace.ai.self_play import SelfPlay
from winter_palace.inference.deck import Masses
from winter_palace.rules import CLASSIC, MODERN, Round, rule_set
from winter_palace.rules.hands import hands_after

GAMES = {
    "winter-palace": (
        SelfPlay(rounds=6_000, seed=101),
        SelfPlay(rules=CLASSIC, seats=3, rounds=500, seed=102),
        SelfPlay(rules=CLASSIC, seats=2, rounds=1_000, seed=103),
    ),
    "modern": tuple(
        SelfPlay(rules=MODERN, seats=seats, rounds=300, seed=100 + seats) for seats in range(2, 7)
    ),
}
WIDTH, EPOCHS, BATCH, RATE, DECAY = 24, 24, 512, 0.01, 1e-4


def examples(played: Round) -> Iterator[tuple[Masses, list[float]]]:
    """The features, and what came of them: the win, and where there are Spies their token."""
    for number, turn in enumerate(played.turns[:-1]):
        seat = turn.seat
        if not played.board.out[seat] or any(later.seat == seat for later in played.turns[number + 1 :]):
            whole = played.view(seat)
            view = replace(whole, events=whole.events[: turn.end], legal=())
            view = replace(view, hand=hands_after([()] * view.seats, view.events, seat)[seat])
            inputs = features(Outlook(view, [as_things_stand(view, Extended().believe(view))]))[0]
            won = float(seat in played.winners)
            yield inputs, [won, seat == played.spy] if played.rules is MODERN else [played.shares[seat]]


def train(inputs: Masses, wins: Masses) -> dict[str, Masses]:
    """Adam on the cross entropy, with weight decay and a rate that falls to zero."""
    rng = np.random.default_rng(0)
    network = {
        "hidden": rng.normal(0, 0.2, (inputs.shape[1], WIDTH)),
        "bias": np.zeros(WIDTH),
        "output": rng.normal(0, 0.2, (WIDTH, wins.shape[1])),
        "offset": np.zeros(wins.shape[1]),
    }
    steps = EPOCHS * len(wins) // BATCH
    optimiser = optax.chain(
        optax.add_decayed_weights(DECAY), optax.adam(optax.linear_schedule(RATE, 0, steps))
    )

    def loss(network: dict[str, Masses], inputs: Masses, wins: Masses) -> jax.Array:
        logits = (
            jax.numpy.tanh(inputs @ network["hidden"] + network["bias"]) @ network["output"]
            + network["offset"]
        )
        return optax.sigmoid_binary_cross_entropy(logits, wins).sum(1).mean()

    state, gradients = optimiser.init(network), jax.jit(jax.grad(loss))
    for rows in rng.integers(len(wins), size=(steps, BATCH)):
        changes, state = optimiser.update(gradients(network, inputs[rows], wins[rows]), state, network)
        network = optax.apply_updates(network, changes)
    return jax.tree.map(np.asarray, network)


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    found = [example for games in GAMES[name] for played in games.play() for example in examples(played)]
    inputs, results = (np.array(column, dtype=float) for column in zip(*found, strict=True))
    np.savez(str(weights_file(rule_set(name))), allow_pickle=False, **train(inputs, results))

"""Fit the network with which `yomi` values its prospects: `python tools/fit_prospects.py`.

Each example is the table just after a move in `brainy`'s self-play, as the mover saw it, if the mover then
lived until its next turn or the end of the round.
"""

from collections.abc import Iterator

import numpy as np

from winter_palace.ai.box import Weights
from winter_palace.ai.controllers.yomi.outcomes import as_things_stand
from winter_palace.ai.controllers.yomi.outlook import Outlook
from winter_palace.ai.controllers.yomi.prospects import WEIGHTS, features
from winter_palace.ai.mirror import opponents
from winter_palace.ai.perceptors import Perfect
from winter_palace.ai.self_play import SelfPlay
from winter_palace.rules import CLASSIC, Round

GAMES = (
    SelfPlay(rounds=6_000, seed=101),
    SelfPlay(rules=CLASSIC, seats=3, rounds=500, seed=102),
    SelfPlay(rules=CLASSIC, seats=2, rounds=1_000, seed=103),
)
WIDTH, EPOCHS, BATCH, RATE, DECAY = 24, 24, 512, 0.01, 1e-4


def examples(played: Round, perceptor: Perfect) -> Iterator[tuple[Weights, float]]:
    table = Round.deal(played.rules, played.deck, played.seats, played.first)
    turns = []
    for move in played.moves:
        seat, table = table.turn, table.resolve(move)
        while len(table.owed) > 1:  # the draw after a Knyaz, but not the next player's
            table = table.draw(table.undrawn[0])
        if seat is not None and table.turn is not None:
            turns.append(table.view(seat))
            table = table.draw(table.undrawn[0])
    movers = [view.seat for view in turns] + [seat]
    for turn, view in enumerate(turns):
        if view.seat in movers[turn + 1 :] or not played.board.out[view.seat]:
            shields = [view.board.protected[other] for other in opponents(view)]
            outlook = Outlook([as_things_stand(view, perceptor.believe(view))], shields)
            yield features(outlook)[0], (view.seat in played.winners) / len(played.winners)


def train(inputs: Weights, wins: Weights) -> dict[str, Weights]:
    """Adam on the cross entropy, with weight decay and a rate that falls to zero."""
    rng = np.random.default_rng(0)
    network = {
        "hidden": rng.normal(0, 0.2, (inputs.shape[1], WIDTH)),
        "bias": np.zeros(WIDTH),
        "output": rng.normal(0, 0.2, WIDTH),
        "offset": np.zeros(1),
    }
    means = {name: np.zeros_like(weights) for name, weights in network.items()}
    squares = {name: np.ones_like(weights) * 1e-4 for name, weights in network.items()}
    steps = EPOCHS * len(wins) // BATCH
    for step in range(steps):
        rows = rng.integers(len(wins), size=BATCH)
        for name, gradient in gradients(network, inputs[rows], wins[rows]).items():
            means[name] += 0.1 * (gradient + DECAY * network[name] - means[name])
            squares[name] += 0.001 * (gradient**2 - squares[name])
            network[name] -= RATE * (1 - step / steps) * means[name] / (np.sqrt(squares[name]) + 1e-8)
    return network


def gradients(network: dict[str, Weights], inputs: Weights, wins: Weights) -> dict[str, Weights]:
    units = np.tanh(inputs @ network["hidden"] + network["bias"])
    errors = (1 / (1 + np.exp(-(units @ network["output"] + network["offset"]))) - wins) / len(wins)
    back = np.outer(errors, network["output"]) * (1 - units**2)
    return {
        "hidden": inputs.T @ back,
        "bias": back.sum(axis=0),
        "output": errors @ units,
        "offset": errors.sum(keepdims=True),
    }


def collect() -> tuple[Weights, Weights]:
    perceptor = Perfect()
    found = [example for games in GAMES for played in games.play() for example in examples(played, perceptor)]
    return np.array([inputs for inputs, _ in found]), np.array([win for _, win in found])


if __name__ == "__main__":
    np.savez(WEIGHTS, allow_pickle=False, **train(*collect()))

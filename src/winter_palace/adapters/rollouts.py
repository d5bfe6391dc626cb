"""Random play to the end of a round, on the batched engine."""

import numpy as np

from winter_palace.adapters.batch_encoding import batch_payoffs
from winter_palace.engine.arrays import Floats, select
from winter_palace.engine.batch import draw, owes, random_cards
from winter_palace.engine.conversion import batch_of
from winter_palace.engine.moves import step
from winter_palace.engine.random_play import random_actions
from winter_palace.rules import Round


def mean_payoffs(table: Round, rollouts: int, rng: np.random.Generator) -> Floats:
    """For each seat, when all play any move but suicide and the rest of the deck is shuffled."""
    batch = select(batch_of(table), np.zeros(rollouts, np.intp))
    while not batch.ended.all() or owes(batch).any():
        batch = draw(batch, random_cards(batch, rng.random(rollouts, np.float32)))
        batch = step(batch, random_actions(batch, rng))
    means: Floats = batch_payoffs(batch)[0].mean(1)
    return means

"""Random play to the end of a round, on the engine."""

import numpy as np

from winter_palace.engine.arrays import Floats, select
from winter_palace.engine.conversion import batch_of
from winter_palace.engine.random_play import play_out
from winter_palace.rules import Round


class Rollouts:
    def __init__(self, count: int, seed: int) -> None:
        self._copies, self._rng = np.zeros(count, np.intp), np.random.default_rng(seed)

    def win_shares(self, table: Round) -> Floats:
        """Each seat's mean share of the win, from a position where someone is to move."""
        return play_out(select(batch_of(table), self._copies), self._rng) / len(self._copies)

"""Random play to the end of a round, on the compiled kernel."""

import numpy as np

from winter_palace.kernel.compiling import Doubles, Ints, compiled, copy, count_bits, lowest_bit
from winter_palace.kernel.dice import Dice, below, new_dice
from winter_palace.kernel.rules import draw, leaders, sensible, step
from winter_palace.kernel.state import DRAWN, LEFT, NOBODY, OWED, TURN, state_of
from winter_palace.rules import Round


class Rollouts:
    def __init__(self, count: int, seed: int) -> None:
        self._count, self._dice = count, new_dice(seed)

    def win_shares(self, table: Round) -> Doubles:
        """Each seat's mean share of the win, from a position where someone is to move."""
        start, wins = state_of(table), np.zeros(table.seats)
        _roll_out(start, self._count, start.copy(), self._dice, wins)
        return wins


@compiled
def _roll_out(start: Ints, count: int, state: Ints, dice: Dice, wins: Doubles) -> None:
    for _ in range(count):
        copy(start, state)
        while state[TURN] != NOBODY or state[OWED] != NOBODY:
            if state[OWED] != NOBODY or not state[DRAWN]:
                draw(state, below(dice, state[LEFT]))
                continue
            choices = sensible(state)
            for _ in range(below(dice, count_bits(choices))):
                choices &= choices - 1
            step(state, lowest_bit(choices))
        best = leaders(state)
        for seat in range(len(wins)):
            wins[seat] += (best >> seat & 1) / (count_bits(best) * count)

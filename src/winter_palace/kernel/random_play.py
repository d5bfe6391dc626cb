"""Dealing, and whole rounds of random play."""

import numpy as np

from winter_palace.kernel.compiling import Doubles, Ints, compiled, copy, count_bits, lowest_bit
from winter_palace.kernel.dice import Dice, below, new_dice
from winter_palace.kernel.rules import draw, leaders, sensible, step
from winter_palace.kernel.state import HAND, LEFT, NOBODY, OWED, STANDING, TURN, new_state, take
from winter_palace.rules import RuleSet


@compiled
def deal(undealt: Ints, face_up: int, state: Ints, dice: Dice) -> None:
    """Deal `state` at random, with a random first seat that has yet to draw."""
    copy(undealt, state)
    seats = count_bits(state[STANDING])
    state[TURN] = below(dice, seats)
    for seat in range(seats):
        state[HAND + seat] = take(state, below(dice, state[LEFT]))
    for _ in range(face_up):
        take(state, below(dice, state[LEFT]))


@compiled
def _play(undealt: Ints, face_up: int, rounds: int, state: Ints, dice: Dice, wins: Doubles) -> None:
    for _ in range(rounds):
        deal(undealt, face_up, state, dice)
        while state[TURN] != NOBODY:
            draw(state, below(dice, state[LEFT]))
            mask = sensible(state)
            for _ in range(below(dice, count_bits(mask))):
                mask &= mask - 1
            step(state, lowest_bit(mask))
            if state[OWED] != NOBODY:
                draw(state, below(dice, state[LEFT]))
        winners = leaders(state)
        for seat in range(len(wins)):
            wins[seat] += (winners >> seat & 1) / count_bits(winners)


def random_rounds(rules: RuleSet, seats: int, rounds: int, seed: int) -> list[float]:
    """The wins of each seat when all play uniformly among the moves that are not suicide."""
    rules.check_seats(seats)
    undealt, wins = new_state(rules, seats, 0), np.zeros(seats)
    _play(undealt, rules.face_up.get(seats, 0), rounds, undealt.copy(), new_dice(seed), wins)
    return [float(share) for share in wins]

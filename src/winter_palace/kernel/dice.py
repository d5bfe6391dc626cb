"""Random numbers for compiled code: SplitMix64, its state passed in."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.kernel.compiling import Floats, inlined

Dice: TypeAlias = NDArray[np.uint64]


def new_dice(seed: int) -> Dice:
    return np.random.SeedSequence(seed % 2**128).generate_state(1, np.uint64).astype(np.uint64)


@inlined
def _roll(dice: Dice) -> int:
    """32 random bits."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = dice[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(32))  # type: ignore[return-value]


@inlined
def below(dice: Dice, limit: int) -> int:
    return (_roll(dice) * limit) >> 32


@inlined
def uniform(dice: Dice) -> float:
    return _roll(dice) / 4294967296.0


@inlined
def pick(dice: Dice, chances: Floats, count: int) -> int:
    """An index below `count`, drawn by `chances`, which add up to one."""
    left = uniform(dice)
    for i in range(count - 1):
        left -= chances[i]
        if left < 0:
            return i
    return count - 1

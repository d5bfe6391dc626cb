"""The engine's types of array, and what is done alike to every state made of them."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, Final, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Smalls: TypeAlias = NDArray[np.int8]
"""Cards, slots, seats and counts."""
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.floating[Any]]
Indexes: TypeAlias = NDArray[np.integer[Any]]
Array: TypeAlias = NDArray[Any]

NONE: Final = -1
"""No card, slot, seat or action."""

# glibc hands every large temporary array back to the system, and pays to get it again, until it has seen a
# larger one freed. This one is never touched, and makes the engine about half as fast again.
np.empty(16_000_000, np.int8)

_State = TypeVar("_State", bound=tuple[Any, ...])


def generator(rng: Random) -> np.random.Generator:
    """numpy's random numbers, from a stream of the rules' kind."""
    return np.random.default_rng(rng.getrandbits(64))


def select(state: _State, rounds: Indexes) -> _State:
    """These rounds of a state. A round may be named many times."""
    return type(state)(*(_selected(part, rounds) for part in state))


def _selected(part: Any, rounds: Indexes) -> Any:
    if isinstance(part, np.ndarray):
        return part.take(rounds, axis=-1)
    return select(part, rounds) if isinstance(part, tuple) else part


def join(states: Sequence[_State]) -> _State:
    """The rounds of several states of one table, one after the other."""
    return type(states[0])(*map(_joined, zip(*states, strict=True)))


def _joined(parts: tuple[Any, ...]) -> Any:
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts, axis=-1)
    return join(parts) if isinstance(parts[0], tuple) else parts[0]


def count(flags: Flags | Smalls) -> Smalls:
    """The sum along the first axis."""
    total: Smalls = np.add.reduce(flags.view(np.int8), axis=0, dtype=np.int8)
    return total


def either(condition: Flags, chosen: Smalls | int, otherwise: Smalls) -> Smalls:
    """`np.where` by arithmetic, which is several times quicker on bytes."""
    result: Smalls = otherwise + condition.view(np.int8) * (chosen - otherwise)
    return result


def pick(counts: Flags | Smalls, uniform: Floats) -> Smalls:
    """A row for each round, in proportion to its count, given a number from 0 up to 1 for each round."""
    running = counts.view(np.int8).copy()
    for above, row in pairwise(running):  # numpy's own cumsum is slow along this axis
        row += above
    return count(running[:-1] <= (uniform * running[-1]).astype(np.int8))


def masked(flags: Flags, values: Smalls) -> Smalls:
    """The value in the one row that is flagged in each round, or 0."""
    return count(flags.view(np.int8) * values)

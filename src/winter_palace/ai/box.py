"""The cards in the box, as arrays with an entry for each value. Both rule sets use the same cards."""

from string import ascii_lowercase
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.rules import WINTER_PALACE, Board

Weights: TypeAlias = NDArray[np.float64]

VALUES: Final = WINTER_PALACE.values
KINDS: Final = len(VALUES)
LOWEST: Final = VALUES[0]
"""A card's index in an array is its value less this."""
COPIES: Final = tuple(WINTER_PALACE.copies[value] for value in VALUES)

ANY: Final[Weights] = np.ones(KINDS)
ONLY: Final[dict[int, Weights]] = dict(zip(VALUES, np.eye(KINDS), strict=True))
ALL_BUT: Final[dict[int, Weights]] = {value: ANY - ONLY[value] for value in VALUES}
ABOVE: Final[dict[int, Weights]] = {value: np.greater(VALUES, value) * ANY for value in VALUES}
MAY_PLAY: Final[Weights] = np.array(
    [[not WINTER_PALACE.cards[kept].forbids(played) for kept in VALUES] for played in VALUES], dtype=float
)
"""`[played, kept]`: 1 where the rules allow it, 0 where they do not."""


def face_down(board: Board) -> list[int]:
    """How many of each card an onlooker has not seen."""
    counts = list(COPIES)
    for pile in (*board.discards, board.aside):
        for card in pile:
            counts[card - LOWEST] -= 1
    return counts


def marginal_pair(joint: Weights, one: int, other: int) -> Weights:
    """The table of two axes of `joint`, in that order, summed over the rest."""
    axes = ascii_lowercase[: joint.ndim]
    pair: Weights = np.einsum(f"{axes}->{axes[one]}{axes[other]}", joint)
    return pair


def normalized(weights: Weights) -> Weights:
    total = weights.sum()
    return weights / total if total > 0 else ANY / KINDS

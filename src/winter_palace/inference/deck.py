"""A rule set's cards as arrays. A card's index in any of them is its place in `rules.values`."""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.rules import Board, RuleSet

Weights: TypeAlias = NDArray[np.float64]


class CardMasks(NamedTuple):
    """Arrays of 1 for the cards that fit and 0 for the rest. Each tuple has one for every card."""

    any: Weights
    only: tuple[Weights, ...]
    all_but: tuple[Weights, ...]
    above: tuple[Weights, ...]
    beside: tuple[Weights, ...]
    """The cards that may be kept when this one is played."""


@cache
def card_masks(rules: RuleSet) -> CardMasks:
    size, values = len(rules.values), rules.values
    beside = np.array([[not rules.cards[kept].forbids(played) for kept in values] for played in values])
    tables = np.eye(size), 1 - np.eye(size), np.tri(size, k=-1).T.copy(), beside.astype(float)
    return CardMasks(np.ones(size), *map(tuple, tables))


def face_down(board: Board) -> list[int]:
    """How many of each card an onlooker has not seen."""
    counts, index = list(_copies(board.rules)), board.rules.index
    for pile in (*board.discards, board.aside):
        for value in pile:
            counts[index[value]] -= 1
    return counts


@cache
def _copies(rules: RuleSet) -> tuple[int, ...]:
    return tuple(rules.copies[value] for value in rules.values)

"""Long vectors made of named blocks, such as a network's inputs.

Weights are stored for every kind of card and six seats. One table uses only the rows for its own cards and
seats, so a 16-card game pays nothing for the Spy.
"""

from enum import Enum, auto
from functools import cache
from math import prod
from types import SimpleNamespace
from typing import Final

import numpy as np

from winter_palace.engine.arrays import Floats, Indexes
from winter_palace.engine.layout import Layout
from winter_palace.rules import Kind

MOST_SEATS: Final = 6
KINDS: Final = tuple(Kind)[:10]
"""Weights have rows for these, in this order. A later kind is read as the nearest lower card of its deck."""


class Axis(Enum):
    CARD = auto()
    SLOT = auto()
    RIVAL = auto()
    """The slots after the mover's."""
    SPY = auto()
    """Of length 1 at a table that has this card, and otherwise 0, as is the next."""
    CHANCELLOR = auto()
    EXTRA_TOKENS = auto()
    """Of length 1 under rules that have them."""


_LENGTHS: Final = {Axis.CARD: len(KINDS), Axis.SLOT: MOST_SEATS, Axis.RIVAL: MOST_SEATS - 1}


def used(axis: Axis | int, layout: Layout) -> list[int]:
    """The entries of an axis that a table uses, in the table's own order."""
    if axis is Axis.CARD:
        rows = [0]
        for kind in layout.kinds:
            rows.append(KINDS.index(kind) if kind in KINDS else rows[-1])
        return rows[1:]
    if axis in (Axis.SLOT, Axis.RIVAL):
        return list(range(layout.seats - (axis is Axis.RIVAL)))
    if axis is Axis.EXTRA_TOKENS:
        return list(range(layout.rules.extra_tokens))
    return list(range(axis if isinstance(axis, int) else layout.has(Kind[axis.name])))


class Blocks:
    def __init__(self, **axes: tuple[Axis | int, ...]) -> None:
        self.axes, self.size = axes, 0
        self.stored: dict[str, Indexes] = {}
        """Where each entry of each block is in the stored vector."""
        for name, block in axes.items():
            shape = [axis if isinstance(axis, int) else _LENGTHS.get(axis, 1) for axis in block]
            self.stored[name] = self.size + np.arange(prod(shape)).reshape(shape)
            self.size += prod(shape)

    def rows(self, layout: Layout) -> Indexes:
        """The entries of the stored vector that make up a table's."""
        return _plan(self, layout)[0]

    def named(self, layout: Layout, vectors: Floats | Indexes) -> SimpleNamespace:
        """Views of each block of a table's vectors, which lie along the first axis."""
        parts, rest = _plan(self, layout)[1], vectors.shape[1:]
        return SimpleNamespace(**{name: vectors[span].reshape(shape + rest) for name, span, shape in parts})

    def zeros(self, layout: Layout, size: int) -> tuple[Floats, SimpleNamespace]:
        vectors = np.zeros((len(self.rows(layout)), size), np.float32)
        return vectors, self.named(layout, vectors)

    def places(self, layout: Layout) -> SimpleNamespace:
        """Where each entry of each block is in a table's vector."""
        return self.named(layout, np.arange(len(self.rows(layout))))


@cache
def _plan(blocks: Blocks, layout: Layout) -> tuple[Indexes, list[tuple[str, slice, tuple[int, ...]]]]:
    rows: list[int] = []
    parts = []
    for name, axes in blocks.axes.items():
        block = blocks.stored[name][np.ix_(*(used(axis, layout) for axis in axes))]
        parts.append((name, slice(len(rows), len(rows) + block.size), block.shape))
        rows += block.ravel().tolist()
    return np.array(rows), parts

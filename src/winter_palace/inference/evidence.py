"""The forward pass: for each slot and card, the weight of all the pasts that lead to it.

Shuffled cards are exchangeable, so the chance of a history is a counting term, which depends only on the
cards that it ends with, times the likelihood of its moves. This pass sums the second and leaves the first.
Slots are then independent, except where a Baron tied or a Chancellor chose. Each of those splits the round
into *cases* (cutset conditioning): the card that tied, or the order that he chose. Within a case, slots are
independent again.
"""

from collections.abc import Callable
from itertools import permutations
from typing import TypeAlias

import numpy as np

from winter_palace.inference.clues import Clues, Exchanged, Narrowed, Played, Slot
from winter_palace.inference.deck import Weights
from winter_palace.rules import Turn

Likelihood: TypeAlias = Callable[[Turn], Weights]
"""The chance of an opponent's move, for each card that it may have kept."""


class Evidence:
    """The last axis of every array is the card. Each split adds an axis in front, which broadcasts."""

    def __init__(self, clues: Clues, likelihood: Likelihood | None = None) -> None:
        self.clues = clues
        self.cases: tuple[int, ...] = ()
        """The shape of the cases, the latest split first."""
        self.ends: dict[Slot, Weights] = {}
        """The slots that a clue has touched, and that have not passed into another."""
        self.spent: dict[Slot, Weights] = {}
        self.orders: dict[Slot, int] = {}
        """By the card that a Chancellor kept, how many splits came before his."""
        masks, index, ends = clues.masks, clues.view.rules.index, self.ends
        for clue in clues.clues:
            if isinstance(clue, Narrowed):
                ends[clue.slot] = ends[clue.slot] * clue.possible if clue.slot in ends else clue.possible
            elif isinstance(clue, Played):
                card = index[clue.turn.move.card]
                older, drawn = self._spend(clue.older), self._spend(clue.drawn)
                kept = older * drawn[..., card, None] + older[..., card, None] * drawn * masks.all_but[card]
                kept *= masks.beside[card]
                ends[clue.kept] = kept if likelihood is None else kept * likelihood(clue.turn)
            elif isinstance(clue, Exchanged):
                self._exchange(clue)
            else:
                tie = self._split(np.array(masks.only))
                for slot in clue:
                    ends[slot] = self.of(slot) * tie

    def of(self, slot: Slot) -> Weights:
        if slot in self.ends:
            return self.ends[slot]
        card = self.clues.known[slot]
        return self.clues.masks.any if card is None else self.clues.masks.only[card]

    def settled(self) -> list[Weights]:
        """What each known card says of the cases. The product of these is a case's weight."""
        known = self.clues.known
        return [weights[..., known[slot]] for slot, weights in self.ends.items() if known[slot] is not None]

    def _spend(self, slot: Slot) -> Weights:
        self.spent[slot] = weights = self.of(slot)
        self.ends.pop(slot, None)
        return weights

    def _exchange(self, clue: Exchanged) -> None:
        """Equal cards make several orders one choice. Those are counted apart here, and once in a history."""
        self.orders[clue.placed[0]] = len(self.cases)
        shape = (*self.cases, len(self.clues.masks.any))
        held = np.array([np.broadcast_to(self._spend(slot), shape) for slot in clue.held])
        orders = np.array(list(permutations(range(len(held)))))
        self.cases = (len(orders), *self.cases)
        for slot, sources in zip(clue.placed, orders.T, strict=True):
            self.ends[slot] = held[sources]

    def _split(self, by_case: Weights) -> Weights:
        widened = by_case.reshape(len(by_case), *[1] * len(self.cases), -1)
        self.cases = (len(by_case), *self.cases)
        return widened

"""The backward pass: from the cards held now, back through every secret choice, to whole histories.

Each step lists every way to go on. When there are too many it thins them by Fearnhead and Clifford's rule
(2003): the heavy ones all stay, and the light ones are sampled systematically. So nothing is listed twice,
and nothing is sampled while everything fits.
"""

from functools import reduce
from itertools import combinations, permutations
from math import prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.inference.clues import Exchanged, Played, Slot
from winter_palace.inference.deck import Weights
from winter_palace.inference.evidence import Evidence

Indexes: TypeAlias = NDArray[np.intp]


class Particles:
    """At most about `room` histories. The first axis of every array is the history."""

    def __init__(self, evidence: Evidence, room: int, rng: np.random.Generator) -> None:
        self._evidence, self._room, self._rng = evidence, room, rng
        clues = evidence.clues
        hidden, left = clues.hidden()
        self._size, self._slots = len(left), len(clues.known)
        # A row is each slot's card, then -1 for the slot of nobody, then the copies left of each card.
        row = [*(-1 if card is None else card for card in clues.known), -1, *left]
        self.cards = np.tile(np.array(row, dtype=np.int8), (prod(evidence.cases), 1))
        self._case = np.arange(len(self.cards))
        self.chances = np.ones(len(self.cards))
        """The chance that each had of being kept through every thinning."""
        self.complete = True
        """Whether nothing was thinned out."""
        self.weights = reduce(np.multiply, evidence.settled(), np.ones(evidence.cases)).ravel()
        self.weights *= min(left) >= 0
        self._deal(hidden, np.maximum(left, 0))
        for clue in reversed(clues.clues):
            if type(clue) is Played:
                self._undo_play(clue)
            elif type(clue) is Exchanged:
                self._undo_exchange(clue)

    def thin(self, room: int) -> None:
        self._room = room
        self._branch(self.weights[:, None])

    def _deal(self, hidden: list[Slot], left: Indexes) -> None:
        """Give each hidden slot a card. Until it has one, it counts as if the others took no copies."""
        tables = {}
        for slot in hidden:
            table = self._by_case(self._evidence.of(slot))
            total = table @ left
            self.weights = self.weights * total
            tables[slot] = table / np.maximum(total, 1e-300)[:, None]
        self._branch(self.weights[:, None])
        for slot, table in tables.items():
            options = table.take(self._case, axis=0) * self.cards[:, self._slots + 1 :]
            options *= self.weights[:, None]
            self.cards[:, slot] = card = self._branch(options)
            self.cards[np.arange(len(card)), self._slots + 1 + card] -= 1

    def _undo_play(self, clue: Played) -> None:
        clues, spent = self._evidence.clues, self._evidence.spent
        card = clues.view.rules.index[clue.turn.move.card]
        older, drawn = spent[clue.older], spent[clue.drawn]
        drew_it = older * drawn[..., card, None]
        held_it = older[..., card, None] * drawn * clues.masks.all_but[card]
        total = np.maximum(drew_it + held_it, 1e-300)
        shares = np.stack([self._by_case(way / total).ravel() for way in (drew_it, held_it)], axis=1)
        options = shares.take(self._case * self._size + self.cards[:, clue.kept], axis=0)
        options[:, 0] *= self.weights
        options[:, 1] *= self.weights
        held = self._branch(options).astype(np.int8)
        kept = self.cards[:, clue.kept]
        change = held * (card - kept)
        self.cards[:, clue.older], self.cards[:, clue.drawn] = kept + change, card - change

    def _undo_exchange(self, clue: Exchanged) -> None:
        orders = np.array(list(permutations(range(len(clue.held)))))
        cases = self._evidence.cases
        earlier = prod(cases[len(cases) - self._evidence.orders[clue.placed[0]] :])
        order = orders[self._case // earlier % len(orders)]
        placed = self.cards[:, clue.placed]
        self.cards[np.arange(len(order))[:, None], np.array(clue.held)[order]] = placed
        # Of the orders that differ only in equal cards, the one that leaves them as they were stands for all.
        first = np.ones(len(order), dtype=bool)
        for one, other in combinations(range(len(clue.held)), 2):
            first &= (placed[:, one] != placed[:, other]) | (order[:, one] < order[:, other])
        self._branch((self.weights * first)[:, None])

    def _by_case(self, weights: Weights) -> Weights:
        if not self._evidence.cases:
            return weights[None]
        return np.broadcast_to(weights, (*self._evidence.cases, self._size)).reshape(-1, self._size)

    def _branch(self, options: Weights) -> Indexes:
        """Go on from each history by each option that has weight. Returns the option that each one took."""
        taken = np.flatnonzero(options > 0)
        weights = options.take(taken)
        chances: Weights | float = 1.0
        if len(taken) > self._room:
            kept, chances = _thinned(weights, self._room, self._rng)
            taken, weights, self.complete = taken[kept], weights[kept] / chances, False
        parents = taken // options.shape[1]
        self.cards, self._case = self.cards.take(parents, axis=0), self._case[parents]
        self.weights, self.chances = weights, self.chances[parents] * chances
        return taken - parents * options.shape[1]


def _thinned(weights: Weights, room: int, rng: np.random.Generator) -> tuple[Indexes, Weights]:
    """About `room` of the entries, and the chance that each of those had of being among them."""
    grain = weights.sum() / room
    for _ in range(3):
        light = weights < grain
        places = room - len(weights) + np.count_nonzero(light)
        if places in (0, room):
            break
        grain = weights.dot(light) / places
    chances = np.minimum(weights / grain, 1)
    marks = np.empty(len(weights) + 1)
    marks[0], marks[1:] = rng.random(), chances
    whole = marks.cumsum().astype(np.int32)
    kept = np.flatnonzero(whole[1:] != whole[:-1])
    return kept, chances[kept]

"""The backward pass: from the cards held now, back through every secret choice, to whole histories.

Each step lists every way to go on. When there are too many it thins them by Fearnhead and Clifford's rule
(2003): the heavy ones all stay, and the light ones are sampled systematically. So nothing is listed twice,
and nothing is sampled while everything fits.
"""

from functools import reduce
from itertools import combinations, cycle, permutations
from math import prod
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from winter_palace.inference.clues import Exchanged, ImpossibleViewError, Piece, Played
from winter_palace.inference.deck import Masses
from winter_palace.inference.evidence import Evidence
from winter_palace.inference.feasibility import fits
from winter_palace.language.catalogue import marked

Indexes: TypeAlias = NDArray[np.intp]

_REFINEMENTS: Final = 3
"""Any grain leaves the sample unbiased. Each refinement brings its size nearer to the room."""
_STRIDES: Final = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61]).tolist()
"""Richtmyer's low-discrepancy sequence has the root of another prime in each dimension: here, each step."""


class Particles:
    """At most about `room` histories. The first axis of every array is the history."""

    def __init__(self, evidence: Evidence, room: int, rng: np.random.Generator) -> None:
        self._evidence, self._room, self._rng = evidence, room, rng
        clues, self._strides = evidence.clues, cycle(_STRIDES)
        hidden, left = clues.hidden()
        self._size, self._pieces = len(left), len(clues.known)
        # A row is each piece's card, then -1 for the piece of nobody, then the copies left of each card.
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
        """Keep at most `room` histories, and at least one."""
        if len(self.weights) > room:
            order, grain = self._rng.permutation(len(self.weights)), _grain(self.weights, room)
            marks = np.cumsum([self._rng.random(), *np.minimum(self.weights[order] / grain, 1)])
            kept = order[np.diff(np.floor(marks)) > 0]
            self._keep(kept, self.weights[kept], grain)
            self.complete = False

    def _deal(self, hidden: list[Piece], left: Indexes) -> None:
        """Give each hidden piece a card. Until it has one, it counts as if the others took no copies."""
        tables = {}
        for piece in hidden:
            table = self._by_case(self._evidence.of(piece))
            total = left @ table
            self.weights = self.weights * total
            tables[piece] = table / np.maximum(total, 1e-300)
        self._branch(self.weights[None])
        for piece, table in tables.items():
            options = table.take(self._case, axis=1) if self._evidence.cases else table
            options = options * self.cards[:, self._pieces + 1 :].T.copy() * self.weights
            self.cards[:, piece] = card = self._branch(options)
            self.cards[np.arange(len(card)), self._pieces + 1 + card] -= 1

    def _undo_play(self, clue: Played) -> None:
        clues, spent = self._evidence.clues, self._evidence.spent
        card = clues.view.rules.index[clue.turn.move.card]
        older, drawn = spent[clue.older], spent[clue.drawn]
        drew_it = older * drawn[..., card, None]
        held_it = older[..., card, None] * drawn * clues.masks.all_but[card]
        total = np.maximum(drew_it + held_it, 1e-300)
        shares = np.stack([self._by_case(way / total).T.ravel() for way in (drew_it, held_it)])
        options = shares.take(self._case * self._size + self.cards[:, clue.kept], axis=1)
        held = self._branch(options * self.weights).astype(np.int8)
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
        self._branch((self.weights * first)[None])

    def _by_case(self, weights: Masses) -> Masses:
        """The weights as `[card, case]`."""
        if not self._evidence.cases:
            return weights[:, None]
        return np.broadcast_to(weights, (*self._evidence.cases, self._size)).reshape(-1, self._size).T

    def _branch(self, options: Masses) -> Indexes:
        """Go on by each `[option, history]` that has weight. Returns the option that each one took."""
        picked, grain = options > 0, 0.0
        if np.count_nonzero(picked) > self._room:
            grain, self.complete = _grain(options, self._room), False
            # One offset for all would give every history the same option. These are spread evenly.
            offsets = self._rng.random() + next(self._strides) * np.arange(options.shape[1])
            marks = np.empty((len(options) + 1, len(offsets)))
            marks[0], marks[1:] = offsets - np.floor(offsets), np.minimum(options * (1 / grain), 1)
            for row in range(len(options)):
                marks[row + 1] += marks[row]
            np.floor(marks, out=marks)
            picked = marks[1:] > marks[:-1]
        taken = np.flatnonzero(picked.T)
        parents = taken // len(options)
        option = taken - parents * len(options)
        self._keep(parents, options.take(option * options.shape[1] + parents), grain)
        return option

    def _keep(self, parents: Indexes, weights: Masses, grain: float) -> None:
        self.cards, self._case = self.cards.take(parents, axis=0), self._case.take(parents)
        self.weights = np.maximum(weights, grain)
        self.chances = self.chances.take(parents) * weights / self.weights


def listed(evidence: Evidence, limit: int, rng: np.random.Generator) -> Particles:
    """Every history if there are at most `limit`, or else about so many."""
    room = limit
    while True:
        found = Particles(evidence, room, rng)
        if not len(found.weights) and not fits(evidence.clues):
            raise ImpossibleViewError(marked("no deal fits these events"))
        # Dead ends take up room for a while, so a sample may be of histories that would all have fitted.
        if found.complete or (1 / found.chances).sum() > 1.25 * limit + 50:
            break
        room *= 4
    if room > limit:
        found.thin(limit)
    return found


def _grain(weights: Masses, room: int) -> float:
    """The weight from which all entries stay, if lighter ones stay in proportion and `room` stay in all."""
    grain, heavy = weights.sum() / room, 0
    for _ in range(_REFINEMENTS):
        last, heavy = heavy, int(np.count_nonzero(weights > grain))
        if heavy in (last, room):
            break
        grain = (np.minimum(weights, grain).sum() - heavy * grain) / (room - heavy)
    return float(grain)

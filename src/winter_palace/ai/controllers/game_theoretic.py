"""The controller that searches: see `winter_palace.kernel.search` for the tree itself."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

import numpy as np

from winter_palace.ai.imperial.caution import tempered
from winter_palace.ai.imperial.deliberation import deliberate
from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.position import ENUMERATION, Position
from winter_palace.ai.imperial.weights import Networks, shipped_networks
from winter_palace.ai.interfaces import Advice, MixedController, Perceptor
from winter_palace.kernel.compiling import Doubles
from winter_palace.rules import Seat, View

DEFAULT_SEARCH = 1200
_PASSES = 4
_ADVICE_LINES = 150


class GameTheoretic(MixedController):
    """Searches from its perceptor's belief, and takes one step of mirror descent from the network's policy.

    `search` is the budget, in lines of play for one decision; 0 plays the policy of self-play as it is.
    """

    def __init__(
        self,
        search: int = DEFAULT_SEARCH,
        networks: Networks | None = None,
        model: OpponentModel | None = None,
        by_seat: Mapping[Seat, OpponentModel] = MappingProxyType({}),
    ) -> None:
        networks = networks or shipped_networks()
        self._search, self._networks = search, networks if search else Networks(networks.weights)
        self._model, self._by_seat = model or OpponentModel.self_play(), dict(by_seat)

    @property
    def searches(self) -> bool:
        return self._search > 0

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(view.legal) == 1:
            return [1.0]
        position = self._position(view)
        moves = np.flatnonzero([not view.is_suicide(move) for move in view.legal])
        if self._search and any(certain := position.certain_wins()):
            return [float(wins) for wins in certain]
        if not self._search or len(moves) < 2:
            logits = position.instincts[0]
        else:
            position.adopt(perceptor.believe(view))
            logits = deliberate(position, moves, self._search, rng)
        weights: list[float] = np.exp(logits - logits.max()).tolist()
        return weights

    def advise(self, view: View, perceptor: Perceptor, rng: Random) -> Advice | None:
        if not self._search:
            return None
        passes = self.passes(view, perceptor, range(len(view.legal)), rng)
        chances = passes.mean(axis=0)
        gaps = passes[:, [chances.argmax()]] - passes
        noise = gaps.std(axis=0, ddof=1) / len(passes) ** 0.5 if len(passes) > 1 else np.zeros(len(chances))
        return Advice(chances.tolist(), noise.tolist())

    def passes(self, view: View, perceptor: Perceptor, moves: Sequence[int], rng: Random) -> Doubles:
        """Independent searches of these moves, a row each. Advice is their mean."""
        position = self._position(view)
        position.adopt(perceptor.believe(view))
        count, lines = (1, ENUMERATION) if position.is_endgame else (_PASSES, _ADVICE_LINES)
        rows = [position.search(moves, lines, rng, hopeful=False).chances for _ in range(count)]
        return np.array(rows) if view.board.deck_size <= 1 else tempered(np.array(rows), view.seats)

    def _position(self, view: View) -> Position:
        return Position(view, self._networks, lambda seat: self._by_seat.get(seat, self._model))

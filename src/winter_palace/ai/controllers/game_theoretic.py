"""The controller that searches: see `winter_palace.kernel.search` for the tree itself."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

import numpy as np

from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.position import Position
from winter_palace.ai.imperial.weights import Weights, shipped_weights
from winter_palace.ai.interfaces import Advice, Belief, MixedController, Perceptor
from winter_palace.kernel.compiling import Doubles
from winter_palace.rules import Seat, View

DEFAULT_SEARCH = 1000
_TO_THE_END = 16
_ENDGAME = 2  # with this many cards in the deck or fewer, the rest of the round is enumerated
_ENUMERATION = 20_000  # lines: enough that nothing of any weight is sampled
_CANDIDATES = 6
_PLAUSIBLE = 7.0  # how far a move's logit may lie below the policy's favourite
# The pull toward the policy, in win chance for each unit of its logit. The search is only as good as its
# model of the opponents, so it has more say over those that were studied.
_PULL, _STUDIED_PULL = 0.003, 0.001
_TEMPERATURE = 0.001
_PASSES = 4
_ADVICE_LINES = 300


class GameTheoretic(MixedController):
    """Searches from its perceptor's belief, and takes one step of mirror descent from the network's policy.

    `search` is the budget, in lines of play for one decision; 0 plays the policy as it is.
    """

    def __init__(
        self,
        search: int = DEFAULT_SEARCH,
        weights: Weights | None = None,
        model: OpponentModel | None = None,
        by_seat: Mapping[Seat, OpponentModel] = MappingProxyType({}),
    ) -> None:
        self._search, self._weights = search, weights or shipped_weights()
        self._model, self._by_seat = model or OpponentModel.self_play(), dict(by_seat)

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(view.legal) == 1:
            return [1.0]
        position = self._position(view)
        logits = position.instinct()
        if self._search:
            if any(certain := position.certain_wins()):
                return [float(wins) for wins in certain]
            logits = self._improved(position, logits, perceptor.believe(view), rng)
        weights: list[float] = np.exp(logits - logits.max()).tolist()
        return weights

    def advise(self, view: View, perceptor: Perceptor, rng: Random) -> Advice | None:
        if not self._search:
            return None
        passes = self.passes(view, perceptor, range(len(view.legal)), rng)
        chances = passes.mean(axis=0)
        gaps = passes[:, [chances.argmax()]] - passes
        return Advice(chances.tolist(), (gaps.std(axis=0, ddof=1) / _PASSES**0.5).tolist())

    def passes(self, view: View, perceptor: Perceptor, moves: Sequence[int], rng: Random) -> Doubles:
        """Several independent searches of these moves, a row each. Advice is their mean."""
        position = self._position(view)
        position.adopt(perceptor.believe(view))
        return np.array([_searched(position, moves, _ADVICE_LINES, rng) for _ in range(_PASSES)])

    def _position(self, view: View) -> Position:
        return Position(view, self._weights, lambda seat: self._by_seat.get(seat, self._model))

    def _improved(self, position: Position, logits: Doubles, belief: Belief, rng: Random) -> Doubles:
        view = position.view
        moves = [i for i, move in enumerate(view.legal) if not view.is_suicide(move)]
        if view.board.deck_size > 1:
            moves = _candidates(view, moves, logits, belief)
        if len(moves) < 2:
            return logits
        position.adopt(belief)
        chances = _searched(position, moves, max(1, self._search // len(moves)), rng)
        improved = np.full(len(logits), -np.inf)
        pull = _PULL + (_STUDIED_PULL - _PULL) * position.familiarity
        if view.board.deck_size <= _ENDGAME:
            pull = _STUDIED_PULL  # there is no critic in these lines, and no noise
        improved[moves] = (chances + pull * logits[moves]) / _TEMPERATURE
        return improved


def _searched(position: Position, moves: Sequence[int], lines: int, rng: Random) -> Doubles:
    if position.view.board.deck_size <= _ENDGAME:
        return position.win_chances(moves, _ENUMERATION, _TO_THE_END, rng)
    # Playing out a stranger's reply leans on the policy's own quirks, and does worse than asking the critic.
    return position.win_chances(moves, lines, round(position.familiarity), rng)


def _candidates(view: View, moves: list[int], logits: Doubles, belief: Belief) -> list[int]:
    """The policy's favourites, its best use of each card, and the guess that the belief rates highest."""
    ranked = sorted(moves, key=lambda i: -logits[i])
    chosen = {i for i in ranked[:_CANDIDATES] if logits[i] > logits[ranked[0]] - _PLAUSIBLE}
    for card in set(view.hand):
        chosen.update([i for i in ranked if view.legal[i].card == card and logits[i] > -2 * _PLAUSIBLE][:1])
    hits = {
        i: chances[move.guess - 1]
        for i, move in enumerate(view.legal)
        if move.guess is not None and move.target is not None and not view.board.protected[move.target]
        if (chances := belief.hands[move.target]) is not None
    }
    if hits:
        chosen.add(max(hits, key=hits.__getitem__))
    return sorted(chosen)

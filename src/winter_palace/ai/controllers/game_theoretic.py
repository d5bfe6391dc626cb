"""The controller that searches: see `winter_palace.kernel.search` for the tree itself."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

import numpy as np

from winter_palace.ai.imperial.caution import is_rash, rationed, tempered
from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.position import Position
from winter_palace.ai.imperial.weights import Networks, shipped_networks
from winter_palace.ai.interfaces import Advice, Belief, MixedController, Perceptor
from winter_palace.kernel.compiling import Doubles
from winter_palace.rules import Seat, View

DEFAULT_SEARCH = 600
_CANDIDATES = 4  # of each policy
_PLAUSIBLE = 7.0  # how far a move's logit may lie below the policy's favourite
# The pull toward the policy, in win chance for each unit of its logit. The search is only as good as its
# model of the opponents, so it has more say over those that were studied.
_PULL, _STUDIED_PULL = 0.0025, 0.001
_TEMPERATURE = 0.001
_PASSES = 4
_ADVICE_LINES = 300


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

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(view.legal) == 1:
            return [1.0]
        position = self._position(view)
        if not self._search:
            logits = position.instincts[0]
        elif any(certain := position.certain_wins()):
            return [float(wins) for wins in certain]
        else:
            logits = self._improved(position, perceptor.believe(view), rng)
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
        count = 1 if position.is_endgame else _PASSES
        rows = [position.search(moves, _ADVICE_LINES, rng, hopeful=False).chances for _ in range(count)]
        return np.array(rows) if view.board.deck_size <= 1 else tempered(np.array(rows), view.seats)

    def _position(self, view: View) -> Position:
        return Position(view, self._networks, lambda seat: self._by_seat.get(seat, self._model))

    def _improved(self, position: Position, belief: Belief, rng: Random) -> Doubles:
        view, instincts = position.view, position.instincts
        moves = [i for i, move in enumerate(view.legal) if not view.is_suicide(move)]
        if view.board.deck_size > 1 and view.seats > 2:  # otherwise all the moves are quick to search
            moves = _candidates(view, moves, instincts, belief)
        if len(moves) < 2:
            return np.asarray(instincts[0])
        position.adopt(belief)
        found = position.search(moves, max(1, self._search // len(moves)), rng)
        pull = _PULL + (_STUDIED_PULL - _PULL) * position.familiarity
        if position.is_endgame:
            pull = _STUDIED_PULL  # there is no critic in these lines, and no noise
        logits = (found.hopes + pull * found.shares @ instincts[:, moves]) / _TEMPERATURE
        logits[is_rash(found.chances, view.seats)] = -np.inf
        bluffs = np.array([view.legal[i].guess == view.kept(view.legal[i]) for i in moves])
        usual = np.exp(instincts[0, moves][bluffs]).sum()
        unnoticed = found.shares[1:].sum() ** (view.seats - 1)  # each opponent is one more who may catch on
        improved = np.full(len(view.legal), -np.inf)
        improved[moves] = rationed(logits, bluffs, max(usual, unnoticed, position.familiarity / 2))
        return improved


def _candidates(view: View, moves: list[int], instincts: Doubles, belief: Belief) -> list[int]:
    """Each policy's favourites and its best use of each card, and the guess that the belief rates highest."""
    chosen: set[int] = set()
    for logits in instincts:
        ranked = [moves[i] for i in np.argsort(-logits[moves], kind="stable")]
        chosen.update(i for i in ranked[:_CANDIDATES] if logits[i] > logits[ranked[0]] - _PLAUSIBLE)
        for card in set(view.hand):
            uses = [i for i in ranked if view.legal[i].card == card and logits[i] > -2 * _PLAUSIBLE]
            chosen.update(uses[:1])
    hits = {
        i: chances[move.guess - 1]
        for i, move in enumerate(view.legal)
        if move.guess is not None and move.target is not None and not view.board.protected[move.target]
        if (chances := belief.hands[move.target]) is not None
    }
    if hits:
        chosen.add(max(hits, key=hits.__getitem__))
    return sorted(chosen)

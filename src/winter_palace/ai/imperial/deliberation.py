"""Spending a budget of search on one decision: every move gets a look, and the close ones most of it."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from winter_palace.ai.imperial.caution import is_rash, rationed
from winter_palace.ai.imperial.position import ENUMERATION, Findings, Position
from winter_palace.kernel.compiling import Doubles, Ints
from winter_palace.kernel.network import LEAST_LOGIT

# The pull toward the policy, in win chance for each unit of its logit. The search is only as good as its
# model of the opponents, so it has more say over those that were studied.
_PULL, _STUDIED_PULL = 0.0025, 0.001
_TEMPERATURE = 0.001
_PLACES = (4, 2)  # for each heat but the last, how many of each ranking go on
_ENDGAME_HEAT = 3  # lines that run to the end are noisier, and need no critic
_DOUBT = 0.4  # over the root of the lines searched, the gap between two moves that noise may explain


def deliberate(position: Position, moves: Ints, budget: int, rng: Random) -> Doubles:
    """A logit for each legal move: a step of mirror descent from the policies, among the best `moves`."""
    view = position.view
    # An endgame has no critic in its lines, and next to no noise.
    pull = _PULL + (_STUDIED_PULL - _PULL) * (1 if position.is_endgame else position.familiarity)
    leanings = pull * position.shares @ np.maximum(position.instincts, LEAST_LOGIT)
    bluffs = np.array([move.guess == view.kept(move) for move in view.legal])
    moves, found = _race(position, moves, budget, leanings, bluffs, rng)
    logits = (found.hopes + leanings[moves]) / _TEMPERATURE
    logits[is_rash(found.chances, view.seats)] = -np.inf
    usual = np.exp(position.instincts[0, bluffs]).sum()
    unnoticed = position.shares[1:].sum() ** (view.seats - 1)  # each opponent is one more who may catch on
    improved = np.full(len(view.legal), -np.inf)
    improved[moves] = rationed(logits, bluffs[moves], max(usual, unnoticed, position.familiarity / 2))
    return improved


def _race(
    position: Position, moves: Ints, budget: int, leanings: Doubles, bluffs: NDArray[np.bool_], rng: Random
) -> tuple[Ints, Findings]:
    """The moves that last through the heats, and all that was found of them."""
    sums, lines, heat = np.zeros((2, len(moves))), 0.0, budget / (len(_PLACES) + 1)
    if position.is_endgame:
        heat *= _ENDGAME_HEAT
    for places in (*_PLACES, None):
        more = ENUMERATION if position.is_endgame and places is None else heat / len(moves)
        sums, lines = sums + more * np.array(position.search(moves.tolist(), more, rng)), lines + more
        if places is not None:
            found, doubt = Findings(*sums / lines), _DOUBT / lines**0.5
            bold = np.where(is_rash(found.chances, position.view.seats, doubt / 2), -np.inf, found.hopes)
            # The limits of caution need the soundest move to compare with, and one that is no bluff.
            rankings = (
                np.array([bold, found.chances, np.where(bluffs[moves], -np.inf, bold)]) + leanings[moves]
            )
            through = _placed(rankings, places, doubt)
            moves, sums = moves[through], sums[:, through]
        if len(moves) == 1:
            break
    return moves, Findings(*sums / lines)


def _placed(rankings: Doubles, places: int, doubt: float) -> NDArray[np.bool_]:
    """The moves that are among the first so many of some ranking, and within `doubt` of its best."""
    ranks = np.argsort(-rankings, kind="stable").argsort()
    close = rankings > rankings.max(axis=1, keepdims=True) - doubt
    return np.asarray(((ranks < places) & close).any(axis=0))

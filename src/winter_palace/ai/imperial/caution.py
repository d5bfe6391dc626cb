"""Limits on how far Imperial trusts its own search."""

import numpy as np
from numpy.typing import NDArray

from winter_palace.kernel.compiling import Doubles

_RISK = 0.035  # the most win chance that is staked on three opponents being novices
# The search is surer of its beliefs than it should be, most of all about the move that it then picks. These
# are the shares of its log odds, above and below a fair share, that came true in self-play.
_CREDENCE, _CREDENCE_BELOW = 0.78, 0.92


def is_rash(chances: Doubles, seats: int, doubt: float = 0.0) -> NDArray[np.bool_]:
    """Which moves cost too much if everyone plays well, beyond `doubt`. Fewer opponents are a safer bet."""
    rash: NDArray[np.bool_] = chances < chances.max() - _RISK * (3 / (seats - 1)) ** 2 - doubt
    return rash


def rationed(logits: Doubles, bluffs: NDArray[np.bool_], most: float) -> Doubles:
    """The logits, lowered for the bluffs until their probability is at most `most`, if there is another move.

    A novice believes every bluff, but a player who always bluffs is as easy to read as one who never does.
    """
    bluffing, honest = (np.logaddexp.reduce(logits[these], initial=-np.inf) for these in (bluffs, ~bluffs))
    if not (np.isfinite(bluffing) and np.isfinite(honest) and 0 < most < 1):
        return logits
    lowered: Doubles = logits - bluffs * max(bluffing - honest - np.log(most / (1 - most)), 0)
    return lowered


def tempered(chances: Doubles, seats: int) -> Doubles:
    """The chances drawn toward a fair share, in the same order. What is certain stays so."""
    chances = chances.round(6)  # the sum of many lines leaves a certainty a hair short
    credence = np.where(chances > 1 / seats, _CREDENCE, _CREDENCE_BELOW)
    winning, losing = (chances * (seats - 1)) ** credence, (1 - chances) ** credence
    drawn: Doubles = winning / (winning + losing * (seats - 1))
    return drawn

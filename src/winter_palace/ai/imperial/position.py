"""One decision, set out for the search."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from winter_palace.ai.imperial.company import equals, novices
from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.weights import Networks
from winter_palace.ai.interfaces import Belief
from winter_palace.kernel.compiling import Doubles
from winter_palace.kernel.pasts import GRAIN
from winter_palace.kernel.search import Effort
from winter_palace.kernel.state import ACTION_OF, CARDS
from winter_palace.rules import Seat, View

ENUMERATION = round(1 / GRAIN)
"""Lines for one move of an endgame: as fine as the histories were weighed, so that little is sampled."""
_ENDGAME = 2  # with this many cards in the deck or fewer, the rest of the round is enumerated
_UNLIKELY = 0.01  # a company with less chance than this is not searched
_NOVICE = 0.85  # the chance that an opponent is one, before it has moved


class Findings(NamedTuple):
    chances: Doubles
    """Each move's chance of winning, if everyone plays well from here on."""
    hopes: Doubles
    """The same, if opponents who are novices go on playing as novices."""


class Position:
    """Moves are given by their place in `view.legal`."""

    def __init__(self, view: View, networks: Networks, model_of: Callable[[Seat], OpponentModel]) -> None:
        self.view, self._weights = view, networks.weights
        self._actions = np.array([ACTION_OF[move] for move in view.legal])
        self._models = {seat: model_of(seat) for seat in range(view.seats) if seat != view.seat}
        self._companies = [equals(view, networks.weights, self._models)]
        if networks.riposte is not None:
            self._companies.append(novices(view, networks.weights, networks.riposte, self._models))

    @property
    def is_endgame(self) -> bool:
        return self.view.board.deck_size <= _ENDGAME

    @property
    def familiarity(self) -> float:
        return max(model.familiarity for model in self._models.values())

    @cached_property
    def instincts(self) -> Doubles:
        """For each company, the logarithm of its policy's probability for each move."""
        return np.array([company.instinct(self._actions) for company in self._companies])

    def certain_wins(self) -> list[bool]:
        """Which moves win the round at once, by the rules alone."""
        mask = self._companies[0].certain_wins()
        return [bool(mask >> action & 1) for action in self._actions.tolist()]

    def adopt(self, belief: Belief) -> None:
        """Weigh the hidden hands by a perceptor's belief, as far as the rules allow them.

        The belief stands for a table of equals, and novices differ from it as their moves do.
        """
        hidden, first = [s for s in self.view.board.standing if s != self.view.seat], self._companies[0]
        hands = first.hands[:, hidden].T - 1
        if belief.joint is not None:
            chances = belief.joint[tuple(hands)]
        else:
            chances = np.prod([np.asarray(belief.hands[s])[h] for s, h in zip(hidden, hands, strict=True)], 0)
        chances = chances.clip(0)  # the kernel's room for histories counts on it
        if chances.sum() > 0:
            tilt = (chances / chances.sum()) / (first.masses / first.masses.sum())
            for company in self._companies:
                company.masses *= tilt

    @cached_property
    def shares(self) -> Doubles:
        """The chance of each company, given the moves seen and the belief adopted: equals, then novices."""
        all_novices = _NOVICE ** len(self._models)
        priors = [1 - all_novices, all_novices][: len(self._companies)]
        shares: Doubles = np.multiply(priors, [company.evidence for company in self._companies])
        shares[shares < _UNLIKELY * shares.sum()] = 0
        shares /= shares.sum()
        return shares

    def search(self, moves: Sequence[int], lines: float, rng: Random, hopeful: bool = True) -> Findings:
        """Search each of `moves` along about `lines` lines, shared among the companies by their chances.

        Unless `hopeful`, the hopes are not worked out, and repeat the chances.
        """
        actions, seed = self._actions[list(moves)], rng.getrandbits(64)
        chances, hopes = np.zeros((2, len(actions)))
        for company, share in zip(self._companies, self.shares, strict=True):
            if not share:
                continue
            grain = 1 / max(share * lines, 1)
            effort = Effort(grain, CARDS if self.is_endgame else 1)
            if self.is_endgame or company is self._companies[0]:
                sound = hoped = company.search(actions, effort, seed)
            else:
                sound = company.search(actions, Effort(grain, company.plies), seed, self._weights)
                hoped = company.search(actions, effort, seed) if hopeful else sound
            chances, hopes = chances + share * sound, hopes + share * hoped
        return Findings(chances, hopes)

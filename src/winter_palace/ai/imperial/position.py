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
from winter_palace.kernel.search import Effort
from winter_palace.kernel.state import ACTION_OF, CARDS
from winter_palace.rules import Seat, View

_ENDGAME = 2  # with this many cards in the deck or fewer, the rest of the round is enumerated
_ENUMERATION = Effort(grain=1 / 5000, plies=CARDS)  # fine enough that nothing of any weight is sampled
_NOVICE = 0.85  # the chance that an opponent is one, before it has moved


class Findings(NamedTuple):
    chances: Doubles
    """Each move's chance of winning, if everyone plays well from here on."""
    hopes: Doubles
    """The same, if opponents who are novices go on playing as novices."""
    shares: Doubles
    """The chance of each company, given the moves seen: equals first, then novices."""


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
        if chances.sum() > 0:
            tilt = (chances / chances.sum()) / (first.masses / first.masses.sum())
            for company in self._companies:
                company.masses *= tilt

    def search(self, moves: Sequence[int], lines: int, rng: Random, hopeful: bool = True) -> Findings:
        """Search each of `moves` along about `lines` lines, shared among the companies.

        Unless `hopeful`, the hopes are not worked out, and repeat the chances.
        """
        actions, seed = self._actions[list(moves)], rng.getrandbits(64)
        grain = min(len(self._companies) / lines, 1.0)
        chances, hopes, evidence = [], [], []
        for company in self._companies:
            effort = _ENUMERATION if self.is_endgame else Effort(grain, company.plies)
            # An endgame needs no critic, and the critic of equals is that of self-play already.
            differs = not self.is_endgame and company is not self._companies[0]
            wins, likelihood = company.search(actions, effort, seed, self._weights if differs else None)
            chances.append(wins)
            hopes.append(company.search(actions, effort, seed)[0] if differs and hopeful else wins)
            evidence.append(likelihood)
        all_novices = _NOVICE ** len(self._models)
        shares = np.multiply([1 - all_novices, all_novices][: len(evidence)], evidence)
        shares /= shares.sum()
        return Findings(shares @ chances, shares @ hopes, shares)

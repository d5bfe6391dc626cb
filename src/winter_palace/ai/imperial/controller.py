"""The `game-theoretic` controller."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from winter_palace.ai.imperial.advice import AdviceWithWorths, advice_from
from winter_palace.ai.imperial.perceptor import BlueprintPerceptor
from winter_palace.ai.imperial.posterior import TypePosterior
from winter_palace.ai.imperial.search import blueprint_logits, candidates, improved_logits
from winter_palace.ai.interfaces import MixedController, Perceptor
from winter_palace.rules import View

DEFAULT_SEARCH: Final = 500


class GameTheoretic(MixedController):
    """Searches from its perceptor's belief, and takes one regularised step from the blueprint.

    `search` is the budget, in lines of play for one decision; 0 plays the blueprint as it is. With
    `for_match` it plays to win the match, where there is one, rather than the round.
    """

    def __init__(self, own: BlueprintPerceptor, search: int = DEFAULT_SEARCH, for_match: bool = True) -> None:
        self._own, self._search, self._for_match = own, search, for_match

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(moves := candidates(view)) == 1:
            return [float(place in moves) for place in range(len(view.legal))]
        if self._search:
            logits = improved_logits(
                self._posterior(view, perceptor), self._search, _generator(rng), self._for_match
            )
        else:
            # The policy sees only what the mover knows, so any history that fits the view will do.
            posterior = self._own.posterior(view, limit=1)
            logits = blueprint_logits(
                posterior, posterior.worlds(np.zeros(1, np.intp), posterior.opposition.priors)
            )
        weights: list[float] = np.exp(logits - logits.max()).tolist()
        return weights

    def advise(self, view: View, perceptor: Perceptor, rng: Random) -> AdviceWithWorths | None:
        return advice_from(self._posterior(view, perceptor), _generator(rng)) if self._search else None

    def _posterior(self, view: View, perceptor: Perceptor) -> TypePosterior:
        posterior = self._own.posterior(view)
        if perceptor is not self._own:
            posterior.adopt(perceptor.believe(view))
        return posterior


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))

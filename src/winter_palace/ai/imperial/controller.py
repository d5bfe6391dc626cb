"""The `game-theoretic` controller."""

from collections.abc import Sequence
from random import Random

import numpy as np

from winter_palace.ai.imperial.advice import advice_from
from winter_palace.ai.imperial.belief import TypePosterior
from winter_palace.ai.imperial.character_styles import leader_bonus, style_of
from winter_palace.ai.imperial.config import SearchConfig
from winter_palace.ai.imperial.heads_up.modelled_opponent import Opponent
from winter_palace.ai.imperial.heads_up.playing import is_solvable, solution
from winter_palace.ai.imperial.perceptor import BlueprintPerceptor
from winter_palace.ai.imperial.rollouts import without_types
from winter_palace.ai.imperial.search import blueprint_logits, candidates, improved_logits
from winter_palace.ai.interfaces import Advice, MixedController, Perceptor
from winter_palace.engine.arrays import Floats, generator
from winter_palace.rules import Seat, View


class GameTheoretic(MixedController):
    """Searches from its perceptor's belief, and takes one regularised step from the blueprint.

    With two seats, the 16 cards and its own perceptor, it solves the turn instead.
    """

    def __init__(self, own: BlueprintPerceptor, config: SearchConfig) -> None:
        self._own, self._config = own, config
        self._opponents: dict[tuple[Seat, bytes], Opponent] = {}

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(moves := candidates(view)) == 1:
            return [float(place in moves) for place in range(len(view.legal))]
        if self._config.budget and perceptor is self._own and is_solvable(view.rules, view.seats):
            return list(map(float, solution(view, self._opponent(view)).mix))
        if self._config.budget:
            logits = improved_logits(self._posterior(view, perceptor), self._config, generator(rng))
        else:
            logits = self._unsearched(view)
        weights: list[float] = np.exp(logits - logits.max()).tolist()
        return weights

    def advise(self, view: View, perceptor: Perceptor, rng: Random) -> Advice | None:
        return advice_from(self._posterior(view, perceptor), generator(rng)) if self._config.budget else None

    def _unsearched(self, view: View) -> Floats:
        # The policy sees only what the mover knows, so any history that fits the view will do.
        posterior = self._own.posterior(view, limit=1)
        world = posterior.worlds(np.zeros(1, np.intp), posterior.opposition.priors)
        if (character := self._config.character) is None:
            return blueprint_logits(posterior, world)
        return blueprint_logits(posterior, without_types(world), style_of(character)) + leader_bonus(
            character, view
        )

    def _opponent(self, view: View) -> Opponent:
        """Solutions are kept by opponent, so each is made only once."""
        opposition = self._own.opposition(view)
        if (
            key := (view.seat, opposition.priors.tobytes() + opposition.styles.tobytes())
        ) not in self._opponents:
            weights = self._own.weights(view.rules)
            self._opponents[key] = Opponent.at(1 - view.seat, opposition, weights, self._config.lean)
        return self._opponents[key]

    def _posterior(self, view: View, perceptor: Perceptor) -> TypePosterior:
        posterior = self._own.posterior(view, self._config.histories)
        if perceptor is not self._own:
            posterior.adopt(perceptor.believe(view))
        return posterior

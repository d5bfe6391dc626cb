"""The controllers that choose by rank and utility."""

from collections.abc import Sequence
from random import Random

from winter_palace.ai.controllers.appraisal import Appraisal
from winter_palace.ai.controllers.facts import TurnFacts
from winter_palace.ai.controllers.temperament import Temperament, any_temperament, brainy
from winter_palace.ai.interfaces import MixedController, Perceptor
from winter_palace.rules import RuleSet, View


class BestUtility(MixedController):
    """The highest utility of the highest rank."""

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        utilities = Appraisal(TurnFacts(view, perceptor.believe(view)), brainy(view.rules)).top_rank()
        best = max(utilities)
        return [float(utility > best - 1e-9) for utility in utilities]


class RandomizedUtility(MixedController):
    """Within the highest rank, the moves near the best, by how far they clear that bar."""

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        if len(view.legal) == 1:
            return [1.0]
        temperament = self.temperament(view.rules, rng)
        utilities = Appraisal(TurnFacts(view, perceptor.believe(view)), temperament).top_rank()
        bar = temperament.near_best * max(utilities)
        return [utility - bar if utility > bar else 0.0 for utility in utilities]

    def temperament(self, rules: RuleSet, rng: Random) -> Temperament:
        return brainy(rules)


class Assorted(RandomizedUtility):
    """A crowd of utility players in one seat: each move is made by another of them."""

    def temperament(self, rules: RuleSet, rng: Random) -> Temperament:
        return any_temperament(rules, rng)

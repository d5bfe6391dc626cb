"""OpenSpiel's own IS-MCTS bot, as a player that is given nothing but a view.

Its search is untouched. Its resampler, evaluator and random numbers are hooks, and get quick ones here, so
that its thinking time goes into the search and not into the adapter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Self

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from winter_palace.adapters.openspiel import WinterPalaceGame, WinterPalaceState, resampled
from winter_palace.ai import Decision
from winter_palace.ai.names import check_options, number_option, split_options
from winter_palace.engine.arrays import generator, select
from winter_palace.engine.conversion import batch_of
from winter_palace.engine.payoffs import worths
from winter_palace.engine.playing import random_results
from winter_palace.rules import RuleSet, View

__all__ = ["Ismcts"]

_RANGES = {"simulations": (2, 1_000_000), "rollouts": (1, 100_000), "uct_c": (0, 100)}


@dataclass(frozen=True)
class Ismcts:
    simulations: int = 100
    rollouts: int = 50
    """Random rounds played from each new leaf."""
    uct_c: float = 0.5

    @classmethod
    def named(cls, name: str) -> Self:
        """From `ismcts` or `ismcts,simulations=N`."""
        _, options = split_options(name)
        check_options("ismcts", options, _RANGES)
        return cls(**{key: number_option(options, key, getattr(cls, key), *_RANGES[key]) for key in options})

    def decide(self, view: View, rng: Random) -> Decision:
        # Like every built-in player, it is spared suicide; with few simulations it would sometimes choose it.
        offered = view.sensible
        if len(offered) == 1:
            return Decision(offered[0])
        game = _game(view.rules, view.seats, view.first)
        evaluator = _Evaluator(self.rollouts, generator(rng))
        bot = ismcts.ISMCTSBot(game, evaluator, self.uct_c, self.simulations, random_state=_RandomState(rng))
        bot.set_resampler(lambda *_: WinterPalaceState(game, resampled(view, rng.random), offered))
        root = WinterPalaceState(game, resampled(view, rng.random), offered)
        return Decision(root.move_of(bot.step(root)))


@cache
def _game(rules: RuleSet, seats: int, first: int) -> WinterPalaceGame:
    return WinterPalaceGame({"rules": rules.name, "players": seats, "first": first})


class _Evaluator(mcts.Evaluator):  # type: ignore[misc]
    def __init__(self, rollouts: int, rng: np.random.Generator) -> None:
        self._rollouts, self._rng = rollouts, rng

    def evaluate(self, state: WinterPalaceState) -> Sequence[float]:
        batch = select(batch_of(state.table), np.zeros(self._rollouts, np.intp))
        payoffs: list[float] = (worths(random_results(batch, self._rng, idle=1)) / self._rollouts).tolist()
        return payoffs

    def prior(self, state: WinterPalaceState) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class _RandomState:
    """The part of numpy's `RandomState` that the bot uses, drawn from the player's own stream."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.shuffle, self.randint, self.uniform = rng.shuffle, rng.randrange, rng.random

    def choice(self, options: Sequence[int], p: Sequence[float]) -> int:
        return self._rng.choices(options, p)[0]

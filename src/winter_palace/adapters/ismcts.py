"""OpenSpiel's own IS-MCTS bot, as a player that is given nothing but a view.

Its search is untouched. Its resampler, evaluator and random numbers are hooks, and get quick ones here, so
that its thinking time goes into the search and not into the adapter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Self

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from winter_palace.adapters.openspiel import WinterPalaceGame, WinterPalaceState, resampled
from winter_palace.adapters.rollouts import mean_payoffs
from winter_palace.ai import BadPlayerError, Decision
from winter_palace.rules import RuleSet, View

__all__ = ["Ismcts"]

_OPTIONS = {"simulations": (int, 2, 1_000_000), "rollouts": (int, 1, 100_000), "uct_c": (float, 0, 100)}


@dataclass(frozen=True)
class Ismcts:
    simulations: int = 100
    rollouts: int = 50
    """Random rounds played from each new leaf."""
    uct_c: float = 0.5

    @classmethod
    def named(cls, name: str) -> Self:
        """From `ismcts` or `ismcts,simulations=N`."""
        settings: dict[str, Any] = {}
        for option in name.split(",")[1:]:
            key, _, text = (part.strip() for part in option.partition("="))
            if key not in _OPTIONS:
                raise BadPlayerError(f"ismcts has no option {key[:40]!r}: it takes {', '.join(_OPTIONS)}")
            kind, least, most = _OPTIONS[key]
            try:
                settings[key] = kind(text)
            except ValueError:
                settings[key] = -1
            if not least <= settings[key] <= most:
                raise BadPlayerError(f"{key} must be a number from {least} to {most:,}, not {text[:40]!r}")
        return cls(**settings)

    def decide(self, view: View, rng: Random) -> Decision:
        # Like every built-in player, it is spared suicide; with few simulations it would sometimes choose it.
        offered = tuple(move for move in view.legal if not view.is_suicide(move)) or view.legal
        if len(offered) == 1:
            return Decision(offered[0])
        game = _game(view.rules, view.seats, view.first)
        evaluator = _Evaluator(self.rollouts, np.random.default_rng(rng.getrandbits(64)))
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
        payoffs: list[float] = mean_payoffs(state.table, self._rollouts, self._rng).tolist()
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

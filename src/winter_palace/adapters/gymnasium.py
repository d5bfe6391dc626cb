"""One seat against computer players, as a Gymnasium environment, and many such seats at once."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, register, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from numpy.typing import NDArray

from winter_palace.adapters.encoding import action_mask, encoding, move_of, observation
from winter_palace.adapters.vector import AGENT, BATCHED_OPPONENTS, FORFEIT, WinterPalaceVectorEnv
from winter_palace.adapters.words import table_words
from winter_palace.ai import BadPlayerError, Decider, player
from winter_palace.rules import AnyMove, Round, View, WinterPalaceError, rule_set, stream
from winter_palace.rules.playing import played_on, shuffled_round

__all__ = ["env", "vector_env"]

Observation = NDArray[np.float32]


class WinterPalaceSeatEnv(Env[Observation, np.int64]):
    """An episode is one round, and its last reward is the agent's payoff."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: str = "winter-palace",
        seats: int = 4,
        opponents: str | Decider | Sequence[str | Decider] = "casual",
        beliefs: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """`opponents` is one player or its name, or one for each other seat in turn order from the agent."""
        if render_mode not in (None, "ansi"):
            raise WinterPalaceError(f"the render mode must be ansi, not {render_mode!r}")
        self.render_mode, self._beliefs = render_mode, beliefs
        self._encoding = encoding(rule_set(rules), seats)
        several = isinstance(opponents, Sequence) and not isinstance(opponents, str)
        named: list[Any] = list(opponents) if several else [opponents] * (seats - 1)  # type: ignore[arg-type]
        if len(named) != seats - 1:
            raise BadPlayerError(f"a table of {seats} needs {seats - 1} opponents, not {len(named)}")
        self._players: list[Decider] = [player(one) if isinstance(one, str) else one for one in named]
        self.observation_space = spaces.Box(0, 1, (self._encoding.size(beliefs=beliefs),), np.float32)
        self.action_space = spaces.Discrete(self._encoding.actions)
        self._table: Round | None = None
        self._forfeited = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        rules, seats, key = self._encoding.rules, self._encoding.seats, int(self.np_random.integers(2**63))
        deck, self._rng = stream(key, "deck"), stream(key, "moves")
        self._forfeited = False
        self._table = self._until_agent(shuffled_round(rules, seats, deck))
        return self._observed(), self._info()

    def view(self) -> View:
        """What the agent has seen, as the built-in players take it."""
        return self._dealt().view(AGENT)

    def action_masks(self) -> NDArray[np.bool_]:
        """A round that ended before the agent moved allows action 0 alone, which collects the payoff."""
        mask = action_mask(self.view()) & (not self._forfeited)
        mask[0] |= not mask.any()
        return mask

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids forfeits the round."""
        if self._forfeited:
            raise ResetNeeded("the round was forfeited: call reset() first")
        round_, view = self._dealt(), self.view()
        self._encoding.meaning(AGENT, operator.index(action))  # this refuses a number that is no action
        if view.legal:
            if not action_mask(view)[operator.index(action)]:
                self._forfeited = True
                return self._nothing(), FORFEIT, True, False, self._info(win_share=0.0, forfeited=True)
            self._table = round_ = self._until_agent(round_.play(move_of(view, action)))
        if not self._over(round_):
            return self._observed(), 0.0, False, False, self._info()
        info = self._info(win_share=round_.shares[AGENT], forfeited=False)
        return self._nothing(), round_.payoffs[AGENT], True, False, info

    def render(self) -> Any:
        """For a spectator: it shows every hand."""
        return table_words(self._dealt()) if self.render_mode == "ansi" else None

    def _info(self, **result: object) -> dict[str, Any]:
        # As bytes, which `action_space.sample` takes.
        return {"action_mask": self.action_masks().astype(np.int8), **result}

    def _dealt(self) -> Round:
        if self._table is None:
            raise ResetNeeded("call reset() first")
        return self._table

    def _over(self, round_: Round) -> bool:
        """The agent's payoff is settled. Where extra tokens are shared out, that takes the whole round."""
        return round_.over or (round_.board.out[AGENT] and round_.rules.discards_break_ties)

    def _until_agent(self, round_: Round) -> Round:
        def choose(view: View) -> AnyMove | None:
            if view.seat == AGENT or (view.board.out[AGENT] and not view.rules.extra_tokens):
                return None
            return self._players[view.seat - 1].decide(view, self._rng).move

        return played_on(round_, choose)

    def _observed(self) -> Observation:
        view = self.view()
        return observation(view, beliefs=self._beliefs) if view.legal else self._nothing()

    def _nothing(self) -> Observation:
        return np.zeros(self._encoding.size(beliefs=self._beliefs), np.float32)


env = WinterPalaceSeatEnv
vector_env = WinterPalaceVectorEnv


class _Copies(SyncVectorEnv):
    def action_masks(self) -> NDArray[np.bool_]:
        return np.stack(self.call("action_masks"))


def _made_vector(num_envs: int, render_mode: str | None = None, **settings: Any) -> VectorEnv[Any, Any, Any]:
    """For `gymnasium.make_vec`: the batched engine where it can seat the opponents, and else a copy each."""
    mode, opponents = settings.pop("autoreset_mode", AutoresetMode.NEXT_STEP), settings.get("opponents")
    if render_mode is None and (callable(opponents) or opponents in BATCHED_OPPONENTS):
        return vector_env(num_envs, autoreset_mode=mode, **settings)
    return _Copies([partial(env, render_mode=render_mode, **settings)] * num_envs, autoreset_mode=mode)


register("WinterPalace-v0", f"{__name__}:env", vector_entry_point=f"{__name__}:_made_vector")

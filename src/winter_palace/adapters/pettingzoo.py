"""A round as a PettingZoo AEC environment with action masks."""

import operator
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from winter_palace.adapters.encoding import action_mask, encoding, observation
from winter_palace.adapters.words import table_words
from winter_palace.rules import AnyMove, View, WinterPalaceError, rule_set, stream
from winter_palace.rules.playing import shuffled_round

__all__ = ["WinterPalaceEnv", "env", "raw_env"]


class WinterPalaceEnv(AECEnv):  # type: ignore[misc]
    """An episode is one round. At its end each agent is rewarded with its payoff, and those add up to 1."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "winter_palace_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: str = "winter-palace",
        seats: int = 4,
        recall: bool = False,
        render_mode: str | None = None,
        beliefs: bool = False,
    ) -> None:
        """`recall` and `beliefs` are those of `encoding.observation`."""
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise WinterPalaceError(f"the render mode must be ansi or human, not {render_mode!r}")
        self.render_mode, self._recall, self._beliefs = render_mode, recall, beliefs
        self._encoding = code = encoding(rule_set(rules), seats)
        self._rng = Random()
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        size = code.size(beliefs, recall)
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(code.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (code.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        cards, values = len(code.rules.deck), len(code.rules.values)
        self.state_space = spaces.Box(0, 1, (seats * code.size() + seats + cards * values,), np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = stream(int(seed), "deck")
        self._table = shuffled_round(self._encoding.rules, self._encoding.seats, self._rng)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._table.first]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        return {
            "observation": observation(view, beliefs=self._beliefs, recall=self._recall),
            "action_mask": action_mask(view).astype(np.int8),
        }

    def state(self) -> NDArray[np.float32]:
        """For a central critic: every seat's observation, whose turn it is, and the deck from the top."""
        round_, rules = self._table, self._encoding.rules
        deck = np.zeros((len(rules.deck), len(rules.values)), np.float32)
        deck[range(len(round_.undrawn)), [rules.index[card] for card in round_.undrawn]] = 1
        seats = range(round_.seats)
        turn = np.array([seat == round_.turn for seat in seats], np.float32)
        return np.concatenate([*(observation(round_.view(seat)) for seat in seats), turn, deck.ravel()])

    def step(self, action: int | None) -> None:
        """Raises `IllegalMoveError`, and changes nothing, if the action is masked out."""
        if self.truncations[self.agent_selection]:
            # A round cannot go on without one of its seats, so whoever cuts one agent short ends it for all.
            self.truncations = dict.fromkeys(self.agents, True)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise WinterPalaceError(f"{self.agent_selection} must move: None is for after the round")
        round_ = self._table = self._table.play(self.move_of(self.agent_selection, action))
        if round_.turn is None:
            self.rewards = dict(zip(self.agents, round_.payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[round_.turn]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """What the agent has seen, as the built-in players take it."""
        return self._table.view(self.possible_agents.index(agent))

    def action_of(self, agent: str, move: AnyMove) -> int:
        return self._encoding.action(self.possible_agents.index(agent), move)

    def move_of(self, agent: str, action: int) -> AnyMove:
        seat = self.possible_agents.index(agent)
        # Only a Chancellor's choice depends on the hand, and there is none before the first deal.
        hand = self._table.hands[seat] if hasattr(self, "_table") else ()
        return self._encoding.move(seat, operator.index(action), hand)

    def render(self) -> str | None:
        """For a spectator: it shows every hand."""
        if self.render_mode == "human":
            print(table_words(self._table), end="\n\n")
        return table_words(self._table) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


raw_env = WinterPalaceEnv


def env(**settings: Any) -> AECEnv:
    """`WinterPalaceEnv`, with PettingZoo's check that its methods are called in order."""
    return OrderEnforcingWrapper(WinterPalaceEnv(**settings))

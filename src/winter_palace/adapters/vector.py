"""Many rounds at once as a Gymnasium vector environment, on the batched engine."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from winter_palace.adapters.batch_encoding import Piles, batch_facts, engine_actions
from winter_palace.adapters.beliefs import belief_features, even_likelihoods, no_types
from winter_palace.adapters.encoding import encoding
from winter_palace.ai import BadPlayerError
from winter_palace.ai.imperial.network.weights import shipped_weights
from winter_palace.ai.imperial.network.worlds import Worlds, advance, begin, receive
from winter_palace.ai.imperial.opponent_types import STRANGER
from winter_palace.engine.arrays import NONE, Flags, Indexes, Smalls, count, either, join, select
from winter_palace.engine.batch import Batch, deal, draw, owes, random_cards
from winter_palace.engine.layout import layout_of
from winter_palace.engine.moves import next_order, pass_turn, resolve
from winter_palace.engine.payoffs import SHARE, final_results, worths
from winter_palace.engine.playing import play_out, random_actions
from winter_palace.engine.sightings import Sightings, after_draw, after_move, no_sightings
from winter_palace.rules import IllegalMoveError, Seat, WinterPalaceError, rule_set

Observations: TypeAlias = NDArray[np.float32]
BatchedPolicy: TypeAlias = Callable[[Observations, Flags], ArrayLike]
"""Takes a row of observation and a row of mask for each round, and gives an action for each."""

AGENT: Final = 0
"""The agent's seat. The first seat is drawn at random, so it is no better or worse than another."""
FORFEIT: Final = -1.0
"""The reward for an action that the mask forbids. No loss costs as much."""
_IMPERIAL: Final = "imperial,search=0"
BATCHED_OPPONENTS: Final = "random", _IMPERIAL
_AT_ONCE: Final = 768  # rounds whose network inputs fit the processor's cache


class _Rounds(NamedTuple):
    numbers: Indexes
    """Which environment each round belongs to."""
    batch: Batch
    piles: Piles
    seen: Sightings
    beliefs: Worlds | None
    """Only if observations have belief features."""
    imperial: Worlds | None
    """Only if Imperial plays: the same rounds, as it reads them."""

    def where(self, flags: Flags) -> "_Rounds":
        return self if flags.all() else select(self, np.flatnonzero(flags))


class WinterPalaceVectorEnv(VectorEnv[Observations, NDArray[np.int64], NDArray[Any]]):
    """An episode is one round.

    By default the step that ends it returns the first observation of the next. Under Gymnasium's own default,
    `NEXT_STEP`, the following step does, and ignores its action.
    """

    def __init__(
        self,
        num_envs: int,
        rules: str = "winter-palace",
        seats: int = 4,
        opponents: str | BatchedPolicy = "random",
        beliefs: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        self._autoreset = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self._autoreset}
        self._ended = np.zeros(max(num_envs, 0), bool)
        """Where an episode is over and the next has not been shown."""
        if num_envs < 1:
            raise WinterPalaceError(f"there must be at least one environment, not {num_envs}")
        if not callable(opponents) and opponents not in BATCHED_OPPONENTS:
            raise BadPlayerError(
                f"the opponents of vector_env must be 'random', '{_IMPERIAL}' or a function of observations "
                f"and masks, not {opponents!r}: env() takes any player"
            )
        self.num_envs, self._opponents, self._beliefs = num_envs, opponents, beliefs
        self._layout = layout_of(rule_set(rules), seats)
        self._blueprint = (
            shipped_weights(self._layout.rules).at(self._layout) if opponents == _IMPERIAL else None
        )
        self._encoding = code = encoding(self._layout.rules, seats)
        self._size, self._actions = code.size(beliefs=beliefs), code.actions
        self.single_observation_space = spaces.Box(0, 1, (self._size,), np.float32)
        self.single_action_space = spaces.Discrete(code.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._rounds: _Rounds | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """With `options={"reset_mask": flags}`, only those environments begin again."""
        chosen = (options or {}).get("reset_mask")
        if chosen is None:
            chosen, kept = np.ones(self.num_envs, bool), []
        elif not (
            isinstance(chosen, np.ndarray) and chosen.dtype == bool and chosen.shape == (self.num_envs,)
        ):
            raise WinterPalaceError(f"`reset_mask` must be a numpy array of {self.num_envs} booleans")
        elif self._rounds is None and not chosen.all():
            raise ResetNeeded("call reset() without a `reset_mask` first")
        else:
            kept = [] if self._rounds is None else [self._rounds]
        super().reset(seed=seed)
        self._ended = self._ended & ~chosen
        return self._present(kept, fresh=chosen), self._info()

    def action_masks(self) -> Flags:
        """A row for each environment. A round that ended before the agent moved allows action 0 alone."""
        if self._rounds is None:
            raise ResetNeeded("call reset() first")
        masks: Flags = self._choices >= 0
        masks[0] |= self._finished
        return masks.T

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], Flags, Flags, dict[str, Any]]:
        if self._rounds is None:
            raise ResetNeeded("call reset() first")
        if self._autoreset is AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded('a round has ended: call reset(options={"reset_mask": terminated}) first')
        chosen, waited = self._looked_up(self._choices, actions), self._ended
        forfeited = (chosen == NONE) & ~self._finished
        played = self._until_agent(self._moved(self._rounds, chosen).where(~forfeited & ~waited))
        over = self._over(played.batch)
        ended = played.numbers[over]
        rewards, shares, done = FORFEIT * forfeited, np.zeros(self.num_envs), forfeited.copy()
        results = final_results(select(played.batch, np.flatnonzero(over)))
        rewards[ended], shares[ended], done[ended] = worths(results)[AGENT], results[SHARE, AGENT], True
        info: dict[str, Any] = {
            "win_share": shares,
            "_win_share": done,
            "forfeited": forfeited,
            "_forfeited": done,
        }
        if self._autoreset is AutoresetMode.SAME_STEP:
            last = np.zeros((self.num_envs, self._size), np.float32)
            info = {"final_obs": last, "_final_obs": done, "final_info": info, "_final_info": done}
            seen = self._present([played], fresh=done)
        else:
            self._ended = done.copy()
            seen = self._present([self._rounds.where(forfeited), played], fresh=waited)
        return seen, rewards, done, np.zeros_like(done), info | self._info()

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self.action_masks().view(np.int8),
            "_action_mask": np.ones(self.num_envs, bool),
        }

    def _present(self, parts: list[_Rounds], fresh: Flags) -> Observations:
        """Deal again where `fresh` says, and observe each environment's last round among them all."""
        rounds = join([*parts, self._until_agent(self._dealt(np.flatnonzero(fresh)))])
        order = np.zeros(self.num_envs, np.intp)
        np.maximum.at(order, rounds.numbers, np.arange(len(rounds.numbers)))
        self._rounds = rounds = select(rounds, order)
        self._finished = self._over(rounds.batch) | self._ended
        self._choices = engine_actions(rounds.batch, AGENT) | -self._finished.view(np.int8)
        seen = self._observed(rounds, AGENT)
        seen *= ~self._finished[:, None]
        return seen

    def _observed(self, rounds: _Rounds, mover: Seat) -> Observations:
        seen = self._encoding.observations(batch_facts(rounds.batch, rounds.piles, rounds.seen, mover))
        return seen if rounds.beliefs is None else np.hstack([seen, belief_features(rounds.beliefs, mover)])

    def _looked_up(self, choices: Smalls, actions: ArrayLike) -> Smalls:
        numbers, size = np.asarray(actions), choices.shape[1]
        if numbers.shape != (size,) or numbers.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"give {size} whole numbers as actions, not {numbers.dtype} of shape {numbers.shape}"
            )
        if numbers.min() < 0 or numbers.max() >= self._actions:
            raise IllegalMoveError(f"an action is a number from 0 to {self._actions - 1}")
        found: Smalls = choices[numbers, np.arange(size)]
        return found

    def _dealt(self, numbers: Indexes) -> _Rounds:
        batch = deal(self._layout, len(numbers), self.np_random)
        beliefs = begin(batch, no_types(self._layout)) if self._beliefs else None
        # Imperial's copies know each other, and take the agent for a stranger.
        types = STRANGER[1:, None] * (np.arange(self._layout.seats) == AGENT)
        imperial = begin(batch, types) if self._blueprint else None
        return _Rounds(numbers, batch, Piles.dealt(batch), no_sightings(batch), beliefs, imperial)

    def _over(self, batch: Batch) -> Flags:
        """The agent's payoff is settled. Where extra tokens are shared out, that takes the whole round."""
        if self._layout.rules.discards_break_ties:
            return batch.ended | np.equal(count(batch.seats == AGENT), 0)
        return batch.ended

    def _until_agent(self, rounds: _Rounds) -> _Rounds:
        """Play the opponents' moves. The rounds come back in another order."""
        # At random, a move for every round costs less than parting the few that wait from the rest.
        idle = 0.5 * (self._opponents == "random" and not self._beliefs)

        def stopped(rounds: _Rounds) -> Flags:
            flags: Flags = (rounds.batch.seats[0] == AGENT) | self._over(rounds.batch)
            return flags

        def turn(rounds: _Rounds, numbers: Indexes) -> _Rounds:
            return self._drawn(
                self._moved(rounds, either(stopped(rounds), NONE, self._opponents_actions(rounds)))
            )

        return join([part for _, part in play_out(self._drawn(rounds), turn, stopped, idle)])

    def _drawn(self, rounds: _Rounds) -> _Rounds:
        numbers, batch, piles, seen, beliefs, imperial = rounds
        while owes(batch).any():
            cards = random_cards(batch, self.np_random.random(batch.size, np.float32))
            batch, seen = draw(batch, cards), after_draw(seen, batch, cards)
            beliefs, imperial = beliefs and receive(beliefs, cards), imperial and receive(imperial, cards)
        return _Rounds(numbers, batch, piles, seen, beliefs, imperial)

    def _moved(self, rounds: _Rounds, actions: Smalls) -> _Rounds:
        numbers, before, piles, seen, beliefs, imperial = rounds
        batch, effects = resolve(before, actions)
        piles, seen = piles.after(before, effects), after_move(seen, before, batch, effects)
        if beliefs:
            beliefs = advance(beliefs, actions, even_likelihoods(self._layout))
        if imperial and self._blueprint:
            imperial = advance(imperial, actions, self._blueprint.likelihoods)
        batch = pass_turn(batch, effects, next_order(batch, effects))
        return _Rounds(numbers, batch, piles, seen, beliefs, imperial)

    def _opponents_actions(self, rounds: _Rounds) -> Smalls:
        if callable(self._opponents):
            return self._own_actions(self._opponents, rounds)
        if rounds.imperial is None or self._blueprint is None:
            return random_actions(rounds.batch, self.np_random)
        actions = np.empty(rounds.batch.size, np.int8)
        for some in np.array_split(np.arange(len(actions)), 1 + len(actions) // _AT_ONCE):
            actions[some] = self._blueprint.act(
                select(rounds.imperial, some), self.np_random.random(len(some))
            )
        return actions

    def _own_actions(self, policy: BatchedPolicy, rounds: _Rounds) -> Smalls:
        movers = rounds.batch.seats[0]
        groups = {int(seat): rounds.where(movers == seat) for seat in np.unique(movers)}
        choices = np.hstack([engine_actions(group.batch, seat) for seat, group in groups.items()])
        seen = np.vstack([self._observed(group, seat) for seat, group in groups.items()])
        actions: Smalls = np.empty_like(movers)
        actions[movers.argsort(kind="stable")] = self._looked_up(choices, policy(seen, (choices >= 0).T))
        if (actions == NONE).any():
            raise IllegalMoveError("the opponents' function chose an action that its mask forbids")
        return actions

"""A round as an OpenSpiel game. Importing this registers it as `winter_palace`."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Self

import numpy as np
import pyspiel

from winter_palace.adapters.encoding import Encoding, encoding, observation
from winter_palace.adapters.words import move_words, table_words, view_words
from winter_palace.ai import Knowledge
from winter_palace.inference import Histories, histories
from winter_palace.rules import (
    AnyMove,
    Aside,
    Bury,
    Draw,
    Event,
    IllegalMoveError,
    Play,
    Round,
    Seat,
    View,
    WinterPalaceError,
    rule_set,
)

__all__ = ["WinterPalaceGame", "WinterPalaceState"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_DEFAULTS: Mapping[str, Any] = {"rules": "winter-palace", "players": 4, "first": 0}
_MOST_HISTORIES = 5000
"""A view with more histories than this is resampled from a weighted sample of this size."""
_GAME_TYPE = pyspiel.GameType(
    short_name="winter_palace",
    long_name="Winter Palace (Love Letter)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=6,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class WinterPalaceGame(pyspiel.Game):  # type: ignore[misc]
    """One round. Every draw is a chance node, and the returns are the seats' payoffs, which add up to 1."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        settings = {**_DEFAULTS, **(params or {})}
        rules, seats = rule_set(settings["rules"]), settings["players"]
        code = encoding(rules, seats)
        least, most = (0.0, 1.0) if rules.discards_break_ties else (-1.0, 2.0)
        info = pyspiel.GameInfo(
            num_distinct_actions=code.actions,
            max_chance_outcomes=len(rules.values),
            num_players=seats,
            min_utility=least,
            max_utility=most,
            utility_sum=1.0,
            max_game_length=len(rules.deck) + code.chancellors,
        )
        super().__init__(_GAME_TYPE, info, settings)
        self._undealt = Round.begin(rules, rules.deck, seats, settings["first"])
        self._encoding = code

    def __reduce__(self) -> tuple[type[Self], tuple[Mapping[str, Any]]]:
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> "WinterPalaceState":
        return WinterPalaceState(self, self._undealt)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._undealt.deck) + 2 * self._encoding.chancellors

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # OpenSpiel's call when it wants the default observer
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise WinterPalaceError("the only observations are one player's own, and they take no parameters")
        return _Observer(self._encoding, kind.perfect_recall)


class _Position:
    """A round and what has been worked out from it. It never changes, so clones of a state share it."""

    def __init__(self, round_: Round, offered: tuple[AnyMove, ...] | None = None) -> None:
        self.table, self.offered = round_, offered
        self.player = _CHANCE if round_.owed else _TERMINAL if round_.turn is None else round_.turn
        self._recalled: dict[Seat, str] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def recalled(self, seat: Seat) -> str:
        if seat not in self._recalled:
            events = [_event_words(event, seat) for event in self.table.events]
            self._recalled[seat] = " ".join([f"seat {seat}:", *events])
        return self._recalled[seat]


class WinterPalaceState(pyspiel.State):  # type: ignore[misc]
    def __init__(
        self, game: WinterPalaceGame, round_: Round, offered: tuple[AnyMove, ...] | None = None
    ) -> None:
        """`offered` narrows the next move, as the courtesy does."""
        super().__init__(game)
        self._position = _Position(round_, offered)

    @property
    def table(self) -> Round:
        """The round, with every hidden card. `table.view(seat)` is what a built-in player takes."""
        return self._position.table

    @property
    def _encoding(self) -> Encoding:
        return encoding(self.table.rules, self.table.seats)

    def action_of(self, move: AnyMove) -> int:
        return self._encoding.action(self._position.player, move)

    def move_of(self, action: int) -> AnyMove:
        seat = self._position.player
        if seat in (_CHANCE, _TERMINAL):
            raise IllegalMoveError("the round is over" if seat == _TERMINAL else "a card must be drawn first")
        return self._encoding.move(seat, action, self.table.hands[seat])

    def _card_of(self, action: int) -> int:
        values = self.table.rules.values
        if not 0 <= action < len(values):
            raise IllegalMoveError(f"a chance action is a number from 0 to {len(values) - 1}, not {action}")
        return values[action]

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player == _TERMINAL

    def is_chance_node(self) -> bool:
        return self._position.player == _CHANCE

    def _legal_actions(self, player: Seat) -> list[int]:
        action = self._encoding.action
        return sorted([action(player, move) for move in self._position.offered or self.table.legal])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards, place = self.table.drawable, self.table.rules.index
        return [(place[card], count / len(cards)) for card, count in sorted(Counter(cards).items())]

    def _apply_action(self, action: int) -> None:
        round_ = self.table
        drawing = self._position.player == _CHANCE
        after = round_.draw(self._card_of(action)) if drawing else round_.resolve(self.move_of(action))
        self._position = _Position(after)

    def _action_to_string(self, player: int, action: int) -> str:
        rules = self.table.rules
        if player == _CHANCE:
            return f"draw {rules.cards[self._card_of(action)].name}"
        return move_words(rules, self._encoding.meaning(player, action))

    def returns(self) -> list[float]:
        return list(self.table.payoffs)

    def information_state_string(self, player: Seat | None = None) -> str:
        # The same as OpenSpiel's way through the observer, which a search would take thousands of times.
        seat = self._position.player if player is None else player
        if not 0 <= seat < self.table.seats:
            return str(super().information_state_string(seat))
        return self._position.recalled(seat)

    def resample_from_infostate(self, player: Seat, uniform: Callable[[], float]) -> "WinterPalaceState":
        """A state with a whole history that looks the same to `player`, as likely as the deck makes it."""
        round_ = resampled(self.table.view(player), uniform)
        state: WinterPalaceState = self.get_game().new_initial_state()
        moves = iter(round_.moves)
        for event in round_.events:
            if isinstance(event, Draw | Aside):
                state.apply_action(round_.rules.values.index(event.card))
            elif isinstance(event, Play | Bury):
                state.apply_action(state.action_of(next(moves)))
        return state

    def __str__(self) -> str:
        return table_words(self.table)


def resampled(view: View, uniform: Callable[[], float]) -> Round:
    """A whole round that gives `view`, as likely as the deck makes it. `uniform` is from 0 up to 1."""
    found, rng = _histories(view), np.random.default_rng(int(uniform() * 2**53))
    return found.round(view, rng.choice(len(found.weights), p=found.weights), rng)


@lru_cache(maxsize=8)
def _histories(view: View) -> Histories:
    # A search resamples one view many times. The fixed seed keeps the cache from changing any result.
    return histories(view, _MOST_HISTORIES, np.random.default_rng(0))


@lru_cache(maxsize=8192)
def _event_words(event: Event, viewer: Seat) -> str:
    seen = event.seen_by(viewer)
    if isinstance(seen, Bury):
        return f"bury({','.join(map(str, [seen.seat, *(seen.cards or '?' * seen.count)]))})"
    fields = [
        getattr(seen, name) for name in ("seat", "by", "card", "target", "guess") if hasattr(seen, name)
    ]
    blank = "-" if type(seen) is Play else "?"
    return f"{type(seen).__name__.lower()}({','.join(blank if f is None else str(f) for f in fields)})"


class _Observer:
    def __init__(self, code: Encoding, recall: bool) -> None:
        self._recall, self.tensor = recall, np.zeros(code.size(recall=recall), np.float32)
        self.dict = code.named(self.tensor, recall)

    def set_from(self, state: WinterPalaceState, player: Seat) -> None:
        self.tensor[:] = observation(state.table.view(player), recall=self._recall)

    def string_from(self, state: WinterPalaceState, player: Seat) -> str:
        if self._recall:
            return state.information_state_string(player)
        view: View = state.table.view(player)
        return view_words(view, Knowledge.of(view).known)


pyspiel.register_game(_GAME_TYPE, WinterPalaceGame)

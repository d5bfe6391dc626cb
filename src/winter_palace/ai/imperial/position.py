"""One decision, set out for the search."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.weights import Weights
from winter_palace.ai.interfaces import Belief
from winter_palace.kernel.compiling import Doubles
from winter_palace.kernel.dice import new_dice
from winter_palace.kernel.histories import endings, histories
from winter_palace.kernel.network import STYLE_SIZE, TRUST, new_desk
from winter_palace.kernel.search import Effort, Players, certain_wins, instinct, new_room, search
from winter_palace.kernel.state import ACTION_OF, MOST_SEATS, VALUES
from winter_palace.rules import Board, Play, Seat, View, WinterPalaceError

_SUICIDE = -100.0
# A stranger is taken for a careless copy of the policy. Both figures go toward the studied ones with records.
_CARELESSNESS = 0.5
_SURPRISE, _STUDIED_SURPRISE = 0.9, 0.15


class ImpossibleViewError(WinterPalaceError):
    """A view that no deal could have led to."""


class Position:
    """The histories that fit a view. Moves are given by their place in `view.legal`."""

    def __init__(self, view: View, weights: Weights, model_of: Callable[[Seat], OpponentModel]) -> None:
        self.view = view
        self._actions = np.array([ACTION_OF[move] for move in view.legal])
        self._found = histories(view, _likelihoods(view, model_of))
        self._nodes, self._hands, self._chances = endings(self._found)
        if not len(self._nodes):
            raise ImpossibleViewError("no deal could have led to these events")
        styles, surprises = np.zeros((MOST_SEATS, STYLE_SIZE), np.float32), np.ones(MOST_SEATS)
        rivals = {seat: model_of(seat) for seat in range(view.seats) if seat != view.seat}
        for seat, model in rivals.items():
            styles[seat] = model.style or 0
            styles[seat, TRUST] -= (1 + styles[seat, TRUST]) * _CARELESSNESS * (1 - model.familiarity)
            surprises[seat] = _SURPRISE + (_STUDIED_SURPRISE - _SURPRISE) * model.familiarity
        self.familiarity = max(model.familiarity for model in rivals.values())
        self._players = Players(*weights, styles, surprises)
        self._room, self._desk = new_room(), new_desk()

    def instinct(self) -> Doubles:
        """The logarithm of the policy's probability for each move."""
        count = instinct(self._found, self._nodes[0], self._players, self._room, self._desk)
        logits = dict(zip(self._desk.actions[:count].tolist(), self._desk.logits.tolist(), strict=False))
        return np.array([logits.get(action, _SUICIDE) for action in self._actions.tolist()])

    def certain_wins(self) -> list[bool]:
        """Which moves win the round at once, by the rules alone."""
        mask = certain_wins(self._found, self._nodes, self._room)
        return [bool(mask >> action & 1) for action in self._actions.tolist()]

    def adopt(self, belief: Belief) -> None:
        """Weigh the hidden hands by a perceptor's belief, as far as the rules allow them."""
        hidden = [seat for seat in self.view.board.standing if seat != self.view.seat]
        hands = self._hands[:, hidden].T - 1
        if belief.joint is not None:
            chances = belief.joint[tuple(hands)]
        else:
            chances = np.prod([np.asarray(belief.hands[s])[h] for s, h in zip(hidden, hands, strict=True)], 0)
        if chances.sum() > 0:
            self._chances = chances / chances.sum()

    def win_chances(self, moves: Sequence[int], lines: int, plies: int, rng: Random) -> Doubles:
        """Search each of `moves` along about `lines` lines, `plies` moves deep."""
        wins, dice = np.zeros(len(moves)), new_dice(rng.getrandbits(64))
        actions, effort = self._actions[list(moves)], Effort(1 / lines, plies)
        search(
            self._found, self._nodes, self._chances.copy(), actions, effort,
            self._players, self._room, self._desk, dice, wins,
        )  # fmt: skip
        return wins.clip(0, 1)


def _likelihoods(view: View, model_of: Callable[[Seat], OpponentModel]) -> Doubles:
    rows, board, done = [], Board.empty(view.rules, view.seats), 0
    for index, event in enumerate(view.events):
        if type(event) is Play:
            board, done = board.after(view.events[done:index]), index
            rows.append(model_of(event.seat).choices.likelihood(board, event.seat, event.move))
    return np.array(rows, dtype=float).reshape(-1, VALUES)

"""The two things that Imperial may take its opponents for: its equals, or novices."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from winter_palace.ai.imperial.opponents import OpponentModel, ordinary
from winter_palace.ai.imperial.weights import Riposte, Weights
from winter_palace.ai.perceptors.joint import Likelihood
from winter_palace.kernel.compiling import Doubles, Floats, Ints
from winter_palace.kernel.dice import new_dice
from winter_palace.kernel.histories import endings, histories
from winter_palace.kernel.imagining import Players, new_room
from winter_palace.kernel.network import STYLE_SIZE, TRUST, new_desk
from winter_palace.kernel.pasts import Pasts, new_pasts, weigh
from winter_palace.kernel.search import Effort, certain_wins, instinct, search
from winter_palace.kernel.state import MOST_SEATS, NOBODY, VALUES
from winter_palace.rules import Board, Move, Play, Seat, View, WinterPalaceError

_SUICIDE = -100.0
# No stranger, and not even Imperial, plays just as a policy does. So a share of its past moves is put down to
# its model of choice instead, and the policy's logits for its replies are flattened by a share.
_SURPRISE, _STUDIED_SURPRISE = 0.55, 0.15
_CARELESSNESS, _NOVICE_CARELESSNESS = 0.25, 0.5
_WELL_KNOWN = 0.5  # the familiarity beyond which an opponent's style says more than the novice's policy


class ImpossibleViewError(WinterPalaceError):
    """A view that no deal could have led to."""


class Company:
    """The histories that fit a view, weighed by one idea of how the opponents play."""

    def __init__(
        self, view: View, likelihood: Likelihood, players: Players, policy: Floats, plies: int
    ) -> None:
        self._found = histories(view, _likelihoods(view, likelihood))
        self._nodes, self.hands, self.masses = endings(self._found)
        if not len(self._nodes):
            raise ImpossibleViewError("no deal could have led to these events")
        self._seat, self._players, self._policy = view.seat, players, policy
        self.plies = plies
        """How many replies are played out before the critic of self-play is asked."""
        self._room, self._desk = new_room(), new_desk()

    def instinct(self, actions: Ints) -> Doubles:
        """The logarithm of each action's probability, by the policy that suits this company."""
        count = instinct(self._found, self._nodes[0], self._policy, self._players, self._room, self._desk)
        logits = dict(zip(self._desk.actions[:count].tolist(), self._desk.logits.tolist(), strict=False))
        return np.array([logits.get(action, _SUICIDE) for action in actions.tolist()])

    def certain_wins(self) -> int:
        return certain_wins(self._found, self._nodes, self._room)

    @cached_property
    def _weighed(self) -> tuple[Pasts, float]:
        # In order of the hands, the next player's first, so that an even sample is even in each of them.
        order, total = np.lexsort(np.roll(self.hands, -self._seat - 1, axis=1).T[::-1]), self.masses.sum()
        pasts = new_pasts(self._nodes[order], self.hands[order], self.masses[order] / total)
        return pasts, total * weigh(self._found, pasts, self._players, self._room, self._desk)

    @property
    def evidence(self) -> float:
        """How likely this company was to play as the opponents did. It fixes `masses`, as `search` does."""
        return self._weighed[1]

    def search(self, actions: Ints, effort: Effort, seed: int, judge: Weights | None = None) -> Doubles:
        """Each action's chance of winning.

        The critic of `judge` stands in for the company's own, and takes no seat to be the better player.
        """
        wins, pasts, players = np.zeros(len(actions)), self._weighed[0], self._players
        if judge is not None:
            players = players._replace(critic=judge.critic, readings=judge.readings, hero=NOBODY)
        search(self._found, pasts, actions, effort, players, self._room, self._desk, new_dice(seed), wins)
        return wins.clip(0, 1)


def equals(view: View, weights: Weights, models: Mapping[Seat, OpponentModel]) -> Company:
    """Opponents who play by Imperial's own policy, each in the style that it is known to have."""
    surprises = np.full(MOST_SEATS, _SURPRISE)
    for seat, model in models.items():
        # The policy must not overrule a model of choice that came without a style.
        surprises[seat] += ((_STUDIED_SURPRISE if model.style else 1) - _SURPRISE) * model.familiarity

    def likelihood(board: Board, seat: Seat, move: Move) -> Doubles:
        return models[seat].choices.likelihood(board, seat, move)

    players = Players(*weights, _styles(models), surprises, NOBODY)
    return Company(view, likelihood, players, weights.policy, plies=1)


def novices(view: View, weights: Weights, riposte: Riposte, models: Mapping[Seat, OpponentModel]) -> Company:
    """Opponents who look no further than their own move, and whose moves mean what most players' do."""

    def likelihood(board: Board, seat: Seat, move: Move) -> Doubles:
        usual, known = ordinary(view.seats).likelihood(board, seat, move), models[seat]
        if not known.familiarity:
            return usual
        return usual + known.familiarity * (known.choices.likelihood(board, seat, move) - usual)

    policy, critic, readings = riposte.weights
    surprises = np.ones(MOST_SEATS)
    studied = [seat for seat, model in models.items() if model.style and model.familiarity > _WELL_KNOWN]
    if studied:
        surprises[studied] = _STUDIED_SURPRISE
        players = Players(weights.policy, critic, readings, _styles(models), surprises, view.seat)
        return Company(view, likelihood, players, policy, plies=1)
    careless = np.zeros((MOST_SEATS, STYLE_SIZE), np.float32)
    careless[:, TRUST] = -_NOVICE_CARELESSNESS
    players = Players(riposte.novice, critic, readings, careless, surprises, view.seat)
    return Company(view, likelihood, players, policy, plies=0)  # a novice's reply is not good play


def _styles(models: Mapping[Seat, OpponentModel]) -> Floats:
    styles = np.zeros((MOST_SEATS, STYLE_SIZE), np.float32)
    for seat, model in models.items():
        styles[seat], known = model.style or 0, model.familiarity if model.style else 0
        styles[seat, TRUST] -= (1 + styles[seat, TRUST]) * _CARELESSNESS * (1 - known)
    return styles


def _likelihoods(view: View, likelihood: Likelihood) -> Doubles:
    """The viewer's own moves are no evidence of anything."""
    rows, board, done = [], Board.empty(view.rules, view.seats), 0
    for index, event in enumerate(view.events):
        if type(event) is Play:
            board, done = board.after(view.events[done:index]), index
            own = event.seat == view.seat
            rows.append(np.ones(VALUES) if own else likelihood(board, event.seat, event.move))
    return np.array(rows, dtype=float).reshape(-1, VALUES)

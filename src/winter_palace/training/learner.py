"""A network that learns, step by step, from rounds that it plays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from winter_palace.ai.imperial.weights import Weights
from winter_palace.kernel.compiling import Floats
from winter_palace.kernel.dice import new_dice
from winter_palace.kernel.minds import READINGS_SHAPE
from winter_palace.kernel.network import CRITIC_WIDTHS, LATE_PAIRS, PAIRS, POLICY_WIDTHS, STYLE_SIZE, new_desk
from winter_palace.kernel.self_play import Cast, contest, gather, new_lessons, new_pad
from winter_palace.kernel.state import new_state
from winter_palace.rules import RuleSet, stream
from winter_palace.training.descent import Descent, fresh_parameters

_POSITIONS = 4096  # in one step
_MEMORY = 0.995  # how much of the tallies behind the readings outlasts a step
_UNIFORM = 0.04  # the share of each reading that expects anything at all
_NO_TASTES = np.zeros(0, np.float32)


class Rival(NamedTuple):
    """A fixed player in the kernel's form."""

    policy: Floats
    style: Floats = np.zeros(STYLE_SIZE, np.float32)


def fresh_weights(seed: int) -> Weights:
    rng = np.random.default_rng(stream(seed, "weights").getrandbits(64))
    policy, critic = fresh_parameters(POLICY_WIDTHS, rng), fresh_parameters(CRITIC_WIDTHS, rng)
    return Weights(policy, critic, np.ones(READINGS_SHAPE, np.float32))


def win_rate(weights: Weights, rival: Rival, rules: RuleSet, seats: int, rounds: int, seed: int) -> float:
    """The policy's share of the wins, with no search, against `rival` in every other seat."""
    cast, face_up = Cast(*weights, *rival, True, _NO_TASTES), rules.face_up.get(seats, 0)
    return contest(cast, new_state(rules, seats, 0), face_up, rounds, new_pad(), new_desk(), new_dice(seed))


class Learner:
    """Learns against itself, or, given a `rival`, a best response to it. `tables` may repeat, for weight.

    With `tastes` it stays a novice: see `winter_palace.kernel.glance`. `whims` is how far, in logits, the
    rival's liking for each pair of cards is changed at random at each step, so that no one habit is learned.
    Unless it `keeps_readings` as they are in `start`, it reads moves by how the others really choose.
    """

    def __init__(
        self, start: Weights, tables: Sequence[tuple[RuleSet, int]], seed: int, rival: Rival | None = None,
        tastes: Sequence[float] = (), whims: float = 0.0, keeps_readings: bool = False,
    ) -> None:  # fmt: skip
        self.descent = Descent(start.policy, start.critic)
        self.tallies = np.zeros((2, *READINGS_SHAPE), np.float32)
        self._seed, self._rival, self._tastes = seed, rival, np.array(tastes, np.float32)
        self._whims, self._readings = whims, start.readings if keeps_readings else None
        self._tables = np.array([new_state(rules, seats, 0) for rules, seats in tables])
        self._face_up = np.array([rules.face_up.get(seats, 0) for rules, seats in tables])
        # Room for the decisions worth learning from: about two in three, of one seat or of all.
        learning_seats = 1 if rival is None else 1 / min(seats for _, seats in tables)
        self._lessons = new_lessons(_POSITIONS, int(_POSITIONS * learning_seats * 0.75))
        self._pad, self._desk = new_pad(), new_desk()

    @property
    def weights(self) -> Weights:
        readings = self._tallied_readings() if self._readings is None else self._readings
        return Weights(self.descent.policy, self.descent.critic, readings)

    def _tallied_readings(self) -> Floats:
        """Of the others at its table: copies of itself, or the rival."""
        chosen, offered = self.tallies
        typical = (chosen.sum(-1, keepdims=True) + 0.5) / (offered.sum(-1, keepdims=True) + 1)
        readings = (1 - _UNIFORM) * (chosen + 2 * typical) / (offered + 2) + _UNIFORM * typical + 1e-3
        return np.asarray(readings, np.float32)

    def step(self, number: int, rate: float, temperature: float) -> int:
        """Play a batch of rounds and learn from them. Returns how many."""
        weights, lessons = self.weights, self._lessons
        rival = Rival(weights.policy) if self._rival is None else self._rival_at(number, self._rival)
        cast = Cast(*weights, *rival, self._rival is not None, self._tastes)
        for array in (lessons.shares, lessons.pulls, lessons.chosen, lessons.offered):
            array.fill(0)
        dice = new_dice(stream(self._seed, "step", number).getrandbits(64))
        rounds = gather(cast, self._tables, self._face_up, temperature, lessons, self._pad, self._desk, dice)
        self.tallies = _MEMORY * self.tallies + np.array([lessons.chosen, lessons.offered])
        self.descent.learn(lessons, rate)
        return rounds

    def _rival_at(self, number: int, rival: Rival) -> Rival:
        rng = np.random.default_rng(stream(self._seed, "whims", number).getrandbits(64))
        style = rival.style.copy()
        style[PAIRS:LATE_PAIRS] += rng.normal(0, self._whims, LATE_PAIRS - PAIRS)
        return Rival(rival.policy, style)

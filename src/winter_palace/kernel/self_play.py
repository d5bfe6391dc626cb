"""Rounds played by the network, and the lessons drawn from them.

At each decision the critic scores the position after several of the moves, not just the one made, in the
same deal. The policy learns those scores over the temperature as its logits: a regularised best response,
without the noise of who went on to win. The critic learns the policy's mean of them, traced back from the
end of the round.
"""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Floats, Ints, compiled, copy, count_bits
from winter_palace.kernel.dice import Dice, below, pick, uniform
from winter_palace.kernel.features import CRITIC_INPUTS, POLICY_INPUTS, critic_inputs
from winter_palace.kernel.glance import glance
from winter_palace.kernel.minds import (
    MINDS_SIZE,
    READINGS_SHAPE,
    advance,
    begin,
    kind_of,
    phase_of,
)
from winter_palace.kernel.network import POLICY_OUTPUTS, Desk, appraise, choose, restyle, spread
from winter_palace.kernel.random_play import deal
from winter_palace.kernel.rules import draw, leaders
from winter_palace.kernel.state import (
    CARD,
    CARDS,
    LEFT,
    MOST_LEGAL,
    MOST_SEATS,
    NOBODY,
    OWED,
    STANDING,
    STATE_SIZE,
    TURN,
    kept_after,
)

_TRACE = 0.6  # how much of the next position's error is passed back
_STRAY = 0.03  # the share of random moves, so that the critic also knows where bad moves lead
_BREADTH = 7.0  # a move is scored with this many times its probability
_LEAST_SCORED = 0.015


class Cast(NamedTuple):
    """Who plays: the learner everywhere, or at one seat with a fixed rival in the others."""

    policy: Floats
    critic: Floats
    readings: Floats
    rival: Floats
    rival_style: Floats
    has_rival: bool
    tastes: Floats
    """Empty, or those of a novice, who scores its moves by `glance` rather than by the critic."""


class Lessons(NamedTuple):
    critic_inputs: Floats
    shares: Floats
    """By slot, the critic's target; all zeros in a row that was not used."""
    seated: Floats
    """By slot, 1 where a seat is still in."""
    policy_inputs: Floats
    pulls: Floats
    """The direction in which each of the policy's outputs should move."""
    chosen: Floats
    """For each reading, the probability given to its kind of move, summed."""
    offered: Floats
    """And how often that kind was open."""


class Pad(NamedTuple):
    """Working room: two positions, the scores of one decision, and the trace of one round."""

    states: Ints
    minds: Floats
    scores: Floats
    weights: Floats
    slots: Ints
    means: Floats
    reached: Floats
    traces: Floats


def new_lessons(positions: int, decisions: int) -> Lessons:
    shapes = (
        (positions, CRITIC_INPUTS), (positions, MOST_SEATS), (positions, MOST_SEATS),
        (decisions, POLICY_INPUTS), (decisions, POLICY_OUTPUTS), READINGS_SHAPE, READINGS_SHAPE,
    )  # fmt: skip
    return Lessons(*(np.zeros(shape, np.float32) for shape in shapes))


def new_pad() -> Pad:
    return Pad(
        states=np.zeros((2, STATE_SIZE), np.int64),
        minds=np.zeros((2, MINDS_SIZE), np.float32),
        scores=np.zeros((MOST_LEGAL, MOST_SEATS), np.float32),
        weights=np.zeros(MOST_LEGAL, np.float32),
        slots=np.zeros((CARDS, MOST_SEATS), np.int64),
        means=np.zeros((CARDS, MOST_SEATS), np.float32),
        reached=np.zeros((CARDS, MOST_SEATS), np.float32),
        traces=np.zeros(CARDS, np.float32),
    )


@compiled
def _move(state: Ints, minds: Floats, readings: Floats, action: int, redraw: int) -> None:
    advance(state, minds, readings, action)
    if state[OWED] != NOBODY:
        draw(state, redraw)


@compiled
def _weigh(cast: Cast, hero: int, state: Ints, minds: Floats, desk: Desk) -> int:
    if hero in (NOBODY, state[TURN]):
        return choose(state, minds, cast.policy, desk)
    count = choose(state, minds, cast.rival, desk)
    restyle(state, cast.rival_style, count, desk)
    return count


@compiled
def _tally(state: Ints, minds: Floats, count: int, desk: Desk, lessons: Lessons) -> None:
    phase, counted = phase_of(state), 0
    for i in range(count):
        kind, kept = kind_of(state, minds, desk.actions[i]), kept_after(state, CARD[desk.actions[i]]) - 1
        lessons.chosen[phase, kind, kept] += desk.chances[i]
        lessons.offered[phase, kind, kept] += not counted >> kind & 1
        counted |= 1 << kind


@compiled
def _score_moves(
    cast: Cast, hero: int, count: int, made: int, redraw: int, turn: int, pad: Pad, desk: Desk, dice: Dice
) -> None:
    """Score a sample of the moves, which `pad.weights` marks, and the one made."""
    learning, total = hero in (NOBODY, pad.states[0, TURN]), 0.0
    for seat in range(MOST_SEATS):
        pad.means[turn, seat] = 0
    for i in range(count):
        odds = min(1.0, _BREADTH * desk.chances[i] + _LEAST_SCORED)
        sampled = uniform(dice) < odds if learning else i == made
        pad.weights[i] = desk.chances[i] / odds + 1e-9 if sampled else 0
        if sampled or i == made:
            copy(pad.states[0], pad.states[1])
            copy(pad.minds[0], pad.minds[1])
            _move(pad.states[1], pad.minds[1], cast.readings, desk.actions[i], redraw)
            if len(cast.tastes) and pad.states[1, TURN] != NOBODY:
                glance(pad.states[1], pad.minds[1], cast.tastes, desk.wins)
            else:
                appraise(pad.states[1], pad.minds[1], cast.critic, hero, desk)
            copy(desk.wins, pad.scores[i])
            total += pad.weights[i]
            for seat in range(MOST_SEATS):
                pad.means[turn, seat] += pad.weights[i] * desk.wins[seat]
    copy(pad.scores[made], pad.reached[turn])
    for seat in range(MOST_SEATS):
        pad.means[turn, seat] = pad.means[turn, seat] / total if total else pad.scores[made, seat]


@compiled
def _pull(me: int, count: int, temperature: float, pad: Pad, desk: Desk, pulls: Floats) -> bool:
    scored, mean = 0, 0.0
    for i in range(count):
        if pad.weights[i]:
            scored, mean = scored + 1, mean + pad.scores[i, me] - temperature * desk.logits[i]
    if scored < 2:
        return False
    for i in range(count):
        if pad.weights[i]:
            spread(desk, i, pad.scores[i, me] - temperature * desk.logits[i] - mean / scored, pulls)
    return True


@compiled
def _trace_back(turns: int, pad: Pad, shares: Floats) -> None:
    for turn in range(turns - 2, -1, -1):
        for seat in range(MOST_SEATS):
            pad.means[turn, seat] += pad.traces[turn] * (pad.means[turn + 1, seat] - pad.reached[turn, seat])
    for turn in range(turns):
        for slot in range(MOST_SEATS):
            if pad.slots[turn, slot] != NOBODY:
                shares[turn, slot] = pad.means[turn, pad.slots[turn, slot]]


@compiled
def gather(
    cast: Cast, tables: Ints, face_up: Ints, temperature: float, lessons: Lessons, pad: Pad, desk: Desk,
    dice: Dice,
) -> int:  # fmt: skip
    """Fill zeroed `lessons` from rounds at `tables`, undealt states picked at random. Returns the rounds."""
    state, minds = pad.states[0], pad.minds[0]
    positions = decisions = rounds = 0
    while positions + CARDS <= len(lessons.shares):
        table = below(dice, len(tables))
        deal(tables[table], face_up[table], state, dice)
        begin(state, minds)
        hero, turn = 0 if cast.has_rival else NOBODY, 0
        while state[TURN] != NOBODY:
            me, inputs = int(state[TURN]), lessons.critic_inputs[positions + turn]
            standing = critic_inputs(state, minds, hero, pad.slots[turn], desk.beliefs, inputs)
            for slot in range(MOST_SEATS):
                lessons.seated[positions + turn, slot] = slot < standing
                pad.slots[turn, slot] = pad.slots[turn, slot] if slot < standing else NOBODY
            draw(state, below(dice, state[LEFT]))
            count, learning = _weigh(cast, hero, state, minds, desk), hero in (NOBODY, me)
            strays = learning and uniform(dice) < _STRAY
            made = below(dice, count) if strays else pick(dice, desk.chances, count)
            redraw, pad.traces[turn] = below(dice, state[LEFT]), 0 if strays else _TRACE
            _score_moves(cast, hero, count, made, redraw, turn, pad, desk, dice)
            if me != hero:
                _tally(state, minds, count, desk, lessons)
            if learning and decisions < len(lessons.pulls):
                copy(desk.policy_inputs, lessons.policy_inputs[decisions])
                decisions += _pull(me, count, temperature, pad, desk, lessons.pulls[decisions])
            _move(state, minds, cast.readings, desk.actions[made], redraw)
            turn += 1
        _trace_back(turn, pad, lessons.shares[positions:])
        positions, rounds = positions + turn, rounds + 1
    return rounds


@compiled
def contest(cast: Cast, undealt: Ints, face_up: int, rounds: int, pad: Pad, desk: Desk, dice: Dice) -> float:
    """The learner's win rate against the rival in every other seat."""
    state, minds, wins, hero = pad.states[0], pad.minds[0], 0.0, int(undealt[TURN])
    for _ in range(rounds):
        deal(undealt, face_up, state, dice)
        begin(state, minds)
        while state[TURN] != NOBODY and state[STANDING] >> hero & 1:
            draw(state, below(dice, state[LEFT]))
            made = pick(dice, desk.chances, _weigh(cast, hero, state, minds, desk))
            _move(state, minds, cast.readings, desk.actions[made], below(dice, state[LEFT]))
        wins += (leaders(state) >> hero & 1) / count_bits(leaders(state))
    return wins / rounds

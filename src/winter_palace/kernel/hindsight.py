"""Going back over a finished round with every card known: how lucky it was, and how its players chose."""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Doubles, Floats, Ints, compiled, copy, count_bits
from winter_palace.kernel.minds import MINDS_SIZE, advance, begin
from winter_palace.kernel.network import Desk, appraise, choose, style_terms
from winter_palace.kernel.rules import draw
from winter_palace.kernel.state import (
    ACTION_OF,
    ACTIONS,
    HAND,
    LEFT,
    MOST_SEATS,
    NOBODY,
    OWED,
    STANDING,
    STATE_SIZE,
    TURN,
    VALUES,
    copies_left,
    find,
    new_state,
    take,
)
from winter_palace.rules import Round

_UNLIKELY = 0.04  # a move below this probability is left out of a draw's worth, to save time


class Replay(NamedTuple):
    """A round, with room for the position and three more imagined from it."""

    undealt: Ints
    face_up: int
    deck: Ints
    actions: Ints
    states: Ints
    minds: Floats


class Judge(NamedTuple):
    policy: Floats
    critic: Floats
    readings: Floats
    hero: int = NOBODY
    """The seat that the critic takes to play better than the others."""


def replay_of(table: Round) -> Replay:
    return Replay(
        new_state(table.rules, table.seats, table.first),
        len(table.board.aside),
        np.array(table.deck, np.int64),
        np.array([ACTION_OF[move] for move in table.moves], np.int64),
        np.zeros((4, STATE_SIZE), np.int64),
        np.zeros((4, MINDS_SIZE), np.float32),
    )


@compiled
def _deal(replay: Replay) -> float:
    """Deal from the top of `replay.deck`, and return the chance of that deal."""
    state, seats, chance = replay.states[0], count_bits(replay.undealt[STANDING]), 1.0
    copy(replay.undealt, state)
    for i in range(seats + replay.face_up):
        chance *= copies_left(state, replay.deck[i]) / state[LEFT]
        if not chance:
            return 0.0
        take(state, find(state, replay.deck[i]))
        if i < seats:
            state[HAND + i] = replay.deck[i]
    begin(state, replay.minds[0])
    return chance


@compiled
def _draw_next(replay: Replay) -> None:
    state = replay.states[0]
    draw(state, find(state, replay.deck[len(replay.deck) - state[LEFT]]))


@compiled
def _fork(replay: Replay, level: int, into: int) -> None:
    copy(replay.states[level], replay.states[into])
    copy(replay.minds[level], replay.minds[into])


@compiled
def _add_worth(replay: Replay, level: int, weight: float, judge: Judge, desk: Desk, sums: Doubles) -> None:
    """Add the worth of a position just after a move, averaged over any draw that a Knyaz still owes."""
    state = replay.states[level]
    owed = state[OWED] != NOBODY
    for card in range(1, VALUES + 1 if owed else 2):
        chance = copies_left(state, card) / state[LEFT] if owed else 1.0
        if chance:
            _fork(replay, level, 3)
            if owed:
                draw(replay.states[3], find(state, card))
            appraise(replay.states[3], replay.minds[3], judge.critic, judge.hero, desk)
            for seat in range(MOST_SEATS):
                sums[seat] += weight * chance * desk.wins[seat]


@compiled
def _add_move(
    replay: Replay, level: int, action: int, weight: float, judge: Judge, desk: Desk, sums: Doubles
) -> None:
    _fork(replay, level, 2)
    advance(replay.states[2], replay.minds[2], judge.readings, action)
    _add_worth(replay, 2, weight, judge, desk, sums)


@compiled
def _add_draw(
    replay: Replay, card: int, mix: Doubles, weight: float, judge: Judge, desk: Desk, sums: Doubles
) -> None:
    """Add the worth of drawing `card` and playing by `mix`, or by the policy if that is all zeros."""
    _fork(replay, 0, 1)
    draw(replay.states[1], find(replay.states[1], card))
    told = False
    for action in range(ACTIONS):
        if mix[action]:
            _add_move(replay, 1, action, weight * mix[action], judge, desk, sums)
            told = True
    if told:
        return
    count, likely = choose(replay.states[1], replay.minds[1], judge.policy, desk), 1e-9
    for i in range(count):
        likely += desk.chances[i] * (desk.chances[i] >= _UNLIKELY)
    for i in range(count):
        if desk.chances[i] >= _UNLIKELY:
            _add_move(replay, 1, desk.actions[i], weight * desk.chances[i] / likely, judge, desk, sums)


@compiled
def add_mean_deal(replay: Replay, judge: Judge, desk: Desk, sums: Doubles) -> None:
    """Add the mean worth of all deals. `replay.deck` is used up."""
    dealt = count_bits(replay.undealt[STANDING]) + replay.face_up
    for number in range(VALUES**dealt):
        for i in range(dealt):
            replay.deck[i] = number // VALUES**i % VALUES + 1
        chance = _deal(replay)
        if chance:
            _add_worth(replay, 0, chance, judge, desk, sums)


@compiled
def add_luck(replay: Replay, mixes: Doubles, plans: Doubles, judge: Judge, desk: Desk, sums: Doubles) -> None:
    """Add the deal's worth, and for each later chance event its worth less the mean of its alternatives.

    `mixes` gives each turn's probabilities by action; a row of zeros is a choice that counts as skill.
    `plans` gives the same for each card that might have been drawn.
    """
    state = replay.states[0]
    _deal(replay)
    _add_worth(replay, 0, 1.0, judge, desk, sums)
    for turn in range(len(replay.actions)):
        drawn, made = replay.deck[len(replay.deck) - state[LEFT]], replay.actions[turn]
        for card in range(1, VALUES + 1):
            if copies_left(state, card):
                weight = (card == drawn) - copies_left(state, card) / state[LEFT]
                _add_draw(replay, card, plans[turn, card - 1], weight, judge, desk, sums)
        _draw_next(replay)
        for action in range(ACTIONS):
            if 0 < mixes[turn, action] < 1:
                _add_move(replay, 0, action, (action == made) - mixes[turn, action], judge, desk, sums)
        advance(state, replay.minds[0], judge.readings, made)
        if state[OWED] != NOBODY:
            _add_worth(replay, 0, -1.0, judge, desk, sums)
            _draw_next(replay)
            _add_worth(replay, 0, 1.0, judge, desk, sums)


@compiled
def describe_choices(
    replay: Replay, seats: int, judge: Judge, desk: Desk, terms: Floats, counts: Ints, made: Ints
) -> None:
    """For each turn of the `seats` mask: the style's terms for each move, how many, and which was made.

    A forced move or a suicide says nothing of style, and keeps a count of zero.
    """
    state, minds = replay.states[0], replay.minds[0]
    _deal(replay)
    for turn in range(len(replay.actions)):
        _draw_next(replay)
        count = choose(state, minds, judge.policy, desk) if seats >> state[TURN] & 1 else 0
        for i in range(count):
            if count > 1 and desk.actions[i] == replay.actions[turn]:
                style_terms(state, count, desk, terms[turn])
                counts[turn], made[turn] = count, i
        advance(state, minds, judge.readings, replay.actions[turn])
        if state[OWED] != NOBODY:
            _draw_next(replay)

"""The search: each candidate move's chance of winning, over the histories that fit the mover's view.

One tree spreads backward, through what the others may have held and drawn, and then forward, through the
draws and replies to come. A branch whose probability is at least the `grain` is followed exactly; the lighter
ones beside it are sampled, evenly and alike for every candidate. So the work is about 1/grain lines for each
candidate, and a fine grain near the end of a round is plain enumeration. Every reply comes from the policy,
given that seat's own view of the imagined history. The critic scores a line that is cut short.
"""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Doubles, Floats, Ints, compiled, copy, count_bits, lowest_bit
from winter_palace.kernel.dice import Dice, uniform
from winter_palace.kernel.features import POLICY_INPUTS, policy_inputs
from winter_palace.kernel.histories import ACTION, DREW, Histories
from winter_palace.kernel.minds import MINDS_SIZE, advance, begin
from winter_palace.kernel.network import Desk, appraise, choose, choose_from_inputs, restyle
from winter_palace.kernel.rules import draw, leaders, legal, sensible, step
from winter_palace.kernel.state import (
    CARD,
    CARDS,
    DRAWN,
    LEFT,
    MOST_LEGAL,
    NOBODY,
    OWED,
    STANDING,
    STATE_SIZE,
    TURN,
    VALUES,
    copies_left,
    find,
    is_over,
    kept_after,
)

_STACK = CARDS * (MOST_LEGAL + 2 * VALUES)
_MEMO = 2048
_NEGLIGIBLE = 0.1  # of a grain
_SIGNATURE = np.random.default_rng(0).random(POLICY_INPUTS)
# Irrational strides, one for each kind of branching at each depth, spread the samples evenly.
_STRIDES = np.sqrt([n for n in range(2, 400) if all(n % d for d in range(2, n))][: 4 * CARDS]) % 1


class Players(NamedTuple):
    policy: Floats
    critic: Floats
    readings: Floats
    styles: Floats
    """For each seat."""
    surprises: Doubles
    """For each seat, the share of its moves that are put down to chance rather than to its policy.

    Past moves are reweighed by that policy, which knows what the seat had seen. 1 leaves the belief as given.
    """
    hero: int
    """The seat that the critic takes to play better than the others, or NOBODY."""


class Effort(NamedTuple):
    grain: float
    plies: int
    """How many more moves are played out before the critic is asked."""


class Room(NamedTuple):
    """Working room for one search."""

    states: Ints
    minds: Floats
    masses: Doubles
    plies: Ints
    options: Doubles
    phases: Doubles
    trail: Ints
    trail_masses: Doubles
    path: Ints
    memo_keys: Doubles
    memo: Floats


def new_room() -> Room:
    return Room(
        states=np.empty((_STACK, STATE_SIZE), np.int64),
        minds=np.empty((_STACK, MINDS_SIZE), np.float32),
        masses=np.empty(_STACK),
        plies=np.empty(_STACK, np.int64),
        options=np.empty(MOST_LEGAL),
        phases=np.empty(len(_STRIDES)),
        trail=np.empty((2 * CARDS, 3), np.int64),
        trail_masses=np.empty(2 * CARDS),
        path=np.empty((CARDS, 2), np.int64),
        memo_keys=np.zeros(_MEMO),
        memo=np.empty((_MEMO, MOST_LEGAL), np.float32),
    )


@compiled
def _thin(masses: Doubles, grain: float, phase: float) -> None:
    """Keep the masses of a grain or more, and gather the rest onto an even sample of themselves."""
    light = heavy = 0.0
    for mass in masses:
        light, heavy = (light + mass, heavy) if mass < grain else (light, heavy + mass)
    dropped = heavy > 0 and light < _NEGLIGIBLE * grain
    share, due = light / max(1.0, np.rint(light / grain)), 0.001 + 0.998 * phase
    for i in range(len(masses)):
        if masses[i] >= grain:
            masses[i] *= (heavy + light) / heavy if dropped else 1.0
        elif dropped or not masses[i]:
            masses[i] = 0
        else:
            due += masses[i] / share
            masses[i], due = np.floor(due) * share, due % 1


@compiled
def _reply(state: Ints, minds: Floats, players: Players, room: Room, desk: Desk) -> int:
    """`choose` in the mover's style. A seat has few different views of one search, so they are remembered."""
    policy_inputs(state, minds, desk.seats, desk.beliefs, desk.policy_inputs)
    key = 1.0 + state[TURN] + 4 * state[STANDING]
    for i in range(POLICY_INPUTS):
        key += _SIGNATURE[i] * desk.policy_inputs[i]
    slot, mask = int(key * 1e9) % _MEMO, sensible(state)
    count = count_bits(mask)
    if room.memo_keys[slot] != key:
        choose_from_inputs(state, minds, players.policy, desk)
        restyle(state, players.styles[state[TURN]], count, desk)
        room.memo_keys[slot] = key
        copy(desk.chances, room.memo[slot])
    for i in range(count):
        desk.actions[i], desk.chances[i], mask = lowest_bit(mask), room.memo[slot, i], mask & (mask - 1)
    return count


@compiled
def _branch(top: int, grain: float, players: Players, room: Room, desk: Desk) -> int:
    """Replace the top of the stack with the draws or replies that follow it. Returns the new height."""
    state, minds, mass, plies = room.states[top], room.minds[top], room.masses[top], room.plies[top]
    drawing = state[OWED] != NOBODY or not state[DRAWN]
    count = VALUES if drawing else _reply(state, minds, players, room, desk)
    for i in range(count):
        room.options[i] = mass * (copies_left(state, i + 1) / state[LEFT] if drawing else desk.chances[i])
    depth = 3 * (state[LEFT] - (state[OWED] != NOBODY)) + (state[OWED] != NOBODY) + drawing
    _thin(room.options[:count], grain, room.phases[depth])
    height = top
    for i in range(count):
        height += room.options[i] > 0
    child = height
    for i in range(count):
        if room.options[i]:
            child -= 1  # the last child takes its parent's place
            if child != top:
                copy(state, room.states[child])
                copy(minds, room.minds[child])
            room.masses[child], room.plies[child] = room.options[i], plies - (not drawing)
            if drawing:
                draw(room.states[child], find(room.states[child], i + 1))
            else:
                advance(room.states[child], room.minds[child], players.readings, desk.actions[i])
    return height


@compiled
def _look_ahead(action: int, mass: float, effort: Effort, players: Players, room: Room, desk: Desk) -> float:
    """The mover's wins after `action` in the imagined round at the bottom of the stack, out of `mass`."""
    me, wins, height = room.states[0, TURN], 0.0, 2
    copy(room.states[0], room.states[1])
    copy(room.minds[0], room.minds[1])
    advance(room.states[1], room.minds[1], players.readings, action)
    room.masses[1], room.plies[1] = mass, effort.plies
    while height > 1:
        height -= 1
        state = room.states[height]
        if not state[STANDING] >> me & 1:
            continue
        if is_over(state) or (room.plies[height] <= 0 and state[OWED] == NOBODY):
            appraise(state, room.minds[height], players.critic, players.hero, desk)
            wins += room.masses[height] * desk.wins[me]
        else:
            height = _branch(height, effort.grain, players, room, desk)
    return wins


@compiled
def _imagine(found: Histories, root: int, me: int, players: Players, room: Room, desk: Desk) -> float:
    """Play `room.path` at the bottom of the stack. Returns how much likelier the policy makes it."""
    state, minds, ratio = room.states[0], room.minds[0], 1.0
    copy(found.states[root], state)
    begin(state, minds)
    for turn in range(len(found.script) - 1):
        node, way, action = room.path[turn, 0], room.path[turn, 1], found.script[turn, ACTION]
        draw(state, find(state, found.draws[node, way]))
        surprise = players.surprises[state[TURN]]
        if state[TURN] != me and surprise < 1:
            expected = 0.0
            for i in range(_reply(state, minds, players, room, desk)):
                expected += desk.chances[i] * (desk.actions[i] == action)
            modelled = found.likelihoods[turn, kept_after(state, CARD[action]) - 1]
            ratio *= (1 - surprise) * expected / modelled + surprise
        advance(state, minds, players.readings, action)
        if state[OWED] != NOBODY:
            draw(state, find(state, found.redraws[node]))
    draw(state, find(state, found.script[-1, DREW]))
    return ratio


@compiled
def search(
    found: Histories, nodes: Ints, masses: Doubles, actions: Ints, effort: Effort, players: Players,
    room: Room, desk: Desk, dice: Dice, wins: Doubles,
) -> float:  # fmt: skip
    """Fill `wins` for `actions`, given the chance of each final node. `masses` is used up.

    Returns how much likelier the players' policy makes the moves seen than `found.likelihoods` do.
    """
    me, turns, total = found.states[nodes[0], TURN], len(found.script) - 1, 0.0
    for i in range(len(room.phases)):
        room.phases[i] = uniform(dice)
    _thin(masses, effort.grain, uniform(dice))
    for ending in range(len(nodes)):
        room.trail[0, 0], room.trail[0, 1], room.trail_masses[0] = nodes[ending], turns, masses[ending]
        height = int(masses[ending] > 0)
        while height:
            height -= 1
            node, turn, mass = room.trail[height, 0], room.trail[height, 1], room.trail_masses[height]
            if turn < turns:  # the way by which this parent leads to the node after it
                room.path[turn, 1] = room.trail[height, 2]
            if turn:
                height = _step_back(found, node, turn, mass, effort.grain, height, room)
                continue
            ratio = _imagine(found, node, me, players, room, desk)
            total += ratio * mass
            for i in range(len(actions)):
                wins[i] += ratio * _look_ahead(actions[i], mass, effort, players, room, desk)
            for i in range(len(room.phases)):
                room.phases[i] = (room.phases[i] + _STRIDES[i]) % 1
    for i in range(len(actions)):
        wins[i] /= total
    return total


@compiled
def _step_back(
    found: Histories, node: int, turn: int, mass: float, grain: float, height: int, room: Room
) -> int:
    room.path[turn - 1, 0] = node
    for way in range(2):
        room.options[way] = mass * found.masses[node, way] / (found.masses[node, 0] + found.masses[node, 1])
    _thin(room.options[:2], grain, room.phases[-turn])
    for way in range(2):
        if room.options[way]:
            room.trail[height, 0], room.trail[height, 1] = found.parents[node, way], turn - 1
            room.trail[height, 2], room.trail_masses[height] = way, room.options[way]
            height += 1
    return height


@compiled
def certain_wins(found: Histories, nodes: Ints, room: Room) -> int:
    """A bit for each action that wins the round outright and alone, whatever is hidden."""
    state, played, after, certain = room.states[0], room.states[1], room.states[2], -1
    for node in nodes:
        copy(found.states[node], state)
        draw(state, find(state, found.script[-1, DREW]))
        untried = certain = certain & legal(state)
        while untried:
            action, untried = lowest_bit(untried), untried & (untried - 1)
            copy(state, played)
            step(played, action)
            for place in range(played[LEFT] if played[OWED] != NOBODY else 1):
                copy(played, after)
                if after[OWED] != NOBODY:
                    draw(after, place)
                if not is_over(after) or leaders(after) != 1 << state[TURN]:
                    certain &= ~(1 << action)
    return certain


@compiled
def instinct(found: Histories, node: int, policy: Floats, players: Players, room: Room, desk: Desk) -> int:
    """`choose` for the viewer. Any history that fits its view gives the same answer."""
    me = found.states[node, TURN]
    for turn in range(len(found.script) - 2, -1, -1):
        way = int(found.masses[node, 1] > 0)
        room.path[turn, 0], room.path[turn, 1], node = node, way, found.parents[node, way]
    _imagine(found, node, me, players, room, desk)
    return choose(room.states[0], room.minds[0], policy, desk)

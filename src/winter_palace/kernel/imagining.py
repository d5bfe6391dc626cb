"""Playing a round out in the imagination: who plays it, the room for it, and how its branches are sampled."""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Doubles, Floats, Ints, compiled, copy, count_bits, lowest_bit
from winter_palace.kernel.features import POLICY_INPUTS, policy_inputs
from winter_palace.kernel.histories import ACTION, DREW, Histories
from winter_palace.kernel.minds import MINDS_SIZE, advance, begin
from winter_palace.kernel.network import Desk, choose_from_inputs, restyle
from winter_palace.kernel.rules import draw, sensible
from winter_palace.kernel.state import (
    CARDS,
    MOST_LEGAL,
    NOBODY,
    OWED,
    STANDING,
    STATE_SIZE,
    TURN,
    VALUES,
    find,
)

_STACK = CARDS * (MOST_LEGAL + 2 * VALUES)
_MEMO = 2048
NEGLIGIBLE = 0.1  # of a grain
_SIGNATURE = np.random.default_rng(0).random(POLICY_INPUTS)
# Irrational strides, one for each kind of branching at each depth, spread the samples evenly.
STRIDES = np.sqrt([n for n in range(2, 400) if all(n % d for d in range(2, n))][: 4 * CARDS]) % 1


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


class Room(NamedTuple):
    """Working room for one search."""

    states: Ints
    minds: Floats
    masses: Doubles
    plies: Ints
    options: Doubles
    phases: Doubles
    path: Ints
    """For each move of one history, the node after it and the way into that node."""
    memo_keys: Doubles
    memo: Floats


def new_room() -> Room:
    return Room(
        states=np.empty((_STACK, STATE_SIZE), np.int64),
        minds=np.empty((_STACK, MINDS_SIZE), np.float32),
        masses=np.empty(_STACK),
        plies=np.empty(_STACK, np.int64),
        options=np.empty(MOST_LEGAL),
        phases=np.empty(len(STRIDES)),
        path=np.empty((CARDS, 2), np.int64),
        memo_keys=np.zeros(_MEMO),
        memo=np.empty((_MEMO, MOST_LEGAL), np.float32),
    )


@compiled
def thin(masses: Doubles, grain: float, phase: float) -> None:
    """Keep the masses of a grain or more, and gather the rest onto an even sample of themselves."""
    light = heavy = 0.0
    for mass in masses:
        light, heavy = (light + mass, heavy) if mass < grain else (light, heavy + mass)
    dropped = heavy > 0 and light < NEGLIGIBLE * grain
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
def reply(state: Ints, minds: Floats, players: Players, room: Room, desk: Desk) -> int:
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
def retrace(found: Histories, node: int, ways: int, room: Room) -> int:
    """Fill `room.path` with a history that ends at `node`, given a bit for each way. Returns its root."""
    for turn in range(len(found.script) - 2, -1, -1):
        way = ways >> turn & 1
        room.path[turn, 0], room.path[turn, 1], node = node, way, found.parents[node, way]
    return node


@compiled
def imagine(found: Histories, root: int, moves: int, readings: Floats, room: Room) -> None:
    """Play so many `moves` of `room.path`, and the draw after them, at the bottom of the stack."""
    state, minds = room.states[0], room.minds[0]
    copy(found.states[root], state)
    begin(state, minds)
    for turn in range(moves):
        node, way = room.path[turn, 0], room.path[turn, 1]
        draw(state, find(state, found.draws[node, way]))
        advance(state, minds, readings, found.script[turn, ACTION])
        if state[OWED] != NOBODY:
            draw(state, find(state, found.redraws[node]))
    now = moves == len(found.script) - 1
    card = found.script[-1, DREW] if now else found.draws[room.path[moves, 0], room.path[moves, 1]]
    draw(state, find(state, card))

"""The search: each candidate move's chance of winning, over the histories that fit the mover's view.

From each history, a tree spreads through the draws and replies to come. A branch whose probability is at
least the `grain` is followed exactly; the lighter ones beside it are sampled, evenly and alike for every
candidate. So the work is about 1/grain lines for each candidate, and a fine grain near the end of a round is
plain enumeration. Every reply comes from the policy, given that seat's own view of the imagined history. The
critic scores a line that is cut short.
"""

from typing import NamedTuple

from winter_palace.kernel.compiling import Doubles, Floats, Ints, compiled, copy, lowest_bit
from winter_palace.kernel.dice import Dice, uniform
from winter_palace.kernel.histories import DREW, Histories
from winter_palace.kernel.imagining import STRIDES, Players, Room, imagine, reply, retrace, thin
from winter_palace.kernel.minds import advance
from winter_palace.kernel.network import Desk, appraise, choose
from winter_palace.kernel.pasts import Pasts, sample
from winter_palace.kernel.rules import draw, leaders, legal, step
from winter_palace.kernel.state import (
    DRAWN,
    LEFT,
    NOBODY,
    OWED,
    STANDING,
    TURN,
    VALUES,
    copies_left,
    find,
    is_over,
)


class Effort(NamedTuple):
    grain: float
    plies: int
    """How many more moves are played out before the critic is asked."""


@compiled
def _branch(top: int, grain: float, players: Players, room: Room, desk: Desk) -> int:
    """Replace the top of the stack with the draws or replies that follow it. Returns the new height."""
    state, minds, mass, plies = room.states[top], room.minds[top], room.masses[top], room.plies[top]
    drawing = state[OWED] != NOBODY or not state[DRAWN]
    count = VALUES if drawing else reply(state, minds, players, room, desk)
    for i in range(count):
        room.options[i] = mass * (copies_left(state, i + 1) / state[LEFT] if drawing else desk.chances[i])
    depth = 3 * (state[LEFT] - (state[OWED] != NOBODY)) + (state[OWED] != NOBODY) + drawing
    thin(room.options[:count], grain, room.phases[depth])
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
def search(
    found: Histories, pasts: Pasts, actions: Ints, effort: Effort, players: Players, room: Room, desk: Desk,
    dice: Dice, wins: Doubles,
) -> None:  # fmt: skip
    """Fill zeroed `wins` for `actions`, over `pasts` that have been weighed."""
    sample(pasts, effort.grain, dice)
    for i in range(len(room.phases)):
        room.phases[i] = uniform(dice)
    for ending in range(len(pasts.nodes)):
        for past in range(pasts.starts[ending], pasts.starts[ending + 1]):
            if not pasts.picked[past]:
                continue
            root = retrace(found, pasts.nodes[ending], pasts.ways[past], room)
            imagine(found, root, len(found.script) - 1, players.readings, room)
            for i in range(len(actions)):
                wins[i] += _look_ahead(actions[i], pasts.picked[past], effort, players, room, desk)
            for i in range(len(room.phases)):
                room.phases[i] = (room.phases[i] + STRIDES[i]) % 1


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
    for turn in range(len(found.script) - 2, -1, -1):
        way = int(found.masses[node, 1] > 0)
        room.path[turn, 0], room.path[turn, 1], node = node, way, found.parents[node, way]
    imagine(found, node, len(found.script) - 1, players.readings, room)
    return choose(room.states[0], room.minds[0], policy, desk)

"""Whole histories, each weighed by how likely the players were to make its moves, and samples of them.

A few histories may be many times likelier than a model of choice alone would say. So thousands are weighed
first, which is cheap, and only then are some picked for the search.
"""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Doubles, Ints, compiled, copy
from winter_palace.kernel.dice import Dice, uniform
from winter_palace.kernel.histories import ACTION, Histories
from winter_palace.kernel.imagining import NEGLIGIBLE, STRIDES, Players, Room, imagine, reply, retrace, thin
from winter_palace.kernel.network import Desk
from winter_palace.kernel.state import CARD, CARDS, HAND, MOST_SEATS, NOBODY, TARGET, TURN, VALUES
from winter_palace.rules import PRIEST

GRAIN = 1 / 5000
"""Histories of this probability are all weighed, and the rarer ones are sampled."""
_MOST = int(1 / GRAIN / NEGLIGIBLE) + VALUES ** (MOST_SEATS - 1)
_MEMO = 4093  # a prime
_MIXER = 0x5851F42D4C957F2D
_RAKINGS = 3


class Pasts(NamedTuple):
    nodes: Ints
    """The last node of each ending: a set of hands that fits the view."""
    hands: Ints
    totals: Doubles
    """The mass of each ending. `weigh` replaces it."""
    starts: Ints
    """Each ending's first history; then the end."""
    ways: Ints
    masses: Doubles
    picked_totals: Doubles
    picked: Doubles
    """From `sample`, a mass for each history."""
    margins: Doubles
    trail: Ints
    trail_masses: Doubles
    seen: Ints
    """For each seat, a hash of what it has seen in private."""
    memo_keys: Ints
    memo: Doubles


def new_pasts(nodes: Ints, hands: Ints, totals: Doubles) -> Pasts:
    return Pasts(
        nodes,
        hands,
        totals,
        starts=np.zeros(len(nodes) + 1, np.int64),
        ways=np.empty(_MOST, np.int64),
        masses=np.empty(_MOST),
        picked_totals=np.empty(len(nodes)),
        picked=np.empty(_MOST),
        margins=np.empty((2, VALUES + 1)),
        trail=np.empty((2 * CARDS, 3), np.int64),
        trail_masses=np.empty(2 * CARDS),
        seen=np.empty(MOST_SEATS, np.int64),
        memo_keys=np.zeros(_MEMO, np.int64),
        memo=np.empty(_MEMO),
    )


@compiled
def _expected(found: Histories, root: int, turn: int, players: Players, room: Room, desk: Desk) -> float:
    """The chance that its mover's policy gives to one move of `room.path`."""
    imagine(found, root, turn, players.readings, room)
    chance = 0.0
    for i in range(reply(room.states[0], room.minds[0], players, room, desk)):
        chance += desk.chances[i] * (desk.actions[i] == found.script[turn, ACTION])
    return chance


@compiled
def _ratio(found: Histories, root: int, pasts: Pasts, players: Players, room: Room, desk: Desk) -> float:
    """How much likelier the policy makes the moves of `room.path` than `found.likelihoods` do."""
    viewer, before, ratio = found.states[pasts.nodes[0], TURN], root, 1.0
    for seat in range(MOST_SEATS):
        pasts.seen[seat] = 1
    for turn in range(len(found.script) - 1):
        node, action = room.path[turn, 0], found.script[turn, ACTION]
        mover, drawn = found.states[before, TURN], found.draws[node, room.path[turn, 1]]
        for seat in range(MOST_SEATS):
            pasts.seen[seat] = pasts.seen[seat] * _MIXER + found.states[before, HAND + seat]
        key = pasts.seen[mover] = pasts.seen[mover] * _MIXER + drawn
        surprise = players.surprises[mover]
        if mover != viewer and surprise < 1:
            slot = key % _MEMO
            if pasts.memo_keys[slot] != key:
                pasts.memo_keys[slot] = key
                pasts.memo[slot] = _expected(found, root, turn, players, room, desk)
            kept = found.states[before, HAND + mover] + drawn - CARD[action]
            ratio *= (1 - surprise) * pasts.memo[slot] / found.likelihoods[turn, kept - 1] + surprise
        if CARD[action] == PRIEST and TARGET[action] != NOBODY:
            pasts.seen[mover] = key * _MIXER + found.states[before, HAND + TARGET[action]]
        before = node
    return ratio


@compiled
def _step_back(found: Histories, height: int, pasts: Pasts, room: Room) -> int:
    """Replace the top of the trail with the nodes that lead to it. Returns the new height."""
    node, turn, ways = pasts.trail[height, 0], pasts.trail[height, 1] - 1, pasts.trail[height, 2]
    share = pasts.trail_masses[height] / (found.masses[node, 0] + found.masses[node, 1])
    for way in range(2):
        room.options[way] = share * found.masses[node, way]
    room.phases[turn] = (room.phases[turn] + STRIDES[turn]) % 1
    thin(room.options[:2], GRAIN, room.phases[turn])
    for way in range(2):
        if room.options[way]:
            pasts.trail[height, 0], pasts.trail[height, 1] = found.parents[node, way], turn
            pasts.trail[height, 2], pasts.trail_masses[height] = ways | way << turn, room.options[way]
            height += 1
    return height


@compiled
def weigh(found: Histories, pasts: Pasts, players: Players, room: Room, desk: Desk) -> float:
    """List the histories of each ending with their masses. `pasts.totals` adds up to one, before and after.

    Returns how much likelier the players' policy makes the moves seen than `found.likelihoods` do.
    """
    count, whole = 0, 0.0
    for i in range(len(room.phases)):
        room.phases[i] = 0.5
    for ending in range(len(pasts.nodes)):
        last, height, total = pasts.nodes[ending], int(pasts.totals[ending] > 0), 0.0
        pasts.trail[0, 0], pasts.trail[0, 1], pasts.trail[0, 2] = last, len(found.script) - 1, 0
        pasts.trail_masses[0] = pasts.totals[ending]
        while height:
            height -= 1
            if pasts.trail[height, 1]:
                height = _step_back(found, height, pasts, room)
                continue
            ways = pasts.ways[count] = pasts.trail[height, 2]
            ratio = _ratio(found, retrace(found, last, ways, room), pasts, players, room, desk)
            pasts.masses[count] = ratio * pasts.trail_masses[height]
            total, count = total + pasts.masses[count], count + 1
        pasts.totals[ending], pasts.starts[ending + 1], whole = total, count, whole + total
    for ending in range(len(pasts.nodes)):
        pasts.totals[ending] /= whole
    for past in range(count):
        pasts.masses[past] /= whole
    return whole


@compiled
def _rake(pasts: Pasts, seat: int) -> None:
    """Rescale the endings picked, so that each card of `seat` among them has its true chance."""
    true, picked = pasts.margins[0], pasts.margins[1]
    for card in range(VALUES + 1):
        true[card] = picked[card] = 0
    for ending in range(len(pasts.nodes)):
        true[pasts.hands[ending, seat]] += pasts.totals[ending]
        picked[pasts.hands[ending, seat]] += pasts.picked_totals[ending]
    covered = 0.0
    for card in range(VALUES + 1):
        covered += true[card] * (picked[card] > 0)
    for ending in range(len(pasts.nodes)):
        if pasts.picked_totals[ending]:
            card = pasts.hands[ending, seat]
            pasts.picked_totals[ending] *= true[card] / covered / picked[card]


@compiled
def sample(pasts: Pasts, grain: float, dice: Dice) -> None:
    """Fill `pasts.picked` with about 1/grain histories, whose masses add up to one."""
    copy(pasts.totals, pasts.picked_totals)
    thin(pasts.picked_totals, grain, uniform(dice))
    for step in range(_RAKINGS * MOST_SEATS):
        _rake(pasts, step % MOST_SEATS)
    phase = uniform(dice)
    for ending in range(len(pasts.nodes)):
        first, end, total = pasts.starts[ending], pasts.starts[ending + 1], pasts.picked_totals[ending]
        for past in range(first, end):
            pasts.picked[past] = pasts.masses[past] * total / pasts.totals[ending] if total else 0
        if total:
            phase = (phase + STRIDES[-1]) % 1
            thin(pasts.picked[first:end], grain, phase)

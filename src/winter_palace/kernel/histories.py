"""Every history that fits one seat's view, found by trying each hidden card against the rules.

Histories that lead to the same hands are merged, so there are at most 8³ nodes for each move. A node has at
most two ways in: the mover kept its old card, or the one just drawn.
"""

from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Doubles, Ints, compiled, copy, count_bits
from winter_palace.kernel.rules import draw, legal, step
from winter_palace.kernel.state import (
    ACTION_OF,
    CARD,
    CARDS,
    HAND,
    LEFT,
    MOST_SEATS,
    NOBODY,
    OWED,
    SHOWN,
    STANDING,
    STATE_SIZE,
    TARGET,
    TURN,
    VALUES,
    copies_left,
    find,
    kept_after,
    new_state,
    take,
)
from winter_palace.rules import Aside, Discard, Draw, Out, Play, See, Swap, View

# The columns of a script, which has a row for each move and a last one for the viewer's present turn.
ACTION = 0
DREW = 1  # the mover's draw, if the viewer saw it; else 0, like the next three
REDREW = 2
SAW = 3  # the other's card, as the viewer saw it or took it
FORCED = 4  # the card forced onto the pile
STILL_IN = 5
_COLUMNS = 6

_MOST_NODES = (CARDS - MOST_SEATS) * VALUES ** (MOST_SEATS - 1)
_KEYS = (VALUES + 1) ** MOST_SEATS


class Histories(NamedTuple):
    script: Ints
    likelihoods: Doubles
    """For each move, its chance under each card kept."""
    states: Ints
    """For each node, the round before the next turn's draw."""
    masses: Doubles
    """For each node and way in, the chance of the histories that come that way."""
    parents: Ints
    draws: Ints
    redraws: Ints
    starts: Ints
    """The first node before each move, and after the last; then the end."""


def histories(view: View, likelihoods: Doubles) -> Histories:
    """The histories of a view whose seat is about to move."""
    undealt, script = new_state(view.rules, view.seats, view.first), _script(view)
    for event in view.events[: view.seats + len(view.board.aside)]:
        if isinstance(event, Draw | Aside) and event.card is not None:
            take(undealt, find(undealt, event.card))
            if isinstance(event, Draw):
                undealt[HAND + event.seat] = event.card
    found = Histories(
        script,
        likelihoods,
        states=np.empty((_MOST_NODES + 2, STATE_SIZE), np.int64),
        masses=np.zeros((_MOST_NODES, 2)),
        parents=np.empty((_MOST_NODES, 2), np.int64),
        draws=np.empty((_MOST_NODES, 2), np.int64),
        redraws=np.empty(_MOST_NODES, np.int64),
        starts=np.zeros(len(script) + 1, np.int64),
    )
    _grow(undealt, view.seat, found, np.full(_KEYS, -1))
    return found


def _script(view: View) -> Ints:
    rows: list[list[int]] = []
    standing, owed = (1 << view.seats) - 1, False
    for event in view.events[view.seats + len(view.board.aside) :]:
        if type(event) is Draw and owed:
            rows[-1][REDREW], owed = event.card or 0, False
        elif type(event) is Draw:
            rows.append([0] * _COLUMNS)
            rows[-1][DREW], rows[-1][STILL_IN] = event.card or 0, standing
        elif type(event) is Play:
            rows[-1][ACTION] = ACTION_OF[event.move]
        elif isinstance(event, See | Swap) and event.card is not None:
            rows[-1][SAW] = event.card
        elif type(event) is Discard:
            rows[-1][FORCED], owed = event.card, True
        elif type(event) is Out:
            standing, owed = standing & ~(1 << event.seat), False
            rows[-1][STILL_IN] = standing
    return np.array(rows)


@compiled
def _deal(undealt: Ints, viewer: int, found: Histories) -> int:
    nodes = 0
    seats = count_bits(undealt[STANDING])
    for number in range(VALUES ** (seats - 1)):
        state, mass, digits = found.states[nodes], 1.0, number
        copy(undealt, state)
        for seat in range(seats):
            if seat != viewer and mass:
                card, digits = digits % VALUES + 1, digits // VALUES
                mass *= copies_left(state, card) / state[LEFT]
                if mass:
                    state[HAND + seat] = take(state, find(state, card))
        found.masses[nodes, 0] = mass
        nodes += mass > 0
    return nodes


@compiled
def _plays_out(state: Ints, viewer: int, row: Ints) -> bool:
    """Make the move of `row`, and say whether the viewer would have seen what it did see."""
    action, me = row[ACTION], state[TURN]
    if not legal(state) >> action & 1:
        return False
    if row[SAW]:
        other = state[HAND + TARGET[action]] if me == viewer else kept_after(state, CARD[action])
        if other != row[SAW]:
            return False
    step(state, action)
    return bool(state[SHOWN] == row[FORCED] and state[STANDING] == row[STILL_IN])


@compiled
def _join(state: Ints, first: int, nodes: int, found: Histories, index: Ints) -> int:
    """The node for these hands among those from `first`; a new one is numbered `nodes`."""
    key = 0
    for seat in range(MOST_SEATS):
        key = key * (VALUES + 1) + state[HAND + seat]
    if index[key] < first:
        index[key] = nodes
        copy(state, found.states[nodes])
    node: int = index[key]
    return node


@compiled
def _extend(parent: int, turn: int, viewer: int, nodes: int, found: Histories, index: Ints) -> int:
    row, before, played, after = found.script[turn], found.states[parent], found.states[-1], found.states[-2]
    card, older = CARD[row[ACTION]], before[HAND + before[TURN]]
    for drawn in range(1, VALUES + 1):
        if (row[DREW] and drawn != row[DREW]) or card not in (older, drawn) or find(before, drawn) < 0:
            continue
        kept = older + drawn - card
        mass = (found.masses[parent, 0] + found.masses[parent, 1]) * copies_left(before, drawn) / before[LEFT]
        mass *= found.likelihoods[turn, kept - 1]
        copy(before, played)
        draw(played, find(played, drawn))
        if not _plays_out(played, viewer, row):
            continue
        owed = played[OWED] != NOBODY
        for redrawn in range(1, VALUES + 1 if owed else 2):
            chance = copies_left(played, redrawn) / played[LEFT] if owed else 1.0
            if not chance or (row[REDREW] and redrawn != row[REDREW]):
                continue
            copy(played, after)
            if owed:
                draw(after, find(after, redrawn))
            node, way = _join(after, found.starts[turn + 1], nodes, found, index), int(kept != older)
            found.masses[node, way], found.parents[node, way] = mass * chance, parent
            found.draws[node, way], found.redraws[node] = drawn, redrawn
            nodes += node == nodes
    return nodes


@compiled
def _grow(undealt: Ints, viewer: int, found: Histories, index: Ints) -> None:
    nodes = found.starts[1] = _deal(undealt, viewer, found)
    for turn in range(len(found.script) - 1):
        for parent in range(found.starts[turn], found.starts[turn + 1]):
            nodes = _extend(parent, turn, viewer, nodes, found, index)
        found.starts[turn + 2] = nodes


def endings(found: Histories) -> tuple[Ints, Ints, Doubles]:
    """The nodes that fit the whole view, the viewer's last draw included, their hands and their masses.

    The masses add up to the chance of the view, but for a factor that no likelihood changes.
    """
    nodes = np.arange(found.starts[-2], found.starts[-1])
    states = found.states[nodes]
    deck = states[:, -CARDS:][:, : states[0, LEFT]] if len(nodes) else states
    masses = found.masses[nodes].sum(axis=1) * (deck == found.script[-1, DREW]).sum(axis=1)
    possible = masses > 0
    return nodes[possible], states[possible, HAND : HAND + MOST_SEATS], masses[possible]

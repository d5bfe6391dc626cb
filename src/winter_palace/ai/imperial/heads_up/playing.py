"""Following a round from one seat's view, solving each turn as it comes.

A player remembers nothing, so every decision goes through the round from its deal. A solution depends only
on what both seats know, and is kept, so as a rule only the last two turns cost anything.
"""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.heads_up.modelled_opponent import Opponent, Reading
from winter_palace.ai.imperial.heads_up.solver import Lean, Level, child_of, solve
from winter_palace.ai.imperial.heads_up.states import (
    CARDS,
    KNYAZ_ON_OTHER,
    KNYAZ_ON_SELF,
    PLAYED,
    Showing,
    States,
    branch_of,
    branches,
)
from winter_palace.ai.imperial.heads_up.values import shipped_network
from winter_palace.ai.interfaces import Chances
from winter_palace.engine.arrays import Floats
from winter_palace.rules import (
    CLASSIC,
    KNYAZ,
    TSAREVNA,
    Move,
    RuleSet,
    Seat,
    Turn,
    View,
)
from winter_palace.rules.hands import hands_after

_WHOLE: Final = 8
"""A deck of so few cards is solved from the deal to its last card, once."""
_TO_THE_END: Final = 6
"""With so few cards unseen, which is three turns, the network is not needed."""
_ITERATIONS: Final = 12
_EXACT_ITERATIONS: Final = 24
_CAREFUL: Final = 3
"""Advice takes so many times the iterations."""
_WHOLE_ITERATIONS: Final = 120
_NEGLIGIBLE: Final = 0.01
"""A smaller chance is only a trace of the first iterations, so that move is never made."""
_DOUBT: Final = 0.1
"""The other seat may leave the equilibrium, so every hand that the rules allow keeps this share."""


class _Node(NamedTuple):
    """A turn that is about to be played."""

    states: States
    ranges: Floats
    """(1, seat from the mover, card)"""
    allowed: Floats
    """The same, had every move been as likely as any other."""
    reading: Reading | None
    promised: Floats | None = None
    """The state's values by the solution before."""
    tree: tuple[Level, ...] = ()
    """The levels of a solution that covers it, from its own on."""
    place: int = 0


def is_solvable(rules: RuleSet, seats: int) -> bool:
    return seats == 2 and rules.name.partition(":")[0] == CLASSIC.name


def action_of(mover: Seat, move: Move) -> int:
    if move.card == KNYAZ:
        return KNYAZ_ON_SELF if move.target == mover else KNYAZ_ON_OTHER
    return int(PLAYED.searchsorted(move.card - 1)) + (move.guess - 2 if move.guess else 0)


class SolvedTurn(NamedTuple):
    """For each move of `view.legal`."""

    mix: Floats
    """Its chance."""
    win_chances: Floats
    """(card): against each of `rules.values` in the other hand."""


def solution(view: View, opponent: Opponent | None = None) -> SolvedTurn:
    """Imperial's own play, which leans toward `opponent`. The win chances suppose the best replies."""
    node = _solved(_Start.of(view, opponent), _path(view))
    return _solution(view, node.tree[0], node.place)


def solution_given(view: View, hand: Chances) -> SolvedTurn:
    """Balanced play from here on, if the other hand is known to have these chances."""
    node, chances = _reached(_Start.of(view, None), _path(view)), np.zeros(CARDS)
    chances[np.array(view.rules.values) - 1] = hand
    ranges = _doubted(node)
    # The chances say nothing of a card whose every copy is in the viewer's hand.
    copies = node.states.unseen[0] - np.bincount(np.array(view.hand) - 1, minlength=CARDS)
    weights = np.where(copies > 0, chances * (ranges[0, 1] @ copies) / copies.clip(1), ranges[0, 1])
    ranges[0, 1] = _scaled(weights, node.states)
    return _solution(view, _tree(node, ranges, effort=_CAREFUL)[0], 0)


def _solution(view: View, level: Level, place: int) -> SolvedTurn:
    moves = [move for move in view.legal if isinstance(move, Move)]
    # Playing the Tsarevna has no action.
    living = np.array([move.card != TSAREVNA for move in moves])
    actions = living * [action_of(view.seat, move) for move in moves]
    kept = [view.kept(move) - 1 for move in moves]
    mix, values = level.average[place, actions, kept], level.solved_values[place, actions, kept]
    return SolvedTurn(
        living * mix * (mix >= _NEGLIGIBLE), living[:, None] * values[:, np.array(view.rules.values) - 1]
    )


class _Start(NamedTuple):
    unseen: tuple[int, ...]
    moving: bool
    """Whether Imperial has the first turn."""
    opponent: Opponent | None

    @classmethod
    def of(cls, view: View, opponent: Opponent | None) -> "_Start":
        copies, aside = view.rules.copies, view.board.aside
        unseen = tuple(copies.get(card, 0) - aside.count(card) for card in range(1, CARDS + 1))
        return cls(unseen, view.first == view.seat, opponent if opponent and opponent.lean else None)


def _path(view: View) -> tuple[int, ...]:
    return tuple(_branch(view, turn) for turn in view.turns)


def _reached(start: _Start, path: tuple[int, ...]) -> _Node:
    """The turn that these branches lead to."""
    if path:
        return _moved(_solved(start, path[:-1]), path[-1])
    node = _first_turn(start.unseen)
    if start.opponent is None:
        return node
    return node._replace(reading=Reading.first(start.opponent, node.states, start.moving))


@lru_cache(128)
def _solved(start: _Start, path: tuple[int, ...]) -> _Node:
    """The same, with a tree that covers it."""
    node, own = _reached(start, path), start.moving != len(path) % 2
    lean = _lean(node, node.reading) if own and node.reading else None
    if node.tree and not lean:
        return node
    ranges = node.ranges.copy()
    if own:
        ranges[0, 1] = _doubted(node)[0, 1]
    return node._replace(tree=_tree(node, ranges, node.promised if own else None, lean), place=0)


def _doubted(node: _Node) -> Floats:
    return _scaled((1 - _DOUBT) * node.ranges + _DOUBT * node.allowed, node.states)


def _tree(
    node: _Node, ranges: Floats, promised: Floats | None = None, lean: Lean | None = None, effort: int = 1
) -> tuple[Level, ...]:
    exact = node.states.unseen.sum() <= (_WHOLE if node.tree else _TO_THE_END)
    iterations, network = (_EXACT_ITERATIONS, None) if exact else (_ITERATIONS, shipped_network())
    return tuple(solve(node.states, ranges, effort * iterations, network, promised, lean).levels)


def _lean(node: _Node, reading: Reading) -> Lean:
    own = node.allowed[0, 0]
    weights = node.states.hands[0] * _scaled(reading.weights.sum(0), node.states)
    possible = (own[PLAYED, None] + own > 0)[..., None]
    values = reading.move_values(node.states, possible & (weights > 0))
    return Lean(reading.opponent.lean, (weights * values).sum(-1))


@lru_cache(128)
def _first_turn(unseen: tuple[int, ...]) -> _Node:
    states = States(np.array([unseen]), np.zeros(1, np.intp), np.zeros(1, np.bool_))
    even = _scaled(np.ones((1, 2, CARDS)), states)
    iterations, network = (
        (_WHOLE_ITERATIONS, None) if sum(unseen) <= _WHOLE else (_ITERATIONS, shipped_network())
    )
    return _Node(states, even, even, None, tree=tuple(solve(states, even, iterations, network).levels))


def _branch(view: View, turn: Turn) -> int:
    """Which of `branches` the turn took. A Guard stands for a card that it did not show."""
    shielded, mine = turn.board.protected[1 - turn.seat], turn.seat == view.seat
    redrawn = None if turn.move.target == view.seat else turn.discarded
    other = turn.target_card or turn.mover_card or turn.received or redrawn or 1
    (own,) = hands_after([(), ()], view.events[: turn.start + 1], view.seat)[view.seat]
    kept, held = (own, other) if mine else (other, own)
    found = branch_of(shielded, action_of(turn.seat, turn.move), kept - 1, held - 1)
    assert isinstance(found, Showing)
    return branches().names[shielded, found]


def _moved(node: _Node, branch: int) -> _Node:
    level, *deeper = node.tree
    (child,) = found = child_of(level, node.place, branch)
    children = level.children.at(found)

    def carried(ranges: Floats, strategy: Floats) -> Floats:
        return _scaled(level.child_ranges(ranges, strategy, found), children)

    ranges, allowed = carried(node.ranges, level.average), carried(node.allowed, level.legal)
    return _Node(
        children,
        ranges,
        allowed,
        node.reading and node.reading.after(node.states, branch),
        level.child_values[child],
        tuple(deeper),
        int(level.open.searchsorted(child)),
    )


def _scaled(ranges: Floats, states: States) -> Floats:
    """So that each hand's chances, by itself, add up to one."""
    scaled: Floats = (ranges / ((ranges * states.unseen[0]).sum(-1, keepdims=True) + 1e-30)).astype(
        np.float32
    )
    return scaled

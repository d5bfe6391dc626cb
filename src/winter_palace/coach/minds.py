"""The mind-reader: what the others hold, and what they think that you hold, from your view alone."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Final

import numpy as np

from winter_palace.ai import Belief, Chances
from winter_palace.ai.imperial import OpponentModel
from winter_palace.ai.perceptors import Perfect
from winter_palace.coach.judge import view_stream
from winter_palace.formats.histories import Histories
from winter_palace.rules import Board, Discard, Draw, Play, Round, Seat, Swap, View

_IMAGINED: Final = 240
_ASKED: Final = 32


def believe(view: View) -> Belief:
    """Imperial's belief. It needs nothing compiled."""
    return _perceptor().believe(view)


def suspicions(view: View) -> dict[Seat, Chances]:
    """For each opponent still in, what they probably think of the viewer's card: the older, if there are two.

    What they think depends on cards that the viewer cannot see. So this imagines whole rounds that fit the
    view, weighs each by how likely it makes the moves seen, and averages what the opponent believes in them.
    """
    standing = view.board.standing
    if view.seat not in standing:
        return {}
    rounds = _likely_rounds(view)
    thoughts: dict[Seat, Chances] = {}
    for seat in standing:
        if seat != view.seat:
            views = Counter(table.view(seat) for table in rounds)
            beliefs = np.array([believe(theirs).hands[view.seat] for theirs in views])
            thoughts[seat] = np.average(beliefs, axis=0, weights=list(views.values())).tolist()
    return thoughts


@cache
def _perceptor() -> Perfect:
    return Perfect(OpponentModel.self_play().choices)


def _likely_rounds(view: View) -> list[Round]:
    rng, histories = view_stream(view, "minds"), Histories(view)
    first = histories.replay(rng.random)
    rounds = [histories.resample(first, rng.random) for _ in range(_IMAGINED)]
    likelihoods = [
        _perceptor().likelihood(Board.empty(view.rules, view.seats).after(view.events[:i]), e.seat, e.move)
        for i, e in enumerate(view.events)
        if type(e) is Play
    ]
    place = view.rules.values.index
    weights = np.cumsum(
        [np.prod([row[place(kept)] for row, kept in zip(likelihoods, _kept(r), strict=True)]) for r in rounds]
    )
    evenly = (np.arange(_ASKED) + 0.5) / _ASKED * weights[-1]
    return [rounds[index] for index in np.searchsorted(weights, evenly)]


def _kept(table: Round) -> Iterator[int]:
    """The card that each move left in its player's hand."""
    hands: list[list[int]] = [[] for _ in range(table.seats)]
    for event in table.events:
        if type(event) is Draw and event.card is not None:
            hands[event.seat].append(event.card)
        elif type(event) is Swap:
            hands[event.seat], hands[event.target] = hands[event.target], hands[event.seat]
        elif type(event) is Discard:
            hands[event.seat].clear()
        elif type(event) is Play:
            hands[event.seat].remove(event.card)
            yield hands[event.seat][0]

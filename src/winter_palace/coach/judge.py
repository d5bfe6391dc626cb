"""Imperial's search, as a judge of positions. Its opinion depends on the view and on nothing else."""

import threading
from collections import OrderedDict
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Final

import numpy as np

from winter_palace.ai import Player
from winter_palace.ai.imperial import imperial_player
from winter_palace.coach.grades import Grade, grade
from winter_palace.rules import Move, View, stream

_WORK: Final = 12
"""Moves searched for one position: with fewer on offer, the search is repeated, which lowers its noise."""
_MOST_SEARCHES: Final = 4
_DIGITS: Final = 4
_REMEMBERED: Final = 512


@dataclass(frozen=True)
class Opinion:
    chances: dict[Move, float]
    """The chance of winning the round after each move on offer, best first."""
    noise: dict[Move, float]
    """The standard error of each move's gap to the best."""

    @property
    def best(self) -> Move:
        return next(iter(self.chances))

    def loss(self, move: Move) -> float:
        return round(self.chances[self.best] - self.chances[move], _DIGITS)

    def grade(self, move: Move) -> Grade:
        return grade(self.loss(move), self.noise[move], len(self.chances))

    def shortlist(self, length: int = 3) -> list[Move]:
        """The best moves, with the best use of the other card among them."""
        ranked = list(self.chances)
        top, other = ranked[:length], [move for move in ranked if move.card != self.best.card][:1]
        return top if set(other) <= set(top) else top[:-1] + other


class Judge:
    """Remembers its latest opinions. Any thread may ask, and two that ask alike share one search."""

    def __init__(self) -> None:
        self._opinions: OrderedDict[str, Future[Opinion]] = OrderedDict()
        self._lock = threading.Lock()

    @cached_property
    def _player(self) -> Player:
        return imperial_player()

    def opinion(self, view: View) -> Opinion:
        """Of a view whose seat is to move. The first may wait for the kernel to compile."""
        key, mine = _identity(view), Future[Opinion]()
        with self._lock:
            shared = self._opinions.setdefault(key, mine)
            self._opinions.move_to_end(key)
            if len(self._opinions) > _REMEMBERED:
                self._opinions.popitem(last=False)
        if shared is mine:
            try:
                mine.set_result(self._search(view))
            except BaseException as error:
                with self._lock:
                    self._opinions.pop(key, None)
                mine.set_exception(error)
        return shared.result()

    def _search(self, view: View) -> Opinion:
        rng, searches = view_stream(view, "search"), []
        for _ in range(min(max(_WORK // len(view.legal), 1), _MOST_SEARCHES)):
            advice = self._player.advise(view, rng)
            assert advice is not None
            searches.append(advice)
            if not any(advice.noise):
                break
        means = np.mean([advice.win_chances for advice in searches], axis=0).round(_DIGITS)
        errors = np.linalg.norm([advice.noise for advice in searches], axis=0) / len(searches)
        chances = dict(zip(view.legal, means.tolist(), strict=True))
        # Where every move loses, the one to recommend is still not suicide.
        ranked = sorted(chances, key=lambda move: (-chances[move], view.is_suicide(move)))
        return Opinion({m: chances[m] for m in ranked}, dict(zip(view.legal, errors.tolist(), strict=True)))


def view_stream(view: View, purpose: str) -> Random:
    """Randomness that no hidden card can affect."""
    return stream(0, purpose, _identity(view))


def _identity(view: View) -> str:
    return repr((view.rules.name, view.seats, view.seat, view.events, view.legal))

"""Imperial's search, as a judge of positions. Its opinion depends on the view and on nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Final

from winter_palace.ai.imperial.advice import advice_of, outcome_tables, solution_for
from winter_palace.ai.imperial.belief import TypePosterior
from winter_palace.ai.imperial.perceptor import BlueprintPerceptor
from winter_palace.coach.grades import ERRORS, Grade, grade, margin
from winter_palace.coach.outcomes import MoveOutcome, outcomes_of
from winter_palace.engine.arrays import generator
from winter_palace.rules import AnyMove, Move, View, stream
from winter_palace.stepwise import Steps, finished

_RARE: Final = 0.05
_DIGITS: Final = 6
_OPINIONS: Final = 512
_POSTERIORS: Final = 32


@dataclass(frozen=True)
class Opinion:
    chances: dict[AnyMove, float]
    """The chance of winning the round after each move on offer, best first."""
    noise: dict[AnyMove, float]
    """The standard error of each move's gap to the best."""
    worths: dict[AnyMove, float]
    """What moves are ranked by. It is the win chance, unless a round can give more than one token."""
    outcomes: dict[AnyMove, tuple[MoveOutcome, ...]]
    """The chances and the worths are their means."""
    mix: dict[AnyMove, float] = field(default_factory=dict)
    """Where the solver finds that no one move should always be made: how often to make each."""

    @property
    def best(self) -> AnyMove:
        return next(iter(self.chances))

    def loss(self, move: AnyMove) -> float:
        return round(self.worths[self.best] - self.worths[move], _DIGITS)

    def grade(self, move: AnyMove) -> Grade:
        return grade(self.loss(move), self.noise[move], len(self.chances))

    def level(self, one: AnyMove, other: AnyMove) -> bool:
        """Whether the gap is too small for an error, or is small and could be the search's own noise."""
        gap, noise = abs(self.worths[one] - self.worths[other]), max(self.noise[one], self.noise[other])
        return gap < ERRORS["inaccuracy"] or (gap < ERRORS["mistake"] and gap <= margin(noise))

    def shortlist(self, length: int = 3) -> list[AnyMove]:
        """The best moves, with the best of those that play or keep another card among them."""
        ranked = list(self.chances)
        top, other = ranked[:length], [move for move in ranked if move[0] != self.best[0]][:1]
        return top if set(other) <= set(top) else top[:-1] + other


@dataclass
class _Deliberation:
    """The search of one view: done, paused between two steps, or not begun."""

    opinion: Opinion | None = None
    paused: list[Steps[Opinion]] = field(default_factory=list)


class Judge:
    """Remembers its latest opinions, and the beliefs behind them."""

    def __init__(self) -> None:
        self._posterior = lru_cache(_POSTERIORS)(BlueprintPerceptor().posterior)
        self._deliberation = lru_cache(_OPINIONS)(lambda view: _Deliberation())

    def posterior(self, view: View) -> TypePosterior:
        """The one belief behind the mind-reader, the grades and the reasons. It may be anyone's turn."""
        return self._posterior(_relevant(view))

    def opinion(self, view: View) -> Opinion:
        """Of a view whose seat is to move."""
        return finished(self.thinking(view))

    def thinking(self, view: View) -> Steps[Opinion]:
        """The work of `opinion`, in short steps. `opinion` goes on from wherever they were left."""
        view = _relevant(view)
        deliberation = self._deliberation(view)
        while deliberation.opinion is None:
            self._step(view, deliberation)
            yield
        return deliberation.opinion

    def _step(self, view: View, deliberation: _Deliberation) -> None:
        # The search is taken out while it runs, so that one that fails is begun afresh.
        search = deliberation.paused.pop() if deliberation.paused else self._search(view)
        try:
            next(search)
        except StopIteration as done:
            deliberation.opinion = done.value
        else:
            deliberation.paused.append(search)

    def _search(self, view: View) -> Steps[Opinion]:
        posterior, rng = self._posterior(view), generator(view_stream(view, "search"))
        solved = solution_for(view, belief := posterior.belief())
        yield
        tables = yield from outcome_tables(posterior, solved, rng)
        (chances, noise, worths), sums = advice_of(tables), tables.mean(0)
        assert worths is not None

        def rank(place: int) -> tuple[float, bool, float]:
            """Of equal moves, the one to recommend is not suicide, nor a guess that is less likely."""
            move, hit = view.legal[place], 0.0
            if isinstance(move, Move) and move.target is not None and move.guess is not None:
                hit = (belief.hands[move.target] or ())[view.rules.index[move.guess]]
            return -round(worths[place], _DIGITS), view.is_suicide(move), -hit

        order = sorted(range(len(view.legal)), key=rank)

        def ranked(values: Sequence[float]) -> dict[AnyMove, float]:
            return {view.legal[place]: round(values[place], _DIGITS) + 0.0 for place in order}

        outcomes = {view.legal[place]: outcomes_of(sums[:, place]) for place in order}
        # Nothing is worth hiding if the round is as good as won or lost, or the rival has no turn left.
        hiding = _RARE < max(chances) < 1 - _RARE and view.board.deck_size > 1
        mix = _mixed(ranked(solved.mix.tolist()), ranked(worths)) if solved and hiding else {}
        return Opinion(ranked(chances), ranked(noise), ranked(worths), outcomes, mix)


def _mixed(shares: dict[AnyMove, float], worths: dict[AnyMove, float]) -> dict[AnyMove, float]:
    """Rare moves are left out, and so is any that the figures beside it would call an error."""
    least = max(worths.values()) - ERRORS["inaccuracy"]
    mixed = {move: share for move, share in shares.items() if share >= _RARE and worths[move] > least}
    return {move: round(share / sum(mixed.values()), 2) for move, share in mixed.items() if len(mixed) > 1}


def _relevant(view: View) -> View:
    """The view without the match around it, since the coach plays for the round."""
    kinds = tuple(
        None if seat == view.seat else kind and kind.strip().lower()
        for seat, kind in enumerate(view.kinds or (None,) * view.seats)
    )
    return replace(view, tokens=(), knockouts=(), attacks=(), goal=None, kinds=kinds)


def view_stream(view: View, purpose: str) -> Random:
    """Randomness that no hidden card can affect."""
    return stream(0, purpose, repr((view.rules.name, view.seats, view.seat, view.events, view.legal)))

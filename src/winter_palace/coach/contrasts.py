"""The largest real difference between two moves.

Each part of a move's outcome is a chance. A difference in it is weighed by what that part adds to the win
chance, after taking off two standard errors if it was sampled.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from winter_palace.coach.judge import Judge, is_last_move, view_generator
from winter_palace.coach.playouts import WEAPONS, Simulator
from winter_palace.engine.arrays import Floats
from winter_palace.rules import AnyMove, Keep, Kind, Seat, View

LEAST_DIFFERENCE: Final = 0.02
"""A smaller difference between two chances is never cited."""
_ENOUGH: Final = 0.25
"""A near part that accounts for this share of the gap is cited in preference to how the round ends."""


class Part(Enum):
    KNOCKOUT = auto()
    """The move knocks a rival out."""
    BACKFIRE = auto()
    """It knocks its own player out. This is the one part of which less is better."""
    LAST_MOVE = auto()
    """It ends the round with a win."""
    LEAD = auto()
    REPLIES = auto()
    FOLLOW_UP = auto()
    SPY = auto()
    LASTING = auto()
    SHOWDOWN = auto()
    LAST_IN = auto()


class Contrast(NamedTuple):
    part: Part
    better: float
    worse: float
    """The part's chance after each of the two moves."""
    importance: float
    """How much win chance the difference accounts for, at the least."""
    threat: Kind | None = None
    """For staying in, the card that accounts for most of the difference."""


class Contrasts:
    """For the moves of one view, by the judge's belief and opinion."""

    def __init__(self, view: View, judge: Judge) -> None:
        self._view, self._posterior = view, judge.posterior(view)
        self.opinion, self._hands = judge.opinion(view), self._posterior.belief().hands

    def between(self, better: AnyMove, worse: AnyMove) -> Contrast | None:
        """What most favours `better`, if anything measured does."""
        if found := self.at_once(better, worse):
            return found
        near = [*self._immediate(better, worse), *self._near(better, worse)]
        if not any(found.importance >= _ENOUGH * self._gap(better, worse) for found in near):
            near += self._late(better, worse)
        return max(near, key=lambda found: found.importance, default=None)

    def at_once(self, better: AnyMove, worse: AnyMove) -> Contrast | None:
        """A contrast that needs no playouts: on a last move, or between two uses of one card."""
        gap, chances = self._gap(better, worse), self.opinion.chances
        if is_last_move(self._view) and chances[better] - chances[worse] >= max(gap / 2, LEAST_DIFFERENCE):
            return Contrast(Part.LAST_MOVE, chances[better], chances[worse], chances[better] - chances[worse])
        found = max(self._immediate(better, worse), key=lambda found: found.importance, default=None)
        return found if found and better[0] == worse[0] and found.importance >= _ENOUGH * gap else None

    def rival(self, move: AnyMove) -> Seat | None:
        """The other player on whom the move has an effect."""
        if isinstance(move, Keep) or move.target is None or move.target == self._view.seat:
            return None
        return None if self._view.board.protected[move.target] else move.target

    def holds(self, seat: Seat, cards: list[int]) -> float:
        """The chance that `seat` holds one of `cards`."""
        hand = self._hands[seat]
        assert hand is not None
        return min(sum(hand[self._view.rules.index[card]] for card in cards), 1.0)

    def victims(self, move: AnyMove) -> list[int]:
        """The cards with which the move's target would be knocked out."""
        rules = self._view.rules
        if isinstance(move, Keep) or self.rival(move) is None:
            return []
        if rules.kind(move.card) is Kind.BARON:
            return [card for card in rules.values if card < self._view.kept(move)]
        if rules.kind(move.card) is Kind.KNYAZ:
            return [card for card in rules.values if rules.cards[card].fatal]
        return [] if move.guess is None else [move.guess]

    def victors(self, move: AnyMove) -> list[int]:
        """The cards with which the move's target would knock its player out."""
        view = self._view
        if self.rival(move) is None or view.rules.kind(move[0]) is not Kind.BARON:
            return []
        return [card for card in view.rules.values if card > view.kept(move)]

    def knockout(self, move: AnyMove) -> float:
        rival = self.rival(move)
        return 0.0 if rival is None else self.holds(rival, self.victims(move))

    def backfire(self, move: AnyMove) -> float:
        rival = self.rival(move)
        return float(self._view.is_suicide(move)) if rival is None else self.holds(rival, self.victors(move))

    def _immediate(self, better: AnyMove, worse: AnyMove) -> Iterator[Contrast]:
        """A duel's two outcomes are weighed together, so that neither is cited if the other outweighs it."""
        hits, risks = (
            [self.knockout(better), self.knockout(worse)],
            [self.backfire(better), self.backfire(worse)],
        )
        gained = (hits[0] - hits[1]) * self._knockout_worth(better, worse)
        saved = (risks[1] - risks[0]) * self.opinion.chances[better] / max(1 - risks[0], LEAST_DIFFERENCE)
        if gained + saved <= 0:
            return
        if hits[0] - hits[1] >= LEAST_DIFFERENCE:
            yield Contrast(Part.KNOCKOUT, hits[0], hits[1], gained + min(saved, 0))
        if risks[1] - risks[0] >= LEAST_DIFFERENCE:
            yield Contrast(Part.BACKFIRE, risks[0], risks[1], saved + min(gained, 0))

    def _near(self, better: AnyMove, worse: AnyMove) -> Iterator[Contrast]:
        """What the move leaves in hand, the next lap of the table, and the Spy.

        What the moves do at once is not counted a second time, and a knockout put off is no gain.
        """
        ours, theirs = self._simulator.after(better), self._simulator.after(worse)
        hits, saved = (
            self.knockout(better) - self.knockout(worse),
            self.backfire(worse) - self.backfire(better),
        )
        holding = self._mean(ours.lead_holds * ours.leads) / max(self._mean(ours.leads), LEAST_DIFFERENCE)
        yield from self._sampled(Part.LEAD, ours.leads, theirs.leads, holding, max(hits, 0))
        yield from self._sampled(Part.SPY, ours.spy, theirs.spy, 1 - 1 / self._view.seats)
        worth = self.opinion.chances[better] / max(self._mean(ours.survives), LEAST_DIFFERENCE)
        for found in self._sampled(Part.REPLIES, ours.survives, theirs.survives, worth, max(saved, 0)):
            yield found._replace(threat=self._worst(theirs.threats - ours.threats))
        worth = self._knockout_worth(better, worse)
        yield from self._sampled(Part.FOLLOW_UP, ours.follows_up, theirs.follows_up, worth, max(-hits, 0))

    def _late(self, better: AnyMove, worse: AnyMove) -> Iterator[Contrast]:
        """How the round ends."""
        ours, theirs = self._simulator.after(better), self._simulator.after(worse)
        worth = self.opinion.chances[better] / max(self._mean(ours.lasts), LEAST_DIFFERENCE)
        for found in self._sampled(Part.LASTING, ours.lasts, theirs.lasts, worth):
            yield found._replace(threat=self._worst(theirs.dangers - ours.dangers))
        # One way of winning is no gain if it only takes the place of the other.
        wins = self._mean(ours.showdown + ours.last_in - theirs.showdown - theirs.last_in)
        for way in (
            *self._sampled(Part.SHOWDOWN, ours.showdown, theirs.showdown, 1),
            *self._sampled(Part.LAST_IN, ours.last_in, theirs.last_in, 1),
        ):
            if wins > 0:
                yield way._replace(importance=min(way.importance, wins))

    def _sampled(
        self, part: Part, ours: Floats, theirs: Floats, worth: float, counted: float = 0
    ) -> Iterator[Contrast]:
        better, worse = (min(max(self._mean(chances), 0), 1) for chances in (ours, theirs))
        error = float(np.linalg.norm((ours - theirs - (better - worse)) * self._simulator.weights))
        sure = better - worse - counted - 2 * error
        if better - worse >= LEAST_DIFFERENCE and sure > 0 and worth > 0:
            yield Contrast(part, better, worse, sure * worth)

    def _worst(self, differences: Floats) -> Kind | None:
        means = differences @ self._simulator.weights
        return WEAPONS[means.argmax()] if means.max() >= LEAST_DIFFERENCE / 2 else None

    def _knockout_worth(self, better: AnyMove, worse: AnyMove) -> float:
        """What a knockout adds to the win chance, if the victim's is shared out in proportion."""
        mean = (self.opinion.chances[better] + self.opinion.chances[worse]) / 2
        chance = min(max(mean, LEAST_DIFFERENCE), 1 - LEAST_DIFFERENCE)
        victim = (1 - chance) / (len(self._view.board.standing) - 1)
        return chance * victim / (1 - victim)

    def _gap(self, better: AnyMove, worse: AnyMove) -> float:
        return self.opinion.worths[better] - self.opinion.worths[worse]

    def _mean(self, chances: Floats) -> float:
        return float(chances @ self._simulator.weights)

    @cached_property
    def _simulator(self) -> Simulator:
        return Simulator(self._posterior, view_generator(self._view, "playouts"))

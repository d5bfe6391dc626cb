"""A separate estimate of each hand, updated by the likelihood matrix: `full` and `advanced`."""

from abc import abstractmethod
from typing import Final

import numpy as np

from winter_palace.ai.box import ALL_BUT, ANY, LOWEST, ONLY, Weights, normalized
from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.interfaces import Belief, Perceptor
from winter_palace.ai.perceptors.tracker import Tracker
from winter_palace.rules import Aside, Board, Draw, Play, Seat, View

_TRACE: Final = 0.02
"""What subtraction leaves of a card that may still be there: only the rules may make a chance zero."""
_PASSES: Final = 3


class SeparateTracker(Tracker):
    """Keeps a weight for each card of each hand. What the weights mean is up to the subclass."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.hands: dict[Seat, Weights] = {}
        self.hands = dict.fromkeys(self.hidden, self.fresh())

    @abstractmethod
    def fresh(self) -> Weights:
        """The weights of a card just drawn."""

    @abstractmethod
    def chances(self) -> dict[Seat, Weights]:
        """The distribution of each hidden hand."""

    def narrow(self, seat: Seat, possible: Weights) -> None:
        self.hands[seat] = self.hands[seat] * possible

    def swapped(self, one: Seat, other: Seat) -> None:
        self.hands[one], self.hands[other] = self.hands[other], self.hands[one]

    def replaced(self, seat: Seat, old: int, new: int | None) -> None:
        del self.hands[seat]
        self.hands[seat] = self.fresh() if new is None else ONLY[new]

    def left(self, seat: Seat) -> None:
        del self.hands[seat]

    def free(self) -> tuple[Weights, dict[Seat, Weights]]:
        """The unseen cards that are not certain to be in some hand, and the hands that are certain."""
        free = np.array(self.unseen, dtype=float)
        sure = {}
        for seat, weights in self.hands.items():
            possible = np.sign(weights * free)
            if np.count_nonzero(possible) == 1:
                sure[seat], free = possible, free - possible
        return free, sure

    def believe(self) -> Belief:
        self.follow(self.view.events)
        hands = self.chances()
        free, sure = self.free()
        deck = _less(free, sum(chances for seat, chances in hands.items() if seat not in sure))
        return Belief(
            [hands[seat].tolist() if seat in hands else None for seat in range(self.view.seats)],
            normalized(deck).tolist(),
        )


def _less(counts: Weights, held: Weights | int) -> Weights:
    return np.maximum(counts - held, _TRACE * counts)


class Full(Perceptor):
    """Updates the mover's hand and the outcome of each move, then finds the deck by subtraction."""

    def __init__(self, model: ChoiceModel | None = None) -> None:
        self.model = model or ChoiceModel.shipped()

    def believe(self, view: View) -> Belief:
        return _Distributions(view, self.model.plain_chances).believe()


class _Distributions(SeparateTracker):
    """Each hand is a distribution, which takes no notice of the others once it is drawn."""

    def __init__(self, view: View, matrix: Weights) -> None:
        super().__init__(view)
        self.matrix = matrix
        # The other hands start as the deck, less the cards that the viewer saw dealt.
        deal = view.events[: view.seats + view.rules.face_up.get(view.seats, 0)]
        shown = [ONLY[e.card] for e in deal if isinstance(e, Draw | Aside) and e.card is not None]
        self.hands = dict.fromkeys(self.hidden, normalized(np.subtract(self.unseen, sum(shown))))

    def fresh(self) -> Weights:
        return normalized(_less(np.array(self.unseen, dtype=float), sum(self.chances().values())))

    def played(self, play: Play, board: Board) -> None:
        held, deck, index = normalized(self.hands[play.seat]), self.fresh(), play.card - LOWEST
        pairs = held[index] * deck + held * deck[index] * ALL_BUT[play.card]
        self.hands[play.seat] = pairs * self.matrix[index]

    def tied(self, one: Seat, other: Seat) -> None:
        both = self.hands[one] * self.hands[other] * np.greater(self.unseen, 1)
        self.hands[one] = self.hands[other] = both

    def chances(self) -> dict[Seat, Weights]:
        left = np.sign(self.unseen)
        return {seat: normalized(weights * left) for seat, weights in self.hands.items()}


class Advanced(Perceptor):
    """The steps of `full`, with the deck and each hand conditioned on what the others may hold."""

    def __init__(self, model: ChoiceModel | None = None) -> None:
        self.model = model or ChoiceModel.shipped()

    def believe(self, view: View) -> Belief:
        return _Evidence(view, self.model.plain_chances).believe()


class _Evidence(SeparateTracker):
    """Each hand is the evidence for each card, to be multiplied by the copies that the others leave."""

    def __init__(self, view: View, matrix: Weights) -> None:
        super().__init__(view)
        self.matrix = matrix
        self.twins: dict[Seat, Seat] = {}

    def fresh(self) -> Weights:
        return ANY

    def played(self, play: Play, board: Board) -> None:
        self._unlink(play.seat)
        held, index = self.hands[play.seat], play.card - LOWEST
        self.hands[play.seat] = (held[index] + held * ALL_BUT[play.card]) * self.matrix[index]

    def narrow(self, seat: Seat, possible: Weights) -> None:
        for linked in {seat, self.twins.get(seat, seat)}:
            super().narrow(linked, possible)

    def tied(self, one: Seat, other: Seat) -> None:
        if self.twins.get(one) != other:
            self._unlink(one)
            self._unlink(other)
            self.hands[one] = self.hands[other] = self.hands[one] * self.hands[other]
            self.twins |= {one: other, other: one}

    def swapped(self, one: Seat, other: Seat) -> None:
        super().swapped(one, other)
        moved = {one: other, other: one}
        self.twins = {moved.get(seat, seat): moved.get(twin, twin) for seat, twin in self.twins.items()}

    def replaced(self, seat: Seat, old: int, new: int | None) -> None:
        if seat in self.twins:
            twin = self.twins.pop(seat)
            del self.twins[twin]
            self.hands[twin] = ONLY[old]
        super().replaced(seat, old, new)

    def _unlink(self, seat: Seat) -> None:
        if seat in self.twins:
            twin = self.twins.pop(seat)
            del self.twins[twin]
            self.hands[seat] = self.hands[twin] = self.hands[seat] * np.maximum(
                np.subtract(self.unseen, 1), 0
            )

    def chances(self) -> dict[Seat, Weights]:
        free, sure = self.free()
        hands = {seat: normalized(weights * free) for seat, weights in self.hands.items() if seat not in sure}
        for _ in range(_PASSES):
            for seat in hands:
                twin = self.twins.get(seat)
                others = sum(hands[other] for other in hands if other != seat)
                room = _less(free, others) if twin is None else free * np.maximum(free - 1, 0)
                hands[seat] = normalized(self.hands[seat] * room)
        return hands | sure

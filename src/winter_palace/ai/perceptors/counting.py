"""The perceptors that count cards and have no model of choice: `priori`, `naive` and `simple`."""

import numpy as np

from winter_palace.ai.box import ANY, COPIES, LOWEST, MAY_PLAY, ONLY, Weights, normalized
from winter_palace.ai.interfaces import Belief, Perceptor
from winter_palace.ai.knowledge import Knowledge
from winter_palace.ai.perceptors.separate import SeparateTracker
from winter_palace.rules import Board, Play, Seat, View


class Priori(Perceptor):
    """Always the full deck."""

    def believe(self, view: View) -> Belief:
        deck = [copies / sum(COPIES) for copies in COPIES]
        return Belief([None if out or s == view.seat else deck for s, out in enumerate(view.board.out)], deck)


class Naive(Perceptor):
    """Counts the cards that it has seen. Every hand that it has not seen is like the deck."""

    def believe(self, view: View) -> Belief:
        knowledge = Knowledge.of(view)
        rest = np.array(knowledge.unseen) - sum(ONLY[card] for card in knowledge.known if card is not None)
        deck = normalized(rest).tolist()
        hands = [
            None
            if view.board.out[seat] or seat == view.seat
            else deck
            if card is None
            else ONLY[card].tolist()
            for seat, card in enumerate(knowledge.known)
        ]
        return Belief(hands, deck)


class Simple(Perceptor):
    """A distribution for each opponent, over the cards that Priest, Baron, Knyaz and Tsar leave possible."""

    def believe(self, view: View) -> Belief:
        return _Possibilities(view).believe()


class _Possibilities(SeparateTracker):
    """Each hand is a mask: 1 for the cards that it may be."""

    def fresh(self) -> Weights:
        return ANY

    def played(self, play: Play, board: Board) -> None:
        before, index = self.hands[play.seat], play.card - LOWEST
        self.hands[play.seat] = (ANY if before[index] else before) * MAY_PLAY[index]

    def missed(self, seat: Seat, guess: int) -> None:
        """A wrong guess is the first thing that a casual player forgets."""

    def tied(self, one: Seat, other: Seat) -> None:
        self.hands[one] = self.hands[other] = self.hands[one] * self.hands[other]

    def chances(self) -> dict[Seat, Weights]:
        free, sure = self.free()
        return {
            seat: sure[seat] if seat in sure else normalized(mask * free) for seat, mask in self.hands.items()
        }

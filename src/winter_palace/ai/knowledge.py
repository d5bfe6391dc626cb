"""What a seat knows for certain, and who has seen its card."""

from dataclasses import dataclass

from winter_palace.inference.clues import Clues
from winter_palace.rules import WINTER_PALACE, RuleSet, Seat, View


@dataclass(frozen=True)
class Knowledge:
    """Facts that need no model of play. Of a seat that has just drawn, they concern its older card."""

    unseen: tuple[int, ...]
    """How many of each card of `rules.values` are neither face up nor in the viewer's hand."""
    known: tuple[int | None, ...]
    """For each other seat, the card that the viewer was shown or gave away, while it must still be there."""
    seen_by: frozenset[Seat]
    """The seats still in that were shown the viewer's card or gave it away, while it must still be there."""
    under: tuple[int | None, ...] = ()
    """The cards that Chancellors have put under the deck, first drawn first. `None` is someone else's."""
    rules: RuleSet = WINTER_PALACE

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        clues, rules, me = Clues.of(view), view.rules, view.seat
        unseen, seen_by = list(clues.face_down), []
        known: list[int | None] = [None] * view.seats
        for value in view.hand:
            unseen[rules.index[value]] -= 1
        for seat, hand in enumerate(clues.hands):
            if hand and (watchers := clues.watchers.get(hand[0])):
                if seat == me:
                    seen_by = [other for other in watchers if other != me and not view.board.out[other]]
                elif me in watchers:
                    known[seat] = clues.value(hand[0])
        return cls(
            tuple(unseen), tuple(known), frozenset(seen_by), tuple(map(clues.value, clues.under)), rules
        )

    def left(self, card: int | None) -> int:
        """How many of `card` are unseen. `None` is a card that the rule set lacks."""
        return 0 if card is None else self.unseen[self.rules.index[card]]

"""What a seat knows for certain, and who has seen its card."""

from dataclasses import dataclass

from winter_palace.ai.box import LOWEST, face_down
from winter_palace.rules import Discard, Draw, Play, Seat, See, Swap, View


@dataclass(frozen=True)
class Knowledge:
    """Facts that need no model of play. Of a seat that has just drawn, they concern its older card."""

    unseen: tuple[int, ...]
    """How many of each card are neither face up nor in the viewer's hand: the Guard's count is at index 0."""
    known: tuple[int | None, ...]
    """For each other seat, the card that the viewer was shown or gave away, while it must still be there."""
    seen_by: frozenset[Seat]
    """The seats still in that are sure to know the viewer's card in the same way."""

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        looks = _Looks(view)
        unseen, out = face_down(view.board), view.board.out
        for card in view.hand:
            unseen[card - LOWEST] -= 1
        known = [None if seat == view.seat else card for seat, card in enumerate(looks.cards)]
        seen_by = frozenset(seat for seat in looks.watchers[view.seat] if seat != view.seat and not out[seat])
        return cls(tuple(unseen), tuple(known), seen_by)

    def left(self, card: int) -> int:
        """How many of `card` are unseen."""
        return self.unseen[card - LOWEST]


class _Looks:
    """Follows each hand through a view's events: its card if the viewer knows it, and who else does."""

    def __init__(self, view: View) -> None:
        self.viewer = view.seat
        self.cards: list[int | None] = [None] * view.seats
        self.watchers: list[frozenset[Seat]] = [frozenset()] * view.seats
        drawn = None
        for event in view.events:
            if type(event) is Draw:
                if event.seat == self.viewer:
                    drawn = event.card
                    if self.cards[event.seat] is None:
                        self.cards[event.seat] = drawn
            elif type(event) is Play:
                if self.cards[event.seat] in (None, event.card):
                    self._replace(event.seat, drawn if event.seat == self.viewer else None)
            elif type(event) is See:
                self.watchers[event.seat] |= {event.by}
                if event.card is not None:
                    self.cards[event.seat] = event.card
            elif type(event) is Swap:
                self._swap(event)
            elif type(event) is Discard:
                self._replace(event.seat, None)

    def _replace(self, seat: Seat, card: int | None) -> None:
        self.cards[seat], self.watchers[seat] = card, frozenset()

    def _swap(self, event: Swap) -> None:
        cards, watchers, one, other = self.cards, self.watchers, event.seat, event.target
        cards[one], cards[other] = cards[other], cards[one]
        watchers[one], watchers[other] = watchers[other] | {other}, watchers[one] | {one}
        if event.card is not None:
            cards[self.viewer] = event.card

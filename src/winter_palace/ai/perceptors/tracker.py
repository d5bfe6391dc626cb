"""Reads a view's events as clues about the hidden hands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from winter_palace.ai.box import ABOVE, ALL_BUT, COPIES, LOWEST, ONLY, Weights
from winter_palace.rules import BARON, Aside, Board, Discard, Draw, Event, Out, Play, Seat, See, Swap, View


class Tracker(ABC):
    """Keeps an estimate of the other seats' hands while `follow` tells it each clue in turn."""

    def __init__(self, view: View, onlooker: bool = False) -> None:
        self.view = view
        self.viewer = None if onlooker else view.seat
        self.hidden = [seat for seat in range(view.seats) if seat != self.viewer]
        """The other seats that are still in."""
        self.unseen = list(COPIES)
        """How many of each card are neither face up nor in the viewer's hand."""

    @abstractmethod
    def played(self, play: Play, board: Board) -> None:
        """A hidden seat drew and made `play`. `board` and `unseen` do not show that card yet."""

    @abstractmethod
    def narrow(self, seat: Seat, possible: Weights) -> None:
        """The seat holds one of the cards marked 1."""

    @abstractmethod
    def tied(self, one: Seat, other: Seat) -> None:
        """Two hidden hands are equal."""

    @abstractmethod
    def swapped(self, one: Seat, other: Seat) -> None:
        """Two hidden hands changed places."""

    @abstractmethod
    def replaced(self, seat: Seat, old: int, new: int | None) -> None:
        """The seat gave up `old` for the viewer's `new`, or, with `None`, for a card from the deck."""

    @abstractmethod
    def left(self, seat: Seat) -> None:
        """The seat, whose hand was just replaced, is out instead. It is still listed in `hidden`."""

    def missed(self, seat: Seat, guess: int) -> None:
        self.narrow(seat, ALL_BUT[guess])

    def follow(self, events: Sequence[Event]) -> None:
        board, done = Board.empty(self.view.rules, self.view.seats), 0
        own: list[int] = []
        for index, event in enumerate(events):
            if type(event) is Draw:
                if event.card is not None:
                    own.append(event.card)
                    self.unseen[event.card - LOWEST] -= 1
            elif type(event) is Play:
                board, done = board.after(events[done:index]), index
                if event.seat == self.viewer:
                    own.remove(event.card)
                else:
                    self.played(event, board)
                    self.unseen[event.card - LOWEST] -= 1
                if event.target is not None and not board.protected[event.target]:
                    self._outcome(event, event.target, events[index + 1 : index + 4])
            else:
                self._effect(event, own)

    def _outcome(self, play: Play, target: Seat, following: Sequence[Event]) -> None:
        """What a Guard or a Baron tells by who did not go out."""
        if play.guess is not None:
            if target != self.viewer and not (following and type(following[0]) is Discard):
                self.missed(target, play.guess)
        elif play.card == BARON and self.viewer not in (play.seat, target):
            if len(following) == 3 and type(lost := following[2]) is Discard:
                self.narrow(target if lost.seat == play.seat else play.seat, ABOVE[lost.card])
            else:
                self.tied(play.seat, target)

    def _effect(self, event: Event, own: list[int]) -> None:
        if type(event) is See:
            if event.card is not None:
                self.narrow(event.seat, ONLY[event.card])
        elif type(event) is Discard:
            if event.seat == self.viewer:
                own.clear()
            else:
                self.unseen[event.card - LOWEST] -= 1
                self.replaced(event.seat, event.card, None)
        elif type(event) is Out:
            if event.seat != self.viewer:
                self.left(event.seat)
                self.hidden.remove(event.seat)
        elif type(event) is Swap:
            if event.card is None:
                self.swapped(event.seat, event.target)
            else:
                given, own[0] = own[0], event.card
                self.unseen[given - LOWEST] += 1
                self.unseen[event.card - LOWEST] -= 1
                self.replaced(event.target if event.seat == self.viewer else event.seat, event.card, given)
        elif type(event) is Aside:
            self.unseen[event.card - LOWEST] -= 1

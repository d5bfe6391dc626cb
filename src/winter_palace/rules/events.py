"""What happens in a round. Each event hides its own secret from those who may not see it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from winter_palace.rules.moves import Move, Seat


class Event(ABC):
    __slots__ = ()

    @abstractmethod
    def seen_by(self, viewer: Seat | None) -> "Event":
        """The event as `viewer` saw it; `None` is an onlooker."""


class _Public(Event):
    __slots__ = ()

    def seen_by(self, viewer: Seat | None) -> Event:
        return self


@dataclass(frozen=True, slots=True)
class Draw(Event):
    """The deal, a turn's draw, a Chancellor's draw or the draw after a Knyaz."""

    seat: Seat
    card: int | None = None

    def seen_by(self, viewer: Seat | None) -> "Draw":
        return self if viewer == self.seat else Draw(self.seat)


@dataclass(frozen=True, slots=True)
class Aside(_Public):
    """A card turned face up after the deal."""

    card: int


@dataclass(frozen=True, slots=True)
class Play(_Public):
    """A move. Against a protected seat nothing follows it."""

    seat: Seat
    card: int
    target: Seat | None = None
    guess: int | None = None

    @property
    def move(self) -> Move:
        return Move(self.card, self.target, self.guess)


@dataclass(frozen=True, slots=True)
class See(Event):
    """Seat `by` saw the hand of `seat`."""

    seat: Seat
    by: Seat
    card: int | None = None

    def seen_by(self, viewer: Seat | None) -> "See":
        return self if viewer == self.by else See(self.seat, self.by)


@dataclass(frozen=True, slots=True)
class Swap(Event):
    """Two hands changed places. In a view, `card` is what the viewer now holds, if it was one of the two.

    In the round itself `card` is what `seat` received, and `given` what `target` did.
    """

    seat: Seat
    target: Seat
    card: int | None = None
    given: int | None = None

    def seen_by(self, viewer: Seat | None) -> "Swap":
        held = self.card if viewer == self.seat else self.given if viewer == self.target else None
        return Swap(self.seat, self.target, held)


@dataclass(frozen=True, slots=True)
class Bury(Event):
    """A Chancellor put cards under the deck. `cards` is in the order in which they will be drawn."""

    seat: Seat
    count: int
    cards: tuple[int, ...] | None = None

    def seen_by(self, viewer: Seat | None) -> "Bury":
        return self if viewer == self.seat else Bury(self.seat, self.count)


@dataclass(frozen=True, slots=True)
class Discard(_Public):
    """A hand went face up to the pile, by a Knyaz or a knockout."""

    seat: Seat
    card: int


@dataclass(frozen=True, slots=True)
class Out(_Public):
    """A knockout. It follows that seat's `Discard`."""

    seat: Seat

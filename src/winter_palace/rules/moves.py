"""Seats, card values and moves."""

from typing import Final, NamedTuple, TypeAlias

Seat: TypeAlias = int

GUARD: Final = 1
PRIEST: Final = 2
BARON: Final = 3
FREYLINA: Final = 4
KNYAZ: Final = 5
TSAR: Final = 6
TSARITSA: Final = 7
TSAREVNA: Final = 8


class Move(NamedTuple):
    """A card's value, with its target and guess where it takes them."""

    card: int
    target: Seat | None = None
    guess: int | None = None

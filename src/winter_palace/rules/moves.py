"""Seats, kinds of card and moves."""

from enum import Enum
from typing import Final, NamedTuple, TypeAlias

Seat: TypeAlias = int


class Kind(Enum):
    """What a card does. A rule set gives each kind its value, and the two boxes differ in that.

    Stored weights depend on this order, so a new kind goes last.
    """

    GUARD = "Guard"
    PRIEST = "Priest"
    BARON = "Baron"
    FREYLINA = "Freylina"
    KNYAZ = "Knyaz"
    TSAR = "Tsar"
    TSARITSA = "Tsaritsa"
    TSAREVNA = "Tsarevna"
    SPY = "Spy"
    CHANCELLOR = "Chancellor"

    __hash__ = object.__hash__  # an enum's own hash is slow, and players look kinds up at every move


# The values in the 16-card game. Code that serves every rule set asks `RuleSet.kind` and `RuleSet.value`.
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


class Keep(NamedTuple):
    """A Chancellor's second move: the card kept, and the others in the order in which they will be drawn."""

    keep: int
    under: tuple[int, ...]


AnyMove: TypeAlias = Move | Keep

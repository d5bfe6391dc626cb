"""A round as one seat saw it. This is all that a player is ever given."""

from dataclasses import dataclass
from functools import cached_property

from winter_palace.rules.board import Board
from winter_palace.rules.events import Event, Play
from winter_palace.rules.moves import KNYAZ, Move, Seat
from winter_palace.rules.rule_sets import RuleSet


@dataclass(frozen=True)
class View:
    """The fields of a bot protocol request, and nothing else."""

    rules: RuleSet
    seats: int
    seat: Seat
    first: Seat
    events: tuple[Event, ...]
    hand: tuple[int, ...]
    """The older card first. Empty once the seat is out."""
    legal: tuple[Move, ...]
    """The moves on offer. Empty unless it is this seat's turn."""
    tokens: tuple[int, ...] = ()
    """For each seat, from earlier rounds, as are `knockouts` and `attacks`. Empty means none."""
    knockouts: tuple[int, ...] = ()
    attacks: tuple[int, ...] = ()
    """How often each seat has targeted this one."""
    goal: int | None = None
    courtesy: Seat | None = None
    """The seat that is spared until its first move."""

    @cached_property
    def board(self) -> Board:
        return Board.empty(self.rules, self.seats).after(self.events)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Everyone's moves so far."""
        return tuple(event.move for event in self.events if type(event) is Play)

    def kept(self, move: Move) -> int:
        """The card left in hand after `move`."""
        older, drawn = self.hand
        return drawn if move.card == older else older

    def is_suicide(self, move: Move) -> bool:
        """Whether `move` plays the Tsarevna, or a Knyaz on oneself beside her."""
        cards = self.rules.cards
        if move.card == KNYAZ and move.target == self.seat:
            return cards[self.kept(move)].fatal
        return cards[move.card].fatal

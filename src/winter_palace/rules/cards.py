"""The cards: a class each, which lists its moves and says what they do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from winter_palace.rules import moves
from winter_palace.rules.errors import Sentence
from winter_palace.rules.events import Discard, Draw, Event, Out, See, Swap
from winter_palace.rules.moves import Kind, Move, Seat

if TYPE_CHECKING:
    from winter_palace.rules.board import Board


class Duel(NamedTuple):
    """A card that is not known is `None`."""

    player_card: int | None
    target_card: int | None
    loser: Seat | None


class Hands(ABC):
    """All that a card's effect may ask about hidden cards.

    A round answers from its hands, notes from what was written down, and the analysis board by asking.
    """

    board: Board
    """With the card played."""

    @abstractmethod
    def holds(self, seat: Seat, guess: int) -> bool: ...

    @abstractmethod
    def shown(self, seat: Seat, to: Seat) -> int | None:
        """The card that one seat shows or gives to another, if it is known."""

    @abstractmethod
    def duel(self, player: Seat, target: Seat) -> Duel: ...

    @abstractmethod
    def discarded(self, seat: Seat) -> int:
        """The card that goes face up."""


class Card:
    """A card that takes no target and does nothing, unless a subclass says more."""

    kind: ClassVar[Kind]
    value: int
    """In the rule set that this card belongs to. The class has its value in the first box that held it."""
    box_name: ClassVar[str]
    """What Love Letter calls it."""
    protects: ClassVar[bool] = False
    fatal: ClassVar[bool] = False
    """Whoever plays or discards it is out."""
    barred: tuple[int, ...] = ()
    """The values that may not be played beside it."""

    def __init__(self, value: int | None = None) -> None:
        if value is not None:
            self.value = value

    @property
    def name(self) -> str:
        return type(self).__name__

    def __str__(self) -> str:
        return self.name

    def forbids(self, other: int) -> bool:
        """Whether holding this card bars the play of the card whose value is `other`."""
        return other in self.barred

    def moves(self, board: Board, player: Seat) -> Iterator[Move]:
        yield Move(self.value)

    def objection(self, board: Board, player: Seat, move: Move) -> str:
        """The rule broken by `move`, which is not among `moves`."""
        return Sentence("the {card} takes no target and no guess", card=self)

    def resolve(self, hands: Hands, player: Seat, move: Move) -> Iterator[Event]:
        """What follows the play. The card has left the hand; a `Draw` is owed and has no card yet."""
        if self.fatal:
            yield from _knock_out(hands, player)


class Targeted(Card):
    """A card played against a seat. It has no effect on a protected one."""

    may_target_self: ClassVar[bool] = False

    def targets(self, board: Board, player: Seat) -> list[Seat]:
        return [
            seat
            for seat in board.standing
            if (self.may_target_self or seat != player)
            and (board.rules.may_target_protected or not board.protected[seat])
        ]

    def guesses(self, board: Board) -> tuple[int | None, ...]:
        return (None,)

    def moves(self, board: Board, player: Seat) -> Iterator[Move]:
        targets, guesses = self.targets(board, player), self.guesses(board)
        if not targets:
            yield Move(self.value)
        for target in targets:
            for guess in guesses:
                yield Move(self.value, target, guess)

    def objection(self, board: Board, player: Seat, move: Move) -> str:
        targets = self.targets(board, player)
        if move.target is None and targets:
            return Sentence("the {card} needs a target", card=self)
        if move.target is None:
            return Sentence("with no target there is no guess")
        if move.target in targets:
            return self.guess_rule(board)
        if not 0 <= move.target < board.seats:
            return Sentence("there is no seat {seat}", seat=move.target)
        if board.out[move.target]:
            return Sentence("a player who is out is never a target")
        if move.target == player:
            return Sentence("only a {card} may target its own player", card=Knyaz())
        return Sentence("a protected player cannot be chosen under the {rules} rules", rules=board.rules.name)

    def guess_rule(self, board: Board) -> str:
        return Sentence("the {card} takes no guess", card=self)

    def resolve(self, hands: Hands, player: Seat, move: Move) -> Iterator[Event]:
        if move.target is not None and not hands.board.protected[move.target]:
            yield from self.effects(hands, player, move.target, move.guess)

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        raise NotImplementedError


class Guard(Targeted):
    """Name another player's card; if right, they are out."""

    kind = Kind.GUARD
    value = moves.GUARD
    box_name = "Guard"

    def guesses(self, board: Board) -> tuple[int | None, ...]:
        return tuple(value for value in board.rules.values if value != self.value)

    def guess_rule(self, board: Board) -> str:
        fields = {"card": self, "lowest": self.guesses(board)[0], "highest": board.rules.values[-1]}
        return Sentence("a {card} must name a card other than a Guard, from {lowest} to {highest}", **fields)

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        if guess is not None and hands.holds(target, guess):
            yield from _knock_out(hands, target)


class Priest(Targeted):
    """Look at another player's hand."""

    kind = Kind.PRIEST
    value = moves.PRIEST
    box_name = "Priest"

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        yield See(seat=target, by=player, card=hands.shown(target, player))


class Baron(Targeted):
    """Compare hands in private; the lower one is out."""

    kind = Kind.BARON
    value = moves.BARON
    box_name = "Baron"

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        mine, theirs, loser = hands.duel(player, target)
        yield See(seat=target, by=player, card=theirs)
        yield See(seat=player, by=target, card=mine)
        if loser is not None:
            yield from _knock_out(hands, loser)


class Freylina(Card):
    """Other players' cards have no effect on her player until that player's next turn."""

    kind = Kind.FREYLINA
    value = moves.FREYLINA
    box_name = "Handmaid"
    protects = True


class Knyaz(Targeted):
    """A player, who may be his own, discards their hand and draws a new one."""

    kind = Kind.KNYAZ
    value = moves.KNYAZ
    box_name = "Prince"
    may_target_self = True

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        held = hands.discarded(target)
        yield Discard(target, held)
        yield Out(target) if hands.board.rules.cards[held].fatal else Draw(target)


class Tsar(Targeted):
    """Swap hands with another player."""

    kind = Kind.TSAR
    value = moves.TSAR
    box_name = "King"

    def effects(self, hands: Hands, player: Seat, target: Seat, guess: int | None) -> Iterator[Event]:
        yield Swap(player, target, card=hands.shown(target, player), given=hands.shown(player, target))


class Tsaritsa(Card):
    """She does nothing, but must be played when held beside the Tsar or a Knyaz."""

    kind = Kind.TSARITSA
    value = moves.TSARITSA
    box_name = "Countess"

    def __init__(self, value: int | None = None, barred: tuple[int, ...] = (moves.KNYAZ, moves.TSAR)) -> None:
        super().__init__(value)
        self.barred = barred


class Tsarevna(Card):
    """Whoever plays or discards her is out."""

    kind = Kind.TSAREVNA
    value = moves.TSAREVNA
    box_name = "Princess"
    fatal = True


class Spy(Card):
    """He does nothing, but if just one of those left in has played or discarded a Spy, it earns a token."""

    kind = Kind.SPY
    value = 0
    box_name = "Spy"


class Chancellor(Card):
    """Draw two cards, keep one of the three, and put the others under the deck."""

    kind = Kind.CHANCELLOR
    value = 6
    box_name = "Chancellor"

    def resolve(self, hands: Hands, player: Seat, move: Move) -> Iterator[Event]:
        for _ in range(min(2, hands.board.deck_size - 1)):  # he never draws the card set aside
            yield Draw(player)


def _knock_out(hands: Hands, seat: Seat) -> Iterator[Event]:
    yield Discard(seat, hands.discarded(seat))
    yield Out(seat)

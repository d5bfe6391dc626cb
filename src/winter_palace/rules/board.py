"""What lies face up: the part of a round that everyone knows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from winter_palace.rules.errors import Sentence
from winter_palace.rules.events import Aside, Bury, Discard, Draw, Event, Out, Play
from winter_palace.rules.moves import Kind, Move, Seat
from winter_palace.rules.rule_sets import RuleSet


class Board(NamedTuple):
    rules: RuleSet
    deck_size: int
    """Undrawn cards, the bottom one included."""
    discards: tuple[tuple[int, ...], ...]
    """For each seat, what it played or had to discard, in order."""
    aside: tuple[int, ...]
    protected: tuple[bool, ...]
    out: tuple[bool, ...]

    @classmethod
    def empty(cls, rules: RuleSet, seats: int) -> "Board":
        return cls(rules, len(rules.deck), ((),) * seats, (), (False,) * seats, (False,) * seats)

    @property
    def seats(self) -> int:
        return len(self.out)

    @property
    def standing(self) -> list[Seat]:
        """The seats that are still in."""
        return [seat for seat, out in enumerate(self.out) if not out]

    @property
    def spies(self) -> list[Seat]:
        """The seats still in that have played or discarded a Spy. One alone takes a token at the end."""
        spy = self.rules.value(Kind.SPY)
        return [seat for seat in self.standing if spy in self.discards[seat]]

    def next_turn(self, mover: Seat, owed: int = 0) -> Seat | None:
        """Who moves after `mover`, once `owed` more cards are drawn. `None` if the round is then over."""
        standing = self.standing
        if len(standing) < 2 or self.deck_size - owed < 2:
            return None
        return next((seat for seat in standing if seat > mover), standing[0])

    def total(self, seat: Seat) -> int:
        return sum(self.discards[seat])

    def after(self, events: Iterable[Event]) -> "Board":
        """The board once `events` have happened. Their secrets make no difference."""
        deck_size, aside = self.deck_size, self.aside
        discards, protected, out = list(self.discards), list(self.protected), list(self.out)
        for event in events:
            if type(event) is Draw:
                deck_size -= 1
                protected[event.seat] = False
            elif type(event) is Play:
                discards[event.seat] += (event.card,)
                protected[event.seat] = self.rules.cards[event.card].protects
            elif type(event) is Discard:
                discards[event.seat] += (event.card,)
            elif type(event) is Out:
                out[event.seat] = True
            elif type(event) is Aside:
                deck_size -= 1
                aside += (event.card,)
            elif type(event) is Bury:
                deck_size += event.count
        return Board(self.rules, deck_size, tuple(discards), aside, tuple(protected), tuple(out))

    def legal(self, player: Seat, hand: Sequence[int]) -> tuple[Move, ...]:
        """The moves open to `player` with these two cards, by card, target and guess."""
        return tuple(
            move
            for value in sorted(set(hand))
            if self.forced_beside(value, hand) is None
            for move in self.rules.cards[value].moves(self, player)
        )

    def forced_beside(self, value: int, hand: Sequence[int]) -> int | None:
        """The card of `hand` that must be played rather than this one, if there is one."""
        for held in hand:
            if self.rules.cards[held].forbids(value):
                return held
        return None

    def why_forbidden(self, value: int, hand: Sequence[int]) -> str | None:
        """The rule that bars this card of `hand` from being played, if there is one."""
        cards, forced = self.rules.cards, self.forced_beside(value, hand)
        if forced is None:
            return None
        return Sentence(
            "the {must} must be played when held beside the {beside}", must=cards[forced], beside=cards[value]
        )

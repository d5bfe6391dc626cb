"""A round, with every hidden card. Players never get one: they get a `View`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from winter_palace.rules.board import Board
from winter_palace.rules.errors import BadDealError, IllegalMoveError
from winter_palace.rules.events import Aside, Discard, Draw, Event, Play, Swap
from winter_palace.rules.moves import Move, Seat
from winter_palace.rules.rule_sets import RuleSet
from winter_palace.rules.view import View


@dataclass(frozen=True)
class Round:
    """An immutable round. `deal` and `play` draw from the top of the deck by themselves.

    To choose each draw instead, as a chance node does, use `begin`, `draw` and `resolve`.
    """

    first: Seat
    deck: tuple[int, ...]
    """All the cards, top first, the drawn ones included."""
    board: Board
    hands: tuple[tuple[int, ...], ...]
    events: tuple[Event, ...]
    moves: tuple[Move, ...]
    turn: Seat | None
    """Who moves next; `None` when nobody will."""
    owed: tuple[Seat | None, ...]
    """The seats waiting for a card, in order. `None` is a card to be turned face up."""

    @classmethod
    def begin(cls, rules: RuleSet, deck: Sequence[int], seats: int, first: Seat) -> "Round":
        """The round before any card is dealt."""
        rules.check_seats(seats)
        if tuple(sorted(deck)) != rules.deck:
            raise BadDealError(_deck_fault(rules, deck))
        if not 0 <= first < seats:
            raise BadDealError(f"the first seat must be from 0 to {seats - 1}, not {first}")
        owed = (*range(seats), *[None] * rules.face_up.get(seats, 0), first)
        return cls(first, tuple(deck), Board.empty(rules, seats), ((),) * seats, (), (), first, owed)

    @classmethod
    def deal(cls, rules: RuleSet, deck: Sequence[int], seats: int, first: Seat) -> "Round":
        """The round with its hands dealt and the first seat's card drawn."""
        return cls.begin(rules, deck, seats, first)._settled()

    @property
    def rules(self) -> RuleSet:
        return self.board.rules

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def undrawn(self) -> tuple[int, ...]:
        return self.deck[len(self.deck) - self.board.deck_size :]

    @property
    def over(self) -> bool:
        return self.turn is None and not self.owed

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        if self.turn is None or self.owed:
            return ()
        return self.board.legal(self.turn, self.hands[self.turn])

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The highest hand, then the highest total of discards. Empty until the round is over."""
        if not self.over:
            return ()
        scores = {seat: (self.held(seat), self.board.total(seat)) for seat in self.board.standing}
        best = max(scores.values())
        return tuple(seat for seat, score in scores.items() if score == best)

    def held(self, seat: Seat) -> int:
        """The card of a seat that holds exactly one."""
        (card,) = self.hands[seat]
        return card

    def view(self, seat: Seat) -> View:
        events = tuple([event.seen_by(seat) for event in self.events])
        legal = self.legal if seat == self.turn else ()
        return View(self.rules, self.seats, seat, self.first, events, self.hands[seat], legal)

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError`, naming the rule, unless `move` is legal."""
        if move in self.legal:
            return
        if self.turn is None or self.owed:
            raise IllegalMoveError("the round is over" if self.over else "a card must be drawn first")
        card, hand = self.rules.cards.get(move.card), self.hands[self.turn]
        if card is None:
            raise IllegalMoveError(f"there is no card of value {move.card}")
        if move.card not in hand:
            raise IllegalMoveError(f"the player holds no {card.name}")
        forbidden = self.board.why_forbidden(move.card, hand)
        raise IllegalMoveError(forbidden or card.objection(self.board, self.turn, move))

    def play(self, move: Move) -> "Round":
        """The round after `move` and the draws that follow it, the next player's included."""
        return self.resolve(move)._settled()

    def resolve(self, move: Move) -> "Round":
        """The round after `move`, with the draws that follow it still owed."""
        self.check(move)
        player = self.turn
        assert player is not None
        played = self._after([Play(player, *move)])
        effects = list(self.rules.cards[move.card].resolve(played, player, move))
        owed = tuple(event.seat for event in effects if type(event) is Draw)
        table = played._after([event for event in effects if type(event) is not Draw])
        standing = table.board.standing
        turn = None
        if len(standing) > 1 and table.board.deck_size - len(owed) > 1:
            turn = next((seat for seat in standing if seat > player), standing[0])
            owed += (turn,)
        return Round(
            self.first, self.deck, table.board, table.hands, table.events, (*self.moves, move), turn, owed
        )

    def draw(self, card: int) -> "Round":
        """The round after the next owed draw turns out to be `card`."""
        rest = list(self.undrawn)
        if not self.owed or card not in rest:
            raise IllegalMoveError(f"no {card} is left in the deck" if self.owed else "no card is owed")
        drawn = self.deck[: len(self.deck) - len(rest)]
        rest.remove(card)
        return replace(self, deck=(*drawn, card, *rest))._settled(1)

    def _settled(self, draws: int | None = None) -> "Round":
        seats = self.owed[:draws]
        drawn = zip(seats, self.undrawn, strict=False)
        return self._after([Aside(card) if s is None else Draw(s, card) for s, card in drawn], len(seats))

    def _after(self, events: list[Event], draws: int = 0) -> "Round":
        if not events:
            return self
        hands = list(self.hands)
        for event in events:
            if type(event) is Draw:
                assert event.card is not None
                hands[event.seat] += (event.card,)
            elif type(event) is Play:
                older, drawn = hands[event.seat]
                hands[event.seat] = (drawn if event.card == older else older,)
            elif type(event) is Discard:
                hands[event.seat] = ()
            elif type(event) is Swap:
                hands[event.seat], hands[event.target] = hands[event.target], hands[event.seat]
        board, history = self.board.after(events), (*self.events, *events)
        return Round(
            self.first, self.deck, board, tuple(hands), history, self.moves, self.turn, self.owed[draws:]
        )


def _deck_fault(rules: RuleSet, deck: Sequence[int]) -> str:
    if len(deck) != len(rules.deck):
        return f"the deck must have {len(rules.deck)} cards, not {len(deck)}"
    for value in deck:
        if value not in rules.cards:
            return f"the deck has a card of value {value}, and there is none in the game"
    value = next(value for value in rules.values if deck.count(value) > rules.copies[value])
    return f"the deck has {deck.count(value)} of the {rules.cards[value].name}, not {rules.copies[value]}"

"""A round, with every hidden card. Players never get one: they get a `View`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from winter_palace.rules.board import Board
from winter_palace.rules.cards import Duel, Hands
from winter_palace.rules.errors import BadDealError, IllegalMoveError, Sentence
from winter_palace.rules.events import Aside, Bury, Draw, Event, Play
from winter_palace.rules.hands import hands_after
from winter_palace.rules.moves import AnyMove, Keep, Kind, Move, Seat
from winter_palace.rules.rule_sets import RuleSet
from winter_palace.rules.turns import Turn, turns
from winter_palace.rules.view import View


@dataclass(frozen=True)
class Round:
    """An immutable round. `deal` and `play` draw from the top of the deck by themselves.

    To choose each draw instead, as a chance node does, use `begin`, `draw` and `resolve`.
    """

    first: Seat
    deck: tuple[int, ...]
    """All the cards as they were shuffled, top first. The last is the one set aside."""
    board: Board
    hands: tuple[tuple[int, ...], ...]
    events: tuple[Event, ...]
    moves: tuple[AnyMove, ...]
    turn: Seat | None
    """Who moves next; `None` when nobody will."""
    owed: tuple[Seat | None, ...]
    """The seats waiting for a card, in order. `None` is a card to be turned face up."""
    under: tuple[int, ...] = ()
    """Every card that a Chancellor has put under the deck, in order, those since drawn included."""

    @classmethod
    def begin(cls, rules: RuleSet, deck: Sequence[int], seats: int, first: Seat) -> "Round":
        """The round before any card is dealt."""
        rules.check_seats(seats)
        if tuple(sorted(deck)) != rules.deck:
            raise _deck_fault(rules, deck)
        if not 0 <= first < seats:
            raise BadDealError(
                Sentence("the first seat must be from 0 to {last}, not {seat}", last=seats - 1, seat=first)
            )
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
        """The cards still to be drawn, in order, down to the one set aside."""
        order = (*self.deck[:-1], *self.under, self.deck[-1]) if self.under else self.deck
        return order[len(order) - self.board.deck_size :]

    @property
    def drawable(self) -> tuple[int, ...]:
        """The cards that the next draw may turn out to be, each as likely as the next."""
        undrawn, shuffled = self.undrawn, self.board.deck_size - len(self.under) - 1
        return (*undrawn[:shuffled], undrawn[-1]) if shuffled > 0 else undrawn[:1]

    @property
    def choosing(self) -> bool:
        """Whether the mover has played a Chancellor, and has yet to say which card it keeps."""
        last = self.moves[-1] if self.moves and self.turn is not None else None
        return isinstance(last, Move) and self.rules.kind(last.card) is Kind.CHANCELLOR

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        return turns(self.events, self.rules, self.seats)

    @property
    def over(self) -> bool:
        return self.turn is None and not self.owed

    @cached_property
    def legal(self) -> tuple[AnyMove, ...]:
        if self.turn is None or self.owed:
            return ()
        if self.choosing:
            return keeps(self.hands[self.turn])
        return self.board.legal(self.turn, self.hands[self.turn])

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The highest hand, then, where it counts, the highest total of discards. Empty until the end."""
        if not self.over:
            return ()
        board, counts = self.board, self.rules.discards_break_ties
        scores = {seat: (self.held(seat), board.total(seat) if counts else 0) for seat in board.standing}
        best = max(scores.values())
        return tuple(seat for seat, score in scores.items() if score == best)

    @property
    def shares(self) -> tuple[float, ...]:
        """Each seat's share of the win."""
        winners = self.winners
        return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(self.seats))

    @property
    def spy(self) -> Seat | None:
        """The seat that takes the Spy's token, once the round is over."""
        spies = self.board.spies if self.over else []
        return spies[0] if len(spies) == 1 else None

    @property
    def tokens(self) -> tuple[int, ...]:
        """The tokens that each seat takes from this round, the Spy's included."""
        winners, spy = self.winners, self.spy
        return tuple((seat in winners) + (seat == spy) for seat in range(self.seats))

    @property
    def payoffs(self) -> tuple[float, ...]:
        """What the round pays each seat: its worth. They add up to 1 once it is over.

        It is the share of the win, or under rules with extra tokens, the seat's tokens less an equal part
        of the extra ones.
        """
        if not (self.over and self.rules.extra_tokens):
            return self.shares
        tokens = self.tokens
        return tuple(taken - (sum(tokens) - 1) / self.seats for taken in tokens)

    @property
    def movers(self) -> list[Seat]:
        """Who made each of `moves`."""
        return [event.seat for event in self.events if type(event) is Play or type(event) is Bury]

    def history(self) -> Iterator[tuple[Seat, "Round", AnyMove]]:
        """For each move so far: who made it, the position before it, and the move."""
        position = Round.deal(self.rules, self.deck, self.seats, self.first)
        for move in self.moves:
            assert position.turn is not None
            yield position.turn, position, move
            position = position.play(move)

    def held(self, seat: Seat) -> int:
        """The card of a seat that holds exactly one."""
        (card,) = self.hands[seat]
        return card

    def view(self, seat: Seat) -> View:
        events = tuple([event.seen_by(seat) for event in self.events])
        legal = self.legal if seat == self.turn else ()
        return View(self.rules, self.seats, seat, self.first, events, self.hands[seat], legal)

    def check(self, move: AnyMove) -> None:
        """Raise `IllegalMoveError`, naming the rule, unless `move` is legal."""
        if move in self.legal:
            return
        if self.over:
            raise IllegalMoveError("the round is over", code="no-turn")
        if self.turn is None or self.owed:
            raise IllegalMoveError("a card must be drawn first", code="no-turn")
        hand = self.hands[self.turn]
        if self.choosing:
            raise IllegalMoveError(
                Sentence(
                    "the Chancellor must keep one of {values} and put the rest under the deck",
                    values=", ".join(map(str, hand)),
                ),
                code="must-keep",
            )
        if isinstance(move, Keep):
            raise IllegalMoveError(
                "cards go under the deck only after a Chancellor has drawn", code="nothing-to-keep"
            )
        card = self.rules.cards.get(move.card)
        if card is None:
            raise IllegalMoveError(
                Sentence("there is no card of value {value}", value=move.card), code="not-held"
            )
        if move.card not in hand:
            raise IllegalMoveError(Sentence("the player holds no {card}", card=card), code="not-held")
        if forbidden := self.board.why_forbidden(move.card, hand):
            raise IllegalMoveError(forbidden, code="forced-card")
        raise IllegalMoveError(card.objection(self.board, self.turn, move), code="target-or-guess")

    def play(self, move: AnyMove) -> "Round":
        """The round after `move` and the draws that follow it, the next player's included."""
        return self.resolve(move)._settled()

    def resolve(self, move: AnyMove) -> "Round":
        """The round after `move`, with the draws that follow it still owed."""
        self.check(move)
        player = self.turn
        assert player is not None
        effects: list[Event] = []
        if isinstance(move, Keep):
            played = self._after([Bury(player, len(move.under), move.under)])
        else:
            played = self._after([Play(player, *move)])
            effects += self.rules.cards[move.card].resolve(_OpenHands(played), player, move)
        owed = tuple(event.seat for event in effects if type(event) is Draw)
        round_ = played._after([event for event in effects if type(event) is not Draw])
        if owed and isinstance(move, Move) and self.rules.kind(move.card) is Kind.CHANCELLOR:
            turn: Seat | None = player
        elif (turn := round_.board.next_turn(player, len(owed))) is not None:
            owed += (turn,)
        moves = (*self.moves, move)
        return Round(
            self.first, self.deck, round_.board, round_.hands, round_.events, moves, turn, owed, round_.under
        )

    def draw(self, card: int) -> "Round":
        """The round after the next owed draw turns out to be `card`."""
        rest = list(self.drawable)
        if not self.owed or card not in rest:
            raise IllegalMoveError(f"no {card} is left in the deck" if self.owed else "no card is owed")
        if len(rest) == 1:
            return self._settled(1)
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
        hands, last = hands_after(self.hands, events), events[-1]
        under = (*self.under, *(last.cards or ())) if type(last) is Bury else self.under
        board, history, owed = self.board.after(events), (*self.events, *events), self.owed[draws:]
        return Round(self.first, self.deck, board, hands, history, self.moves, self.turn, owed, under)


class _OpenHands(Hands):
    """A round's answers to what a card asks. It knows every hand."""

    def __init__(self, played: Round) -> None:
        self.board, self._held = played.board, played.held

    def holds(self, seat: Seat, guess: int) -> bool:
        return self._held(seat) == guess

    def shown(self, seat: Seat, to: Seat) -> int:
        return self._held(seat)

    def duel(self, player: Seat, target: Seat) -> Duel:
        mine, theirs = self._held(player), self._held(target)
        return Duel(mine, theirs, None if mine == theirs else player if mine < theirs else target)

    def discarded(self, seat: Seat) -> int:
        return self._held(seat)


def keeps(hand: Sequence[int]) -> tuple[Keep, ...]:
    """Each distinct choice of a Chancellor who holds `hand`, by the card kept and then the order below."""
    return tuple(Keep(order[0], order[1:]) for order in sorted(set(permutations(hand))))


def _deck_fault(rules: RuleSet, deck: Sequence[int]) -> BadDealError:
    if len(deck) != len(rules.deck):
        return BadDealError(
            Sentence(
                "the deck must have {wanted} cards, not {found}", wanted=len(rules.deck), found=len(deck)
            )
        )
    for value in deck:
        if value not in rules.cards:
            return BadDealError(
                Sentence("the deck has a card of value {value}, and there is none in the game", value=value)
            )
    value = next(value for value in rules.values if deck.count(value) > rules.copies[value])
    card, found, wanted = rules.cards[value], deck.count(value), rules.copies[value]
    return BadDealError(
        Sentence("the deck has {found} of the {card}, not {wanted}", card=card, found=found, wanted=wanted)
    )

"""A turn as the heuristic controllers see it, and the moves that would look stupid in it."""

from typing import Final

from winter_palace.ai.interfaces import Belief, Chances
from winter_palace.ai.knowledge import Knowledge
from winter_palace.rules import Keep, Kind, Move, Seat, View

CERTAIN: Final = 1 - 1e-9


class TurnFacts:
    """A view with its belief, and the facts that follow from the two."""

    def __init__(self, view: View, belief: Belief) -> None:
        self.view, self.board, self.deck = view, view.board, belief.deck
        self.rules = rules = view.rules
        self.knowledge = Knowledge.of(view)
        self.hands: dict[Seat, Chances] = {s: hand for s, hand in enumerate(belief.hands) if hand is not None}
        self.cards_to_come = self.board.deck_size - 1 + (len(view.hand) - 1 if view.choosing else 0)
        """How many more turns the deck allows, once a Chancellor has put his cards back."""
        self.last_turn = self.board.deck_size <= 1
        self.guard = guard = rules.value(Kind.GUARD)
        self.guards_remain = self.knowledge.left(guard) > 0
        self.known: dict[Seat, int] = {}
        for seat, hand in self.hands.items():
            if (card := self.knowledge.known[seat]) is not None:
                self.known[seat] = card
            elif max(hand) > CERTAIN:
                self.known[seat] = rules.values[list(hand).index(max(hand))]
        self._sure_guesses: set[tuple[Seat, int]] = set()
        self._tsarevna = None
        # A target that the courtesy spares is not on offer, so passing it over is no fault.
        offered = {move[:2] for move in view.legal} if self.known else set()
        for seat, card in self.known.items():
            if not self.board.protected[seat]:
                if card != guard and (guard, seat) in offered:
                    self._sure_guesses.add((seat, card))
                if rules.cards[card].fatal and (rules.value(Kind.KNYAZ), seat) in offered:
                    self._tsarevna = seat

    def sheds_seen_card(self, card: int) -> bool:
        """Whether playing `card` leaves in doubt a card that someone has seen."""
        seen = bool(self.knowledge.seen_by)
        return seen and (card == self.view.hand[0] or self.rules.kind(card) is Kind.CHANCELLOR)

    def moves_again(self, seat: Seat) -> bool:
        """Whether the deck lasts until the next turn of `seat`, if nobody goes out first."""
        standing = self.board.standing
        turns = (standing.index(seat) - standing.index(self.view.seat)) % len(standing) or len(standing)
        return turns <= self.cards_to_come

    def keeps_seen_card(self, card: int) -> bool:
        """Whether playing `card` leaves a card that someone has seen, while a Guard may yet name it."""
        exposed = bool(self.knowledge.seen_by) and self.guards_remain and not self.last_turn
        return exposed and not self.sheds_seen_card(card)

    def looks_stupid(self, move: Move, kept: int) -> bool:
        """Whether `move` is stupid for any other reason than `keeps_seen_card`."""
        card, target, guess = move
        if self.last_turn and card > kept:
            return True
        if self._sure_guesses and (target, guess) not in self._sure_guesses:
            return True
        return target is not None and self._badly_aimed(self.rules.kind(card), target, guess, kept)

    def badly_kept(self, choice: Keep) -> bool:
        """Whether a Chancellor gives up his highest card although he will not move again."""
        return choice.keep < max(self.view.hand) and not self.moves_again(self.view.seat)

    def _badly_aimed(self, kind: Kind, target: Seat, guess: int | None, kept: int) -> bool:
        if target == self.view.seat or self.board.protected[target]:
            return True
        if guess is not None:
            elsewhere = sum(held == guess for seat, held in self.known.items() if seat != target)
            return self.knowledge.left(guess) <= elsewhere + self.knowledge.under.count(guess)
        if kind is Kind.PRIEST:
            return target in self.known
        if kind is Kind.BARON:
            return self.rules.kind(kept) in (Kind.GUARD, Kind.SPY) or self.known.get(target, kept) > kept
        if kind is Kind.KNYAZ:
            return self._tsarevna not in (None, target)
        return kind is Kind.TSAR and (kept == self.guard or (self.guards_remain and self.moves_again(target)))

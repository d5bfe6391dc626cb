"""A turn as the rule-of-thumb controllers see it, and the moves that would look stupid in it."""

from typing import Final

from winter_palace.ai.box import LOWEST
from winter_palace.ai.interfaces import Belief, Chances
from winter_palace.ai.knowledge import Knowledge
from winter_palace.rules import BARON, GUARD, KNYAZ, PRIEST, TSAR, TSAREVNA, Move, Seat, View

CERTAIN: Final = 1 - 1e-9


class Position:
    def __init__(self, view: View, belief: Belief) -> None:
        self.view, self.board, self.deck = view, view.board, belief.deck
        self.knowledge = Knowledge.of(view)
        self.hands: dict[Seat, Chances] = {s: hand for s, hand in enumerate(belief.hands) if hand is not None}
        self.last_turn = self.board.deck_size <= 1
        self.guards_remain = self.knowledge.left(GUARD) > 0
        self.known: dict[Seat, int] = {}
        for seat, hand in self.hands.items():
            if (card := self.knowledge.known[seat]) is not None:
                self.known[seat] = card
            elif max(hand) > CERTAIN:
                self.known[seat] = list(hand).index(max(hand)) + LOWEST
        # A target that the courtesy spares is not on offer, so passing it over is no fault.
        offered = {move[:2] for move in view.legal} if self.known else set()
        exposed = [(seat, card) for seat, card in self.known.items() if not self.board.protected[seat]]
        self._sure_guesses = {(s, card) for s, card in exposed if card != GUARD and (GUARD, s) in offered}
        self._tsarevna = next((s for s, card in exposed if card == TSAREVNA and (KNYAZ, s) in offered), None)

    def sheds_seen_card(self, card: int) -> bool:
        return bool(self.knowledge.seen_by) and card == self.view.hand[0]

    def moves_again(self, seat: Seat) -> bool:
        """Whether the deck lasts until the next turn of `seat`, if nobody goes out first."""
        standing = self.board.standing
        turns = (standing.index(seat) - standing.index(self.view.seat)) % len(standing) or len(standing)
        return turns < self.board.deck_size

    def keeps_seen_card(self, card: int) -> bool:
        """Whether playing `card` leaves a card that someone has seen, while a Guard may yet name it."""
        exposed = bool(self.knowledge.seen_by) and self.guards_remain and not self.last_turn
        return exposed and card != self.view.hand[0]

    def looks_stupid(self, move: Move, kept: int) -> bool:
        """Whether `move` is stupid for any other reason than `keeps_seen_card`."""
        card, target, guess = move
        if self.last_turn and card > kept:
            return True
        if self._sure_guesses and (target, guess) not in self._sure_guesses:
            return True
        return target is not None and self._badly_aimed(card, target, guess, kept)

    def _badly_aimed(self, card: int, target: Seat, guess: int | None, kept: int) -> bool:
        if target == self.view.seat or self.board.protected[target]:
            return True
        if guess is not None:
            elsewhere = sum(held == guess for seat, held in self.known.items() if seat != target)
            return self.knowledge.left(guess) <= elsewhere
        if card == PRIEST:
            return target in self.known
        if card == BARON:
            return kept == GUARD or self.known.get(target, kept) > kept
        if card == KNYAZ:
            return self._tsarevna not in (None, target)
        return card == TSAR and (kept == GUARD or (self.guards_remain and self.moves_again(target)))

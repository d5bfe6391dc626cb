"""Why a move is good or bad, in one sentence whose every claim can be checked against the view."""

from collections.abc import Callable, Iterable
from typing import Final

from winter_palace.ai import Belief, Knowledge
from winter_palace.coach.clues import clues
from winter_palace.coach.wording import Voice, odds
from winter_palace.rules import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
    Seat,
    View,
)

_SURE: Final = 1 - 1e-9
_TELLING: Final = 1.2
"""A clue is cited only where it makes a card this many times likelier than counting does."""


class Reasons:
    """For the moves of one view, by one belief about the hidden cards."""

    def __init__(self, view: View, belief: Belief, voice: Voice) -> None:
        self._view, self._belief, self._voice = view, belief, voice
        self._me, self._knowledge, self._clues = view.seat, Knowledge.of(view), clues(view)
        self._last = view.board.deck_size <= 1

    def why(self, move: Move) -> str:
        return self._voice.sentence(self._clause(move))

    def _clause(self, move: Move) -> str:
        view, voice, kept, target = self._view, self._voice, self._view.kept(move), move.target
        if view.is_suicide(move):
            return f"discarding the Tsarevna puts {voice.name(self._me)} out of the round"
        if move.card == TSARITSA and kept in (KNYAZ, TSAR):
            return f"the Tsaritsa must be played when held beside {voice.card(kept)}"
        if target == self._me:
            return self._redraw(kept)
        if target is None or view.board.protected[target]:
            return self._quiet(move, kept)
        if move.guess is not None:
            return self._guess(target, move.guess, kept) + self._shedding(move)
        aimed: dict[int, Callable[[Seat, int], str]] = {
            PRIEST: self._look,
            BARON: self._duel,
            KNYAZ: self._dismissal,
            TSAR: self._swap,
        }
        return aimed[move.card](target, kept) + (self._tempo(move) or self._shedding(move))

    def _quiet(self, move: Move, kept: int) -> str:
        """A move that touches nobody's hand."""
        voice, left = self._voice, self._knowledge.left
        if self._last:
            return self._showdown(kept)
        if move.card == FREYLINA:
            return self._shelter(kept)
        if move.card == TSARITSA:
            feigned = " or ".join(voice.card(card) for card in (KNYAZ, TSAR) if left(card))
            bluff = f", and looks as if {feigned} had forced it" if feigned else ""
            return f"playing the Tsaritsa keeps {self._mine(kept)}{bluff}{self._shedding(move)}"
        who = "everyone else is" if move.target is None else voice.does(move.target, "are")
        spent = f"this spends {voice.card(move.card)} with no effect and keeps {self._mine(kept)}"
        return f"{who} protected, so {spent}{self._tempo(move) or self._shedding(move)}"

    def _showdown(self, kept: int) -> str:
        opening = f"this is the last move, and {self._mine(kept)}"
        if (joint := self._belief.joint) is None:
            return f"{opening} goes to the showdown"
        highest = float(joint[(slice(kept - GUARD),) * joint.ndim].sum())
        if highest < 1 - _SURE:
            return f"{opening} cannot be the highest card outright"
        return f"{opening} is the highest card outright {odds(highest)}"

    def _shelter(self, kept: int) -> str:
        voice, left = self._voice, self._knowledge.left
        if self._knowledge.seen_by and kept == self._view.hand[0]:
            return f"{self._watchers()} seen {self._mine(kept)}, and the Freylina shields it for a turn"
        threats = [voice.several(card, left(card)) for card in (GUARD, BARON, KNYAZ) if left(card)][:2]
        danger = f"with {' and '.join(threats)} still unseen, " if threats else ""
        return f"{danger}the Freylina keeps {self._mine(kept)} safe for a turn"

    def _guess(self, target: Seat, guess: int, kept: int) -> str:
        voice, chance, left = self._voice, self._chance(target, [guess]), self._knowledge.left(guess)
        if chance < 1 - _SURE:
            if guess == kept and not left:
                return f"naming {self._mine(kept)} is sure to miss, but suggests that it is somewhere else"
            return f"{voice.name(target)} cannot hold {voice.card(guess)}, so the guess is sure to miss"
        if self._knowledge.known[target] == guess:
            return f"{self._known(target, guess)}, so the guess cannot miss"
        if chance > _SURE:
            return f"{voice.name(target)} can only hold {voice.card(guess)}, so the guess cannot miss"
        if inferred := self._inferred(target, [guess], voice.card(guess)):
            return inferred
        copies = voice.card(guess) if voice.rules.copies[guess] == 1 else voice.several(guess, left)
        unseen = f"{copies} {'is' if left == 1 else 'are'} still unseen"
        return f"{unseen}, and the guess hits {voice.name(target)} {odds(chance)}"

    def _look(self, target: Seat, kept: int) -> str:
        voice, known = self._voice, self._knowledge.known[target]
        if self._last:
            return self._showdown(kept)
        if known is not None:
            return f"{self._known(target, known)}, so the look adds nothing, but it keeps {self._mine(kept)}"
        card = max(voice.rules.values, key=lambda value: self._chance(target, [value]))
        use = "helps to aim" if kept in (GUARD, BARON) else "settles it while keeping"
        guess = f"the best guess at {voice.whose(target)} card, {voice.card(card)},"
        return f"{guess} is right {odds(self._chance(target, [card]))}, and a look {use} {self._mine(kept)}"

    def _duel(self, target: Seat, kept: int) -> str:
        voice, known = self._voice, self._knowledge.known[target]
        if known is not None:
            outcome = "beats" if kept > known else "ties with" if kept == known else "loses to"
            return f"{self._known(target, known)}, which {self._mine(kept)} {outcome}"
        wins, loses = self._chance(target, range(GUARD, kept)), self._chance(target, self._above(kept))
        if wins < 1 - _SURE and loses < 1 - _SURE:
            return f"{self._mine(kept)} can only tie with {voice.whose(target)} card"
        if wins < 1 - _SURE:
            return f"{self._mine(kept)} cannot beat {voice.whose(target)} card, and loses to it {odds(loses)}"
        if wins > _SURE:
            return f"{self._mine(kept)} is sure to beat {voice.whose(target)} card"
        if loses > wins and (inferred := self._inferred(target, self._above(kept), voice.at_least(kept + 1))):
            return f"{inferred}, which beats {self._mine(kept)}"
        risk = "cannot lose" if loses < 1 - _SURE else f"loses {odds(loses)}"
        return f"{self._mine(kept)} beats {voice.whose(target)} card {odds(wins)} and {risk}"

    def _dismissal(self, target: Seat, kept: int) -> str:
        voice, known = self._voice, self._knowledge.known[target]
        if known is not None:
            fate = "discarding her is a knockout" if known == TSAREVNA else "the Knyaz sends it to the pile"
            return f"{self._known(target, known)}, and {fate}"
        fatal = self._chance(target, [TSAREVNA])
        holds = f"{voice.does(target, 'hold')} the Tsarevna {odds(fatal)}"
        if fatal >= 0.2:
            holds = self._inferred(target, [TSAREVNA], "the Tsarevna") or holds
            return f"{holds}, and discarding her is a knockout"
        high = range(TSAR, TSAREVNA + 1)
        if self._chance(target, high) >= 0.3 and (
            inferred := self._inferred(target, high, voice.at_least(TSAR))
        ):
            return f"{inferred}, and the Knyaz sends that card to the pile"
        knockout = f", a knockout {odds(fatal)}," if fatal >= 0.04 else ""
        return f"this makes {voice.name(target)} discard{knockout} and keeps {self._mine(kept)}"

    def _swap(self, target: Seat, kept: int) -> str:
        voice, known = self._voice, self._knowledge.known[target]
        if known is not None:
            return f"{self._known(target, known)}, and the Tsar takes it in exchange for {self._mine(kept)}"
        better = self._chance(target, self._above(kept))
        if better < 1 - _SURE:
            gain = (
                ""
                if self._last
                else f", but {voice.name(self._me)} will know what {voice.does(target, 'hold')}"
            )
            return f"the Tsar gives away {self._mine(kept)} for a card that is no higher{gain}"
        if inferred := self._inferred(target, self._above(kept), voice.at_least(kept + 1)):
            return f"{inferred}, and the Tsar takes that card in exchange for {self._mine(kept)}"
        told = "" if self._last else f", but {voice.name(target)} will know the new card"
        return f"swapping {self._mine(kept)} brings a higher card {odds(better)}{told}"

    def _redraw(self, kept: int) -> str:
        if self._knowledge.seen_by and kept == self._view.hand[0] and not self._last:
            return f"{self._watchers()} seen {self._mine(kept)}, and the Knyaz trades it for a secret card"
        better = sum(self._belief.deck[card - GUARD] for card in self._above(kept))
        if better < 1 - _SURE:
            return f"no card in the deck is higher than {self._mine(kept)}, which the Knyaz throws away"
        return f"a new card is higher than {self._mine(kept)} {odds(better)}"

    def _inferred(self, target: Seat, cards: Iterable[int], what: str) -> str | None:
        """What the target did and so how often it holds one of `cards`, if a clue points that way."""
        cards, voice, clue = list(cards), self._voice, self._clues[target]
        chance, unseen = self._chance(target, cards), self._knowledge.unseen
        counted = sum(map(self._knowledge.left, cards)) / sum(unseen)
        if clue is None or chance < _TELLING * counted or chance < 1 - _SURE:
            return None
        if clue.kind == "kept" and clue.card is not None:
            moves = f"{voice.whose(target)} play so far, most recently {voice.card(clue.card)},"
            return f"{moves} points to {what} {odds(chance)}"
        if clue.kind == "won" and clue.card is not None:
            fact = f"won a Baron against {voice.card(clue.card)}"
        elif clue.kind == "tied" and clue.other is not None:
            fact = f"tied a Baron with {voice.name(clue.other)}"
        elif clue.kind == "tsaritsa":
            fact = "played the Tsaritsa"
        else:
            return None
        return f"{voice.name(target)} {fact}, and so {voice.verb(target, 'hold')} {what} {odds(chance)}"

    def _known(self, target: Seat, card: int) -> str:
        voice, clue = self._voice, self._clues[target]
        if clue is not None and clue.kind == "given":
            return f"{voice.name(target)} got {voice.card(card)} from {voice.name(self._me)} in a swap"
        seen = clue is not None and clue.kind == "seen"
        knows = f"{voice.does(self._me, 'have')} seen" if seen else voice.does(self._me, "know")
        return f"{knows} that {voice.does(target, 'hold')} {voice.card(card)}"

    def _tempo(self, move: Move) -> str:
        """With the deck just long enough to come round again, a Knyaz's extra draw costs a turn."""
        board, turn = self._view.board, f"{self._voice.whose(self._me)} next turn"
        if move.card != KNYAZ or move.target is None or board.deck_size != len(board.standing) + 1:
            return ""
        if board.protected[move.target]:
            return f"; with no card redrawn, the deck is just long enough for {turn}"
        if self._chance(move.target, [TSAREVNA]) > _SURE:
            return ""
        return f"; but a redraw leaves the deck too short for {turn}, unless someone goes out"

    def _shedding(self, move: Move) -> str:
        older, drawn = self._view.hand
        if self._last or not self._knowledge.seen_by or older == drawn or move.card == TSAR:
            return ""
        if move.card == older:
            return f"; it also sheds the card that {self._watchers()} seen"
        silenced = move.card in (GUARD, BARON, KNYAZ) and self._knowledge.seen_by == {move.target}
        exposed = older != GUARD and self._knowledge.left(GUARD) and not silenced
        return (
            f"; but {self._watchers()} seen {self._mine(older)}, and a Guard could name it" if exposed else ""
        )

    def _watchers(self) -> str:
        seats = sorted(self._knowledge.seen_by)
        return self._voice.does(seats[0], "have") if len(seats) == 1 else f"{self._voice.listed(seats)} have"

    def _mine(self, card: int) -> str:
        return f"{self._voice.whose(self._me)} {self._voice.title(card)}"

    def _above(self, card: int) -> range:
        return range(card + 1, TSAREVNA + 1)

    def _chance(self, seat: Seat, cards: Iterable[int]) -> float:
        hand = self._belief.hands[seat]
        assert hand is not None
        return sum(hand[card - GUARD] for card in cards)

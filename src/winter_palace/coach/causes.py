"""The fact on the table that lies behind a measured difference between two moves, as a clause.

Each clause reads the same beside either move, and is empty if no such fact stands out.
"""

from collections.abc import Sequence
from typing import Final

from winter_palace.ai import Knowledge
from winter_palace.coach.contrasts import Contrast, Contrasts, Part
from winter_palace.coach.tells import tells
from winter_palace.coach.wording import Voice, percent
from winter_palace.rules import AnyMove, Keep, Kind, Move, Seat, View

_STRIKING: Final = 0.2
_TELLING: Final = 1.2
"""A tell is cited only where it makes a card this many times likelier than counting does."""


class Causes:
    def __init__(self, view: View, contrasts: Contrasts, voice: Voice) -> None:
        self._view, self._contrasts, self._voice = view, contrasts, voice
        self._me, self._knowledge, self._tells = view.seat, Knowledge.of(view), tells(view)

    def of(self, contrast: Contrast, better: AnyMove, worse: AnyMove) -> str:
        if contrast.part in (Part.LASTING, Part.LAST_IN) and (strike := self._strike(better, worse)):
            return strike
        match contrast.part:
            case Part.KNOCKOUT:
                return self._aim(better, worse)
            case Part.BACKFIRE:
                return self._lost_duel(worse)
            case Part.LAST_MOVE | Part.LEAD | Part.SHOWDOWN:
                return self._rank(better, worse)
            case Part.REPLIES:
                return self._threat(contrast.threat, better, worse)
            case Part.LASTING:
                return self._danger(contrast.threat, better, worse)
            case Part.FOLLOW_UP | Part.LAST_IN:
                return self._preparation(better, worse)
            case Part.SPY:
                return self._claim(better, worse)

    def unmeasured(self, better: AnyMove, worse: AnyMove) -> str:
        """What `better` learns or hides that `worse` does not, for when the playouts show no difference."""
        if (look := self._look(better)) and not self._look(worse):
            return look
        watched = self._contrasts.rival(better) in self._knowledge.seen_by
        if self._is_seen(worse) and (watched or not self._is_seen(better)):
            return f"{self._watchers()} seen {self._mine(self._view.kept(worse))}"
        return self._bluff(better, worse)

    def _strike(self, better: AnyMove, worse: AnyMove) -> str:
        """The better move's own chance of a knockout, where the worse plays a card that has far less."""
        rival, chance = self._contrasts.rival(better), self._contrasts.knockout(better)
        if rival is None or better[0] == worse[0] or chance - self._contrasts.knockout(worse) < _STRIKING:
            return ""
        voice = self._voice
        return f"the {voice.title(better[0])} knocks {voice.name(rival)} out {percent(chance)} of the time"

    def _bluff(self, better: AnyMove, worse: AnyMove) -> str:
        kept = self._view.kept(better)
        if self._guess(better) != kept or self._guess(worse) == kept:
            return ""
        voice = self._voice
        return f"naming {voice.card(kept)} suggests that {voice.does(self._me, 'hold')} something else"

    def _guess(self, move: AnyMove) -> int | None:
        return None if isinstance(move, Keep) else move.guess

    def left_with(self, move: AnyMove) -> int | None:
        """The card that the move leaves in hand, unless it may be exchanged for another."""
        kind, view = self._kind(move), self._view
        exchanges = (
            (kind is Kind.TSAR and self._contrasts.rival(move) is not None)
            or (isinstance(move, Move) and move.target == self._me)
            or (kind is Kind.CHANCELLOR and view.board.deck_size > 1)
        )
        return None if exchanges else view.kept(move)

    def is_known(self, move: AnyMove) -> bool:
        """Whether the viewer knows the card of the move's target."""
        rival = self._contrasts.rival(move)
        return rival is not None and self._knowledge.known[rival] is not None

    def are_gone(self, cards: Sequence[int]) -> bool:
        return not any(map(self._knowledge.left, cards))

    def _aim(self, better: AnyMove, worse: AnyMove) -> str:
        voice, left, rival = self._voice, self._knowledge.left, self._contrasts.rival(better)
        assert rival is not None and isinstance(better, Move) and isinstance(worse, Move)
        victims, other, counted = self._contrasts.victims(better), self._contrasts.rival(worse), ""
        if known := self._known(rival):
            return known
        if worse.guess is not None and not left(worse.guess):
            if worse.guess == self._view.kept(worse):
                return f"{voice.does(self._me, 'hold')} the only {voice.title(worse.guess)} left"
            return f"no {voice.title(worse.guess)} is left to find"
        if better.guess is not None and worse.guess is not None and left(better.guess) > left(worse.guess):
            unseen = voice.several(better.guess, left(better.guess))
            counted = f"{unseen} are unseen, and just {voice.several(worse.guess, left(worse.guess))}"
        elif self._kind(better) is Kind.KNYAZ:
            counted = f"{voice.name(rival)} may have to discard {voice.card(victims[0])}"
        elif self._kind(better) is Kind.BARON and self._kind(worse) is not Kind.BARON:
            lower, kept = sum(map(left, victims)), self._mine(self._view.kept(better))
            counted = f"{kept} beats {lower} of the {sum(self._knowledge.unseen)} unseen cards"
        if counted and other == rival and worse.guess is not None and better.guess is not None:
            return counted
        return self._told(rival, victims) or counted or ("" if other is None else self._known(other))

    def _lost_duel(self, duel: AnyMove) -> str:
        rival, kept = self._contrasts.rival(duel), self._view.kept(duel)
        assert rival is not None
        higher, unseen = sum(map(self._knowledge.left, self._above(kept))), sum(self._knowledge.unseen)
        counted = f"{higher} of the {unseen} unseen cards beat{'s' * (higher == 1)} {self._mine(kept)}"
        return self._known(rival) or self._told(rival, self._above(kept)) or counted

    def _rank(self, better: AnyMove, worse: AnyMove) -> str:
        voice, kept, rival = self._voice, self._view.kept(better), self._contrasts.rival(better)
        ours, theirs = self.left_with(better), self.left_with(worse)
        if ours is None:
            return self._exchange(better, rival)
        if theirs is None and self._kind(worse) is not Kind.CHANCELLOR:
            verb = "gives" if self._kind(worse) is Kind.TSAR else "throws"
            return f"the {voice.title(worse[0])} {verb} {self._mine(self._view.kept(worse))} away"
        if theirs is not None and ours > theirs:
            return f"a kept {voice.title(ours)} outranks a kept {voice.title(theirs)}"
        if rival is not None and self._kind(better) is Kind.KNYAZ:
            told = self._known(rival) or self._told(rival, self._above(kept))
            discards = f"the {voice.title(better[0])} makes {voice.name(rival)} discard"
            return f"{discards}, and {told}" if told else discards
        guess, lower = self._guess(better), self._guess(worse)
        if rival is None or guess is None or guess < kept or not self._contrasts.knockout(better):
            return self._tempo(better, worse)
        if lower is not None and lower < kept:
            return f"{self._mine(kept)} beats {voice.card(lower)} anyway, but not {voice.card(guess)}"
        if self._contrasts.knockout(better) > self._contrasts.knockout(worse) and (
            aim := self._aim(better, worse)
        ):
            return aim
        return f"a hit removes {voice.card(guess)}, which {self._mine(kept)} does not outrank"

    def _exchange(self, move: AnyMove, rival: Seat | None) -> str:
        voice, kept, name = self._voice, self._view.kept(move), self._voice.title(move[0])
        if self._kind(move) is Kind.CHANCELLOR:
            return (
                f"the {name} offers a choice of {'three' if self._view.board.deck_size > 2 else 'two'} cards"
            )
        if rival is None:
            return f"the {name} trades {self._mine(kept)} for a new card"
        told = self._known(rival) or self._told(rival, self._above(kept))
        return told or f"the {name} trades {self._mine(kept)} for {voice.whose(rival)} card"

    def _threat(self, threat: Kind | None, better: AnyMove, worse: AnyMove) -> str:
        voice, held, ours = self._voice, self.left_with(worse), self.left_with(better)
        if threat is None or self._ends_round(better):
            return self._tempo(better, worse)
        weapon, rival, kind = self._weapon(threat), self._contrasts.rival(worse), self._kind(worse)
        if kind is Kind.TSAR and rival is not None:
            given = self._view.kept(worse)
            armed = self._view.rules.kind(given) is threat
            use = f"{voice.verb(rival, 'get')} {self._mine(given)} to use" if armed else f"may draw {weapon}"
            return f"after a swap {voice.does(rival, 'know')} {voice.whose(self._me)} card, and {use}"
        if held is None:
            shields = f"the {voice.title(better[0])} protects {voice.name(self._me)} for a turn"
            return shields if self._kind(better) is Kind.FREYLINA else f"the main danger is {weapon}"
        if threat is Kind.GUARD and (bluff := self._bluff(better, worse)):
            return f"{bluff}, which misleads {weapon}"
        if threat is Kind.GUARD and self._is_seen(worse):
            return f"{self._watchers()} seen {self._mine(held)}, and {weapon} could name it"
        if threat is Kind.GUARD and kind is Kind.BARON and rival is not None:
            return f"a duel hints at {self._mine(held)}, and {weapon} could name it"
        discard = f"make {voice.name(self._me)} discard"
        verb = "name" if threat is Kind.GUARD else "beat" if threat is Kind.BARON else discard
        harm = f"{weapon} could {verb}"
        if ours == held:
            disarms = self._guess(better) == self._view.rules.value(threat) != self._guess(worse)
            return f"{harm} {self._mine(held)}" + ", and a hit removes one" * disarms
        if self._kind(better) is Kind.FREYLINA:
            return f"the {voice.title(held)} protects once played, but if she is kept {harm} her"
        never = ours is not None and threat is Kind.GUARD and self._view.rules.kind(ours) is Kind.GUARD
        return f"{harm} a kept {voice.title(held)}" + f", but never {weapon}" * never

    def _danger(self, threat: Kind | None, better: AnyMove, worse: AnyMove) -> str:
        danger = "" if threat is None else f"the main danger is {self._weapon(threat)}"
        return self._tempo(better, worse) or self._bluff(better, worse) or danger

    def _preparation(self, better: AnyMove, worse: AnyMove) -> str:
        voice, ours, theirs = self._voice, self.left_with(better), self.left_with(worse)
        kind = None if ours is None else self._view.rules.kind(ours)
        if look := self._look(better):
            return look + (
                f", and {self._mine(ours)} can then name it"
                if ours is not None and kind is Kind.GUARD
                else ""
            )
        if ours is not None and ours != theirs and kind in (Kind.GUARD, Kind.BARON):
            return f"{voice.card(ours)} is worth keeping for a later turn"
        return self._tempo(better, worse)

    def _claim(self, better: AnyMove, worse: AnyMove) -> str:
        voice, view, rival = self._voice, self._view, self._contrasts.rival(better)
        spy = view.rules.value(Kind.SPY)
        assert spy is not None
        if rival in view.board.spies and rival is not None and self._contrasts.knockout(better):
            return f"{voice.whose(rival)} {voice.title(spy)} counts only while {voice.does(rival, 'are')} in"
        if self._me in view.board.spies:
            return f"{self._mine(spy)} counts only if {voice.does(self._me, 'stay')} in"
        if self._kind(better) is Kind.SPY or (
            isinstance(better, Move) and view.kept(better) == spy and better.target == self._me
        ):
            return f"{voice.card(spy)} counts only once played or discarded"
        if view.kept(better) == spy != view.kept(worse):
            return f"a kept {voice.title(spy)} can still be played"
        hits = self._contrasts.knockout(better) > self._contrasts.knockout(worse)
        return self._aim(better, worse) if hits else ""

    def _tempo(self, better: AnyMove, worse: AnyMove) -> str:
        """A Knyaz's redraw shortens the deck, and a knockout leaves its cards to fewer players."""
        voice, board, knockout = self._voice, self._view.board, self._contrasts.knockout
        for move, other in ((better, worse), (worse, better)):
            if self._ends_round(move) and not self._ends_round(other):
                return f"the card drawn after the {voice.title(move[0])} ends the round"
        if knockout(worse) - knockout(better) >= 0.5 and board.deck_size <= 2 * len(board.standing):
            return "a knockout leaves more turns to those who stay in"
        return ""

    def _ends_round(self, move: AnyMove) -> bool:
        redraws = isinstance(move, Move) and (
            move.target == self._me or self._contrasts.rival(move) is not None
        )
        return (
            self._view.board.deck_size == 2
            and self._kind(move) is Kind.KNYAZ
            and redraws
            and self._contrasts.knockout(move) < 0.5
        )

    def _look(self, move: AnyMove) -> str:
        voice, rival = self._voice, self._contrasts.rival(move)
        if rival is None or self._knowledge.known[rival] is not None or self._view.board.deck_size <= 1:
            return ""
        if self._kind(move) is Kind.PRIEST:
            return f"the {voice.title(move[0])} shows {voice.name(self._me)} {voice.whose(rival)} card"
        if self._kind(move) is Kind.TSAR:
            return f"after a swap {voice.does(self._me, 'know')} {voice.whose(rival)} card"
        return ""

    def _told(self, seat: Seat, cards: Sequence[int]) -> str:
        """What the seat did, if that points to one of `cards`."""
        voice, tell, unseen = self._voice, self._tells[seat], self._knowledge.unseen
        counted = sum(map(self._knowledge.left, cards)) / sum(unseen)
        if tell is None or self._contrasts.holds(seat, list(cards)) <= _TELLING * counted:
            return ""
        name = voice.name(seat)
        if tell.kind == "won" and tell.card is not None:
            return f"{name} won a duel against {voice.card(tell.card)}"
        if tell.kind == "tied" and tell.other is not None:
            return f"{name} tied a duel with {voice.name(tell.other)}"
        if tell.kind == "chose":
            return f"{name} chose that card with {self._weapon(Kind.CHANCELLOR)}"
        if tell.kind == "tsaritsa":
            return f"{name} played {self._weapon(Kind.TSARITSA)}"
        if tell.kind == "kept" and tell.card is not None:
            what = (
                voice.card(cards[0])
                if len(cards) == 1
                else "a low card"
                if cards[0] == voice.rules.values[0]
                else "a high card"
            )
            return f"{voice.whose(seat)} play so far points to {what}"
        return ""

    def _known(self, seat: Seat) -> str:
        voice, tell, card = self._voice, self._tells[seat], self._knowledge.known[seat]
        if card is None:
            return ""
        if tell is not None and tell.kind == "given":
            return f"{voice.name(seat)} got {voice.card(card)} from {voice.name(self._me)} in a swap"
        seen = tell is not None and tell.kind == "seen"
        knows = f"{voice.does(self._me, 'have')} seen" if seen else voice.does(self._me, "know")
        return f"{knows} that {voice.does(seat, 'hold')} {voice.card(card)}"

    def _is_seen(self, move: AnyMove) -> bool:
        """Whether the move leaves in hand a card that a rival knows, and that a Guard can name."""
        held, view = self.left_with(move), self._view
        nameable = held is not None and view.rules.kind(held) is not Kind.GUARD
        return bool(self._knowledge.seen_by) and nameable and held == view.hand[0] and not view.choosing

    def _watchers(self) -> str:
        seats = sorted(self._knowledge.seen_by)
        return self._voice.does(seats[0], "have") if len(seats) == 1 else f"{self._voice.listed(seats)} have"

    def _kind(self, move: AnyMove) -> Kind | None:
        return None if isinstance(move, Keep) else self._view.rules.kind(move.card)

    def _weapon(self, kind: Kind) -> str:
        value = self._view.rules.value(kind)
        assert value is not None
        return self._voice.card(value)

    def _mine(self, card: int) -> str:
        return f"{self._voice.whose(self._me)} {self._voice.title(card)}"

    def _above(self, card: int) -> list[int]:
        return [value for value in self._view.rules.values if value > card]

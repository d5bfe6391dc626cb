"""A round in plain sentences. They tell no more than the events that they are given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final, Literal, NamedTuple, TypeAlias

from winter_palace.language.cards import CardName
from winter_palace.language.catalogue import capital, listed, tr
from winter_palace.rules import (
    AnyMove,
    Aside,
    Bury,
    Discard,
    Draw,
    Event,
    Keep,
    Kind,
    Move,
    Out,
    Outcome,
    Round,
    RuleSet,
    Seat,
    Swap,
    Turn,
    turns,
)
from winter_palace.rules.cards import Targeted

BeatKind: TypeAlias = Literal[
    "deal",
    "aside",
    "draw",
    "play",
    "blocked",
    "hit",
    "miss",
    "look",
    "duel",
    "tie",
    "swap",
    "discard",
    "redraw",
    "consult",
    "bury",
    "out",
    "end",
]

_DUELS: Final = (Outcome.WON, Outcome.LOST, Outcome.TIED)


class Beat(NamedTuple):
    """One thing that happened, small enough to show at once."""

    kind: BeatKind
    text: str
    """Empty where there is nothing to say, as for a card dealt face down."""
    move: int
    """The number, from 1, of the move that it is part of, the draw before it included. 0 for the deal.

    A Chancellor's choice is a move of its own, as it is in a record.
    """
    told: int
    """How many events have happened once this has."""
    seat: Seat | None = None
    target: Seat | None = None
    card: int | None = None


class Narrator:
    """Tells a view's events, or a round's. The seat `you`, which for a view is its own, is "you".

    With `familiar`, cards go by their names in Love Letter: the King, and not the Tsar.
    """

    def __init__(
        self, rules: RuleSet, names: Sequence[str], you: Seat | None = None, *, familiar: bool = False
    ) -> None:
        self.rules, self.names, self.you, self._familiar = rules, names, you, familiar

    def beats(self, events: Sequence[Event]) -> list[Beat]:
        beats: list[Beat] = []
        played = {turn.start: turn for turn in turns(events, self.rules, len(self.names))}
        dealt: set[Seat] = set()
        move = index = 0
        while index < len(events):
            event, told = events[index], index + 1
            if (turn := played.get(index)) is not None:
                beats += self._turn(turn, events, move)
                move, told = beats[-1].move, turn.end
            elif type(event) is Draw:
                kind: BeatKind = "draw" if event.seat in dealt else "deal"
                move += kind == "draw"
                dealt.add(event.seat)
                beats.append(Beat(kind, self._drawn(kind, event), move, told, event.seat, card=event.card))
            elif type(event) is Aside:
                text = tr("{card:A} is set aside face up.", card=self.named(event.card))
                beats.append(Beat("aside", text, move, told, card=event.card))
            index = told
        return beats

    def paragraphs(self, events: Sequence[Event]) -> list[str]:
        """The deal, and then a paragraph for each turn, from its draw to its outcome."""
        return [" ".join(beat.text for beat in turn if beat.text) for turn in by_turn(self.beats(events))]

    def headline(self, winners: Sequence[Seat], prize: str = "round") -> str:
        """Such as "Athos wins the round". The other `prize` is "match"."""
        if len(winners) > 1:
            names = self.subject(winners)
            return (
                tr("{names} share the match", names=names)
                if prize == "match"
                else tr("{names} share the round", names=names)
            )
        if prize == "match":
            return self.by(winners[0], "You win the match", "{name} wins the match")
        return self.by(winners[0], "You win the round", "{name} wins the round")

    def reason(self, round_: Round) -> str:
        """Why a finished round went to its winners."""
        standing, winner = round_.board.standing, round_.winners[0]
        if len(standing) == 1:
            return tr("Everyone else is out.")
        best, total = round_.held(winner), round_.board.total(winner)
        tied = [seat for seat in standing if round_.held(seat) == best]
        fields = {"card": self.named(best), "value": best, "names": self.listed(tied)}
        last_card = round_.board.deck_size and not sets_a_card_apart(self.rules)
        if len(tied) == 1 and last_card:
            return tr(
                "The deck is down to its last card, and {card:the} ({value}) is the highest card held.",
                **fields,
            )
        if len(tied) == 1:
            return tr("The deck has run out, and {card:the} ({value}) is the highest card held.", **fields)
        if last_card:
            tie = tr("The deck is down to its last card, and {names} each hold {card:a}.", **fields)
        else:
            tie = tr("The deck has run out, and {names} each hold {card:a}.", **fields)
        if not self.rules.discards_break_ties:
            return tie
        if len(round_.winners) > 1:
            return f"{tie} " + tr("The highest total of discards, {total}, is tied too.", total=total)
        second = max(round_.board.total(seat) for seat in tied if seat != winner)
        return f"{tie} " + tr("Discards break the tie, {total} to {second}.", total=total, second=second)

    def ending(self, round_: Round) -> str:
        """Who won a finished round, and why."""
        return f"{self.reason(round_)} {self.headline(round_.winners)}. {self.spy(round_)}".rstrip()

    def spy(self, round_: Round) -> str:
        """What became of the Spy's token in a finished round. Empty if nobody still in had a claim."""
        claimants = round_.board.spies
        if len(claimants) > 1:
            return tr(
                "{names} each have a Spy, so neither takes a token for it.", names=self.subject(claimants)
            )
        if not claimants:
            return ""
        if claimants[0] in round_.winners:
            return self.by(
                claimants[0],
                "You take another token as the only player left in with a Spy.",
                "{name} takes another token as the only player left in with a Spy.",
            )
        return self.by(
            claimants[0],
            "You take a token as the only player left in with a Spy.",
            "{name} takes a token as the only player left in with a Spy.",
        )

    def award(self, round_: Round, winner: Seat) -> str:
        """The token that a winner of a finished round takes."""
        if len(round_.board.standing) == 1:
            return self.by(
                winner,
                "You take a token as the last player in.",
                "{name} takes a token as the last player in.",
            )
        return self.by(
            winner, "You take a token for the highest card.", "{name} takes a token for the highest card."
        )

    def downfall(self, turn: Turn) -> str:
        """Why the seat `you` went out, in the turn of its own view in which it did."""
        assert turn.out == self.you and turn.discarded is not None
        fields = {
            "played": self.named(turn.move.card),
            "lost": self.named(turn.discarded),
            "value": turn.discarded,
        }
        if turn.outcome is Outcome.HIT:
            return tr(
                "{name}’s {played} guessed your {lost} ({value}).", name=self.names[turn.seat], **fields
            )
        higher = turn.mover_card if turn.outcome is Outcome.WON else turn.target_card
        if turn.outcome in (Outcome.WON, Outcome.LOST) and higher is not None and turn.victor is not None:
            fields |= {"name": self.names[turn.victor], "card": self.named(higher), "higher": higher}
            if turn.outcome is Outcome.WON:
                return tr("{name}’s {played}: {card:a} ({higher}) beats your {lost} ({value}).", **fields)
            return tr("Your {played}: {name}’s {card} ({higher}) beats your {lost} ({value}).", **fields)
        if turn.move.target is None:
            return tr("You played {played:the} ({value}).", played=fields["played"], value=turn.move.card)
        return self.by(
            turn.seat,
            "Your {played} made you discard {lost:the} ({value}).",
            "{name}’s {played} made you discard {lost:the} ({value}).",
            **fields,
        )

    def label(self, seat: Seat, move: AnyMove) -> str:
        """A move as an entry in a list, such as "Guard on Porthos, guessing the Tsar"."""
        if isinstance(move, Keep):
            fields = {
                "kept": self.named(move.keep),
                "first": self.named(move.under[0]),
                "second": self.named(move.under[-1]),
            }
            if len(move.under) == 1:
                return tr("Keep {kept:the}; under the deck: {first}", **fields)
            return tr("Keep {kept:the}; under the deck: {first}, then {second}", **fields)
        card = self.named(move.card)
        if move.target is None:
            return f"{card}"
        if move.target == seat:
            return self.by(seat, "{card} on yourself", "{card} on themselves", card=card)
        if move.guess is None:
            return self.by(move.target, "{card} on you", "{card} on {name}", card=card)
        guess = self.named(move.guess)
        return self.by(
            move.target,
            "{card} on you, guessing {guess:a}",
            "{card} on {name}, guessing {guess:a}",
            card=card,
            guess=guess,
        )

    def played(self, seat: Seat, move: Move) -> str:
        """Such as "Athos plays a Guard on you, guessing the Tsar."."""
        fields: dict[str, object] = {"card": self.named(move.card)}
        if move.target is None:
            return self.by(seat, "You play {card:a}.", "{name} plays {card:a}.", **fields)
        if move.target == seat:
            return self.by(
                seat, "You play {card:a} on yourself.", "{name} plays {card:a} on themselves.", **fields
            )
        fields |= {"name": self.names[seat], "target": self.names[move.target]}
        if move.guess is None:
            if move.target == self.you:
                return tr("{name} plays {card:a} on you.", **fields)
            return self.by(
                seat, "You play {card:a} on {target}.", "{name} plays {card:a} on {target}.", **fields
            )
        fields["guess"] = self.named(move.guess)
        if move.target == self.you:
            return tr("{name} plays {card:a} on you, guessing {guess:a}.", **fields)
        return self.by(
            seat,
            "You play {card:a} on {target}, guessing {guess:a}.",
            "{name} plays {card:a} on {target}, guessing {guess:a}.",
            **fields,
        )

    def move(self, seat: Seat, move: AnyMove) -> str:
        """A move as an English phrase, such as "a Guard on Porthos, guessing the Tsar"."""
        if isinstance(move, Keep):
            return (
                f"{self.card(move.keep)} kept, with {' and then '.join(map(self.card, move.under))} put under"
            )
        return f"{self.card(move.card).partition(' ')[0]} {self.label(seat, move)}"

    def card(self, value: int) -> str:
        """Such as "a Baron" or "the Tsar"."""
        return f"{self.named(value):a}"

    def cards(self, values: Iterable[int], join: Callable[[Sequence[str]], str] = listed) -> str:
        """Such as "a Baron and the Tsar", as the object of a verb."""
        return join([tr("{card:a}", card=self.named(value)) for value in values])

    def title(self, value: int) -> str:
        """Such as "Baron"."""
        return f"{self.named(value)}"

    def named(self, value: int) -> CardName:
        """For a field of a sentence."""
        return CardName(self.rules.cards[value].kind, self.rules.copies[value] == 1, self._familiar)

    def filled(self, text: str) -> str:
        """Fixed text, translated, with each field such as `{Tsar}` as this narrator calls that card."""
        return tr(text, **{card.name: self.named(value) for value, card in self.rules.cards.items()})

    def listed(self, seats: Sequence[Seat]) -> str:
        """Such as "you, Athos and Aramis"."""
        return listed([tr("you") if seat == self.you else self.names[seat] for seat in seats])

    def subject(self, seats: Sequence[Seat]) -> str:
        """The same, to open a sentence. A name is left as it is written."""
        return capital(self.listed(seats)) if seats[0] == self.you else self.listed(seats)

    def by(self, seat: Seat, yours: str, theirs: str, /, **fields: object) -> str:
        """One of two sentences, translated: of "you", or of the seat in the field `name`."""
        return tr(yours if seat == self.you else theirs, **{"name": self.names[seat], **fields})

    def _turn(self, turn: Turn, events: Sequence[Event], move: int) -> Iterator[Beat]:
        seat, target, told = turn.seat, turn.move.target, turn.start + 1
        yield Beat("play", self._played(turn), move, told, seat, target, turn.move.card)
        for kind, text, length in self._outcome(turn, events):
            yield Beat(kind, text, move, told + length, seat, target)
        for told, event in enumerate(events[turn.start + 1 : turn.end], turn.start + 2):
            if type(event) is Discard:
                text = self.by(
                    event.seat,
                    "You discard {card:a}.",
                    "{name} discards {card:a}.",
                    card=self.named(event.card),
                )
                yield Beat("discard", text, move, told, event.seat, card=event.card)
            elif type(event) is Out:
                yield Beat(
                    "out", self.by(event.seat, "You are out.", "{name} is out."), move, told, event.seat
                )
            elif type(event) is Draw and turn.outcome is Outcome.EXCHANGED:
                text = self._consulted(turn) if told == turn.start + 2 else ""
                yield Beat("consult", text, move, told, seat, card=event.card)
            elif type(event) is Draw:
                yield Beat("redraw", self._drawn("redraw", event), move, told, event.seat, card=event.card)
            elif type(event) is Bury:
                yield Beat("bury", self.buried(seat, turn.under or (), turn.buried), move + 1, told, seat)

    def _outcome(self, turn: Turn, events: Sequence[Event]) -> Iterator[tuple[BeatKind, str, int]]:
        """What a play led to, short of a card moving: its kind, its sentence and how many events it takes."""
        outcome, target = turn.outcome, turn.move.target
        if target is None:
            if isinstance(self.rules.cards[turn.move.card], Targeted):
                yield "blocked", tr("Everyone else is protected, so nothing happens."), 0
            elif turn.kind is Kind.CHANCELLOR and outcome is Outcome.NOTHING and turn.board.deck_size <= 1:
                yield "blocked", tr("The deck is empty, so nothing happens."), 0
        elif outcome is Outcome.BLOCKED:
            yield (
                "blocked",
                self.by(
                    target,
                    "You are protected, so nothing happens.",
                    "{name} is protected, so nothing happens.",
                ),
                0,
            )
        elif outcome is Outcome.HIT:
            yield "hit", tr("The guess is right."), 0
        elif outcome is Outcome.MISSED:
            yield "miss", tr("The guess is wrong."), 0
        elif outcome is Outcome.LOOKED:
            yield "look", self._looked(turn, target), 1
        elif outcome in _DUELS:
            yield "duel", self._compared(turn, target), 2
            if outcome is Outcome.TIED:
                yield "tie", tr("It is a tie, so both stay in."), 2
        elif outcome is Outcome.SWAPPED and type(swap := events[turn.end - 1]) is Swap:
            yield "swap", self._swapped(swap), 1

    def _drawn(self, kind: BeatKind, draw: Draw) -> str:
        if draw.card is None:
            return (
                self.by(draw.seat, "You draw a new card.", "{name} draws a new card.")
                if kind == "redraw"
                else ""
            )
        if kind == "deal":
            return self.by(
                draw.seat, "You are dealt {card:a}.", "{name} is dealt {card:a}.", card=self.named(draw.card)
            )
        return self.by(draw.seat, "You draw {card:a}.", "{name} draws {card:a}.", card=self.named(draw.card))

    def _played(self, turn: Turn) -> str:
        if turn.outcome is not Outcome.PROTECTED:
            return self.played(turn.seat, turn.move)
        return self.by(
            turn.seat,
            "You play {card:a} and are protected for a turn.",
            "{name} plays {card:a} and is protected for a turn.",
            card=self.named(turn.move.card),
        )

    def _looked(self, turn: Turn, target: Seat) -> str:
        fields: dict[str, object] = {"name": self.names[turn.seat], "target": self.names[target]}
        if turn.target_card is None:
            if target == self.you:
                return tr("{name} looks at your card.", **fields)
            return tr("{name} looks at {target}’s card.", **fields)
        fields["card"] = self.named(turn.target_card)
        if target == self.you:
            return tr("{name} sees that you hold {card:a}.", **fields)
        return self.by(
            turn.seat,
            "You see that {target} holds {card:a}.",
            "{name} sees that {target} holds {card:a}.",
            **fields,
        )

    def _compared(self, turn: Turn, target: Seat) -> str:
        if turn.mover_card is None or turn.target_card is None:
            seat, card = (
                (target, turn.target_card) if turn.mover_card is None else (turn.seat, turn.mover_card)
            )
            if card is None:
                return tr("They compare hands in secret.")
            return tr(
                "You compare hands: {name} holds {card:a}.", name=self.names[seat], card=self.named(card)
            )
        fields = self._two_hands(turn.seat, turn.mover_card, target, turn.target_card)
        if target == self.you:
            return tr("You compare hands: {name} holds {card:a} and you hold {other:a}.", **fields)
        return self.by(
            turn.seat,
            "You compare hands: you hold {card:a} and {target} holds {other:a}.",
            "They compare hands: {name} holds {card:a} and {target} holds {other:a}.",
            **fields,
        )

    def _swapped(self, swap: Swap) -> str:
        if swap.card is None:
            return tr("They swap hands.")
        if swap.given is None:
            return tr("You swap hands, and now hold {card:a}.", card=self.named(swap.card))
        fields = self._two_hands(swap.seat, swap.card, swap.target, swap.given)
        if swap.target == self.you:
            return tr("You swap hands: now {name} holds {card:a} and you hold {other:a}.", **fields)
        return self.by(
            swap.seat,
            "You swap hands: now you hold {card:a} and {target} holds {other:a}.",
            "They swap hands: now {name} holds {card:a} and {target} holds {other:a}.",
            **fields,
        )

    def _two_hands(self, seat: Seat, card: int, target: Seat, other: int) -> dict[str, object]:
        return {
            "name": self.names[seat],
            "card": self.named(card),
            "target": self.names[target],
            "other": self.named(other),
        }

    def _consulted(self, turn: Turn) -> str:
        seat, seen = turn.seat, [self.named(card) for card in turn.extra if card is not None]
        if not seen and len(turn.extra) > 1:
            return tr("{name} draws two cards.", name=self.names[seat])
        if not seen:
            return tr("{name} draws the last card.", name=self.names[seat])
        if len(seen) == 1:
            return self.by(seat, "You draw {card:a}.", "{name} draws {card:a}.", card=seen[0])
        if seen[0] == seen[1]:
            return self.by(
                seat, "You draw {card:a} and another.", "{name} draws {card:a} and another.", card=seen[0]
            )
        return self.by(
            seat,
            "You draw {card:a} and {other:a}.",
            "{name} draws {card:a} and {other:a}.",
            card=seen[0],
            other=seen[1],
        )

    def buried(self, seat: Seat, cards: Sequence[int], count: int) -> str:
        """A Chancellor's choice. `cards` is empty if they were not seen."""
        seen = [self.named(card) for card in cards]
        if not seen and count > 1:
            return tr("{name} puts two cards under the deck.", name=self.names[seat])
        if not seen:
            return tr("{name} puts one card under the deck.", name=self.names[seat])
        if len(seen) == 1:
            return self.by(
                seat, "You put {card:a} under the deck.", "{name} puts {card:a} under the deck.", card=seen[0]
            )
        if seen[0] == seen[1]:
            return self.by(
                seat,
                "You put {card:a} and another under the deck.",
                "{name} puts {card:a} and another under the deck.",
                card=seen[0],
            )
        return self.by(
            seat,
            "You put {card:a} and then {other:a} under the deck.",
            "{name} puts {card:a} and then {other:a} under the deck.",
            card=seen[0],
            other=seen[1],
        )


def by_turn(beats: Sequence[Beat]) -> list[list[Beat]]:
    """The beats of the deal, and then of each turn. A Chancellor's two moves are one turn."""
    return [list(turn) for _, turn in groupby(beats, lambda beat: beat.move - (beat.kind == "bury"))]


def sets_a_card_apart(rules: RuleSet) -> bool:
    """Whether the bottom card lies apart from the deck, as it must where cards can be put under that."""
    return rules.value(Kind.CHANCELLOR) is not None

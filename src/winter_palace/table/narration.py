"""A round in plain sentences. They tell no more than the events that they are given."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from winter_palace.rules import (
    BARON,
    Aside,
    Board,
    Discard,
    Draw,
    Event,
    Move,
    Out,
    Play,
    Round,
    RuleSet,
    Seat,
    See,
    Swap,
)
from winter_palace.rules.cards import Targeted

Kind: TypeAlias = Literal[
    "deal", "aside", "draw", "play", "blocked", "miss", "look", "duel", "tie", "swap", "discard", "redraw",
    "out", "end",
]  # fmt: skip


class Beat(NamedTuple):
    """One thing that happened, small enough to show at once."""

    kind: Kind
    text: str
    """Empty where there is nothing to say, as for a card dealt face down."""
    move: int
    """The number, from 1, of the move that it is part of, the draw before it included. 0 for the deal."""
    told: int
    """How many events have happened once this has."""
    seat: Seat | None = None
    target: Seat | None = None
    card: int | None = None


class Narrator:
    """Tells a view's events, or a round's. The seat `you`, which for a view is its own, is "you"."""

    def __init__(self, rules: RuleSet, names: Sequence[str], you: Seat | None = None) -> None:
        self._rules, self._names, self._you = rules, names, you

    def beats(self, events: Sequence[Event]) -> list[Beat]:
        beats: list[Beat] = []
        board = Board.empty(self._rules, len(self._names))
        holding: set[Seat] = set()
        move = 0
        for index, event in enumerate(events):
            told = index + 1
            if type(event) is Draw:
                kind: Kind = "draw" if event.seat in holding else "redraw" if move else "deal"
                move += kind == "draw"
                holding.add(event.seat)
                beats.append(Beat(kind, self._drawn(kind, event), move, told, event.seat, card=event.card))
            elif type(event) is Aside:
                text = f"{_capital(self.card(event.card))} is set aside face up."
                beats.append(Beat("aside", text, move, told, card=event.card))
            elif type(event) is Play:
                text = self._played(event)
                beats.append(Beat("play", text, move, told, event.seat, event.target, event.card))
                for kind, text, length in self._effects(board, event, events[told : told + 3]):
                    beats.append(Beat(kind, text, move, told + length, event.seat, event.target))
            elif type(event) is Discard:
                holding.remove(event.seat)
                text = f"{self._does(event.seat, 'discard')} {self.card(event.card)}."
                beats.append(Beat("discard", text, move, told, event.seat, card=event.card))
            elif type(event) is Out:
                beats.append(
                    Beat("out", f"{self._does(event.seat, 'are', 'is')} out.", move, told, event.seat)
                )
            board = board.after([event])
        return beats

    def paragraphs(self, events: Sequence[Event]) -> list[str]:
        """The deal, and then a paragraph for each move, from its draw to its outcome."""
        beats = self.beats(events)
        moves = range(beats[-1].move + 1 if beats else 0)
        return [" ".join(beat.text for beat in beats if beat.move == move and beat.text) for move in moves]

    def headline(self, winners: Sequence[Seat], prize: str = "round") -> str:
        """Such as "Athos wins the round"."""
        if len(winners) == 1:
            return f"{self._does(winners[0], 'win')} the {prize}"
        return f"{self.subject(winners)} share the {prize}"

    def reason(self, table: Round) -> str:
        """Why a finished round went to its winners."""
        standing, winner = table.board.standing, table.winners[0]
        if len(standing) == 1:
            return "Everyone else is out."
        best, total = table.held(winner), table.board.total(winner)
        name = self._rules.cards[best].name
        tied = [seat for seat in standing if table.held(seat) == best]
        spent = "The deck is down to its last card" if table.board.deck_size else "The deck has run out"
        if len(tied) == 1:
            return f"{spent}, and the {name} ({best}) is the highest card held."
        tie = f"{spent}, and {self.listed(tied)} each hold {self.card(best)}."
        if len(table.winners) > 1:
            return f"{tie} The highest total of discards, {total}, is tied too."
        runner_up = max(table.board.total(seat) for seat in tied if seat != winner)
        return f"{tie} Discards break the tie, {total} to {runner_up}."

    def ending(self, table: Round) -> str:
        """Who won a finished round, and why."""
        return f"{self.reason(table)} {self.headline(table.winners)}."

    def move(self, seat: Seat, move: Move) -> str:
        """A move as a phrase, such as "a Guard on Porthos, guessing the Tsar"."""
        phrase = self.card(move.card)
        if move.target is not None:
            itself = "yourself" if seat == self._you else "themselves"
            phrase += f" on {itself if move.target == seat else self._whom(move.target)}"
        return phrase if move.guess is None else f"{phrase}, guessing {self.card(move.guess)}"

    def card(self, value: int) -> str:
        """Such as "a Baron" or "the Tsar"."""
        return f"{'the' if self._rules.copies[value] == 1 else 'a'} {self._rules.cards[value].name}"

    def listed(self, seats: Sequence[Seat]) -> str:
        """Such as "you, Athos and Aramis"."""
        *others, last = (self._whom(seat) for seat in seats)
        return f"{', '.join(others)} and {last}" if others else last

    def subject(self, seats: Sequence[Seat]) -> str:
        """The same, to open a sentence. A name is left as it is written."""
        return _capital(self.listed(seats)) if seats[0] == self._you else self.listed(seats)

    def _drawn(self, kind: Kind, draw: Draw) -> str:
        if draw.card is None:
            return f"{self._does(draw.seat, 'draw')} a new card." if kind == "redraw" else ""
        if kind == "deal":
            return f"{self._does(draw.seat, 'are', 'is')} dealt {self.card(draw.card)}."
        return f"{self._does(draw.seat, 'draw')} {self.card(draw.card)}."

    def _played(self, play: Play) -> str:
        said = f"{self._does(play.seat, 'play')} {self.move(play.seat, play.move)}"
        if self._rules.cards[play.card].protects:
            return f"{said} and {'are' if play.seat == self._you else 'is'} protected for a turn."
        return f"{said}."

    def _effects(self, board: Board, play: Play, after: Sequence[Event]) -> Iterator[tuple[Kind, str, int]]:
        """What a play led to, short of a discard: its kind, its sentence and how many events it takes."""
        first, second, third = (*after, None, None, None)[:3]
        if play.target is None:
            if isinstance(self._rules.cards[play.card], Targeted):
                yield "blocked", "Everyone else is protected, so nothing happens.", 0
        elif board.protected[play.target]:
            yield "blocked", f"{self._does(play.target, 'are', 'is')} protected, so nothing happens.", 0
        elif play.guess is not None and type(first) is not Discard:
            yield "miss", "The guess is wrong.", 0
        elif play.card == BARON and type(first) is See and type(second) is See:
            yield "duel", self._compared(first, second), 2
            if type(third) is not Discard:
                yield "tie", "It is a tie, so both stay in.", 2
        elif type(first) is See:
            yield "look", self._looked(first), 1
        elif type(first) is Swap:
            yield "swap", self._swapped(first), 1

    def _looked(self, look: See) -> str:
        if look.card is not None:
            return f"{self._does(look.by, 'see')} that {self._holds(look.seat, look.card)}."
        whose = "your" if look.seat == self._you else f"{self._names[look.seat]}’s"
        return f"{self._does(look.by, 'look')} at {whose} card."

    def _compared(self, first: See, second: See) -> str:
        shown = [self._holds(look.seat, look.card) for look in (second, first) if look.card is not None]
        who = "You" if self._you in (first.seat, first.by) else "They"
        return f"{who} compare hands: {' and '.join(shown)}." if shown else "They compare hands in secret."

    def _swapped(self, swap: Swap) -> str:
        if swap.card is None:
            return "They swap hands."
        if swap.given is None:
            return f"You swap hands, and now hold {self.card(swap.card)}."
        held = self._holds(swap.seat, swap.card), self._holds(swap.target, swap.given)
        who = "You" if self._you in (swap.seat, swap.target) else "They"
        return f"{who} swap hands: now {held[0]} and {held[1]}."

    def _holds(self, seat: Seat, card: int) -> str:
        return f"{self._whom(seat)} {'hold' if seat == self._you else 'holds'} {self.card(card)}"

    def _does(self, seat: Seat, verb: str, third_person: str = "") -> str:
        return f"You {verb}" if seat == self._you else f"{self._names[seat]} {third_person or verb + 's'}"

    def _whom(self, seat: Seat) -> str:
        return "you" if seat == self._you else self._names[seat]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

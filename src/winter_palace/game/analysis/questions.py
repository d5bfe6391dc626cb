"""What must be asked to add one thing to a page of notes: the deal, a draw, a move, or who won."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Final, TypeAlias, TypeVar

import numpy as np
from msgspec import Struct, structs

from winter_palace.ai import Knowledge
from winter_palace.formats.noted_events import BadNotesError, NotedMove
from winter_palace.formats.notes import Notes
from winter_palace.inference import histories, is_possible
from winter_palace.language.catalogue import tr
from winter_palace.language.narration import Narrator
from winter_palace.rules import Board, Draw, Keep, Move, Play, Seat, View
from winter_palace.rules.cards import Duel, Hands

Entry: TypeAlias = Mapping[str, int]
"""The answers so far, each under its question's name."""

_NOBODY: Final = -1
_SHOWDOWNS: Final = 20_000
"""Histories from which the possible winners are read."""

_Made = TypeVar("_Made")


class Answer(Struct):
    answer: dict[str, int]
    """To add to the entry."""
    label: str
    card: int | None = None
    seat: Seat | None = None


class Question(Struct):
    text: str
    options: list[Answer]


class _UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def settle(
    interview: Callable[[Entry], _Made], entry: Entry, fits: Callable[[_Made], bool]
) -> tuple[Entry, _Made | Question]:
    """What the entry makes, or else the next question, with only the answers that can lead to something.

    A question with one such answer is not asked. An entry that leads nowhere is begun again.
    """

    def possible(entry: Entry) -> bool:
        try:
            return fits(interview(entry))
        except _UnansweredError as open_:
            return any(possible({**entry, **option.answer}) for option in open_.question.options)

    if entry and not possible(entry):
        entry = {}
    while True:
        try:
            return entry, interview(entry)
        except _UnansweredError as open_:
            question = open_.question
        options = [option for option in question.options if possible({**entry, **option.answer})]
        if len(options) != 1:
            return entry, Question(question.text, options)
        entry = {**entry, **options[0].answer}


def some_deal_fits(notes: Notes) -> bool:
    try:
        return is_possible(notes.bare_view(drawn=False))
    except BadNotesError:
        return False


class Interview:
    """Each public method gives what an entry makes of the notes. `settle` finds what the entry lacks."""

    def __init__(self, notes: Notes, voice: Narrator) -> None:
        self._notes, self._voice, self._rules = notes, voice, notes.rules

    def deal(self, entry: Entry) -> Notes:
        seats = range(len(self._notes.players))
        first = self._seat(entry, "first", tr("Who goes first?"), seats)
        dealt = self._card(entry, "dealt", tr("Which card were you dealt?"))
        count = self._rules.face_up.get(len(seats), 0)
        aside = (
            self._card(
                entry, f"aside {n}", tr("Which is face-up card {number} of {count}?", number=n, count=count)
            )
            for n in range(1, count + 1)
        )
        return replace(self._notes, first=first, dealt=dealt, aside=tuple(aside))

    def draw(self, entry: Entry) -> Notes:
        if not self._notes.example().choosing:
            return replace(self._notes, drew=self._card(entry, "drew", tr("Which card did you draw?")))
        drew = [self._card(entry, "drew", tr("Which card did your Chancellor draw first?"))]
        if self._view.board.deck_size > 2:
            drew.append(self._card(entry, "drew next", tr("And which next?")))
        return replace(self._notes, drew=tuple(drew))

    def move(self, entry: Entry) -> Notes:
        notes, mover = self._notes, self._notes.example().turn
        assert mover is not None
        if self._view.choosing:
            noted = self._choice(entry)
        else:
            noted = self._outcome(entry, mover, self._play(entry, mover))
        return replace(notes, moves=(*notes.moves, structs.replace(noted, drew=notes.drew)), drew=None)

    def winners(self, entry: Entry) -> tuple[Seat, ...]:
        """Of a round that is over."""
        seats = sorted({seat for winners in self._showdowns for seat in winners})
        named = [self._seat(entry, "winner", tr("Who won the round?"), seats)]
        while True:
            left = [winners for winners in self._showdowns if set(named) <= set(winners)]
            others = sorted({seat for winners in left for seat in winners} - set(named))
            name = f"winner {len(named) + 1}"
            options = [Answer({name: _NOBODY}, tr("Nobody"))] if tuple(sorted(named)) in left else []
            options += [self._seat_option(name, seat) for seat in others]
            if (
                seat := _asked(
                    entry, tr("Who shared it with {names}?", names=self._voice.listed(named)), options
                )
            ) == _NOBODY:
                return tuple(sorted(named))
            named.append(seat)

    @cached_property
    def _view(self) -> View:
        return self._notes.bare_view(drawn=False)

    @cached_property
    def _showdowns(self) -> set[tuple[Seat, ...]]:
        table, values = self._notes.example(), self._rules.values
        hands = histories(self._view, _SHOWDOWNS, np.random.default_rng(0)).hands
        return {
            replace(table, hands=tuple(() if place < 0 else (values[place],) for place in held)).winners
            for held in np.unique(hands, axis=1).T.tolist()
        }

    def _choice(self, entry: Entry) -> NotedMove:
        keeps = [move for move in self._view.legal if isinstance(move, Keep)]
        keep = self._card(entry, "keep", tr("Which card did you keep?"), (move.keep for move in keeps))
        orders = {move.under[0]: move.under for move in keeps if move.keep == keep}
        first = self._card(entry, "under", tr("Which of the others will be drawn first?"), orders)
        return NotedMove(keep=keep, under=orders[first])

    def _play(self, entry: Entry, mover: Seat) -> Move:
        view, voice = self._view, self._voice
        board = view.board
        if mover == view.seat:
            cards = [move.card for move in view.legal if isinstance(move, Move)]
        else:
            cards = [*filter(Knowledge.of(view).left, self._rules.values)]
        card = self._card(
            entry, "card", voice.by(mover, "Which card did you play?", "Which card did {name} play?"), cards
        )
        moves = list(self._rules.cards[card].moves(board, mover))
        targets = [move.target for move in moves if move.target is not None]
        if not targets:
            return Move(card)
        aim = voice.by(
            mover,
            "On whom did you play {card:the}?",
            "On whom did {name} play {card:the}?",
            card=voice.named(card),
        )
        target = self._seat(entry, "target", aim, targets)
        naming = voice.by(mover, "Which card did you name?", "Which card did {name} name?")
        guesses = [move.guess for move in moves if move.guess is not None]
        guess = self._card(entry, "guess", naming, guesses) if guesses else None
        return Move(card, target, guess)

    def _outcome(self, entry: Entry, mover: Seat, move: Move) -> NotedMove:
        view = self._view
        own = view.kept(move) if mover == view.seat else next(iter(view.hand), None)
        hands = _AskedHands(self, entry, view.board.after([Play(mover, *move)]), own)
        if Draw(view.seat) in list(self._rules.cards[move.card].resolve(hands, mover, move)) and hands.noted:
            hands.noted["redrew"] = self._card(entry, "redrew", tr("Which card did you draw in its place?"))
        return NotedMove(*move, **hands.noted)

    def _card(self, entry: Entry, name: str, text: str, cards: Iterable[int] | None = None) -> int:
        values = self._rules.values if cards is None else sorted(set(cards))
        return _asked(entry, text, [Answer({name: v}, self._voice.title(v), card=v) for v in values])

    def _seat(self, entry: Entry, name: str, text: str, seats: Iterable[Seat]) -> Seat:
        return _asked(entry, text, [self._seat_option(name, seat) for seat in sorted(set(seats))])

    def _seat_option(self, name: str, seat: Seat) -> Answer:
        return Answer({name: seat}, self._voice.subject([seat]), seat=seat)


class _AskedHands(Hands):
    """Puts what a card's effect asks to the writer, who holds `own`. `noted` gathers the fields to write."""

    def __init__(self, interview: Interview, entry: Entry, board: Board, own: int | None) -> None:
        self.board, self._interview, self._entry, self._own = board, interview, entry, own
        self._writer, self._voice = interview._notes.seat, interview._voice
        self.noted: dict[str, Any] = {}

    def holds(self, seat: Seat, guess: int) -> bool:
        options = [Answer({"hit": 0}, tr("Wrong")), Answer({"hit": 1}, tr("Right"))]
        if hit := bool(_asked(self._entry, tr("Was the guess right?"), options)):
            self.noted["discarded"] = guess
        return hit

    def shown(self, seat: Seat, to: Seat) -> int | None:
        question = tr("Which card did {name} hold?", name=self._voice.names[seat])
        return self._card("saw", question) if to == self._writer else None

    def duel(self, player: Seat, target: Seat) -> Duel:
        if self._writer in (player, target):
            other = player + target - self._writer
            own, saw = self._own, self.shown(other, self._writer)
            if own is not None and saw is not None and own != saw:
                self.noted |= {"loser": self._writer if own < saw else other, "discarded": min(own, saw)}
        else:
            options = [self._interview._seat_option("loser", seat) for seat in (player, target)]
            tie = Answer({"loser": _NOBODY}, tr("Nobody: a tie"))
            if (loser := _asked(self._entry, tr("Who went out?"), [*options, tie])) != _NOBODY:
                self.noted["loser"] = loser
        return Duel(None, None, self.noted.get("loser"))

    def discarded(self, seat: Seat) -> int:
        return self._card(
            "discarded", self._voice.by(seat, "Which card did you discard?", "Which card did {name} discard?")
        )

    def _card(self, field: str, text: str) -> int:
        if field not in self.noted:
            self.noted[field] = self._interview._card(self._entry, field, text)
        return int(self.noted[field])


def answers_for(move: Move | Keep) -> list[dict[str, int]]:
    """The answers that enter a move of the writer's."""
    if isinstance(move, Keep):
        return [{"keep": move.keep}, {"under": move.under[0]}]
    return [{name: value} for name, value in move._asdict().items() if value is not None]


def _asked(entry: Entry, text: str, options: list[Answer]) -> int:
    for option in options:
        ((name, value),) = option.answer.items()
        if entry.get(name) == value:
            return value
    raise _UnansweredError(Question(text, options))

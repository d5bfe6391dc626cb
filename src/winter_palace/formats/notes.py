"""Notes: a round as one seat saw it, with no deck."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import IO, Any, Final

import msgspec

from winter_palace.formats.framing import at_line, rounds_as_json
from winter_palace.formats.noted_events import BadNotesError, MissingFieldError, NotedEvents, NotedMove
from winter_palace.formats.records import (
    Count,
    Headed,
    Record,
    are_notes,
    dumped,
    record_of,
    rules_of,
)
from winter_palace.formats.spelling import as_struct, check_entries, given_fields, lowered, with_card_values
from winter_palace.inference import ImpossibleMoveError, check, is_possible
from winter_palace.language.catalogue import marked, tr
from winter_palace.language.errors import cause_of
from winter_palace.rules import (
    Aside,
    Draw,
    Keep,
    Outcome,
    Round,
    RuleSet,
    Seat,
    Turn,
    View,
    WinterPalaceError,
)
from winter_palace.text import closest, folded

_MOST_TRIED: Final = 120
"""With more ways than this to fill in the fields left out, the first of them is asked for."""
_ONESELF: Final = ("me", "myself", "i", "you")


@dataclass(frozen=True)
class Notes:
    """The fields are those of `docs/formats.md`, with every card and seat as its number."""

    rules: RuleSet
    players: tuple[str, ...]
    first: Seat
    seat: Seat
    dealt: int
    moves: tuple[NotedMove, ...] = ()
    aside: tuple[int, ...] = ()
    drew: int | tuple[int, ...] | None = None
    tokens: tuple[int, ...] = ()
    courtesy: Seat | None = None
    kinds: tuple[str, ...] = ()

    @classmethod
    def of(cls, record: Record, seat: Seat) -> "Notes":
        """What `seat` could have written down."""
        view, choices = record.replay().view(seat), (move for move in record.moves if isinstance(move, Keep))
        dealt, *_ = draws = [e.card for e in view.events if type(e) is Draw and e.card is not None]
        drew = None if not view.legal else view.hand[1:] if view.choosing else draws[-1]
        return cls(
            record.rules,
            record.players,
            record.first,
            seat,
            dealt,
            tuple(move for turn in view.turns for move in _noted(turn, choices)),
            tuple(event.card for event in view.events if type(event) is Aside),
            drew,
            record.tokens,
            record.courtesy,
            record.kinds,
        )

    def bare_view(self, drawn: bool = True) -> View:
        """The writer's view, without the table's fields, and whether or not any deal fits it.

        Unless `drawn`, notes that end on the writer's turn may lack `drew`, and the view stops before it.
        """
        view = self._completed._read()[0]
        if drawn and self.awaits_draw:
            raise MissingFieldError("drew")
        return view

    @property
    def awaits_draw(self) -> bool:
        """Whether it is the writer's turn, and the notes do not say what was drawn."""
        return self.drew is None and self._completed._read()[1].turn == self.seat

    def example(self) -> Round:
        """A round that fits. If there is none, `BadNotesError` names the first move that cannot be."""
        return self._example

    @cached_property
    def _example(self) -> Round:
        return self._completed._checked()

    def _read(self, events: NotedEvents | None = None) -> tuple[View, NotedEvents]:
        events = events or NotedEvents(self.rules, self.players, self.first, self.seat)
        events.deal(self.dealt, self.aside)
        for index, move in enumerate(self.moves):
            events.move(move, index)
        if self.drew is not None or events.turn != self.seat:
            events.draw(self.drew)
        return events.view(moving=self.drew is not None), events

    def _checked(self) -> Round:
        events = NotedEvents(self.rules, self.players, self.first, self.seat)
        try:
            try:
                view, _ = self._read(events)
            except BadNotesError:
                # An earlier move that no deal allows may be the real slip.
                if events.starts:
                    so_far = events.view()
                    check(replace(so_far, events=so_far.events[: events.starts[-1]]), self.players)
                raise
            return check(view, self.players)
        except ImpossibleMoveError as error:
            index = bisect_right(events.starts, error.event) - 1
            if index < 0:
                raise BadNotesError(tr("the deal: {cause}", cause=error.reason)) from None
            raise BadNotesError(error.reason, index) from None

    @cached_property
    def _completed(self) -> "Notes":
        """With each `loser` and `saw` that was left out and follows from the other moves."""
        tried = list(islice(self._completions(), _MOST_TRIED + 1))
        if len(tried) == 1 or len(tried) > _MOST_TRIED:
            return self
        fitting = list(islice(filter(Notes._fits, tried), 2))
        if len(fitting) == 1:
            return fitting[0]
        if not fitting:
            return max(tried, key=Notes._good_moves)
        # The first field in which two readings differ is asked for.
        one, other = (notes.moves for notes in fitting)
        agreed = next(index for index in range(len(one)) if one[index] != other[index])
        return replace(self, moves=one[:agreed] + self.moves[agreed:])

    def _completions(self) -> Iterator["Notes"]:
        events = NotedEvents(self.rules, self.players, self.first, self.seat)
        try:
            self._read(events)
        except MissingFieldError as missing:
            if missing.field in ("loser", "saw") and missing.move is not None:
                before, (move, *after) = self.moves[: missing.move], self.moves[missing.move :]
                for value in self.rules.values if missing.field == "saw" else (events.turn, move.target):
                    filled = msgspec.structs.replace(move, **{missing.field: value})
                    yield from replace(self, moves=(*before, filled, *after))._completions()
                return
        except BadNotesError:
            pass
        yield self

    def _fits(self) -> bool:
        try:
            return is_possible(self._read()[0])
        except BadNotesError:
            return False

    def _good_moves(self) -> int:
        try:
            self._checked()
        except BadNotesError as error:
            return len(self.moves) if error.move is None else error.move
        return len(self.moves) + 1


def _noted(turn: Turn, choices: Iterator[Keep]) -> Iterator[NotedMove]:
    """A turn of the writer's view. `choices` gives every Chancellor's in order."""
    shown = (card for card in (turn.target_card, turn.mover_card, turn.received) if card is not None)
    loser = turn.out if turn.outcome in (Outcome.WON, Outcome.LOST) else None
    yield NotedMove(
        *turn.move,
        drew=turn.drew,
        saw=next(shown, None),
        loser=loser,
        discarded=turn.discarded,
        redrew=turn.redrew,
    )
    choice = next(choices) if turn.buried else None
    if choice is not None and turn.under is not None:
        drew = tuple(card for card in turn.extra if card is not None)
        yield NotedMove(keep=choice.keep, under=choice.under, drew=drew)


class _NotesJson(Headed, omit_defaults=True, kw_only=True):
    players: tuple[str, ...]
    first: int
    seat: int
    dealt: int
    aside: tuple[int, ...] | None = ()
    moves: tuple[NotedMove, ...]
    drew: int | tuple[int, ...] | None = None
    tokens: tuple[Count, ...] | None = ()
    courtesy: int | None = None
    kinds: tuple[str, ...] | None = ()


def dump_notes(notes: Notes) -> str:
    """One line of JSON, without its line end. Write it as UTF-8."""
    return dumped(notes, _NotesJson)


def notes_to_json(notes: Notes) -> dict[str, Any]:
    return msgspec.json.decode(dump_notes(notes), type=dict[str, Any])


def read_rounds(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Record | Notes]:
    """As `read_records`, for a file that may hold notes too."""
    for line, written in rounds_as_json(source):
        fields = lowered(written)
        yield notes_of(fields, line) if are_notes(fields) else record_of(fields, line)


def notes_of(fields: dict[str, Any], line: int = 1) -> Notes:
    """Notes that some deal fits. `line` is where they start, for the error message."""
    try:
        rules = rules_of(fields)
        valued = with_card_values(fields, rules)
        _check_move_fields(valued.get("moves"))
        read = as_struct(_with_seat_numbers(valued), _NotesJson)
        read.drew = None if read.drew == () else read.drew
        notes = Notes(rules, **given_fields(read))
        _check_table(notes)
        notes.example()
    except WinterPalaceError as error:
        raise at_line(line, cause_of(error)) from None
    return notes


def _check_move_fields(moves: object) -> None:
    """A move says what happened by the fields that it has, so one that went unread would change the round."""
    known = NotedMove.__struct_fields__
    for index, move in enumerate(moves if isinstance(moves, list) else ()):
        for name in move if isinstance(move, dict) else ():
            if name.strip().lower() not in known:
                said = (
                    marked("there is no field `{found}`; did you mean {fields}?")
                    if (meant := closest(name, known))
                    else marked("there is no field `{found}`; use {fields}")
                )
                fields = ", ".join(f"`{each}`" for each in meant or known)
                raise BadNotesError(tr(said, found=name[:40], fields=fields), index)


def _check_table(notes: Notes) -> None:
    seats = len(notes.players)
    notes.rules.check_seats(seats)
    for name in ("first", "seat", "courtesy"):
        if (seat := getattr(notes, name)) is not None and not 0 <= seat < seats:
            fields = {"field": name, "last": seats - 1, "found": seat}
            raise BadNotesError(
                tr("`{field}` must be a player's name or a seat from 0 to {last}, not {found}", **fields)
            )
    check_entries(notes, seats)


def _with_seat_numbers(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields, with each seat that is given by its player's name, or as "me", as its number."""
    players, moves = fields.get("players"), fields.get("moves")
    if not isinstance(players, list):
        return fields
    names = [folded(str(player)) for player in players]

    def number(written: object, field: str, move: int | None) -> object:
        if not isinstance(written, str):
            return written
        name, said = folded(written), {"field": field, "found": repr(written[:40])}
        if names.count(name) > 1:
            raise BadNotesError(tr("`{field}` has {found}, which two players are called", **said), move)
        if name in names:
            return names.index(name)
        if name in _ONESELF and field != "seat":
            return number(fields.get("seat"), "seat", None)
        if name.strip("-.0123456789"):
            raise BadNotesError(tr("`{field}` has {found}, which is none of the `players`", **said), move)
        return name or None

    def numbered(part: dict[str, Any], seats: tuple[str, ...], move: int | None = None) -> dict[str, Any]:
        return part | {field: number(part[field], field, move) for field in seats if field in part}

    found = numbered(fields, ("seat", "first", "courtesy"))
    if isinstance(moves, list):
        found["moves"] = [
            numbered(move, ("target", "loser"), index) if isinstance(move, dict) else move
            for index, move in enumerate(moves)
        ]
    return found

"""Records: a round as its deck and its moves, one a line."""

import os
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Annotated, Any

import msgspec

from winter_palace.formats.framing import BadRecordError, at_line, parsed, rounds_as_json
from winter_palace.formats.moves import MoveJson
from winter_palace.formats.spelling import (
    as_struct,
    check_entries,
    given_fields,
    lowered,
    rules_named,
    with_card_values,
)
from winter_palace.language.catalogue import tr
from winter_palace.language.errors import cause_of
from winter_palace.rules import AnyMove, IllegalMoveError, Round, RuleSet, Seat, WinterPalaceError

FORMAT = 1
_LARGEST = 1_000_000_000
_LATEST = 32_503_680_000  # the year 3000, which every system's calendar reaches
_EXAMPLES = {"deck": '"deck": [...]', "notes": '"seat": "Anna", "dealt": "Baron"'}


@dataclass(frozen=True)
class Record:
    """A round, finished or not. An optional field that is absent is empty, `None` or false."""

    rules: RuleSet
    players: tuple[str, ...]
    first: Seat
    deck: tuple[int, ...]
    moves: tuple[AnyMove, ...]
    kinds: tuple[str, ...] = ()
    """For each seat, a player's name or `"human"`."""
    tokens: tuple[int, ...] = ()
    """For each seat, before the round, as are `knockouts` and `attacks`."""
    knockouts: tuple[int, ...] = ()
    attacks: tuple[tuple[int, ...], ...] = ()
    """A row is that seat's `View.attacks`: `attacks[s][t]` is how often `t` had targeted `s`."""
    courtesy: Seat | None = None
    helped: bool = False
    faults: tuple[int, ...] = ()
    """The indexes, from 0, of the moves that the arena made for a failed bot."""
    number: int | None = None
    """Of the round in its match, from 1."""
    finished: int | None = None
    """When the round ended, in Unix time."""
    difficulty: str | None = None
    """What the game's table was set to."""

    @classmethod
    def of(
        cls,
        round_: Round,
        players: Sequence[str],
        *,
        kinds: Sequence[str] = (),
        tokens: Sequence[int] = (),
        knockouts: Sequence[int] = (),
        attacks: Sequence[Sequence[int]] = (),
        courtesy: Seat | None = None,
        helped: bool = False,
        faults: Sequence[int] = (),
    ) -> "Record":
        return cls(
            round_.rules,
            tuple(players),
            round_.first,
            round_.deck,
            round_.moves,
            tuple(kinds),
            tuple(tokens),
            tuple(knockouts),
            tuple(map(tuple, attacks)),
            courtesy,
            helped,
            tuple(faults),
        )

    def positions(self) -> Iterator[Round]:
        """The round before each move, and then after the last."""
        round_ = Round.deal(self.rules, self.deck, len(self.players), self.first)
        yield round_
        for number, move in enumerate(self.moves, 1):
            try:
                round_ = round_.play(move)
            except IllegalMoveError as error:
                written = msgspec.json.format(msgspec.json.encode(MoveJson.of(move)), indent=0).decode()
                fields = {"number": number, "move": written, "cause": cause_of(error)}
                raise IllegalMoveError(tr("move {number}, {move}, is illegal: {cause}", **fields)) from None
            yield round_

    def replay(self) -> Round:
        """The round after the last move."""
        return self._end

    @cached_property
    def _end(self) -> Round:
        return deque(self.positions(), 1)[0]


Count = Annotated[int, msgspec.Meta(ge=0, le=_LARGEST)]


class _RecordFormat(msgspec.Struct):
    format: int


class Headed(_RecordFormat):
    """What a record and notes both begin with."""

    rules: str


class _RecordJson(Headed, omit_defaults=True):
    players: tuple[str, ...]
    first: int
    deck: tuple[int, ...]
    moves: tuple[MoveJson, ...]
    kinds: tuple[str, ...] | None = ()
    tokens: tuple[Count, ...] | None = ()
    knockouts: tuple[Count, ...] | None = ()
    attacks: tuple[tuple[Count, ...], ...] | None = ()
    courtesy: int | None = None
    helped: bool | None = False
    faults: tuple[Count, ...] | None = ()
    # Format 1 once ignored these three, so a file may use their names for something else.
    number: Any = None
    finished: Any = None
    difficulty: Any = None


def dump_record(record: Record) -> str:
    """One line of JSON, without its line end. Write it as UTF-8."""
    return dumped(record, _RecordJson, moves=tuple(map(MoveJson.of, record.moves)))


def dumped(round_: Any, form: type[Headed], **changed: Any) -> str:
    """The fields of a record or of notes that their form in JSON has."""
    own = {
        name: getattr(round_, name) for name in form.__struct_fields__ if name not in Headed.__struct_fields__
    }
    return msgspec.json.encode(form(FORMAT, round_.rules.name, **own | changed)).decode()


def read_records(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Record]:
    """The rounds of a file, by its path, or of a binary stream, one at a time and checked against the rules.

    Raises `BadRecordError` on reaching a bad one, and `OSError` if the file cannot be read.
    """
    for line, fields in rounds_as_json(source):
        yield record_of(lowered(fields), line)


def parse_record(text: str, line: int = 1) -> Record:
    """One record, checked against the rules. `line` is where it starts, for the error message."""
    return record_of(lowered(parsed(text, line)), line)


def record_of(fields: dict[str, Any], line: int) -> Record:
    try:
        rules = rules_of(fields)
        if are_notes(fields):
            raise BadRecordError(
                tr(
                    "`deck` is missing: these are one player's notes, which `advise`, `review` and the "
                    "analysis board read"
                )
            )
        if fields.get("deck") is None:
            raise BadRecordError(
                tr(
                    "`deck` is missing, and so is `seat`. Add all the cards, top first, as {deck}, or for "
                    "notes of what one player saw, their name and first card: {notes}",
                    **_EXAMPLES,
                )
            )
        record = _from_json(as_struct(with_card_values(fields, rules), _RecordJson), rules)
        _check_deck_is_whole(record)
        record.replay()
        _check_optional_fields(record)
    except WinterPalaceError as error:
        raise at_line(line, cause_of(error)) from None
    return record


def are_notes(fields: dict[str, Any]) -> bool:
    return fields.get("deck") is None and ("seat" in fields or "dealt" in fields)


def rules_of(fields: dict[str, Any]) -> RuleSet:
    """The rule set of a round whose format this program reads."""
    versions = {"found": (found := as_struct(fields, _RecordFormat).format), "own": FORMAT}
    if found > FORMAT:
        raise BadRecordError(
            tr("format {found} is newer than this program, which reads format {own}", **versions)
        )
    if found < 1:
        raise BadRecordError(tr("there is no format {found}; this program reads format {own}", **versions))
    return rules_named(as_struct(fields, Headed).rules)


def _from_json(read: _RecordJson, rules: RuleSet) -> Record:
    checked: dict[str, Any] = {
        "moves": tuple(written.move for written in read.moves),
        "number": read.number if type(read.number) is int and 0 < read.number <= _LARGEST else None,
        "finished": read.finished if type(read.finished) is int and 0 <= read.finished <= _LATEST else None,
        "difficulty": read.difficulty if isinstance(read.difficulty, str) else None,
    }
    return Record(rules, **given_fields(read) | checked)


def _check_deck_is_whole(record: Record) -> None:
    """People list only the cards that were drawn. The order of the others changes nothing."""
    box, listed = Counter(record.rules.deck), Counter(record.deck)
    if listed and listed < box:
        whole = [*record.deck, *(box - listed).elements()]
        raise BadRecordError(
            tr(
                "the deck must have {wanted} cards, not {found}: after those that were drawn, list the rest "
                "in any order, as in {deck}",
                wanted=len(whole),
                found=len(record.deck),
                deck=f'"deck": {whole}',
            )
        )


def _check_optional_fields(record: Record) -> None:
    seats = len(record.players)
    check_entries(record, seats)
    if any(len(row) != seats for row in record.attacks):
        raise BadRecordError(
            tr("each row of `attacks` needs an entry for each of the {seats} seats", seats=seats)
        )
    if record.courtesy is not None and not 0 <= record.courtesy < seats:
        fields = {"last": seats - 1, "found": record.courtesy}
        raise BadRecordError(tr("`courtesy` must be a seat from 0 to {last}, not {found}", **fields))
    if record.faults and (last := max(record.faults)) >= len(record.moves):
        raise BadRecordError(tr("`faults` has the index {found}, and there is no such move", found=last))

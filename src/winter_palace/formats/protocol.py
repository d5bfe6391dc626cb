"""The bot protocol: requests to and from a `View`, and their replies."""

import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

import msgspec

from winter_palace.formats.moves import MoveJson, move_to_json
from winter_palace.formats.records import Count
from winter_palace.formats.spelling import check_entries
from winter_palace.inference import ImpossibleMoveError, check
from winter_palace.rules import (
    AnyMove,
    Aside,
    Bury,
    Discard,
    Draw,
    Event,
    Keep,
    Move,
    Out,
    Play,
    Round,
    RuleSet,
    See,
    Swap,
    View,
    WinterPalaceError,
    rule_set,
)

__all__ = [
    "MAX_LINE",
    "PROTOCOL",
    "Ask",
    "BadReplyError",
    "BadRequestError",
    "RefusalError",
    "Request",
    "dump_request",
    "parse_advice",
    "parse_belief",
    "parse_move",
    "parse_request",
]

PROTOCOL: Final = 1
MAX_LINE: Final = 65_536
"""The longest request or reply, in bytes. A real request takes under 4,000."""
_MAX_EVENTS: Final = 100

Ask: TypeAlias = Literal["move", "belief", "advice"]
_Reply = TypeVar("_Reply")


class BadRequestError(WinterPalaceError):
    """A request that cannot be answered."""


class BadReplyError(WinterPalaceError):
    """A reply that is not of the form asked for."""


class RefusalError(BadReplyError):
    """The reply `{"error": "why"}`."""


class Request(NamedTuple):
    ask: Ask
    view: View
    dice: int | None = None
    """A random number to seed this decision with, so that the arena's seed decides a bot's moves too."""


_EVENTS: Final[dict[str, type[Any]]] = {
    kind.__name__.lower(): kind for kind in (Draw, Aside, Play, See, Swap, Bury, Discard, Out)
}
_FIELDS: Final = {kind: [f.name for f in fields(kind) if f.name != "given"] for kind in _EVENTS.values()}
_SECRETS: Final[dict[type[Any], str]] = {Draw: "card", See: "card", Swap: "card", Bury: "cards"}
_Whole: TypeAlias = Annotated[float, msgspec.Meta(multiple_of=1)]
_Chance: TypeAlias = Annotated[float, msgspec.Meta(ge=-1e-9, le=1 + 1e-6)]


class _Versioned(msgspec.Struct):
    protocol: int | None = None


class _EventJson(msgspec.Struct):
    type: str
    seat: int | None = None
    by: int | None = None
    card: int | None = None
    target: int | None = None
    guess: int | None = None
    count: int | None = None
    cards: Annotated[tuple[int, ...], msgspec.Meta(max_length=2)] | None = None


class _RequestJson(msgspec.Struct):
    ask: Ask
    rules: str
    seats: int
    seat: int
    first: int
    events: Annotated[list[_EventJson], msgspec.Meta(max_length=_MAX_EVENTS)]
    hand: list[int] | None = None
    legal: list[MoveJson] | None = None
    tokens: tuple[Count, ...] | None = None
    knockouts: tuple[Count, ...] | None = None
    attacks: tuple[Count, ...] | None = None
    goal: Count | None = None
    courtesy: int | None = None
    kinds: tuple[str | None, ...] | None = None
    dice: int | None = None


def dump_request(request: Request) -> bytes:
    """One line of ASCII, without its line end."""
    view = request.view
    written = {
        "protocol": PROTOCOL,
        "ask": request.ask,
        "rules": view.rules.name,
        "seats": view.seats,
        "seat": view.seat,
        "first": view.first,
        "tokens": view.tokens or (0,) * view.seats,
        "knockouts": view.knockouts or None,
        "attacks": view.attacks or None,
        "goal": view.goal,
        "courtesy": view.courtesy,
        "kinds": view.kinds or None,
        "events": [_event_to_json(event) for event in view.events],
        "hand": view.hand,
        "legal": [move_to_json(move) for move in view.legal],
        "dice": request.dice,
    }
    return msgspec.json.encode({name: value for name, value in written.items() if value is not None})


def _event_to_json(event: Event) -> dict[str, Any]:
    known = {name: value for name in _FIELDS[type(event)] if (value := getattr(event, name)) is not None}
    return {"type": type(event).__name__.lower(), **known}


def parse_request(line: bytes) -> Request:
    """The request, if some round of the game could have led to it. Raises `BadRequestError` otherwise."""
    try:
        version = _decode(line, _Versioned).protocol
        if version not in (None, PROTOCOL):
            raise BadRequestError(f"this bot speaks protocol {PROTOCOL}, not {version}")
        read = _decode(line, _RequestJson)
        return Request(read.ask, _view(read), read.dice)
    except WinterPalaceError as error:
        raise BadRequestError(f"{error!s:.300}") from None


def _decode(line: bytes, kind: type[_Reply]) -> _Reply:
    if len(line) > MAX_LINE:
        raise BadReplyError(f"the line is over the limit of {MAX_LINE:,} bytes")
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=kind)
    except UnicodeError:
        raise BadReplyError("the line is not UTF-8 text") from None
    except RecursionError:
        raise BadReplyError("the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise BadReplyError(f"{error!s:.200}") from None


def _view(read: _RequestJson) -> View:
    rules = rule_set(read.rules)
    rules.check_seats(read.seats)
    for name in ("seat", "first", "courtesy"):
        if getattr(read, name) not in (None, *range(read.seats)):
            raise BadRequestError(f"`{name}` must be a seat from 0 to {read.seats - 1}")
    check_entries(read, read.seats)
    events = tuple(_event(index, rules, read) for index in range(len(read.events)))
    try:
        table = check(View(rules, read.seats, read.seat, read.first, events, (), ()))
    except ImpossibleMoveError as error:
        raise BadRequestError(f"events[{error.event}] cannot have happened: {error.reason}") from None
    hand = _hand(read, table)
    # No tokens at all and none so far must give one view, or a seeded decision could tell them apart.
    tokens = read.tokens if read.tokens and any(read.tokens) else ()
    return View(
        rules,
        read.seats,
        read.seat,
        read.first,
        events,
        hand,
        _legal(read, table),
        tokens,
        read.knockouts or (),
        read.attacks or (),
        read.goal,
        read.courtesy,
        read.kinds or (),
    )


def _event(index: int, rules: RuleSet, request: _RequestJson) -> Event:
    read = request.events[index]
    kind = _EVENTS.get(read.type)
    if kind is None:
        raise BadRequestError(f"events[{index}] has the unknown type {read.type[:40]!r}")
    values, secret = {name: getattr(read, name) for name in _FIELDS[kind]}, _SECRETS.get(kind)
    ranges = {"card": rules.values, "cards": rules.values, "guess": rules.values, "count": (1, 2)}
    for name, value in values.items():
        allowed = ranges.get(name, range(request.seats))
        if value is None and (name == secret or (kind is Play and name in ("target", "guess"))):
            continue
        if any(part not in allowed for part in (value if isinstance(value, tuple) else [value])):
            raise BadRequestError(f"events[{index}] needs a `{name}` from {allowed[0]} to {allowed[-1]}")
    if secret is not None:
        witnesses = (read.by,) if kind is See else (read.seat, read.target) if kind is Swap else (read.seat,)
        if (shown := request.seat in witnesses) != (values[secret] is not None):
            needs = f"must show its {secret} to" if shown else f"must hide its {secret} from"
            raise BadRequestError(f"events[{index}] {needs} seat {request.seat}")
    event: Event = kind(**values)
    return event


def _hand(read: _RequestJson, round_: Round) -> tuple[int, ...]:
    """The hand that the events give, older card first."""
    # A belief may be asked between two turns, before the next player has drawn.
    between_turns = read.ask == "belief" and round_.owed == (round_.turn,) and not round_.choosing
    if len(round_.events) > len(read.events) or (round_.owed and not between_turns):
        missing = round_.events[len(read.events) :]
        kind = type(missing[0]) if missing else Aside if round_.owed[0] is None else Draw
        raise BadRequestError(f"the events stop short of the next `{kind.__name__.lower()}`")
    hand = round_.hands[read.seat]
    if read.hand is not None and sorted(read.hand) != sorted(hand):
        raise BadRequestError(f"`hand` does not match the events, which give {list(hand)}")
    return hand


def _legal(read: _RequestJson, round_: Round) -> tuple[AnyMove, ...]:
    """The moves on offer, in the asker's order. They may be fewer than the rules allow."""
    on_turn = round_.turn == read.seat and not round_.owed
    if read.ask == "belief" and not (on_turn and read.legal):
        return round_.legal if on_turn else ()
    if not on_turn:
        raise BadRequestError("the round is over" if round_.over else f"it is seat {round_.turn}'s turn")
    if not read.legal:
        raise BadRequestError("`legal` must list at least one move")
    legal = tuple(written.move for written in read.legal)
    for index, move in enumerate(legal):
        try:
            round_.check(move)
        except WinterPalaceError as error:
            raise BadRequestError(f"legal[{index}] is illegal: {error}") from None
        if move in legal[:index]:
            raise BadRequestError(f"legal[{index}] is listed twice")
    return legal


class _Refusal(msgspec.Struct):
    error: Any = None


class _MoveReply(msgspec.Struct):
    """Some languages can only write 3 as 3.0."""

    card: _Whole | None = None
    target: _Whole | None = None
    guess: _Whole | None = None
    keep: _Whole | None = None
    under: list[_Whole] | None = None


class _BeliefJson(msgspec.Struct):
    hands: list[list[_Chance] | None]
    deck: list[_Chance]


class _AdviceJson(msgspec.Struct):
    win_chances: list[_Chance]
    worths: list[float] | None = None


def _reply(line: bytes, kind: type[_Reply]) -> _Reply:
    if (why := _decode(line, _Refusal).error) is not None:
        raise RefusalError(f"{why!s:.200}")
    return _decode(line, kind)


def parse_move(line: bytes) -> AnyMove:
    """The move in a reply, which may not be legal."""
    read = _reply(line, _MoveReply)
    if read.keep is not None and read.under is not None:
        return Keep(int(read.keep), tuple(map(int, read.under)))
    if read.card is None:
        raise BadReplyError("a move needs a `card`, or for a Chancellor's choice `keep` and `under`")
    return Move(int(read.card), *(None if part is None else int(part) for part in (read.target, read.guess)))


def parse_belief(line: bytes, view: View) -> tuple[Sequence[Sequence[float] | None], Sequence[float]]:
    """The chances of each seat's card, and of the next one drawn."""
    read = _reply(line, _BeliefJson)
    if len(read.hands) != view.seats:
        raise BadReplyError(f"`hands` needs an entry for each of the {view.seats} seats")
    for seat, chances in enumerate(read.hands):
        if (chances is None) != (seat == view.seat or view.board.out[seat]):
            raise BadReplyError(f"hands[{seat}] is wrong: null is for the asker and for seats that are out")
    for chances in (*read.hands, read.deck):
        size = len(view.rules.values)
        if chances is not None and (len(chances) != size or not math.isclose(sum(chances), 1, abs_tol=0.005)):
            raise BadReplyError(f"each distribution needs {size} chances that add up to 1")
    return read.hands, read.deck


def parse_advice(line: bytes, view: View) -> Sequence[float]:
    """The win chances. Where the reply also has `worths`, those are checked too."""
    read = _reply(line, _AdviceJson)
    for name, entries in (("win_chances", read.win_chances), ("worths", read.worths)):
        if entries is not None and len(entries) != len(view.legal):
            raise BadReplyError(f"`{name}` needs an entry for each of the {len(view.legal)} legal moves")
    return read.win_chances

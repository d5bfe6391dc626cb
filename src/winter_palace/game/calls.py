"""A request and its reply, as bytes, whatever carries them."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Final, NamedTuple, TypeVar
from urllib.parse import parse_qsl

import msgspec

from winter_palace.language.catalogue import tr, with_thousands
from winter_palace.language.errors import cause_of
from winter_palace.rules import IllegalMoveError, WinterPalaceError

MAX_BODY: Final = 4096
"""In bytes, for a route that does not take a file."""

_Body = TypeVar("_Body")


class MalformedCallError(WinterPalaceError):
    """A request that is not what its route takes."""


class StaleError(WinterPalaceError):
    """A request made for a position that has passed: a double click, or a tab that was left behind."""


class SaveError(WinterPalaceError):
    """The game cannot be read or written just now. It is as it was."""


class ForbiddenError(WinterPalaceError):
    """Something that is not this person's to see or to do."""


class NotFoundError(WinterPalaceError):
    """A room that does not exist."""


class LimitError(WinterPalaceError):
    """More than a server allows."""


_REFUSALS: Final = {
    StaleError: (409, "stale"),
    IllegalMoveError: (422, "illegal"),
    SaveError: (507, "save"),
    ForbiddenError: (403, "forbidden"),
    NotFoundError: (404, "request"),
    LimitError: (429, "limit"),
    WinterPalaceError: (400, "request"),
}


class Call(NamedTuple):
    method: str
    target: str
    """The path, with its query if it has one: `/api/cards?rules=modern`."""
    body: bytes = b""
    languages: str = ""
    """As in `Accept-Language`."""

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    def parameter(self, name: str) -> str | None:
        return dict(parse_qsl(self.target.partition("?")[2], keep_blank_values=True)).get(name)


class Reply(NamedTuple):
    status: int
    """As in HTTP."""
    body: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = MappingProxyType({})
    changed: bool = False
    """Whether the save was written between the request and this reply."""


class Endpoint(NamedTuple):
    answer: Callable[[Call], object]
    """Gives a `Reply`, anything that can be written as JSON, or the `Steps` that lead to either."""
    limit: int = MAX_BODY


def taking(kind: type[_Body], answer: Callable[[_Body], object]) -> Endpoint:
    """An endpoint whose body is `kind`, as JSON."""

    return Endpoint(lambda call: answer(parsed(kind, call.body)))


def parsed(kind: type[_Body], body: bytes) -> _Body:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise MalformedCallError(f"the request is malformed: {str(error)[:200]}") from None


def json_reply(content: object, status: int = 200) -> Reply:
    return Reply(status, msgspec.json.encode(content))


def file_reply(name: str, content: bytes, media_type: str, skipped: int = 0) -> Reply:
    """A download. `skipped` counts the damaged rounds that were left out of it."""
    headers = {"content-disposition": f'attachment; filename="{name}"', "x-skipped": str(skipped)}
    return Reply(200, content, media_type, headers)


def refusal(status: int, code: str, cause: str) -> Reply:
    # A path on this machine may hold bytes that are not text.
    cause = cause.encode(errors="replace").decode()
    return json_reply({"error": f"{cause[:1].upper()}{cause[1:].rstrip('.')}.", "code": code}, status)


def refusal_of(error: WinterPalaceError) -> Reply:
    status, code = next(_REFUSALS[kind] for kind in _REFUSALS if isinstance(error, kind))
    return refusal(status, code, cause_of(error))


def too_long(limit: int) -> Reply:
    return refusal(
        413,
        "request",
        tr("the request is longer than the limit of {limit} bytes", limit=with_thousands(limit)),
    )


def own_fault(error: Exception) -> str:
    return tr("the game has met a fault of its own ({kind})", kind=type(error).__name__)

"""What the page sends to the game's server."""

from typing import Literal, TypeAlias, TypeVar

import msgspec

from winter_palace.formats.moves import MoveJson
from winter_palace.rules import WinterPalaceError

Difficulty: TypeAlias = Literal["casual", "brainy", "imperial"]
Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
TableName: TypeAlias = Literal["endless", "classic-2", "classic-3", "classic-4"]

_Body = TypeVar("_Body")


class BadRequestError(WinterPalaceError):
    """A request that is not the JSON that its route takes."""


class Step(msgspec.Struct):
    revision: int
    """That of the state which the page is showing, so that a repeated or late request changes nothing."""


class MoveStep(Step):
    move: MoveJson


class TableStep(Step):
    table: TableName


class SettingsChange(msgspec.Struct, forbid_unknown_fields=True):
    difficulty: Difficulty | None = None
    speed: Speed | None = None
    sound: bool | None = None
    study: bool | None = None


def parse_request(body: bytes, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadRequestError(f"the request is malformed: {str(error)[:200]}") from None

"""The ways in which a bot can fail to make a move."""

from enum import StrEnum
from typing import NamedTuple


class Cause(StrEnum):
    TIMEOUT = "timeout"
    EXITED = "exited"
    FLOODED = "flooded"
    RUBBISH = "rubbish"
    ILLEGAL = "illegal"
    ERROR = "error"


class BotFaultError(Exception):
    """The bot gave no usable reply. The arena moves for it and goes on."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class Fault(NamedTuple):
    player: int
    cause: Cause
    detail: str

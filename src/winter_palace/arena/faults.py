"""The ways in which a bot can fail to make a move."""

import re
from enum import StrEnum
from typing import NamedTuple

_ERROR_WORD = re.compile(r"error|exception|panic|fatal|not found|no such file", re.IGNORECASE)
_PYTHON_FRAME = re.compile(r'^  File "(?:.*[\\/])?(.*)", (line \d+)', re.MULTILINE)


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


class NeverStartedError(BotFaultError):
    """The program ended before it had read any request, as after a mistyped path or a syntax error."""

    def __init__(self, detail: str) -> None:
        super().__init__(Cause.EXITED, detail)


class Fault(NamedTuple):
    player: int
    cause: Cause
    detail: str
    request: str
    """What the player was asked, as a line of the protocol."""


def error_line(stderr: str) -> str:
    """The line of a crash report that names the error.

    Languages put it in different places, but they all indent the frames and leave it unindented.
    """
    lines = [line.rstrip() for line in stderr.splitlines() if line.strip()]
    named = [place for place, line in enumerate(lines) if line == line.lstrip() and _ERROR_WORD.search(line)]
    if not named:
        return lines[-1].strip()[:200] if lines else ""
    line, *following = lines[named[-1] :]
    if line.endswith(":") and following:
        line = f"{line} {following[0].strip()}"
    frames = _PYTHON_FRAME.findall(stderr)
    return f"{line:.200} ({', '.join(frames[-1]):.80})" if frames else line[:200]

"""Cutting a file into its records: one a line, or one spread over many, in any Unicode encoding."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from winter_palace.rules import WinterPalaceError

MAX_RECORD_LENGTH = 100_000
"""In characters. A pretty-printed round takes under 3,000. A file may hold any number of rounds."""

# A string left open runs to the end of its line. That keeps the scan linear, whatever the input.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_UNDECODABLE = re.compile("[\udc80-\udcff]")
_BLANK = " \t\n\ufeff\x1a"  # joined files have marks in the middle, and `copy /a` ends them with Ctrl-Z


class BadRecordError(WinterPalaceError):
    """A record that cannot be read or replayed. The message names the line, the move and the cause."""


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek. Closing it leaves the stream open."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)


def record_texts(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each record's first line number and text, which need not be good JSON."""
    gathered: list[str] = []
    start = depth = length = 0
    for number, line in _lines(stream):
        if gathered and _is_whole_record(line):
            raise _cut_off(start)
        if not gathered:
            if not line.strip(_BLANK):
                continue
            start, depth, length, line = number, 0, 0, line.lstrip("\ufeff")
            _check_opening(number, line)
        gathered.append(line)
        length += len(line)
        if length - line.endswith("\n") > MAX_RECORD_LENGTH:
            raise _too_long(start)
        depth += _depth(line)
        if depth <= 0:
            yield start, "".join(gathered).rstrip(_BLANK)
            gathered.clear()
    if gathered:
        yield start, "".join(gathered).rstrip(_BLANK)


def _lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    head = stream.read(4)
    encoding = json.detect_encoding(head)
    text = io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, "surrogateescape")
    number = 1
    try:
        while line := text.readline(MAX_RECORD_LENGTH + 1):
            if len(line.rstrip("\n")) > MAX_RECORD_LENGTH:
                raise _too_long(number)
            if not line.isascii() and _UNDECODABLE.search(line):
                raise _not_text(number, encoding)
            yield number, line
            number += 1
    except UnicodeError:
        raise _not_text(number, encoding) from None


def _depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("{") - bare.count("}")


def _is_whole_record(line: str) -> bool:
    return line.lstrip(_BLANK).startswith("{") and '"deck"' in line and '"moves"' in line


def _check_opening(number: int, line: str) -> None:
    first = line.lstrip(_BLANK)[0]
    if first == "[":
        raise BadRecordError(
            f"line {number}: this is a JSON list; write one round a line, with no [ ] round them"
        )
    if first != "{":
        raise BadRecordError(f"line {number}: a record is a JSON object and starts with {{, not {first!r}")


def _cut_off(number: int) -> BadRecordError:
    return BadRecordError(f"line {number}: the record is cut off before its closing brace")


def _too_long(number: int) -> BadRecordError:
    return BadRecordError(
        f"line {number}: the record is over the size limit of {MAX_RECORD_LENGTH:,} characters"
    )


def _not_text(number: int, encoding: str) -> BadRecordError:
    name = "UTF-" + encoding.split("-")[1]
    return BadRecordError(
        f"line {number}: this is not {name} text; the file is cut off or in another encoding"
    )

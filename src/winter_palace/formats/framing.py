"""Cutting a file into its rounds: one a line, spread over many or in a list, in any Unicode encoding."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Final

import msgspec

from winter_palace.language.catalogue import marked, tr, with_thousands
from winter_palace.rules import WinterPalaceError
from winter_palace.text import decoded, is_text, plain

MAX_RECORD_LENGTH = 100_000
"""In characters. A pretty-printed round takes under 3,000. A file may hold any number of rounds."""

# Joined files have byte-order marks in the middle, and `copy /a` ends them with Ctrl-Z.
_BETWEEN_ROUNDS: Final = " \t\r\n\f\v\xa0,\ufeff\x1a"
_SLIPS: Final = {
    "Expecting ',' delimiter": marked("a comma or a closing bracket is missing before this"),
    "Expecting ':' delimiter": marked("a colon is missing before this"),
    "Expecting property name enclosed in double quotes": marked(
        'the name of a field goes in straight double quotes, as in "deck"'
    ),
    "Expecting value": marked("a number, a list, or text in straight double quotes should start here"),
}
# This only finds where a value ends or goes wrong, which msgspec does not tell, so it makes no numbers.
_LONGEST_WORD = 16  # of JSON's own, such as `false` or an escaped character
_SCANNER: Final = json.JSONDecoder(parse_int=str, parse_float=str)


class BadRecordError(WinterPalaceError):
    """A record that cannot be read or replayed. The message names the line, the move and the cause."""


def at_line(line: int, cause: str) -> BadRecordError:
    """The error as one line, with its place in the file, and with any endless number cut short."""
    cause = re.sub(r"(\d{20})\d+", r"\1...", plain(cause))
    cause = cause if len(cause) < 300 else f"{cause[:140]} ... {cause[-120:]}"
    return BadRecordError(tr("line {number}: {cause}", number=line, cause=cause))


def rounds_as_json(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each round's first line number and its fields. A round is given as soon as its last line has come."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as stream:
            yield from rounds_as_json(stream)
        return
    lines, list_start = _lines(source), None
    for number, text in lines:
        while text := text.lstrip(_BETWEEN_ROUNDS):
            if text[0] == "{":
                written, text = _first_round(text, number, lines)
                yield number, parsed(written, number)
                number += written.count("\n")
            elif text[0] == ("[" if list_start is None else "]"):
                list_start, text = number if list_start is None else None, text[1:]
            else:
                raise at_line(
                    number,
                    tr("a round starts with {brace}, not with {found}", brace="{", found=repr(text[0])),
                )
    if list_start is not None:
        raise at_line(list_start, tr("the list of rounds is cut off before its closing ]"))


def parsed(written: str, line: int) -> dict[str, Any]:
    """The fields of one round. `line` is where it starts in its file."""
    try:
        return msgspec.json.decode(written, type=dict[str, Any])
    except RecursionError:
        raise at_line(line, tr("the record is nested too deeply")) from None
    except (msgspec.DecodeError, UnicodeError):
        raise at_line(line, tr("the record holds a number or a character that cannot be read")) from None


def _first_round(text: str, line: int, lines: Iterator[tuple[int, str]]) -> tuple[str, str]:
    """The round with which `text` begins, and the rest of its last line. More lines are read as needed."""
    while True:
        try:
            end = _SCANNER.raw_decode(text)[1]
        except RecursionError:
            raise at_line(line, tr("the record is nested too deeply")) from None
        except json.JSONDecodeError as error:
            # A long line comes in pieces, and a piece may stop anywhere.
            cut_off = error.pos > len(text) - _LONGEST_WORD or error.msg.startswith("Unterminated")
            if error.pos < len(text.rstrip()) and (text.endswith("\n") or not cut_off):
                raise _slip(error, line) from None
            end = len(text) + 1
            if end <= MAX_RECORD_LENGTH + 1 and not (more := _more(text, lines)):
                raise _slip(error, line) from None
        if min(end, len(text)) > MAX_RECORD_LENGTH:
            limit = with_thousands(MAX_RECORD_LENGTH)
            raise at_line(line, tr("the record is over the size limit of {limit} characters", limit=limit))
        if end <= len(text):
            return text[:end], text[end:]
        text += more


def _more(text: str, lines: Iterator[tuple[int, str]]) -> str:
    """The next lines, up to one that may close the round, so that it is not scanned again for each."""
    more, depth, length = [], text.count("{") - text.count("}"), len(text)
    for _, following in lines:
        more.append(following)
        depth, length = depth + following.count("{") - following.count("}"), length + len(following)
        if (depth <= 0 and "}" in following) or length > MAX_RECORD_LENGTH:
            break
    return "".join(more)


def _slip(error: json.JSONDecodeError, line: int) -> BadRecordError:
    text, at = error.doc, error.pos
    rest = text[at:].partition("\n")[0]
    this_line = text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0]
    next_round = error.lineno > 1 and '"players"' in this_line and '"moves"' in this_line
    if not rest.strip() or next_round or error.msg.startswith("Unterminated"):
        return at_line(line, tr("the record is cut off before its closing brace"))
    advice = tr(_SLIPS[error.msg]) if error.msg in _SLIPS else tr("this is not JSON")
    if rest.lstrip(", ")[:1] in ("]", "}") and text[: at + 1].rstrip("]} \t\n").endswith(","):
        advice = tr("take out the comma before this")
    return at_line(line + error.lineno - 1, f"{advice}: {rest[:30].rstrip()}")


def _lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line with its number. A long one, such as a whole list of rounds, comes in pieces."""
    text, number = decoded(stream), 1
    with contextlib.suppress(UnicodeError):
        while (line := text.readline(MAX_RECORD_LENGTH + 1)) and is_text(line):
            yield number, line
            number += line.endswith("\n")
        if not line:
            return
    name = "UTF-" + text.encoding.split("-")[1]
    raise at_line(
        number, tr("this is not {encoding} text; the file is cut off or in another encoding", encoding=name)
    )

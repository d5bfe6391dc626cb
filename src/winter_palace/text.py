"""Other people's text: read from bytes, and made safe to show."""

import difflib
import io
import json
import re
import unicodedata
from collections.abc import Collection
from typing import IO, Any

# Control codes, line separators, the marks that reverse the direction of what follows, and the code points
# that neither UTF-8 nor XML can hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """`text` as one line that can neither steer a terminal nor break an SVG file.

    A control code is spelled out, as in `\\x1b`.
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def decoded(stream: IO[bytes]) -> io.TextIOWrapper:
    """The text of a file or a pipe in UTF-8, UTF-16 or UTF-32, with any kind of line end.

    A byte that is not text is read as a lone surrogate, which `is_text` finds. The stream is left open.
    """
    head = stream.read(4)
    rewound = io.BufferedReader(_Rewound(head, stream))
    return io.TextIOWrapper(rewound, json.detect_encoding(head), "surrogateescape")


def is_text(read: str) -> bool:
    return read.isascii() or not re.search("[\udc80-\udcff]", read)


def folded(name: str) -> str:
    """A name without its capitals, its spare spaces and its style of apostrophe, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def closest(word: str, known: Collection[str]) -> list[str]:
    """The known name that was probably meant, if there is one."""
    lowered = {name.lower(): name for name in known}
    return [lowered[close] for close in difflib.get_close_matches(word[:80].lower(), lowered, 1)]


def suggestion(word: str, known: Collection[str]) -> str:
    """For the refusal of an unknown name: the one that was probably meant, or else all of them."""
    if meant := closest(word, known):
        return f"did you mean `{meant[0]}`?"
    return "use " + ", ".join(f"`{name}`" for name in known)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

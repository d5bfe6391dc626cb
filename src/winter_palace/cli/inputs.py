"""Reading the files that commands are given, where - stands for standard input."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, TypeVar

from winter_palace.formats import BadRecordError
from winter_palace.formats.framing import at_line
from winter_palace.language.catalogue import tr
from winter_palace.rules import Seat, WinterPalaceError

_Round = TypeVar("_Round")


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise WinterPalaceError(tr("standard input is closed, so there is nothing to read"))
    return sys.stdin.buffer


def rounds_in(
    file: Path, read: Callable[[Path | IO[bytes]], Iterable[_Round]], only: int | None = None
) -> Iterator[tuple[int, _Round]]:
    """Each round that `read` finds, or `only` one, with its number from 1. A file without any is an error."""
    piped, number = str(file) == "-", 0
    for number, found in enumerate(read(standard_input() if piped else file), 1):
        if only in (None, number):
            yield number, found
        if only == number:
            return
    if number == 0:
        raise at_line(
            1, tr("{file} is empty: it holds no round", file=tr("standard input") if piped else file)
        )
    if only is not None:
        raise BadRecordError(
            tr("there is no round {wanted}: the last is round {last}", wanted=only, last=number)
        )


def seats_of(name: str, players: Sequence[str], kinds: Sequence[str]) -> list[Seat]:
    """The seats that `--player NAME` means: those of that name, or else those of that kind of player."""
    by_name = [seat for seat, player in enumerate(players) if player == name]
    return by_name or [seat for seat, kind in enumerate(kinds) if kind == name]


def nobody_called(name: str, file: Path) -> WinterPalaceError:
    return WinterPalaceError(
        tr("no round in {file} has a player called {name}", file=file, name=repr(name[:80]))
    )

"""The files that commands write: checked before the work starts, and replaced only by whole ones."""

import contextlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import BinaryIO

from winter_palace.rules import WinterPalaceError

_SAVE_NAME = "saves.sqlite3"
_HEAD = 16_384


class OutputError(WinterPalaceError):
    """A file that cannot be written, or that must not be."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot write {path}: {cause}")


class FileKind(Enum):
    """What a file holds: the words for it, the usual endings of its name, and whether it must have one."""

    RECORDS = "records", (".jsonl", ".json", ".ndjson"), False
    MODEL = "a model", (".json",), False
    WEIGHTS = "weights", (".npz",), False
    PLOT = "a plot", (".png", ".svg", ".pdf"), True
    ARCHIVE = "a ZIP archive", (".zip",), True
    PAGE = "a web page", (".html",), True
    SPREADSHEET = "a spreadsheet", (".csv",), True
    SAVE = "a saved game", (), False

    def __init__(self, words: str, endings: tuple[str, ...], needs_ending: bool) -> None:
        self.words, self.endings, self.needs_ending = words, endings, needs_ending


def check_outputs(*outputs: tuple[Path | None, FileKind], reads: Iterable[Path | None] = ()) -> None:
    """Raise `OutputError` unless each path, where one is given, can take a file of its kind.

    An existing file may be replaced only by one of its own kind, which its first bytes tell, or failing
    that the ending of its name. It must not be a save, be read-only, or be one of `reads` under any name.
    Leave out of `reads` a file that the command is meant to update.
    """
    inputs, earlier = [path for path in reads if path is not None], list[Path]()
    for path, kind in outputs:
        if path is None:
            continue
        with explained(path):
            _check_place(path, kind)
            if any(_same(path, other) for other in earlier):
                raise OutputError(path, "it is named for two outputs")
            if path.is_file():
                _check_replaceable(path, kind, inputs)
            if not _is_device(path):
                draft = draft_of(path)
                draft.touch(exist_ok=False)
                draft.unlink()
        earlier.append(path)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file when the block ends. After a failure the file is as it was."""
    with explained(path):
        if _is_device(path):
            with path.open("wb") as stream:
                yield stream
            return
        draft = draft_of(path)
        try:
            with draft.open("xb") as stream:
                yield stream
            put_in_place(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def save_plot(savefig: Callable[..., object], path: Path, **settings: object) -> None:
    """Write a Matplotlib figure, given its `savefig`, in the format that the name's ending asks for."""
    with replacing(path) as stream:
        savefig(stream, format=path.suffix[1:].lower(), **settings)


def draft_of(path: Path) -> Path:
    """An unused name in the folder where `path` really lies, so that one rename can put it in place."""
    return _real(path).with_name(f".winter-palace-{secrets.token_hex(4)}.part")


def put_in_place(draft: Path, path: Path) -> None:
    """Make a finished draft the file that `path` names or links to, with that file's permissions."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(_real(path))


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Report the system's errors under the name that the user gave, and not a draft's."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(path, error.strerror or str(error)) from error


def _check_place(path: Path, kind: FileKind) -> None:
    if path.is_dir():
        raise OutputError(path, "it is a folder")
    if kind.needs_ending and path.suffix.lower() not in kind.endings:
        *others, last = kind.endings
        endings = f"{', '.join(others)} or {last}" if others else last
        raise OutputError(path, f"the name of {kind.words} must end in {endings}")
    real = _real(path)
    if real.is_symlink():
        raise OutputError(path, "it is a link that leads in a circle")
    if not (_is_device(path) or real.parent.is_dir()):
        raise OutputError(path, f"there is no folder {real.parent if path.is_symlink() else path.parent}")
    # By name as well as by content, for the sake of an empty save and of SQLite's journal.
    if real.name.lower().startswith(_SAVE_NAME):
        raise OutputError(path, "that name belongs to a saved game")


def _check_replaceable(path: Path, kind: FileKind, inputs: list[Path]) -> None:
    with path.open("rb") as stream:
        head = stream.read(_HEAD)
    held = _kind_of(head)
    if held not in (kind, None):
        raise OutputError(path, f"it holds {held.words}, so name another file for {kind.words}")
    if any(_same(path, other) for other in inputs):
        raise OutputError(path, f"this command reads it, so name another file for {kind.words}")
    if held is None and head.strip() and _real(path).suffix.lower() not in kind.endings:
        raise OutputError(path, f"it holds something other than {kind.words}, so name another file")
    # The mode counts too, because an administrator has access to every file.
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise OutputError(path, "it is read-only")


def _kind_of(head: bytes) -> FileKind | None:
    if head.startswith(b"SQLite format 3\0"):
        return FileKind.SAVE
    if head.startswith(b"PK\3\4"):
        first_entry = head[30 : 30 + int.from_bytes(head[26:28], "little")]
        return FileKind.WEIGHTS if first_entry.endswith(b".npy") else FileKind.ARCHIVE
    if head.startswith((b"\x89PNG", b"%PDF")):
        return FileKind.PLOT
    text = head.decode(json.detect_encoding(head), "ignore").lstrip()
    if text.startswith(("{", "[")):
        if re.search(r'"(first|deck)"\s*:', text):
            return FileKind.RECORDS
        if re.search(r'"moves"\s*:\s*\d|"matrix"\s*:', text):
            return FileKind.MODEL
    return None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_device(path: Path) -> bool:
    """Such as /dev/null or a named pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return _real(one) == _real(other)

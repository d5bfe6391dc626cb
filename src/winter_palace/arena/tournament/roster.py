"""The roster: a TOML file that names each entry and says how it is run."""

import hashlib
import json
import os
import re
import shlex
import sys
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from winter_palace.arena.contest import ArenaError, Entrant, Program
from winter_palace.arena.players import files_read

_MOST_BYTES = 1_000_000
_MOST_ENTRIES = 1000
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Entry:
    name: str
    player: str
    """As the arena names it, so a program is `cmd:COMMAND`."""
    folder: str
    """As the roster gives it, from the roster's own folder."""
    home: Path
    """The roster's folder."""

    @property
    def place(self) -> Path:
        return self.home / os.path.expanduser(self.folder)  # noqa: PTH111 (a Path's fails on an unknown user)

    def entrant(self) -> Entrant:
        """A player that brings code or files of its own runs as a program too, so that it has its folder."""
        if self.player.startswith("cmd:"):
            return Program(self.player, self.player.removeprefix("cmd:"), self.place, self.name)
        if "py:" in self.player or any(self._files()):
            command = shlex.join([sys.executable, "-P", "-m", "winter_palace", "bot", "--", self.player])
            return Program(self.player, command, self.place, self.name)
        return self.player

    def fingerprint(self) -> str:
        """A digest of the program's script, or of a player's modules and files, to show a change.

        A command's later files are left out, because a program may write to them.
        """
        digest, files = hashlib.sha256(), list(self._files())
        for file in files[:1] if self.player.startswith("cmd:") else files:
            with suppress(OSError), file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()[:16]

    def _files(self) -> Iterator[Path]:
        """The files that it names and that exist. An interpreter, named by its full path, is left out."""
        with suppress(ArenaError):
            named = list(files_read([self.player]))
            if self.player.startswith("cmd:"):
                named = named[1:] if len(named) > 1 and named[0].is_absolute() else named
            else:
                modules = (module.removesuffix(".py") for module in re.findall(r"py:([^:]+):", self.player))
                options = [file for file in named[1:] if file.suffix != ".py"]
                named = [*(Path(f"{module.replace('.', '/')}.py") for module in modules), *options]
            # Unlike a Path's, this test takes a word that is too long for a file's name as no file.
            yield from filter(os.path.isfile, (self.place / file for file in named))


def read_roster(path: Path) -> list[Entry]:
    """The entries in the order of their names, so that the order in the file changes nothing."""
    listed = _parsed(path).get("player")
    if not (isinstance(listed, list) and listed and all(isinstance(fields, dict) for fields in listed)):
        raise ArenaError(f"{path} lists no entries: begin each with a line that reads [[player]]")
    if len(listed) > _MOST_ENTRIES:
        raise ArenaError(f"{path} has {len(listed):,} entries, and the limit is {_MOST_ENTRIES:,}")
    home = path.absolute().parent
    entries = [_entry(fields, home, f"{path}, entry {number}") for number, fields in enumerate(listed, 1)]
    for name, count in Counter(entry.name for entry in entries).items():
        if count > 1:
            raise ArenaError(f"{path} has {count} entries called {name!r}: give each a name of its own")
    return sorted(entries, key=lambda entry: entry.name)


def _parsed(path: Path) -> dict[str, Any]:
    with path.open("rb") as stream:
        raw = stream.read(_MOST_BYTES + 1)
    if len(raw) > _MOST_BYTES:
        raise ArenaError(f"{path} is not a roster: it is over {_MOST_BYTES:,} bytes")
    try:
        return tomllib.loads("\n".join(re.split(r"\r\n?|\n", raw.decode(json.detect_encoding(raw)))))
    except UnicodeError:
        raise ArenaError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise ArenaError(f"{path} is not a roster: it is nested too deeply") from None
    except ValueError as error:
        escape = re.search("Unescaped|Invalid hex", str(error))
        advice = (
            "write a path that has \\ in single quotes" if escape else 'each line reads as in name = "Heron"'
        )
        raise ArenaError(f"{path} is not valid TOML: {error!s:.200}; {advice}") from None


def _entry(fields: dict[str, Any], home: Path, where: str) -> Entry:
    def text(key: str) -> str:
        value = fields.get(key, "")
        if type(value) not in (str, int) or "\0" in str(value):
            raise ArenaError(f"{where}: `{key}` must be text in quotes")
        return str(value).strip()

    fields = {key.lower(): value for key, value in fields.items()}
    name, command, player = unicodedata.normalize("NFC", text("name")), text("command"), text("player")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise ArenaError(f"{where}: it needs a `name` of 1 to {_LONGEST_NAME} characters")
    if bool(command) == bool(player):
        raise ArenaError(f"{where}: {name!r} needs either a `command` or a `player`")
    return Entry(name, player or f"cmd:{command.removeprefix('cmd:')}", text("folder") or ".", home)

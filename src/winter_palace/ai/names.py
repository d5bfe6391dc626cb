"""What the names of players and of perceptors share: options after commas, and users' own classes."""

import importlib
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from winter_palace.rules import WinterPalaceError


class BadPlayerError(WinterPalaceError):
    """A name that gives no player."""


def split_options(name: str) -> tuple[str, dict[str, str]]:
    head, comma, tail = name.partition(",")
    options: dict[str, str] = {}
    # Only a comma before `KEY=` starts an option, so that a file's name may hold one.
    for option in re.split(r",(?=\s*[\w-]+\s*=)", tail) if comma else ():
        key, _, value = (part.strip() for part in option.partition("="))
        if not key or not value:
            raise BadPlayerError(f"the option {option[:40]!r} must be written KEY=VALUE")
        if key in options:
            raise BadPlayerError(f"the option {key[:40]!r} is given twice")
        options[key] = value
    return head.strip(), options


def users_class(name: str) -> type:
    _, module, attribute = name.split(":")
    # An installed command does not look in the current folder, which is where a user's module lies.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    importlib.invalidate_caches()
    try:
        found = getattr(importlib.import_module(module.removesuffix(".py")), attribute, None)
    except (Exception, SystemExit) as error:
        raise BadPlayerError(f"cannot import {module}: {type(error).__name__}: {error}") from error
    if not isinstance(found, type):
        raise BadPlayerError(f"the module {module} has no class {attribute}")
    return found


def instance(kind: Callable[..., Any], options: Mapping[str, str]) -> Any:
    try:
        return kind(**options)
    except WinterPalaceError:
        raise
    except (Exception, SystemExit) as error:
        raise BadPlayerError(f"cannot make a {kind.__name__}: {type(error).__name__}: {error}") from error

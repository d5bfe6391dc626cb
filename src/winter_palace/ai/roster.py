"""Players by name: `CONTROLLER[:PERCEPTOR]`, a difficulty or `py:MODULE:CLASS`, with options after commas."""

import importlib
import inspect
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.controllers.uniform import NotStupid, RandomController
from winter_palace.ai.controllers.utility import Assorted, BestUtility, RandomizedUtility
from winter_palace.ai.controllers.yomi import Yomi
from winter_palace.ai.interfaces import Controller, Perceptor, Player
from winter_palace.ai.perceptors import Advanced, Extended, Full, Naive, Perfect, Priori, Simple
from winter_palace.rules import WinterPalaceError


class BadPlayerError(WinterPalaceError):
    """A name that gives no player."""


_COUNTING: Final[Mapping[str, Callable[[], Perceptor]]] = {"priori": Priori, "naive": Naive, "simple": Simple}
_MODELLING: Final[Mapping[str, Callable[[ChoiceModel | None], Perceptor]]] = {
    "full": Full,
    "advanced": Advanced,
    "extended": Extended,
    "perfect": Perfect,
}
_BUILT_IN: Final[Mapping[str, tuple[type[Controller], str]]] = {
    "random": (RandomController, "priori"),
    "not-stupid": (NotStupid, "simple"),
    "best-utility": (BestUtility, "extended"),
    "randomized-utility": (RandomizedUtility, "extended"),
    "assorted": (Assorted, "extended"),
    "yomi": (Yomi, "perfect"),
}
"""Each controller, with the perceptor that suits it best."""
_ALIASES: Final = {"casual": "not-stupid:simple", "brainy": "randomized-utility:extended"}

PERCEPTORS: Final = (*_COUNTING, *_MODELLING)
CONTROLLERS: Final = (*_BUILT_IN, "game-theoretic")
DIFFICULTIES: Final = (*_ALIASES, "imperial")

_PART: Final = r"py:[^:]+:[^:]+|(?!py:)[^:]+"


def player(name: str, model: ChoiceModel | None = None) -> Player:
    """The player called `name`, such as `brainy` or `best-utility:perfect,model=me.json`.

    `model` replaces the shipped one, or that of the name, in a built-in perceptor that uses a model.
    """
    head, options = _split_options(name)
    parts = re.fullmatch(f"({_PART})(?::({_PART}))?", _ALIASES.get(head, head))
    if parts is None:
        raise BadPlayerError(f"{head[:80]!r} is not CONTROLLER[:PERCEPTOR], a difficulty or py:MODULE:CLASS")
    first, second = parts.groups()
    if first in DIFFICULTIES and second is not None:
        raise BadPlayerError(f"{first} is a difficulty and has its own perceptor: name a controller instead")
    if first in ("imperial", "game-theoretic"):
        searcher: Player = importlib.import_module("winter_palace.ai.imperial").from_options(second, options)
        return searcher
    kind, second = _controller_class(first, second)
    if "model" in options:
        if second not in _MODELLING:
            raise BadPlayerError(f"{second} uses no model: `model` is for {', '.join(_MODELLING)}")
        file = options.pop("model")
        model = model or ChoiceModel.load(file)
    accepted = list(inspect.signature(kind).parameters)
    for option in options:
        if option not in accepted:
            known = ", ".join(accepted + ["model"] * (second in _MODELLING)) or "none"
            raise BadPlayerError(f"{head} has no option {option[:40]!r}: it takes {known}")
    return Player(_instance(kind, options), perceptor(second, model))


def perceptor(name: str, model: ChoiceModel | None = None) -> Perceptor:
    """The perceptor called `name`, or a user's `py:MODULE:CLASS`. Those that use a model get `model`."""
    if name in _MODELLING:
        return _MODELLING[name](model)
    if name in _COUNTING:
        return _COUNTING[name]()
    if not re.fullmatch("py:[^:]+:[^:]+", name):
        raise BadPlayerError(f"unknown perceptor {name[:40]!r}: choose from {', '.join(PERCEPTORS)}")
    kind = _users_class(name)
    if not issubclass(kind, Perceptor):
        raise BadPlayerError(f"{name} is not a subclass of winter_palace.ai.Perceptor")
    made: Perceptor = _instance(kind, {})
    return made


def _split_options(name: str) -> tuple[str, dict[str, str]]:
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


def _controller_class(first: str, second: str | None) -> tuple[type[Controller], str]:
    """The controller, and the name of its perceptor."""
    if first in _BUILT_IN:
        kind, suited = _BUILT_IN[first]
        return kind, second or suited
    if not first.startswith("py:"):
        names = ", ".join((*DIFFICULTIES, *CONTROLLERS))
        raise BadPlayerError(f"unknown player {first[:40]!r}: choose from {names}, or py:MODULE:CLASS")
    own = _users_class(first)
    if issubclass(own, Controller):
        return own, second or "perfect"
    if issubclass(own, Perceptor) and second is None:
        return RandomizedUtility, first
    raise BadPlayerError(f"{first} is not a subclass of winter_palace.ai.Controller")


def _users_class(name: str) -> type:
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


def _instance(kind: Callable[..., Any], options: Mapping[str, str]) -> Any:
    try:
        return kind(**options)
    except WinterPalaceError:
        raise
    except (Exception, SystemExit) as error:
        raise BadPlayerError(f"cannot make a {kind.__name__}: {type(error).__name__}: {error}") from error

"""Making an Imperial player."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Final

from winter_palace.ai.imperial.controller import DEFAULT_SEARCH, GameTheoretic
from winter_palace.ai.imperial.opponents import OpponentModel
from winter_palace.ai.imperial.perceptor import BlueprintPerceptor
from winter_palace.ai.imperial.weights import read_weights, shipped_weights
from winter_palace.ai.interfaces import Player
from winter_palace.ai.names import BadPlayerError
from winter_palace.ai.perceptors import by_name
from winter_palace.rules import WINTER_PALACE, Seat

_OPTIONS: Final = ("match", "model", "search", "weights")
_MOST_SEARCH: Final = 1_000_000


def imperial_player(models: Mapping[Seat, OpponentModel] = MappingProxyType({})) -> Player:
    """Imperial, taking the seats in `models` to play as they were studied, and the others for strangers."""
    own = BlueprintPerceptor(by_seat=models)
    return Player(GameTheoretic(own), own)


def from_options(perceptor: str | None, options: Mapping[str, str]) -> Player:
    """The `game-theoretic` controller, with the options written after its name."""
    for option in options:
        if option not in _OPTIONS:
            raise BadPlayerError(f"imperial has no option {option[:40]!r}: it takes {', '.join(_OPTIONS)}")
    search, match = _number(options, "search", DEFAULT_SEARCH, _MOST_SEARCH), _number(options, "match", 1, 1)
    model = OpponentModel.load(options["model"]) if "model" in options else None
    own = BlueprintPerceptor(read_weights(Path(options["weights"])) if "weights" in options else None, model)
    other = (
        None
        if perceptor in (None, "perfect")
        else by_name.perceptor(perceptor, model.choices if model else None)
    )
    return Player(GameTheoretic(own, search, bool(match)), other or own)


def _number(options: Mapping[str, str], name: str, default: int, most: int) -> int:
    text = options.get(name, str(default))
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        raise BadPlayerError(f"{name} must be a whole number from 0 to {most}, not {text[:40]!r}")
    return int(text)


def warm_up() -> None:
    """Read the shipped weights now, rather than at the first decision. Nothing needs it."""
    shipped_weights(WINTER_PALACE)

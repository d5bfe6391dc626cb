"""Making an Imperial player. The compiled kernel is not imported until one is asked for."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from types import MappingProxyType

from winter_palace.ai import roster
from winter_palace.ai.imperial.opponents import OpponentModel, study
from winter_palace.ai.interfaces import Player
from winter_palace.ai.perceptors import Perfect
from winter_palace.rules import WINTER_PALACE, Round, Seat

_OPTIONS = ("model", "search", "weights")
_MOST_SEARCH = 1_000_000


def imperial_player(models: Mapping[Seat, OpponentModel] = MappingProxyType({})) -> Player:
    """Imperial, taking the seats in `models` to play as they were studied, and the others for strangers."""
    from winter_palace.ai.controllers.game_theoretic import GameTheoretic

    choices = {seat: model.choices for seat, model in models.items()}
    return Player(GameTheoretic(by_seat=models), Perfect(OpponentModel.self_play().choices, choices))


def from_options(perceptor: str | None, options: Mapping[str, str]) -> Player:
    """The `game-theoretic` controller, with the options written after its name."""
    from winter_palace.ai.controllers.game_theoretic import DEFAULT_SEARCH, GameTheoretic
    from winter_palace.ai.imperial.weights import read_networks

    for option in options:
        if option not in _OPTIONS:
            raise roster.BadPlayerError(
                f"imperial has no option {option[:40]!r}: it takes {', '.join(_OPTIONS)}"
            )
    search = options.get("search", str(DEFAULT_SEARCH))
    if not (search.isdecimal() and len(search) < 10 and int(search) <= _MOST_SEARCH):
        raise roster.BadPlayerError(
            f"search must be a whole number from 0 to {_MOST_SEARCH}, not {search[:40]!r}"
        )
    model = OpponentModel.load(options["model"]) if "model" in options else OpponentModel.self_play()
    networks = read_networks(Path(options["weights"])) if "weights" in options else None
    return Player(
        GameTheoretic(int(search), networks, model), roster.perceptor(perceptor or "perfect", model.choices)
    )


def warm_up() -> None:
    """Compile what Imperial needs to play and to study, or load it from the cache."""
    table = Round.deal(WINTER_PALACE, WINTER_PALACE.deck, 4, 0)
    player, rng = imperial_player(), Random(0)
    table = table.play(player.decide(table.view(0), rng).move)
    player.advise(table.view(1), rng)
    study([(table, [0])])

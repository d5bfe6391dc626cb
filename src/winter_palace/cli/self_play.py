"""What `learn` and `beliefs` share: the options of self-play."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from winter_palace.ai.self_play import SelfPlay
from winter_palace.rules import WinterPalaceError, rule_set

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Records. Without any, self-play.", readable=False),
]
PlayerName = Annotated[
    str | None, typer.Option("--player", metavar="PLAYER", help="Who plays itself.  [default: brainy]")
]
Rules = Annotated[
    str | None, typer.Option(metavar="R", help="winter-palace, classic or modern.  [default: winter-palace]")
]
Seats = Annotated[int | None, typer.Option(metavar="N", help="Seats in self-play.  [default: 4]")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="The seed of self-play.")]


def self_play(
    files: Sequence[Path] | None,
    usual: SelfPlay,
    player: str | None,
    rules: str | None,
    seats: int | None,
    rounds: int | None,
    seed: int | None,
) -> SelfPlay:
    """`usual`, changed by the options that were given. With files, giving any is an error."""
    given = {"player": player, "rules": rules, "seats": seats, "rounds": rounds, "seed": seed}
    for option, value in given.items():
        if files and value is not None:
            raise WinterPalaceError(f"--{option} is for self-play, and makes no sense with a file of records")
    games = SelfPlay(
        usual.player if player is None else player,
        usual.rules if rules is None else rule_set(rules),
        usual.seats if seats is None else seats,
        usual.rounds if rounds is None else rounds,
        usual.seed if seed is None else seed,
    )
    games.rules.check_seats(games.seats)
    return games

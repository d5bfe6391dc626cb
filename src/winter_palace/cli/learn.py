"""`winter-palace learn`: fit a model of how players choose."""

from pathlib import Path
from typing import Annotated

import typer

from winter_palace.ai import ChoiceModel
from winter_palace.ai.fitting import Tally
from winter_palace.ai.recorded_moves import chosen_seats, records
from winter_palace.ai.self_play import SelfPlay, settle
from winter_palace.arena.players import files_read
from winter_palace.cli import self_play as shared
from winter_palace.cli.options import Force
from winter_palace.cli.progress import progress_bar
from winter_palace.formats.outputs import check_outputs
from winter_palace.inference.deck import same_deck
from winter_palace.rules import WinterPalaceError
from winter_palace.text import plain


def learn(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The model to write.", readable=False)
    ],
    files: shared.Files = None,
    name: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Only the moves of the seat with this name."),
    ] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="Only the moves of this kind of player, such as human."),
    ] = None,
    prior: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The model to stay near where records are few.  [default: the shipped one]",
            readable=False,
        ),
    ] = None,
    for_imperial: Annotated[
        bool,
        typer.Option("--for-imperial", help="Also learn the style that imperial's search plays against."),
    ] = False,
    player: Annotated[
        str | None, typer.Option("--player", metavar="PLAYER", help="Who plays itself.  [default: assorted]")
    ] = None,
    rules: shared.Rules = None,
    seats: shared.Seats = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Rounds in each pass.  [default: 12000]")
    ] = None,
    seed: shared.Seed = None,
    passes: Annotated[int, typer.Option(min=1, metavar="N", help="The most passes of self-play.")] = 8,
    force: Force = False,
) -> None:
    """Fit a model of how players choose, from records, or from self-play repeated until the model settles.

    Give the model to a player as in `brainy,model=FILE`.
    """
    games = shared.self_play(files, SelfPlay(), player, rules, seats, rounds, seed)
    check_outputs(output, force=force, reads=files or files_read([games.player]))
    if not files:
        if name or kind or prior or for_imperial:
            raise WinterPalaceError("--name, --kind, --prior and --for-imperial need a file of records")
        model = _from_self_play(games, passes)
        model.save(output)
    else:
        start, tally = ChoiceModel.load(prior) if prior else None, Tally()
        rounds_read = chosen_seats(records(files), name or (), kind or ())
        # A style serves every deck, but a model of choice only one: that of the latest round.
        studied = list(rounds_read) if for_imperial else []
        alike = (pair for pair in studied if same_deck(pair[0].rules, studied[-1][0].rules))
        for round_, chosen in alike if for_imperial else rounds_read:
            tally.add(round_, chosen)
        model = tally.fit(start or ChoiceModel.shipped(round_.rules))
        if for_imperial:
            from winter_palace.ai.imperial import study

            study(studied).save(output, model)
        else:
            model.save(output)
    print(f"Saved the model in {plain(str(output))}. Moves learned from: {model.moves:,}")


def _from_self_play(games: SelfPlay, passes: int) -> ChoiceModel:
    with progress_bar() as show:
        for number, done in enumerate(settle(games, passes, lambda n: show("Self-play", n, games.rounds)), 1):
            print(f"Pass {number}: the new model explains a move {done.gain:.4f} nats better than the last")
    print(
        "The model has settled."
        if done.settled
        else "The model has not settled: try more --rounds or --passes."
    )
    return done.model

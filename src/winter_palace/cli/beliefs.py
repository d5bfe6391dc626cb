"""`winter-palace beliefs`: score how well each perceptor guesses the hidden cards."""

import json
from pathlib import Path
from typing import Annotated

import typer

from winter_palace import ai
from winter_palace.ai.recorded_moves import records
from winter_palace.ai.scoring import Scorecard, score
from winter_palace.ai.self_play import SelfPlay
from winter_palace.cli import self_play as shared
from winter_palace.cli.extras import require_extra
from winter_palace.cli.terminal import plain
from winter_palace.formats.outputs import FileKind, check_outputs
from winter_palace.rules import WinterPalaceError

# Not the seed of `learn`, so that the shipped model is scored on rounds that it was not fitted to.
_USUAL = SelfPlay("brainy", rounds=1000, seed=1)


def beliefs(
    files: shared.Files = None,
    perceptor: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A perceptor, or py:MODULE:CLASS. Repeat it for more.  [default: all]"
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The perceptors' model, from `learn`.", readable=False)
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw error by turn and calibration: .png, .svg or .pdf.", readable=False
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    player: shared.PlayerName = None,
    rules: shared.Rules = None,
    seats: shared.Seats = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Rounds of self-play.  [default: 1000]")
    ] = None,
    seed: shared.Seed = None,
) -> None:
    """Give each perceptor's cross entropy and RMSE, on records or on self-play. Lower is better.

    Each seat is asked on its turn, after drawing, about every other seat still in.
    """
    games = shared.self_play(files, _USUAL, player, rules, seats, rounds, seed)
    check_outputs((plot, FileKind.PLOT), reads=[*(files or ()), model])
    if plot:
        require_extra("plots")
    learned = ai.ChoiceModel.load(model) if model else None
    perceptors = {name: ai.perceptor(name, learned) for name in perceptor or ai.PERCEPTORS}
    played = (record.replay() for record in records(files)) if files else games.play()
    with shared.progress_bar() as bar:
        cards = score(bar.track(played, None if files else games.rounds, description="Scoring"), perceptors)
    if not all(card.overall.questions for card in cards.values()):
        raise WinterPalaceError("the records hold no move to score")
    print(json.dumps(_as_json(cards)) if as_json else _as_table(cards))
    if plot:
        from winter_palace.ai.charts import draw

        draw(cards, plot)


def _as_table(cards: dict[str, Scorecard]) -> str:
    width = max(len(plain(name)) for name in (*cards, "perceptor"))
    lines = [f"{'perceptor':{width}}  cross entropy    RMSE"]
    for name, card in cards.items():
        lines.append(f"{plain(name):{width}}  {card.overall.cross_entropy:13.3f}  {card.overall.rmse:6.4f}")
    return "\n".join([*lines, f"Over {card.overall.questions:,} hidden hands. Lower is better."])


def _as_json(cards: dict[str, Scorecard]) -> dict[str, object]:
    perceptors = [
        {
            "name": name,
            "cross_entropy": card.overall.cross_entropy,
            "rmse": card.overall.rmse,
            "by_turn": [
                {
                    "turn": turn,
                    "hands": errors.questions,
                    "cross_entropy": errors.cross_entropy,
                    "rmse": errors.rmse,
                }
                for turn, errors in sorted(card.by_turn.items())
            ],
            "calibration": [
                {"count": tenth.count, "stated": tenth.stated / tenth.count, "true": tenth.true / tenth.count}
                for tenth in card.calibration
                if tenth.count
            ],
        }
        for name, card in cards.items()
    ]
    return {"hands": next(iter(cards.values())).overall.questions, "perceptors": perceptors}

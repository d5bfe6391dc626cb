"""`winter-palace beliefs`: score how well each perceptor guesses the hidden cards."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from winter_palace import ai
from winter_palace.ai.names import command_of, controller_of
from winter_palace.ai.recorded_moves import records
from winter_palace.ai.scoring import Scores, score
from winter_palace.ai.self_play import SelfPlay
from winter_palace.arena.players import files_read
from winter_palace.cli import self_play as shared
from winter_palace.cli.options import Force, Plot
from winter_palace.cli.progress import progress_bar
from winter_palace.formats.outputs import check_outputs
from winter_palace.rules import WinterPalaceError
from winter_palace.text import plain

# Not the seed of `learn`, so that the shipped model is scored on rounds that it was not fitted to.
_USUAL = SelfPlay("brainy", rounds=1000, seed=1)


def beliefs(
    files: shared.Files = None,
    perceptor: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A perceptor, a difficulty, py:MODULE:CLASS or cmd:COMMAND. Repeatable.  [default: all]",
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The perceptors' model, from `learn`.", readable=False)
    ] = None,
    plot: Plot = None,
    force: Force = False,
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
    The two best are also compared with each other, on the same hands.
    """
    games = shared.self_play(files, _USUAL, player, rules, seats, rounds, seed)
    names = perceptor or ai.PERCEPTORS
    check_outputs(plot, force=force, reads=[*(files or ()), model, *files_read([*names, games.player])])
    learned = ai.ChoiceModel.load(model) if model else None
    played = (record.replay() for record in records(files)) if files else games.play()
    with ExitStack() as stack:
        perceptors = {name: _named(name, learned, stack) for name in dict.fromkeys(names)}
        show, total = stack.enter_context(progress_bar()), None if files else games.rounds
        scores = score(played, perceptors, lambda done: show("Scoring", done, total))
    if not scores.rounds:
        raise WinterPalaceError("the records hold no move to score")
    print(json.dumps(_as_json(scores)) if as_json else _as_table(scores))
    if plot:
        from winter_palace.ai.charts import draw

        draw(scores.cards, plot)


def _named(name: str, model: ai.ChoiceModel | None, stack: ExitStack) -> ai.Perceptor:
    if command_of(name) is not None:
        from winter_palace.arena.outside_perceptor import outside_perceptor

        return stack.enter_context(outside_perceptor(name))
    if controller_of(name) in ai.DIFFICULTIES:
        return ai.player(name, model).perceptor
    return ai.perceptor(name, model)


def _as_table(scores: Scores) -> str:
    width = max(len(plain(name)) for name in (*scores.cards, "perceptor"))
    lines = [f"{'perceptor':{width}}  cross entropy    95% interval    RMSE"]
    for name, card in scores.cards.items():
        entropy = card.overall.cross_entropy
        interval = _in_words(_interval(entropy, scores.margin(name)))
        lines.append(f"{plain(name):{width}}  {entropy:13.3f}  {interval:>14}  {card.overall.rmse:6.4f}")
    rounds = f"{scores.rounds:,} round{'s' * (scores.rounds != 1)}"
    lines.append(f"Over {card.overall.questions:,} hidden hands in {rounds}. Lower is better.")
    if gap := _gap(scores):
        better, worse = plain(gap.better), plain(gap.worse)
        sure = "" if gap.ci95 and gap.ci95[0] > 0 else " That may be luck."
        lines.append(
            f"On the same hands, {better} is {gap.by:.3f} below {worse} ({_in_words(gap.ci95)}).{sure}"
        )
    return "\n".join(lines)


class _Gap(NamedTuple):
    better: str
    worse: str
    by: float
    ci95: tuple[float, float] | None


def _gap(scores: Scores) -> _Gap | None:
    """Between the two lowest cross entropies. Both saw the same hands, so its interval is narrow."""
    ranked = sorted((card.overall.cross_entropy, name) for name, card in scores.cards.items())
    if len(ranked) < 2:
        return None
    (low, better), (high, worse) = ranked[:2]
    return _Gap(better, worse, high - low, _interval(high - low, scores.margin(worse, less=better)))


def _interval(mean: float, margin: float | None) -> tuple[float, float] | None:
    return None if margin is None else (mean - margin, mean + margin)


def _in_words(interval: tuple[float, float] | None) -> str:
    return "too few rounds" if interval is None else f"{interval[0]:.3f} to {interval[1]:.3f}"


def _as_json(scores: Scores) -> dict[str, object]:
    perceptors = [
        {
            "name": name,
            "cross_entropy": card.overall.cross_entropy,
            "ci95": _interval(card.overall.cross_entropy, scores.margin(name)),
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
        for name, card in scores.cards.items()
    ]
    hands, gap = next(iter(scores.cards.values())).overall.questions, _gap(scores)
    return {"hands": hands, "rounds": scores.rounds, "perceptors": perceptors, "gap": gap and gap._asdict()}

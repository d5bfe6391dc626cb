"""`winter-palace train`: train Imperial's blueprint."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from winter_palace.cli.extras import require_extra
from winter_palace.cli.options import Force, Plot
from winter_palace.cli.progress import progress_bar
from winter_palace.formats.outputs import check_outputs, replacing
from winter_palace.rules import rule_set

if TYPE_CHECKING:
    from winter_palace.training.schedule import Point


def train(
    file: Annotated[Path, typer.Argument(help="Where to write the weights, such as weights.npz.")],
    steps: Annotated[int, typer.Option(min=1, help="Of 800 rounds each.")] = 10_000,
    seed: Annotated[int, typer.Option(help="One seed gives one network on one machine.")] = 1,
    plot: Plot = None,
    force: Force = False,
    rules: Annotated[
        str, typer.Option(help="modern, or either 16-card rule set for a network that plays both.")
    ] = "winter-palace",
    start: Annotated[Path | None, typer.Option(help="Weights to go on from, in place of new ones.")] = None,
    width: Annotated[int, typer.Option(min=5, max=640, help="Of a new policy's first layer.")] = 160,
    rate: Annotated[float, typer.Option(min=0, max=0.1, help="The highest learning rate.")] = 0.002,
    temperature: Annotated[
        float, typer.Option(min=0.001, max=1, help="At the start, in win chance. It ends at 0.007.")
    ] = 0.035,
) -> None:
    """Train Imperial's blueprint against itself and a population of others. Run it again to resume."""
    require_extra("train")
    game = rule_set(rules)
    checkpoint = file.with_suffix(".checkpoint.npz") if file.name else file
    # A checkpoint is checked below, before anything is written, to be this very run's.
    check_outputs(file, plot, force=force or checkpoint.is_file(), reads=[start])
    from winter_palace.ai.imperial.config import TEMPERATURE
    from winter_palace.ai.imperial.network.weights import read_weights, weights_bytes
    from winter_palace.training.config import TrainingConfig
    from winter_palace.training.learner import fresh_weights
    from winter_palace.training.schedule import TrainingRun, tables_of

    weights = fresh_weights(seed, width) if start is None else read_weights(start)
    config = TrainingConfig(steps, rate, temperature, cold=TEMPERATURE, seed=seed)
    run = TrainingRun(weights, tables_of(game), config, checkpoint)
    check_outputs(plot, force=force)
    with progress_bar() as show:
        run.run(lambda: show("Training", run.done, steps))
    with replacing(file) as stream:
        stream.write(weights_bytes(run.weights))
    show_curve(run.curve(), run.curve_table.seats, "copies of the final policy", plot)
    print(f"Wrote {file}. Play it as imperial,weights={file}")


def show_curve(
    points: "list[Point]", seats: int, against: str, plot: Path | None, quiet: bool = False
) -> None:
    table = Table("rounds of training", f"worth among {against}", box=None)
    for point in points:
        table.add_row(f"{point.rounds:,}", f"{point.win_rate:.1%} ± {100 * point.margin:.1f}")
    Console(highlight=False, quiet=quiet).print(table)
    if plot is not None:
        from winter_palace.training.curve import draw_curve

        draw_curve(points, seats, against, plot)

"""`winter-palace train`: train Imperial's network by self-play."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from winter_palace.cli.extras import require_extra
from winter_palace.formats.outputs import FileKind, check_outputs, replacing

_STEPS = 16_000
_CURVE_ROUNDS = 100_000


def train(
    file: Annotated[Path, typer.Argument(help="Where to write the weights, such as weights.npz.")],
    steps: Annotated[
        int,
        typer.Option(min=1, help="Of self-play, about 500 rounds each."),
    ] = _STEPS,
    seed: Annotated[int, typer.Option(help="One seed gives one network on one machine.")] = 1,
    plot: Annotated[Path | None, typer.Option(help="Draw the learning curve: a .png, .svg or .pdf.")] = None,
) -> None:
    """Train Imperial's network by self-play. Run it again to resume."""
    require_extra("train")
    if plot is not None:
        require_extra("plots")
    check_outputs((file, FileKind.WEIGHTS), (plot, FileKind.PLOT))
    from winter_palace.ai.imperial.weights import Networks, Riposte
    from winter_palace.training import plans
    from winter_palace.training.course import Course
    from winter_palace.training.learner import Learner

    with Progress(console=Console(stderr=True)) as bar:

        def follow(name: str, stage: tuple[plans.Plan, Learner], suffix: str) -> Course:
            course = Course(*stage, file.with_suffix(f"{suffix}.checkpoint.npz"))
            task = bar.add_task(name, total=course.plan.steps, completed=course.done)
            course.run(lambda: bar.update(task, advance=1, description=f"{name}: {course.rounds:,} rounds"))
            return course

        course = follow("self-play", plans.self_play(steps, seed), "")
        novice = follow("novice", plans.novice(steps, seed), ".novice").weights
        riposte = follow("riposte", plans.riposte(steps, seed, course.weights, novice), ".riposte").weights
    with replacing(file) as stream:
        stream.write(Networks(course.weights, Riposte(novice.policy, riposte)).to_bytes())
    points = course.curve(min(_CURVE_ROUNDS, 100 * steps))
    table = Table("rounds of self-play", "win rate against three of the final policy", box=None)
    for point in points:
        table.add_row(f"{point.rounds:,}", f"{point.win_rate:.1%} ± {100 * point.margin:.1f}")
    Console(highlight=False).print(table)
    if plot is not None:
        from winter_palace.training.curve import draw_curve

        draw_curve(points, plot)
    print(f"Wrote {file}. Play it as imperial,weights={file}")

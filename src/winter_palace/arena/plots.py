"""Win rates with their intervals, drawn with Matplotlib."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from winter_palace.arena.results import Measure, Result, Standing, deciding_measures
from winter_palace.formats.outputs import save_plot
from winter_palace.text import plain

_GREEN, _CRIMSON, _GREY = "#17614a", "#a3233a", "#666666"
_LONGEST_NAME = 36


def draw(results: Sequence[Result], round_robin: bool, file: Path) -> None:
    save_plot(figure(results, round_robin).savefig, file, dpi=150)


def figure(results: Sequence[Result], round_robin: bool) -> Figure:
    """One panel; or for a round robin, one for each table of opponents."""
    panels = _against_each(results) if round_robin else {"": list(results[0].players)}
    rows = [len(players) for players in panels.values()]
    measures = deciding_measures(results[0].players[0])
    adjusted = len(measures) > 1
    height = 1.3 + (0.6 if adjusted else 0.42) * sum(rows) + 0.35 * len(rows) * round_robin
    drawing = Figure(figsize=(8, height), layout="constrained")
    axes = drawing.subplots(len(rows), sharex=True, squeeze=False, height_ratios=rows)[:, 0]
    first, fair = results[0], 1 / len(results[0].players)
    for panel, (title, players) in zip(axes, panels.items(), strict=True):
        _panel(panel, players, fair, measures)
        panel.set_title(title, loc="left", fontsize=10, color=_GREY, parse_math=False)
    length = f"{first.rounds:,} rounds" if first.whole_matches is None else f"{first.whole_matches:,} matches"
    each = " for each pair" if round_robin else ""
    axes[-1].set_xlabel(f"{length}{each}, {first.rules} rules, seed {first.seed}", color=_GREY)
    drawing.suptitle(
        f"{measures[0].words.capitalize()}, with 95% intervals", x=0.01, ha="left", fontweight="bold"
    )
    handles, labels = axes[0].get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    drawing.legend(legend.values(), legend.keys(), loc="upper right", ncols=3, frameon=False, fontsize=9)
    return drawing


def _against_each(results: Sequence[Result]) -> dict[str, list[Standing]]:
    panels: dict[str, list[Standing]] = {}
    for result in results:
        title = f"against {len(result.players) - 1} × {_short(result.players[1].name)}"
        panels.setdefault(title, []).append(result.players[0])
    return panels


def _panel(axes: Axes, players: Sequence[Standing], fair: float, measures: Sequence[Measure]) -> None:
    axes.axvline(fair, color=_GREY, linestyle="--", linewidth=1, label="fair share")
    for row, player in enumerate(players):
        as_played, *adjusted = filter(None, (measure.of(player) for measure in measures))
        if adjusted:
            _mark(axes, row - 0.17, *as_played, _GREEN, "o", "as played")
            _mark(axes, row + 0.17, *adjusted[0], _CRIMSON, "D", "without luck")
        else:
            _mark(axes, row, *as_played, _GREEN, "o", None)
    axes.set_yticks(range(len(players)), [_short(player.name) for player in players], parse_math=False)
    axes.set_ylim(len(players) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="#e8e8e8")
    axes.set_axisbelow(True)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)


def _mark(
    axes: Axes, y: float, rate: float, span: tuple[float, float], colour: str, shape: str, label: str | None
) -> None:
    errors = [[rate - span[0]], [span[1] - rate]]
    axes.errorbar(rate, y, xerr=errors, fmt=shape, color=colour, capsize=3, markersize=5, label=label)
    axes.text(1.01, y, f"{rate:.1%}", transform=axes.get_yaxis_transform(), va="center", color=colour)


def _short(name: str) -> str:
    name, half = plain(name), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"

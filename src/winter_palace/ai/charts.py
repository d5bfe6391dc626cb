"""Drawing perceptors' scores. It needs Matplotlib, the `plots` extra."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from winter_palace.ai.scoring import Scorecard
from winter_palace.formats.outputs import save_plot
from winter_palace.text import plain

# Okabe and Ito's colours, each with a marker of its own, so that no line is told by colour alone.
_COLOURS = ("#999999", "#E69F00", "#56B4E9", "#009E73", "#0072B2", "#CC79A7", "#D55E00", "#000000")
_MARKERS = "xv^sDPo*"
_FEWEST = 20
"""A tenth with fewer chances than this shows little but luck."""


def draw(cards: Mapping[str, Scorecard], path: Path) -> None:
    figure = Figure(figsize=(13, 4.6), layout="constrained")
    entropy, rmse, calibration = figure.subplots(1, 3)
    calibration.plot([0, 1], [0, 1], color="#444444", linewidth=0.8, linestyle=":")
    lines = []
    for card, colour, marker in zip(cards.values(), cycle(_COLOURS), cycle(_MARKERS)):
        turns = sorted(card.by_turn)
        tenths = [tenth for tenth in card.calibration if tenth.count >= _FEWEST]
        for axes, xs, ys in (
            (calibration, [t.stated / t.count for t in tenths], [t.true / t.count for t in tenths]),
            (rmse, turns, [card.by_turn[turn].rmse for turn in turns]),
            (entropy, turns, [card.by_turn[turn].cross_entropy for turn in turns]),
        ):
            (line,) = axes.plot(xs, ys, color=colour, marker=marker, markersize=4.5, linewidth=1.4)
        lines.append(line)
    entropy.set(title="Cross entropy by turn", xlabel="turn of the round", ylabel="nats (lower is better)")
    rmse.set(title="RMSE by turn", xlabel="turn of the round", ylabel="error of a chance (lower is better)")
    calibration.set(title="Calibration (the diagonal is ideal)", xlabel="chance given", ylabel="came true")
    for axes in (entropy, rmse):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axis in (calibration.xaxis, calibration.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    for axes in figure.axes:
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
    labels = [plain(name).replace("$", r"\$") for name in cards]
    figure.legend(lines, labels, loc="outside lower center", ncols=min(len(cards), 8), frameon=False)
    save_plot(figure.savefig, path, dpi=110)

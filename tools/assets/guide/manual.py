"""The guide as a page of the manual, with its plots."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from winter_palace.coach.guide import Estimate, Measurements
from winter_palace.coach.guide_words import GuideChart, TableGuide, guide, worded
from winter_palace.rules import rule_set

PLOTTED = {"winter-palace": "With 16 cards", "modern": "With 21 cards"}
COLOURS = ("#c79a2e", "#17614a")


def plotted(found: Measurements) -> list[TableGuide]:
    return [worded(table) for table in found.tables if table.seats == 4 and table.rules in PLOTTED]


def image(table: TableGuide) -> str:
    return f"images/strategy-{table.rules}.png"


def figure(estimate: Estimate, unit: str = "") -> str:
    return f"{100 * estimate.mean:z.1f}{unit} ± {100 * estimate.margin:.1f}".replace("-", "−")


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heads(*cells: object) -> str:
    return f"{row(*cells)}\n|{'---|' * len(cells)}"


def page(found: Measurements) -> str:
    return "\n".join(_lines(found)) + "\n"


def _lines(found: Measurements) -> Iterator[str]:
    yield """# Strategy

What [Imperial](imperial.md) has learned, for four seats. The game's menu has the same guide for every table, with
an example of each rule. A *point* is a hundredth of a token, and each ± is a 95% interval.

Take the rules of thumb in order: each leaves the moves that suit it best to the next. Beside each are the
points that the player `rules-of-thumb` loses without it, against three `brainy`."""
    said = set()
    for table in plotted(found):
        edition = guide(found, rule_set(table.rules))
        yield f"\n## {PLOTTED[table.rules]}\n\nThese rules earn {figure(edition.win_rate)} points a round, where 25 is fair.\n"
        for number, rule in enumerate(edition.rules_of_thumb, 1):
            yield f"{number}. {'As above.' if (number, rule.text) in said else rule.text} ({figure(rule.worth)})"
            said.add((number, rule.text))
        yield f"\n![What cards and moves are worth]({image(table)})\n"
        yield "On the first move, play the card in the cell. The other costs so many points.\n"
        yield from _openings(table)
    yield f"""
## How it is made

`tools/assets/make_guide.py` writes this page. A table's figures come from {found.rounds:,} rounds of the blueprint against
itself, so they suppose good opponents. A gain or a cost is the critic's value after one card less that after
the other, in the same deal. Its interval does not cover the critic's own error."""


def _openings(table: TableGuide) -> Iterator[str]:
    names = {value: card.name for value, card in sorted(rule_set(table.rules).cards.items())}
    cells = {}
    for opening in table.openings:
        cost, cell = opening.cost, names[opening.play]
        if cost is not None:
            cell += ", level" if cost.mean <= cost.margin else f" {100 * cost.mean:.1f}"
        cells[min(opening.play, opening.keep), max(opening.play, opening.keep)] = cell
    values = list(names)
    yield heads("", *(names[high] for high in values[1:]))
    for low in values[:-1]:
        yield row(f"**{names[low]}**", *(cells[low, high] if high > low else "" for high in values[1:]))


def draw(table: TableGuide, file: Path) -> None:
    charts = table.charts[1:]
    drawing = Figure(figsize=(11, 1.9 * len(charts)), layout="constrained")
    panels = drawing.subplots(len(charts) // 2, 2).ravel()
    for axes, chart in zip(panels, charts, strict=True):
        _panel(axes, chart)
    drawing.legend(*panels[1].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    drawing.savefig(file, dpi=90)


def _panel(axes: Axes, chart: GuideChart) -> None:
    height = 0.8 / len(chart.series)
    for series, name in enumerate(chart.series):
        found = [(place, value) for place, one in enumerate(chart.rows) if (value := one.values[series])]
        axes.barh(
            [place - 0.4 + height * (series + 0.5) for place, _ in found],
            [100 * value.mean for _, value in found],
            height,
            xerr=[100 * value.margin for _, value in found],
            color=COLOURS[series] if len(chart.series) > 1 else "#a3233a",
            error_kw={"linewidth": 0.8, "ecolor": "#333333"},
            label=name,
        )
    axes.set_yticks(range(len(chart.rows)), [one.label for one in chart.rows])
    axes.invert_yaxis()
    axes.axvline(0, color="#666666", linewidth=0.8)
    axes.xaxis.set_major_formatter("{x:g}%" if chart.unit == "percent" else "{x:g}")
    axes.set_title(chart.title, loc="left", fontweight="bold")
    axes.set_xlabel(fill(chart.meaning, 72), color="#555555", fontsize=9)
    axes.grid(axis="x", color="#e8e8e8")
    axes.set_axisbelow(True)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)

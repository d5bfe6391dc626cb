"""The arena's results as tables for people."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from winter_palace.arena import Result, Standing
from winter_palace.cli.terminal import plain


def standings(result: Result, timing: bool = False) -> Iterator[RenderableType]:
    adjusted = result.players[0].adjusted_ci95 is not None
    headings = ["win rate", "95% interval"]
    headings += ["without luck", "95% interval"] * adjusted + ["ms a move", "99th percentile"] * timing
    table = _table("player", headings)
    for player in result.players:
        cells = [f"{player.win_rate:.1%}", _span(player.ci95)]
        if player.adjusted_ci95 is not None:
            cells += [f"{player.adjusted_win_rate:.1%}", _span(player.adjusted_ci95)]
        if timing:
            cells += [
                "" if ms is None else f"{ms:.3f}" for ms in (player.decision_ms, player.decision_p99_ms)
            ]
        table.add_row(_text(player.name), *cells)
    yield table
    yield from _notes([result])
    if (verdict := result.verdict) is not None:
        if verdict.stronger is None:
            yield Text("Undecided: these rounds do not show that either player is stronger.")
        else:
            yield _text(f"{verdict.stronger} is stronger than {verdict.weaker} (alpha {verdict.alpha:g}).")


def cross_table(results: Sequence[Result]) -> Iterator[RenderableType]:
    """A row for each lone player, and a column for each table of opponents."""
    cells = {(result.players[0].name, result.players[1].name): result.players[0] for result in results}
    names = list(dict.fromkeys(name for pair in cells for name in pair))
    against = ("one", "two", "three")[len(results[0].players) - 2]
    table = _table(f"one of these, against {against}", names)
    for name in names:
        table.add_row(_text(name), *(_cell(cells.get((name, other))) for other in names))
    yield table
    if results[0].players[0].adjusted_ci95 is not None:
        yield Text("Each second line is the win rate without luck.")
    yield from _notes(results)


def fault_lines(results: Sequence[Result]) -> Iterator[Text]:
    for result in results:
        for player in result.players:
            for cause, count in player.faults.items():
                moves = "1 failed move" if count == 1 else f"{count:,} failed moves"
                yield _text(f"{player.name}: {moves}, {cause}. The first: {player.first_faults[cause]}")


def _text(words: str) -> Text:
    """Names and a bot's output are neither markup nor terminal codes."""
    return Text(plain(words))


def _table(corner: str, headings: Sequence[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(corner, overflow="fold")
    for heading in headings:
        table.add_column(_text(heading), justify="right", overflow="fold")
    return table


def _span(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def _cell(player: Standing | None) -> str:
    if player is None:
        return ""
    rates = [(player.win_rate, player.ci95), (player.adjusted_win_rate, player.adjusted_ci95)]
    return "\n".join(f"{rate:.1%} ±{50 * (span[1] - span[0]):.1f}" for rate, span in rates if span)


def _notes(results: Sequence[Result]) -> Iterator[Text]:
    rounds, seconds = sum(result.rounds for result in results), sum(result.seconds for result in results)
    last = results[-1]
    yield Text(
        f"\n{rounds:,} {'round' if rounds == 1 else 'rounds'} in {seconds:.1f} s, {last.rules} rules, "
        f"seed {last.seed}. A fair share is {1 / len(last.players):.1%}."
    )
    if last.interrupted:
        yield Text("Interrupted: these are the results so far.")
    yield from fault_lines(results)

"""The one progress bar, which shows only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from winter_palace.text import plain

Show: TypeAlias = Callable[[str, int, int | None], None]
"""Is told what is being done, how many of those are finished, and how many there are."""


@contextmanager
def progress_bar() -> Iterator[Show]:
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("", total=None)

        def show(doing: str, done: int, total: int | None) -> None:
            # The estimate of the time left starts afresh when the count does.
            if done < bar.tasks[0].completed:
                bar.reset(task)
            bar.update(task, description=plain(doing), completed=done, total=total)

        yield show

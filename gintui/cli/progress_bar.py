"""The progress bar of the long commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(total: int, done: int = 0) -> Iterator[Callable[[int, str], None]]:
    """On stderr, if that is a terminal. Gives a function to call with the amount done and a remark."""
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
        refresh_per_second=2,
        speed_estimate_period=120,
        disable=not (sys.stderr and sys.stderr.isatty()),
    ) as progress:
        task = progress.add_task("", total=total, completed=done)
        yield lambda done, remark: progress.update(task, completed=min(done, total), description=remark)

"""What the benchmarks share."""

import os
import platform
import time
from dataclasses import dataclass
from itertools import chain

import psutil

from tests.support.terminal import Terminal


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    detail: str = ""

    @property
    def missed(self):
        return self.at_most is not None and not self.value <= self.at_most

    def __str__(self):
        target = (
            "" if self.at_most is None else f"{'MISSED' if self.missed else 'met'}: at most {self.at_most}"
        )
        return f"{self.name:44}{self.value:8.2f} {self.unit:6}{target:20}{self.detail}"


def report(*parts):
    """Prints each figure as it comes, and returns the exit status."""
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for figure in chain(*parts):
        print(figure, flush=True)
        missed |= figure.missed
    return int(missed)


def first_frame(marker, *arguments, **options):
    """From starting the process to the marker's bytes; then its resident memory once settled."""
    with Terminal(*arguments, **options) as terminal:
        while marker not in terminal.output:
            assert terminal.read(30), terminal.text
        took = time.perf_counter() - terminal.started
        terminal.settle(0.2)
        return took * 1000, psutil.Process(terminal.process.pid).memory_info().rss / 1e6

"""How much of the processor long work should use."""

import os
import sys
from contextlib import suppress
from pathlib import Path

LOWEST_PRIORITY = 19


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def lower_priority(niceness: int) -> None:
    """Of a process that has a session of its own."""
    if sys.platform != "win32":
        os.nice(niceness)
    # Linux may share the processor equally among sessions, whatever their processes' niceness.
    with suppress(OSError), Path("/proc/self/autogroup").open("r+") as group:
        group.write(str(niceness))

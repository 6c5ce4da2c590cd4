"""Ending by an exception, so that the workers and the outside programs are stopped too."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = (signal.SIGTERM,) if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """With the status that a shell gives for the signal. One that is ignored, as under nohup, stays so."""
    with ExitStack() as restore:
        for ending in _ENDINGS:
            if signal.getsignal(ending) is not signal.SIG_IGN:
                usual = signal.signal(ending, lambda number, _frame: sys.exit(128 + number))
                restore.callback(signal.signal, ending, usual)
        yield

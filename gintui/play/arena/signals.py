"""Turns a stop signal into `SystemExit`, so that the workers and external programs are stopped too."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOP_SIGNALS = (signal.SIGTERM,) if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """The exit status is 128 plus the signal. A signal that is ignored, as under nohup, stays ignored."""
    with ExitStack() as restore:
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                previous = signal.signal(number, lambda caught, _frame: sys.exit(128 + caught))
                restore.callback(signal.signal, number, previous)
        yield

"""The pseudo-terminal between a client and its player's process."""

import asyncio
import os
import termios
from collections.abc import Callable
from contextlib import suppress

_READ_SIZE = 1 << 16


class Pty:
    def __init__(self, on_output: Callable[[bytes], None], adds_returns: bool = True) -> None:
        """The caller passes `child_end` to the process, and closes it."""
        self._on_output, self._loop = on_output, asyncio.get_running_loop()
        self._end, self.child_end = os.openpty()
        self._backlog = bytearray()
        os.set_blocking(self._end, False)
        modes = termios.tcgetattr(self.child_end)
        # Raw from the start, so that no key typed early is echoed, becomes a signal, or stops the output.
        modes[0] &= ~(termios.IXON | termios.ICRNL)
        modes[1] &= ~0 if adds_returns else ~termios.OPOST
        modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
        termios.tcsetattr(self.child_end, termios.TCSANOW, modes)

    def set_reading(self, wanted: bool) -> None:
        if wanted:
            self._loop.add_reader(self._end, self._read)
        else:
            self._loop.remove_reader(self._end)

    def resize(self, width: int, height: int) -> None:
        termios.tcsetwinsize(self._end, (height, width))

    def write(self, data: bytes) -> None:
        # Input that a busy process has no room for is dropped, as on a real terminal.
        with suppress(OSError):
            os.write(self._end, data)

    def write_all(self, data: bytes) -> int:
        """Keeps what the process has no room for yet, and returns how many bytes that is."""
        self._backlog += data
        self._write_backlog()
        return len(self._backlog)

    def close(self) -> None:
        self._loop.remove_writer(self._end)
        while self._read():
            pass
        self.set_reading(False)
        os.close(self._end)

    def _write_backlog(self) -> None:
        try:
            del self._backlog[: os.write(self._end, self._backlog)]
        except BlockingIOError:
            pass
        except OSError:
            self._backlog.clear()
        if self._backlog:
            self._loop.add_writer(self._end, self._write_backlog)
        else:
            self._loop.remove_writer(self._end)

    def _read(self) -> bool:
        try:
            output = os.read(self._end, _READ_SIZE)
        except BlockingIOError:
            return False
        except OSError:
            output = b""
        if output:
            self._on_output(output)
        else:
            self.set_reading(False)
        return bool(output)

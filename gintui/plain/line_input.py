"""Reads typed lines from a terminal, a pipe or a file."""

import asyncio
import os
import re
import threading
from collections import deque
from contextlib import suppress

MAX_LINE = 300
"""In characters. It leaves room for the longest message of chat."""

# Enough that a line which was cut is still seen to be too long, in any encoding.
_KEPT_BYTES = 4 * (MAX_LINE + 1)
_READ_SIZE = 4096
_CTRL_C, _CTRL_D = b"\x03", b"\x04"


class LineSplitter:
    """A line ends with CR, LF or both. Ctrl+C and Ctrl+D, which ssh passes on as bytes, end the input."""

    def __init__(self) -> None:
        self.lines: deque[bytes] = deque()
        self.has_ended = False
        self._unfinished, self._after_return = b"", False

    def feed(self, data: bytes) -> None:
        """Empty at the end of the input."""
        data, *ending = re.split(b"([\x03\x04])", data or _CTRL_D, maxsplit=1)
        rest = data.removeprefix(b"\n") if self._after_return else data
        *whole, unfinished = re.split(rb"\r\n?|\n", self._unfinished + rest)
        self._unfinished, self._after_return = unfinished[:_KEPT_BYTES], data.endswith(b"\r")
        self.lines += (line[:_KEPT_BYTES] for line in whole)
        if ending:
            self.has_ended = True
            if self._unfinished and ending[0] != _CTRL_C:
                self.lines.append(self._unfinished)


class LineInput:
    def __init__(self, descriptor: int, encoding: str) -> None:
        self._descriptor, self._encoding, self._splitter = descriptor, encoding, LineSplitter()

    async def read(self) -> str | None:
        """None at the end of the input."""
        while not (self._splitter.lines or self._splitter.has_ended):
            self._splitter.feed(await self._read_bytes())
        lines = self._splitter.lines
        return lines.popleft().decode(self._encoding, "replace") if lines else None

    async def _read_bytes(self) -> bytes:
        """In a thread, as the loop cannot wait for a file. Python would wait for a pool's thread at exit."""
        loop, arrived = asyncio.get_running_loop(), asyncio.Queue[bytes]()

        def read() -> None:
            data = b""
            with suppress(OSError):
                data = os.read(self._descriptor, _READ_SIZE)
            # The loop may have closed meanwhile.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(arrived.put_nowait, data)

        threading.Thread(target=read, daemon=True).start()
        return await arrived.get()

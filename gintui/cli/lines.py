"""Reads a stream a line at a time, in bounded memory."""

from collections.abc import Iterator
from typing import IO, AnyStr

_SKIP_SIZE = 64 * 1024


def clipped_lines(stream: IO[AnyStr], size: int, newline: AnyStr) -> Iterator[AnyStr]:
    """The start of each line, up to this size. The rest of a longer one is skipped."""
    while line := stream.readline(size):
        yield line
        while line and not line.endswith(newline):
            line = stream.readline(_SKIP_SIZE)

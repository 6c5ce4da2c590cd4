"""Reads a stream a line at a time, in bounded memory."""

import io
import json
import locale
import sys
from collections.abc import Callable, Iterator
from typing import IO, AnyStr

from gintui.cli.output import error_text, show_error, show_json
from gintui.engine.errors import N_, GinError

_SKIP_SIZE = 64 * 1024


def clipped_lines(stream: IO[AnyStr], size: int, newline: AnyStr) -> Iterator[AnyStr]:
    """The start of each line, up to this size. The rest of a longer one is skipped."""
    while line := stream.readline(size):
        yield line
        while line and not line.endswith(newline):
            line = stream.readline(_SKIP_SIZE)


def answer_each_line(answer: Callable[[str], None], most: int, as_json: bool) -> int:
    """For each line of standard input that is not blank. It goes on after a bad one, and then returns 1."""
    status = 0
    for number, line in enumerate(_input_lines(most), 1):
        try:
            if len(line.removesuffix("\n")) > most:
                raise GinError(N_("A line may have {most} characters at most"), most=most)
            if line.strip():
                answer(line)
        except GinError as error:
            status = 1
            if as_json:
                show_json({"error": error_text(error), "line": number})
            show_error(GinError(N_("line {line}: {cause}"), line=number, cause=error))
    return status


def _input_lines(most: int) -> Iterator[str]:
    """Standard input as UTF-8, as UTF-16 from PowerShell, or else in the system's encoding."""
    if sys.stdin:
        stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
        encoding = json.detect_encoding(stream.peek(4))
        text = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else "replace")
        for line in clipped_lines(text, most + 1, "\n"):
            data = line.encode(errors="surrogateescape")
            is_utf8 = data.decode(errors="replace") == line
            yield line if is_utf8 else data.decode(locale.getencoding(), "replace")

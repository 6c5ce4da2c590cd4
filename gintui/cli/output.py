"""Prints lines, JSON and errors, safely for any text and any output encoding."""

import codecs
import io
import json
import os
import sys
from collections.abc import Mapping, Sequence
from typing import TextIO

from gintui.engine.errors import N_, GinError
from gintui.text.console_font import in_console_font, is_linux_console
from gintui.text.phrases import Reason, explain, in_ascii, plain, printable


def replace_unencodable() -> None:
    """Print the nearest ASCII for each character that the output's encoding lacks, such as ♠ in cp932."""
    codecs.register_error("nearest_ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest_ascii")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return in_ascii(error.object[error.start : error.end]), error.end


def show(line: str, end: str = "\n") -> None:
    _print(line, sys.stdout, end)


def show_json(fields: Mapping[str, object]) -> None:
    _print(json.dumps(fields), sys.stdout)


def show_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        show("  ".join(map(set_cell_size, row, widths)).rstrip())


def show_error(error: GinError) -> None:
    _print(f"gintui: {error_text(error)}", sys.stderr)


def error_text(error: GinError | Reason) -> str:
    return plain(explain(error))


def _print(line: str, stream: TextIO | None, end: str = "\n") -> None:
    """Each line is flushed, as a program may be waiting for it."""
    if stream is None:
        return
    text = printable(line)
    if is_linux_console() and stream.isatty():
        text = in_console_font(text)
    try:
        print(text, end=end, file=stream, flush=True)
    except OSError as error:
        # Otherwise Python fails again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise GinError(N_("Cannot write the output: {cause}"), cause=error.strerror) from None
        if stream is sys.stdout:
            raise

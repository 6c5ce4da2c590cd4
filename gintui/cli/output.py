"""Printing that is safe for any text and any terminal encoding."""

import json
import sys
from collections.abc import Mapping
from typing import TextIO

from gintui.engine.errors import GinError
from gintui.text.phrases import explain, in_ascii, plain, printable


def show(line: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = printable(line)
    try:
        print(text, file=stream)
    except UnicodeEncodeError:
        print(in_ascii(text), file=stream)


def show_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields))


def complain(error: GinError) -> None:
    show(f"gintui: {worded(error)}", sys.stderr)


def worded(error: GinError) -> str:
    return plain(explain(error))

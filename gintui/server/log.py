"""The server's log: connections and errors, and never a card."""

import json
import logging
import traceback
from typing import TextIO

from gintui.text.phrases import printable

log = logging.getLogger("gintui.server")


def log_to(stream: TextIO) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)


def quoted(text: object) -> str:
    """A stranger's words, which cannot pass for a line of the log or command the operator's terminal."""
    return json.dumps(printable(str(text))[:100], ensure_ascii=False)


def log_fault(where: str, error: BaseException) -> None:
    """With its kind and its place in the code only: its message and its variables could name cards."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("fault in %s: %s\n%s", where, type(error).__name__, frames)

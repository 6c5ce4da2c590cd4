"""The server's log. It holds connections and errors, and must never name a card."""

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
    """Escapes untrusted text, so that it cannot fake a log line or control the operator's terminal."""
    return json.dumps(printable(str(text))[:100], ensure_ascii=False)


def log_fault(where: str, error: BaseException) -> None:
    """Logs only the type and the traceback: its message and its variables could name cards."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("fault in %s: %s\n%s", where, type(error).__name__, frames)

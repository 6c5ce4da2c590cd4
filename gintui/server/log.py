"""The server's log. It holds connections and errors, and must never name a card."""

import json
import logging
import traceback
from typing import TextIO

from gintui.server import rate_limit
from gintui.text.phrases import printable

log = logging.getLogger("gintui.server")
failed_logins = log.getChild("failed_logins")
"""For lines that any stranger can cause. Their rate is limited, so that nobody can fill the disk."""
bad_requests = log.getChild("bad_requests")
"""aiohttp's own log, which shares that limit."""


class _RateFilter(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._lines, self._left_out = rate_limit.failed_login_lines(), 0

    def filter(self, record: logging.LogRecord) -> bool:
        if self._lines.seconds_until(1):
            self._left_out += 1
            return False
        self._lines.spend(1)
        if self._left_out:
            log.warning("%d lines about failed logins were left out", self._left_out)
            self._left_out = 0
        return True


def log_to(stream: TextIO) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    failed_logins.filters = [_RateFilter()]
    bad_requests.filters = [_without_traceback, *failed_logins.filters]


def _without_traceback(record: logging.LogRecord) -> bool:
    """It would quote the request."""
    error = record.exc_info[1] if record.exc_info else None
    record.msg, record.args, record.exc_info = "a web request failed: %s", (type(error).__name__,), None
    return True


def quoted(text: object, max_length: int = 100) -> str:
    """Escapes untrusted text, so that it cannot fake a log line or control the operator's terminal."""
    return json.dumps(printable(str(text))[:max_length], ensure_ascii=False)


def log_fault(where: str, error: BaseException) -> None:
    """Logs only the type and the traceback: its message and its variables could name cards."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("fault in %s: %s\n%s", where, type(error).__name__, frames)

"""Runs an external program as a player, over the bot protocol."""

import os
import shlex
import signal
import sys
from contextlib import suppress
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread

from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.moves import Move
from gintui.engine.view import View
from gintui.play.arena.protocol import BYTES_TO_READ, Forfeit, read_reply, write_request
from gintui.storage.errors import from_system

SECONDS_PER_MOVE = 10
# After so many timeouts in a row the program is given up, or a long arena would never end.
_MAX_TIMEOUTS = 3
_TICKS = 100


class ExternalBot:
    """The program starts when first asked, and again after a forfeit."""

    def __init__(self, command: str, seconds: float = SECONDS_PER_MOVE) -> None:
        try:
            self._words = _split_command(command)
        except ValueError:
            self._words = []
        if not self._words:
            raise GinError(
                N_('"{command}" is not a command: write it like "cmd:python bot.py"'),
                command=excerpt(command),
            )
        self._seconds, self._timeouts = seconds, 0
        self._process: Popen[bytes] | None = None

    def choose(self, view: View, _rng: Random) -> Move:
        """A legal move, or else a `Forfeit`."""
        try:
            return read_reply(self._ask(write_request(view)), view)
        except Forfeit:
            self.close()
            raise

    def close(self, seconds_to_exit: float = 0) -> None:
        process, self._process = self._process, None
        if not process:
            return
        with suppress(OSError, TimeoutExpired):
            if seconds_to_exit and process.stdin:
                process.stdin.close()
                process.wait(seconds_to_exit)
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def _ask(self, request: bytes) -> bytes:
        if self._timeouts < _MAX_TIMEOUTS:
            process = self._process = self._process or _start(self._words)
            replies: list[bytes] = []
            # A pipe has no time limit that works on every system, so a thread does the waiting.
            reader = Thread(target=lambda: replies.append(_exchange(process, request)), daemon=True)
            reader.start()
            # In ticks, so that time spent suspended does not count.
            for _ in range(_TICKS):
                reader.join(self._seconds / _TICKS)
                if replies == [b""]:
                    raise Forfeit(N_("the program ended with status {status}"), status=process.returncode)
                if replies:
                    self._timeouts = 0
                    return replies[0]
            self._timeouts += 1
        raise Forfeit(N_("no reply within {seconds} seconds"), seconds=self._seconds)


def _split_command(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        # There a backslash or an apostrophe is an ordinary part of a path.
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def _start(words: list[str]) -> Popen[bytes]:
    try:
        # In a session of its own, so that whatever it starts can be stopped with it.
        return Popen(words, bufsize=0, stdin=PIPE, stdout=PIPE, start_new_session=True)
    except (OSError, ValueError) as error:
        cause = from_system(error)
        raise GinError(
            N_("Cannot start {program}: {cause}"), program=excerpt(words[0]), cause=cause
        ) from None


def _exchange(process: Popen[bytes], request: bytes) -> bytes:
    """The reply or, once the program has ended, nothing."""
    assert process.stdin
    assert process.stdout
    with suppress(OSError, ValueError):
        process.stdin.write(request)
    line = process.stdout.readline(BYTES_TO_READ)
    if not line:
        process.wait()
    return line

"""One ssh session: carries bytes between the client and a pseudo-terminal, within bounds both ways."""

import asyncio
import os
import re
import termios
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import asyncssh

from gintui.engine.errors import N_, GinError
from gintui.server.rate_limit import Allowance
from gintui.server.config import Setup
from gintui.server.ssh.transport import check_packet_size
from gintui.text.console_font import is_linux_console
from gintui.text.i18n import language_of_locale, using_language
from gintui.text.phrases import Reason, explain, plain

_CLIENT_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG", "COLORTERM", "NO_COLOR", "TZ")
_HARMLESS = re.compile(r"[\w+@:.-]{1,64}|[A-Za-z]{1,20}(/[\w+-]{1,30}){1,2}", re.ASCII)
# Far more than hands can type or a mouse can report.
_INPUT_EACH_SECOND, _INPUT_AT_ONCE = 1 << 12, 1 << 16
_OUTPUT_AT_ONCE = 1 << 16
_SECONDS_TO_HANG_UP = 2
# Cancels a sequence cut short, then undoes every mode that Textual sets.
_RESTORE_TERMINAL = (
    b"\x18\x1b[?2026l\x1b[0m\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l"
    b"\x1b[<u\x1b[?7h\x1b[?1049l\x1b[?25h"
)


class Relay(asyncssh.SSHServerSession[bytes]):
    def __init__(self, setup: Setup, started: Callable[["Relay"], None]) -> None:
        self._setup, self._started = setup, started
        self._loop = asyncio.get_running_loop()
        self._terminal: int | None = None
        self._typed = Allowance(_INPUT_EACH_SECOND, _INPUT_AT_ONCE)
        self._last_input = monotonic()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._is_held_back = False
        self.stopped: asyncio.Future[GinError | None] = self._loop.create_future()
        """Set when the session is to end, with what to tell the player."""
        self.tell: Callable[[Reason], None] = lambda _words: None

    @property
    def environment(self) -> dict[str, str]:
        """The little of the client's environment that the game heeds."""
        sent = {name.encode(): name for name in _CLIENT_VARIABLES}
        values = {
            sent[name]: value.decode("ascii", "replace")
            for name, value in self._channel.get_environment_bytes().items()
            if name in sent
        }
        values["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in values.items() if _HARMLESS.fullmatch(value)}

    def check_request(self) -> None:
        check_packet_size(self._channel)
        if self._channel.get_command() is not None:
            raise GinError(N_("This server runs no commands, only Gin Rummy: connect without one"))
        if self._channel.get_terminal_type() is None:
            raise GinError(N_('This needs a terminal. Over ssh, connect with "ssh -t"'))

    def open_terminal(self) -> int:
        """Returns the end for the player's process, which the caller closes."""
        self._terminal, theirs = os.openpty()
        os.set_blocking(self._terminal, False)
        modes = termios.tcgetattr(theirs)
        # From the start, so that no key typed early is echoed, or becomes a signal, or stops the output.
        modes[0] &= ~(termios.IXON | termios.ICRNL)
        modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        self._read_if_wanted()
        return theirs

    def close_terminal(self, left_tidy: bool) -> None:
        if self._terminal is not None:
            while self._pass_output():
                pass
            self._loop.remove_reader(self._terminal)
            os.close(self._terminal)
            self._terminal = None
            if not left_tidy:
                self._write(_RESTORE_TERMINAL)

    def stop(self, reason: GinError | None = None) -> None:
        if not self.stopped.done():
            self.stopped.set_result(reason)

    async def hang_up(self, reason: GinError | None) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if reason:
            newline = "\n" if self._channel.get_terminal_type() is None else "\r\n"
            self._write(f"gintui: {self._worded(reason)}{newline}".encode(), asyncssh.EXTENDED_DATA_STDERR)
        self._channel.exit(1 if reason else 0)
        # The client closes once it has read all this. One that hangs is not waited for.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connection.wait_closed(), _SECONDS_TO_HANG_UP)
        self._connection.abort()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_extra_info("connection")

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that `check_request` can say why it is not run."""
        return True

    def session_started(self) -> None:
        self._end_if_idle()
        self._started(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        widest, tallest = self._setup.limits.max_window
        if self._terminal is not None:
            termios.tcsetwinsize(self._terminal, (min(height or 24, tallest), min(width or 80, widest)))
            if width > widest or height > tallest:
                self.tell(Reason(N_("This server draws at most {size}"), {"size": f"{widest}×{tallest}"}))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._last_input = monotonic()
        self._connection.get_extra_info("meter").key_arrived()
        if self._typed.spend(len(data)):
            self.stop(GinError(N_("Disconnected for sending far more than anyone can type")))
        elif self._terminal is not None:
            # What a busy process has no room for is dropped, as a real terminal would drop it.
            with suppress(OSError):
                os.write(self._terminal, data)

    def eof_received(self) -> bool:
        self.stop()
        return True

    def pause_writing(self) -> None:
        self._is_held_back = True
        self._read_if_wanted()

    def resume_writing(self) -> None:
        self._is_held_back = False
        self._read_if_wanted()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop()

    def _read_if_wanted(self) -> None:
        if self._terminal is not None and self._is_held_back:
            self._loop.remove_reader(self._terminal)
        elif self._terminal is not None:
            self._loop.add_reader(self._terminal, self._pass_output)

    def _pass_output(self) -> bool:
        assert self._terminal is not None
        try:
            output = os.read(self._terminal, _OUTPUT_AT_ONCE)
        except BlockingIOError:
            return False
        except OSError:
            output = b""
        if output:
            self._write(output)
        else:
            self._loop.remove_reader(self._terminal)
        return bool(output)

    def _write(self, data: bytes, stream: int | None = None) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data, stream)

    def _end_if_idle(self) -> None:
        minutes = self._setup.limits.idle_minutes
        left = self._last_input + 60 * minutes - monotonic()
        if left > 0:
            self._idle_timer = self._loop.call_later(left, self._end_if_idle)
        else:
            self.stop(
                GinError(N_("Disconnected after {minutes} min with no key pressed"), minutes=f"{minutes:g}")
            )

    def _worded(self, reason: GinError) -> str:
        defaults = self._setup.defaults
        language = language_of_locale(self.environment) if defaults.language == "auto" else defaults.language
        with using_language("en" if defaults.ascii or is_linux_console(self.environment) else language):
            return plain(explain(reason))

"""One ssh session channel: passes bytes between the client and a pseudo-terminal."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

from gintui.engine.errors import N_, GinError
from gintui.server.config import Config
from gintui.server.terminal.base import TOO_MUCH_INPUT, Terminal, safe_variables
from gintui.server.terminal.commands import Command, is_plain, parse_command
from gintui.server.terminal.pty import Pty
from gintui.storage.saved_match import MAX_BYTES, check_size

_CLIENT_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG", "COLORTERM", "NO_COLOR", "TZ")
_DISCONNECT_SECONDS, _SECONDS_TO_TAKE_OUTPUT = 2, 30
_MAX_UNREAD_BYTES = 1 << 16
# Ctrl+D twice, because after an unfinished line a terminal takes the first to end only that line.
_END_OF_INPUT = b"\x04\x04"
# Cancels a sequence cut short, then undoes every mode that Textual sets.
_RESTORE_TERMINAL = (
    b"\x18\x1b[?2026l\x1b[0m\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l"
    b"\x1b[<u\x1b[?7h\x1b[?1049l\x1b[?25h"
)


class SshSession(asyncssh.SSHServerSession[bytes], Terminal):
    def __init__(self, config: Config, started: Callable[["SshSession"], None]) -> None:
        Terminal.__init__(self, config)
        self._started = started
        self._is_command = self._has_sent_escape = False
        self._input = bytearray()
        self._input_ended: asyncio.Future[Any] = self._loop.create_future()

    @property
    def environment(self) -> dict[str, str]:
        sent = {name.encode(): name for name in _CLIENT_VARIABLES}
        values = {
            sent[name]: value.decode("ascii", "replace")
            for name, value in self._channel.get_environment_bytes().items()
            if name in sent
        }
        values["TERM"] = "dumb" if self._is_plain else self._channel.get_terminal_type() or ""
        return safe_variables(values)

    def check_request(self) -> Command | None:
        line = self._channel.get_command()
        command = None if line is None or self._is_plain else parse_command(line)
        if not (command or self._has_terminal or self._is_plain):
            raise GinError(N_('This needs a terminal. Over ssh, connect with "ssh -t"'))
        if command and command.name == "import" and self._has_terminal:
            raise GinError(N_('This reads a file, and not a terminal: "ssh HOST import < FILE"'))
        return command

    async def read_input(self) -> bytes:
        seconds = self._config.limits.login_seconds
        ending = [self._input_ended, self.stopped]
        await asyncio.wait(ending, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        check_size(len(self._input))
        if not self._input_ended.done():
            raise GinError(N_("The file did not arrive within {seconds} seconds"), seconds=f"{seconds:g}")
        return bytes(self._input)

    def open_terminal(self) -> int:
        self._pty = Pty(self._pass_output, adds_returns=self._has_terminal)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        self._pty.set_reading(not self._is_paused)
        if self._is_plain:
            early, self._input = bytes(self._input), bytearray()
            self._pass_lines(early + _END_OF_INPUT * self._input_ended.done())
        return self._pty.child_end

    def close_terminal(self, was_restored: bool) -> None:
        if self._pty:
            self._pty.close()
            self._pty = None
            if self._has_sent_escape and not (was_restored or self._is_command):
                self._write(_RESTORE_TERMINAL)

    async def disconnect(self, reason: GinError | None) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if reason:
            newline = "\r\n" if self._has_terminal else "\n"
            self._write(
                f"gintui: {self._translated(reason)}{newline}".encode(), asyncssh.EXTENDED_DATA_STDERR
            )
        self._channel.exit(1 if reason else 0)
        # The client closes once it has read all this. One that hangs is not waited for.
        with suppress(TimeoutError):
            may_be_piped = self._is_command or self._is_plain
            seconds = _SECONDS_TO_TAKE_OUTPUT if may_be_piped and not reason else _DISCONNECT_SECONDS
            await asyncio.wait_for(self._connection.wait_closed(), seconds)
        self._connection.abort()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_extra_info("connection")

    def shell_requested(self) -> bool:
        self._is_plain = self._channel.get_terminal_type() == "dumb"
        return True

    def exec_requested(self, command: str) -> bool:
        """Any is accepted, so that `check_request` can say why it is not run."""
        self._is_plain = is_plain(command)
        self._is_command = not self._is_plain
        return True

    def session_started(self) -> None:
        self._end_if_idle()
        self._started(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._note_input()
        self._connection.get_extra_info("limited_socket").input_arrived()
        if self._is_command:
            self._take_input(data)
        elif not self._is_within_rate(len(data)):
            return
        elif self._is_plain:
            self._pass_lines(data)
        elif self._pty:
            self._pty.write(data)

    def eof_received(self) -> bool:
        if not (self._is_command or self._is_plain):
            self.stop()
        elif not self._input_ended.done():
            self._input_ended.set_result(None)
            if self._is_plain and self._pty:
                self._pass_lines(_END_OF_INPUT)
        return True

    def pause_writing(self) -> None:
        self._set_paused(True)

    def resume_writing(self) -> None:
        self._set_paused(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop()

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _take_input(self, data: bytes) -> None:
        if not self._input_ended.done():
            self._input += data
            self._connection.get_extra_info("limited_socket").exempt(len(data))
            if len(self._input) > MAX_BYTES:
                self._input_ended.set_result(None)

    def _pass_lines(self, data: bytes) -> None:
        """Commands may be piped before the process has started, or faster than it plays. None is dropped."""
        if self.stopped.done():
            return
        if not self._pty:
            self._input += data
        if (self._pty.write_all(data) if self._pty else len(self._input)) > _MAX_UNREAD_BYTES:
            self.stop(GinError(TOO_MUCH_INPUT))

    def _pass_output(self, data: bytes) -> None:
        # Plain lines change no mode of the terminal, and must not end with the codes that restore them.
        self._has_sent_escape = self._has_sent_escape or b"\x1b" in data
        self._write(data)

    def _write(self, data: bytes, stream: int | None = None) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data, stream)

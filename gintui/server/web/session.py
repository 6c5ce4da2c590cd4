"""One page's web socket: passes bytes between it and a pseudo-terminal."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from gintui.engine.errors import N_, GinError
from gintui.server.config import Config
from gintui.server.terminal.base import ServerStopping, Terminal, safe_variables
from gintui.server.terminal.pty import Pty
from gintui.server.web import messages

SECONDS_TO_CLOSE = 2
_PAUSE_ABOVE, _MAX_UNSENT = 1 << 18, 1 << 24
# So that a flood of empty messages is limited too.
_LEAST_COST = 16


class WebSession(Terminal):
    def __init__(self, config: Config, socket: web.WebSocketResponse, start: messages.Start) -> None:
        super().__init__(config)
        self._socket, self._start, self.link = socket, start, start.link
        self._size: messages.Size = start
        self._output, self._unsent = asyncio.Queue[bytes | str | None](), 0
        self._writing = asyncio.create_task(self._write_output())

    @property
    def environment(self) -> dict[str, str]:
        sent = safe_variables(
            {"LANG": f"{self._start.language.replace('-', '_')}.UTF-8", "TZ": self._start.time_zone}
        )
        return {"LANG": "C.UTF-8", "TERM": "xterm-256color", "COLORTERM": "truecolor"} | sent

    async def run(self) -> None:
        """Until the socket closes."""
        self._end_if_idle()
        try:
            async for message in self._socket:
                if message.type is not WSMsgType.TEXT:
                    break
                if not self.stopped.done() and self._is_within_rate(max(len(message.data), _LEAST_COST)):
                    self._take(messages.read_input(message.data))
        except messages.UNREADABLE:
            self.stop(GinError(N_("The page sent something that the server cannot read")))
        finally:
            self.stop()
            if self._idle_timer:
                self._idle_timer.cancel()
        await asyncio.wait([self._writing])

    def open_terminal(self) -> int:
        self._pty = Pty(self._queue)
        self._resize(self._size.width, self._size.height)
        self._pty.set_reading(not self._is_paused)
        return self._pty.child_end

    def close_terminal(self, was_restored: bool) -> None:
        # The link has been opened. A game that starts again, for a new name, starts at home.
        self.link = ""
        if self._pty:
            self._pty.close()
            self._pty = None

    def send_to_page(self, *message: str) -> None:
        self._queue(json.dumps(message))

    async def disconnect(self, reason: GinError | None) -> None:
        if reason or not self.stopped.done():
            kind = "lost" if isinstance(reason, ServerStopping) else "end"
            self.send_to_page(kind, self._translated(reason) if reason else "")
        self._output.put_nowait(None)
        # A page that has stopped reading is not waited for.
        await asyncio.wait([self._writing], timeout=SECONDS_TO_CLOSE)
        self._writing.cancel()

    async def ask_for_code(self, problem: GinError | None) -> None:
        self.send_to_page("code", self._translated(problem) if problem else "")
        self.stop()
        await self.disconnect(None)

    def _take(self, message: messages.Keys | messages.Resize | messages.Ping) -> None:
        match message:
            case messages.Keys(text):
                self._note_input()
                if self._pty:
                    self._pty.write(text.encode())
            case messages.Resize(size):
                self._size = size
                self._resize(size.width, size.height)
            case messages.Ping():
                self.send_to_page("pong")

    def _queue(self, data: bytes | str) -> None:
        self._unsent += len(data)
        if self._unsent > _MAX_UNSENT:
            self.stop()
            return
        self._output.put_nowait(data)
        if self._unsent > _PAUSE_ABOVE:
            self._set_paused(True)

    async def _write_output(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._output.get()) is not None:
                await (
                    self._socket.send_str(data) if isinstance(data, str) else self._socket.send_bytes(data)
                )
                self._unsent -= len(data)
                if self._is_paused and self._unsent <= _PAUSE_ABOVE:
                    self._set_paused(False)
            await self._socket.close()

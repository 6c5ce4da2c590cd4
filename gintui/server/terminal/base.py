"""What a session needs of its connection, and the part that is the same over ssh and in a browser."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from time import monotonic

from gintui.engine.errors import N_, GinError
from gintui.server import rate_limit
from gintui.server.config import Config
from gintui.server.terminal.commands import Command
from gintui.server.terminal.pty import Pty
from gintui.text.console_font import is_linux_console
from gintui.text.i18n import language_of_locale, using_language
from gintui.text.phrases import Reason, explain, plain

TOO_MUCH_INPUT = N_("Disconnected for sending far more than anyone can type")
_SAFE_VALUE = re.compile(r"[\w+@:.-]{1,64}|[A-Za-z]{1,20}(/[\w+-]{1,30}){1,2}", re.ASCII)


class ServerStopping(GinError):
    """A client may come back by itself after this one."""


def safe_variables(values: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in values.items() if _SAFE_VALUE.fullmatch(value)}


class Terminal(ABC):
    link: str | None = None
    """In a browser, what its address asks to open."""

    def __init__(self, config: Config) -> None:
        self._config, self._loop = config, asyncio.get_running_loop()
        self._pty: Pty | None = None
        self._typed = rate_limit.typed_bytes()
        self._last_input = monotonic()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._is_paused = self._is_plain = False
        """Plain if it asked to be, or its terminal is dumb. Only the process knows of the setting."""
        self.stopped: asyncio.Future[GinError | None] = self._loop.create_future()
        """Set when the session is to end, with what to tell the player."""
        self.tell: Callable[[Reason], None] = lambda _words: None
        self.waited_until: Callable[[], float] = lambda: 0
        """When the player was last waiting for others. They are idle only from then."""

    @property
    @abstractmethod
    def environment(self) -> dict[str, str]:
        """The client's environment variables that the game uses."""

    @abstractmethod
    def open_terminal(self) -> int:
        """Returns the end for the player's process, which the caller closes."""

    @abstractmethod
    def close_terminal(self, was_restored: bool) -> None: ...

    @abstractmethod
    async def disconnect(self, reason: GinError | None) -> None: ...

    def check_request(self) -> Command | None:
        return None

    async def read_input(self) -> bytes:
        """All that the client sends to a command."""
        return b""

    def send_to_page(self, *message: str) -> None:  # noqa: B027 (only a browser has one)
        pass

    def stop(self, reason: GinError | None = None) -> None:
        if not self.stopped.done():
            self.stopped.set_result(reason)

    def _resize(self, width: int, height: int) -> None:
        widest, tallest = self._config.limits.max_window
        if self._pty:
            self._pty.resize(min(width or 80, widest), min(height or 24, tallest))
            if (width > widest or height > tallest) and not self._is_plain:
                self.tell(Reason(N_("This server draws at most {size}"), {"size": f"{widest}×{tallest}"}))

    def _note_input(self) -> None:
        self._last_input = monotonic()

    def _is_within_rate(self, size: int) -> bool:
        if is_over := self._typed.spend(size):
            self.stop(GinError(TOO_MUCH_INPUT))
        return not is_over

    def _set_paused(self, paused: bool) -> None:
        self._is_paused = paused
        if self._pty:
            self._pty.set_reading(not paused)

    def _end_if_idle(self) -> None:
        minutes = self._config.limits.idle_minutes
        left = max(self._last_input, self.waited_until()) + 60 * minutes - monotonic()
        if left > 0:
            self._idle_timer = self._loop.call_later(left, self._end_if_idle)
        else:
            self.stop(
                GinError(N_("Disconnected after {minutes} min with no key pressed"), minutes=f"{minutes:g}")
            )

    def _translated(self, reason: GinError) -> str:
        defaults = self._config.defaults
        language = language_of_locale(self.environment) if defaults.language == "auto" else defaults.language
        with using_language("en" if defaults.ascii or is_linux_console(self.environment) else language):
            return plain(explain(reason))

"""Plays in plain lines on a player's pseudo-terminal."""

import asyncio
import sys
import termios
from contextlib import suppress

from gintui.plain.app import PlainApp
from gintui.plain.line_input import LineInput
from gintui.plain.voice import Voice
from gintui.play.library import Library
from gintui.play.lobby import Lobby
from gintui.storage.settings import language_for
from gintui.text.i18n import locale_is_utf8, set_language

# Python names it from 3.13. With it, Backspace erases a whole character.
_IUTF8 = 0x4000


async def play_in_lines(library: Library, lobby: Lobby, listening: asyncio.Task[None]) -> None:
    """Until the player quits, or `listening` ends because the server has gone."""
    _let_the_terminal_edit_lines()
    ascii_only = library.settings.ascii or not locale_is_utf8()
    set_language(language_for(library.settings, None, ascii_only))
    with open(sys.stdout.fileno(), "w", buffering=1, encoding="utf-8", closefd=False) as output:
        voice = Voice(lambda line: print(line, file=output), ascii_only)
        playing = asyncio.create_task(PlainApp(library, LineInput(0, "utf-8").read, voice, lobby).run())
        listening.add_done_callback(lambda _: playing.cancel())
        with suppress(asyncio.CancelledError):
            await playing
    if listening.done():
        listening.result()


def _let_the_terminal_edit_lines() -> None:
    """The server leaves output processing on only for a client with a terminal. Any other edits its own."""
    modes = termios.tcgetattr(0)
    if modes[1] & termios.OPOST:
        modes[0] |= termios.ICRNL | _IUTF8
        modes[3] |= termios.ECHO | termios.ECHOE | termios.ICANON | termios.IEXTEN
        # Ctrl+C ends the line, so that it is read at once. As a signal it would be logged as a fault.
        modes[6][termios.VEOL] = b"\x03"
        termios.tcsetattr(0, termios.TCSANOW, modes)

"""Turns the bytes that a terminal sends into Textual's events, whatever those bytes are.

Textual's parser ends the app on some sequences and replays unknown ones as keys, which at a card
table could play a move. So input is cut into whole sequences here, and each is parsed alone.
"""

import re
from codecs import getincrementaldecoder
from functools import lru_cache

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message
from textual.messages import InBandWindowResize

_ESCAPE = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# Esc and Ctrl+C, as ordinary terminals and the kitty protocol send them.
_STOP_WAITING = re.compile(rb"\x1b|\x03|\x1b\[27(;\d+)?u|\x1b\[99;\d+u")
_LONGEST_SEQUENCE = 32
_MOST_HELD_BACK = 1 << 16

_SEQUENCE = re.compile(
    rb"""\x1b (?: \[M [\s\S]{3}                             # a mouse report in the oldest format
               | \[\[ [A-E]                                 # a function key on the Linux console
               | \[ (?![M\[]) [0-?]* [ -/]* [@-~]           # a control sequence
               | O [0-9;]* [@-~]                            # a keypad or function key
               | [\]P_^X] [^\x00-\x1f]* (?:\x07|\x1b\\) )   # a reply in words""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^X][^\x00-\x1f]*\x1b?)?",
)
_TEXT = re.compile(rb"[^\x1b]+")
# The terminal's answers to queries, which are no input of the player's.
_REPLY = re.compile(rb"\x1b(?:[\]P_^X].*[\x07\\]|\[[?>=].*|\[[\d;:]*[tn])", re.DOTALL)
# Under the kitty protocol, all that an input method commits comes as one key, of any length.
_COMMIT = re.compile(rb"\x1b\[\d*;\d*;(\d{1,7}(?::\d{1,7})+)u")
_URXVT_MOUSE = re.compile(rb"\x1b\[(\d{2,3});(\d{1,4});(\d{1,4})M")
# The kitty protocol reports these when they are pressed on the way to another key.
_MODIFIER = re.compile(
    r"(left|right|iso_level\d)_(shift|control|alt|super|hyper|meta)|(caps|num|scroll)_lock"
)
# PuTTY's End. Textual reads it as the keypad's 7, which is sent only in a mode that is never turned on.
_PUTTY_END = b"\x1bOw"


class Unreadable(events.InputEvent):
    """A key or a click that could not be read. The player may think that it acted."""


class PasteStalled(events.InputEvent):
    """A paste has begun, and its end has not come."""


class InputDecoder:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._pending = self._given_up = b""
        self._after_return = False
        self._button = 0
        self._paste_stalled = False
        self._since_stall = b""

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of what has begun; None if there is nothing to time."""
        if not self._pending or (self._paste_stalled and not self._since_stall):
            return None
        return 0.05 if self._pending == _ESCAPE or _STOP_WAITING.fullmatch(self._since_stall) else 1.0

    def feed(self, data: bytes) -> list[Message]:
        if not data:
            return []
        if self._paste_stalled:
            self._since_stall = (self._since_stall + data)[:_LONGEST_SEQUENCE]
        if (self._given_up + data).startswith(_PASTE_START):
            # The stall fell inside the marker that starts a paste.
            data = self._given_up + data
        data, position, self._given_up = self._pending + data, 0, b""
        messages: list[Message] = []
        while position < len(data):
            if data.startswith(_PASTE_START, position):
                end = data.find(_PASTE_END, position)
                if end < 0:
                    break
                messages.append(
                    events.Paste(data[position + len(_PASTE_START) : end].decode(errors="replace"))
                )
                position, self._paste_stalled, self._since_stall = end + len(_PASTE_END), False, b""
            elif found := _TEXT.match(data, position):
                messages += self._keys(self._decode(found[0]))
                position = found.end()
            elif found := _SEQUENCE.match(data, position) or _UNFINISHED.match(data, position):
                if found.re is _UNFINISHED and found.end() == len(data):
                    break
                messages += self._sequence(found[0])
                position = found.end()
        self._pending = data[position:]
        if len(self._pending) > _MOST_HELD_BACK:
            # Keep how it began and how it may be about to end.
            self._pending = self._pending[: _MOST_HELD_BACK // 2] + self._pending[-_LONGEST_SEQUENCE:]
        return messages

    def give_up_waiting(self) -> list[Message]:
        """A lone ESC was the Escape key. A paste stays open, or its rest would be played as keys."""
        if not self._pending.startswith(_PASTE_START):
            self._given_up, self._pending = self._pending, b""
            return self._sequence(self._given_up) if self._given_up else []
        last, self._since_stall = self._since_stall, b""
        self._paste_stalled = not _STOP_WAITING.fullmatch(last)
        if self._paste_stalled:
            return [PasteStalled()]
        text, self._pending = self._pending[len(_PASTE_START) : -len(last)], b""
        return [events.Paste(text.decode(errors="replace"))]

    def _keys(self, text: str) -> list[Message]:
        """Enter is CR, LF, or CR followed by LF or NUL, depending on the client."""
        messages: list[Message] = []
        for character in text:
            if not (self._after_return and character in "\n\0"):
                messages += _parse("\r" if character == "\n" else character)
            self._after_return = character == "\r"
        return messages

    def _sequence(self, sequence: bytes) -> list[Message]:
        if sequence == _ESCAPE:
            return [events.Key("escape", "\x1b")]
        if sequence == _PUTTY_END:
            return [events.Key("end", None)]
        if sequence.startswith(b"\x1b[M") and len(sequence) == 6:
            return self._old_mouse(sequence[3] - 32, sequence[4] - 32, sequence[5] - 32)
        if mouse := _URXVT_MOUSE.fullmatch(sequence):
            return self._old_mouse(int(mouse[1]) - 32, int(mouse[2]), int(mouse[3]))
        if commit := _COMMIT.fullmatch(sequence):
            return [key for code in commit[1].split(b":") for key in _parse(f"\x1b[0;;{int(code)}u")]
        is_parsable = len(sequence) <= _LONGEST_SEQUENCE and _ESCAPE not in sequence[1:]
        messages = _parse(sequence.decode("latin-1")) if is_parsable else [Unreadable()]
        is_reply = _REPLY.fullmatch(sequence)
        return [message for message in messages if not (is_reply and isinstance(message, events.InputEvent))]

    def _old_mouse(self, code: int, x: int, y: int) -> list[Message]:
        """The formats before SGR do not say which button was released."""
        is_release = code & 0b1100011 == 3
        if not code & 0b1100000 and not is_release:
            self._button = code
        return _parse(f"\x1b[<{self._button};{x};{y}m" if is_release else f"\x1b[<{code};{x};{y}M")


def _parse(sequence: str) -> list[Message]:
    key = _plain_key(sequence) if len(sequence) <= len("\x1b[C") else None
    # A copy has the present time.
    return [key.copy()] if key else _run_parser(sequence)


@lru_cache(maxsize=128)
def _plain_key(sequence: str) -> events.Key | None:
    """Cached, because starting Textual's parser takes about a twentieth of a key's time."""
    messages = _run_parser(sequence)
    return messages[0] if len(messages) == 1 and isinstance(messages[0], events.Key) else None


def _run_parser(sequence: str) -> list[Message]:
    try:
        messages = list(XTermParser().feed(sequence))
    except (ValueError, OverflowError, TypeError):
        messages = []
    return list(filter(_is_wanted, messages)) if messages else [Unreadable()]


def _is_wanted(message: Message) -> bool:
    if isinstance(message, events.Key):
        return not _MODIFIER.fullmatch(message.key.rpartition("+")[2])
    # The window's size comes from the system alone, so that no stray report can set it.
    return not isinstance(message, events.Resize | InBandWindowResize)

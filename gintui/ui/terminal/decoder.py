"""From the bytes that a terminal sends to Textual's events, whatever those bytes are.

Textual's parser ends the app on some sequences and replays unknown ones as keys, which at a card
table could play a move. So input is cut into whole sequences here, each is parsed alone, and
any that the parser cannot read is dropped.
"""

import re
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message
from textual.messages import InBandWindowResize

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_SEQUENCE = 32
_MOST_HELD_BACK = 1 << 16

_SEQUENCE = re.compile(
    r"""\x1b (?: \[M [\s\S]{3}                              # a mouse report in the oldest form
               | \[\[ [A-E]                                 # a function key on the Linux console
               | \[ (?![M\[]) [0-?]* [ -/]* [@-~]           # a control sequence
               | O [0-9;]* [@-~]                            # a keypad or function key
               | [\]P_^X] [^\x00-\x1f]* (?:\x07|\x1b\\) )   # a reply in words""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    r"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^X][^\x00-\x1f]*\x1b?)?",
)
# The kitty keyboard protocol reports these when they are pressed on the way to another key.
_MODIFIER = re.compile(
    r"(left|right|iso_level\d)_(shift|control|alt|super|hyper|meta)|(caps|num|scroll)_lock"
)


class InputDecoder:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._pending = ""

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of what has begun; None if nothing has."""
        if not self._pending:
            return None
        return 0.05 if self._pending == _ESCAPE else 1.0

    def feed(self, data: bytes) -> list[Message]:
        text, position = self._pending + self._decode(data), 0
        messages: list[Message] = []
        while position < len(text):
            if text.startswith(_PASTE_START, position):
                end = text.find(_PASTE_END, position)
                if end < 0:
                    break
                messages.append(events.Paste(text[position + len(_PASTE_START) : end]))
                position = end + len(_PASTE_END)
            elif sequence := _SEQUENCE.match(text, position):
                messages += _parse(sequence[0])
                position = sequence.end()
            elif begun := _UNFINISHED.match(text, position):
                if begun.end() == len(text):
                    break
                messages += _parse(begun[0])
                position = begun.end()
            else:
                messages += _parse(text[position])
                position += 1
        self._pending = text[position:]
        if len(self._pending) > _MOST_HELD_BACK:
            # Keep how it began and how it may be about to end.
            self._pending = self._pending[:_LONGEST_SEQUENCE] + self._pending[-_LONGEST_SEQUENCE:]
        return messages

    def give_up_waiting(self) -> list[Message]:
        """A lone ESC was the Escape key; anything else was cut short."""
        pending, self._pending = self._pending, ""
        return _parse(pending) if pending == _ESCAPE else []


def _parse(sequence: str) -> list[Message]:
    if sequence == _ESCAPE:
        return [events.Key("escape", _ESCAPE)]
    if len(sequence) > _LONGEST_SEQUENCE or _ESCAPE in sequence[1:]:
        return []
    try:
        messages = list(XTermParser().feed(sequence))
    except (ValueError, OverflowError, TypeError):
        return []
    return list(filter(_is_wanted, messages))


def _is_wanted(message: Message) -> bool:
    if isinstance(message, events.Key):
        return not _MODIFIER.fullmatch(message.key.rpartition("+")[2])
    # The window's size comes from the system alone, so that no stray report can set it.
    return not isinstance(message, events.Resize | InBandWindowResize)

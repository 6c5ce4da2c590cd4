"""Reads back the text that the app sends to its terminal.

pyte would take ten times as long. `tests/ui/terminal/test_display.py` checks that the two agree.
"""

import re

from rich.cells import cell_len, split_graphemes

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_OTHER_SEQUENCE = re.compile(r"\x1b\[[?\d;]*[hlm]|\x1b\][^\a]*\a|\a")


class Emulator:
    def __init__(self):
        self.frames = []
        """Each write, as it was sent."""
        self._rows, self._read = {}, 0

    @property
    def cursor(self):
        """Where it is shown; None if it is hidden."""
        last = next(frame for frame in reversed(self.frames) if "\x1b[?25" in frame)
        shown = re.search(r"\x1b\[(\d+);(\d+)H\x1b\[\?25h$", last)
        return shown and (int(shown[2]) - 1, int(shown[1]) - 1)

    def lines(self, width, height):
        for frame in self.frames[self._read :]:
            _before, *parts = _MOVE.split(_OTHER_SEQUENCE.sub("", frame))
            for y, x, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                self._put(int(x) - 1, int(y) - 1, text)
        self._read = len(self.frames)
        return ["".join(self._rows.get(y, [])[:width]) for y in range(height)]

    def _put(self, x, y, text):
        cells = list(text)
        if not text.isascii() and any(cell_len(character) != 1 for character in set(text)):
            graphemes = split_graphemes(text)[0]
            cells = [
                cell for start, end, width in graphemes for cell in [text[start:end], *[""] * (width - 1)]
            ]
        row = self._rows.setdefault(y, [])
        row += " " * (x - len(row))
        row[x : x + len(cells)] = cells

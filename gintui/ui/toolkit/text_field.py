"""A line of text being typed: its caret, the keys that edit it, and its scrolling."""

import unicodedata
from functools import cache
from itertools import accumulate

from gintui.engine.errors import N_, GinError
from gintui.text.graphemes import cut, graphemes
from gintui.text.phrases import printable
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.fields import CaretPosition, VisibleText

# Longer than any name, code, path or position that is typed.
_LONGEST = 1000

_MOVES = {
    **dict.fromkeys(("left", "ctrl+b"), "previous"),
    **dict.fromkeys(("right", "ctrl+f"), "next"),
    **dict.fromkeys(("ctrl+left", "alt+left", "alt+b"), "previous word"),
    **dict.fromkeys(("ctrl+right", "alt+right", "alt+f"), "next word"),
    **dict.fromkeys(("home", "ctrl+a"), "start"),
    **dict.fromkeys(("end", "ctrl+e"), "end"),
}
_DELETIONS = {
    **dict.fromkeys(("backspace", "shift+backspace", "ctrl+h"), "previous"),
    **dict.fromkeys(("delete", "ctrl+d"), "next"),
    **dict.fromkeys(("ctrl+w", "ctrl+backspace", "alt+backspace"), "previous word"),
    **dict.fromkeys(("ctrl+delete", "alt+delete", "alt+d"), "next word"),
    "ctrl+u": "start",
    "ctrl+k": "end",
}


@cache
def _joining_keys() -> dict[str, str]:
    """Parts of emoji and of some scripts. Textual counts them as unprintable, and gives only their names.

    Made on first use, as reading Unicode's names takes half a megabyte.
    """
    joining = map(chr, (0x200C, 0x200D, *range(0xE0030, 0xE0080)))
    return {unicodedata.name(char).lower().replace(" ", "_").replace("-", "_"): char for char in joining}


def moves_caret(key: str) -> bool:
    return key in _MOVES


class TextField:
    def __init__(self, text: str = "") -> None:
        self.text = cut(printable(text), _LONGEST)
        self.caret = len(self.text)
        """An index into the text, between two graphemes."""
        self._scrolled = 0
        """How many graphemes are scrolled off at the left."""

    def edit(self, key: str, typed: str) -> bool:
        """Take a key, or text that was entered or pasted. False if it is not for editing.

        Text that does not fit is refused whole, as a part of a position or a path may mean something else.
        """
        if key in _MOVES:
            self.caret = self._find(_MOVES[key])
        elif key in _DELETIONS:
            start, end = sorted((self.caret, self._find(_DELETIONS[key])))
            self._set(self.text[:start], self.text[end:])
        elif typed := typed or _joining_keys().get(key, ""):
            before, after = printable(self.text[: self.caret] + typed), self.text[self.caret :]
            if len(before) + len(after) > _LONGEST:
                raise GinError(N_("A line may have {most} characters at most"), most=_LONGEST)
            self._set(before, after)
        else:
            return False
        return True

    def place_caret(self, place: CaretPosition) -> None:
        self._set(self.text[: place.index], self.text[place.index :])

    def visible(self, width: int) -> VisibleText:
        """Scrolled no more than the caret needs. An ellipsis stands for what is hidden at either end."""
        parts, bounds = graphemes(self.text), self._bounds()
        columns, caret = [0, *accumulate(map(text_width, parts))], bounds.index(self.caret)

        def fits(first: int, last: int) -> bool:
            # The last column is for the caret or an ellipsis.
            return (first > 0) + columns[last] - columns[first] < width

        first = min(self._scrolled, caret)
        while first < caret and not fits(first, min(caret + 1, len(parts))):
            first += 1
        while first and fits(first - 1, len(parts)):
            first -= 1
        self._scrolled = last = first
        while last < len(parts) and fits(first, last + 1):
            last += 1
        return VisibleText(
            (
                *([("…", CaretPosition(bounds[first - 1]))] if first else []),
                *((parts[each], CaretPosition(bounds[each])) for each in range(first, last)),
                ("…" if last < len(parts) else " ", CaretPosition(bounds[last])),
            ),
            CaretPosition(self.caret),
        )

    def _set(self, before: str, after: str) -> None:
        """If the two join in one grapheme, the caret goes after it."""
        self.text = before + after
        self.caret = next(bound for bound in self._bounds() if bound >= len(before))

    def _bounds(self) -> list[int]:
        return [0, *accumulate(map(len, graphemes(self.text)))]

    def _find(self, where: str) -> int:
        bounds = self._bounds()
        if where.endswith("word"):
            in_word = [False, *(self.text[bound].isalnum() for bound in bounds[:-1]), False]
            edge = [False, True] if where == "previous word" else [True, False]
            bounds = [bound for index, bound in enumerate(bounds) if in_word[index : index + 2] == edge]
        if where.startswith("previous"):
            return max((bound for bound in bounds if bound < self.caret), default=0)
        if where.startswith("next"):
            return min((bound for bound in bounds if bound > self.caret), default=len(self.text))
        return 0 if where == "start" else len(self.text)

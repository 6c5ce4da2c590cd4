"""Writes lines, and keeps the latest for `again`."""

from collections import deque
from collections.abc import Callable, Iterable

from gintui.plain.speech import spoken
from gintui.text.phrases import Phrase, in_ascii, printable

_KEPT_LINES = 200


class Voice:
    def __init__(self, write_line: Callable[[str], None], ascii_only: bool = False) -> None:
        self._write_line, self.ascii_only = write_line, ascii_only
        self._latest: deque[str] = deque(maxlen=_KEPT_LINES)
        self._is_stale = False

    def say(self, *sentences: Phrase | str) -> None:
        self.say_all(sentences)

    def say_all(self, sentences: Iterable[Phrase | str]) -> None:
        """A line for each that is not empty."""
        for sentence in filter(None, sentences):
            self.quote(spoken(sentence))

    def quote(self, line: str) -> None:
        """For another person's words, which are not reworded."""
        if self._is_stale:
            self._latest.clear()
        self._is_stale = False
        self._latest.append(line)
        self._write(line)

    def refuse(self, why: Phrase) -> None:
        """It is not kept, so that a slip of the finger does not lose what `again` would say."""
        self._write(spoken(why))

    def begin_answer(self) -> None:
        self._is_stale = True

    def repeat(self) -> None:
        for line in self._latest:
            self._write(line)

    def _write(self, line: str) -> None:
        self._write_line(in_ascii(printable(line)) if self.ascii_only else printable(line))

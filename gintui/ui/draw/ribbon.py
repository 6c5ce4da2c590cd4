"""The result of a deal, across the middle of the table."""

from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase, Strong
from gintui.ui.draw import figures
from gintui.ui.draw.blocks import Block, Plaque, Words, draw_band
from gintui.ui.draw.canvas import Canvas
from gintui.ui.draw.cards import Size
from gintui.ui.draw.words import Tone, width_of, write
from gintui.ui.look import Colour, Ink

_ROOMY, _LEAST_WORDS, _GAP = 56, 44, 4
_SHORTEST_BAR, _BAR = 3, 12


class Runner(NamedTuple):
    """One player in the race to the target."""

    name: str
    score: int
    target: int
    has_scored: bool


class Ribbon(Struct, frozen=True):
    """Among small cards it shrinks to a plaque and its words."""

    outcome: str
    detail: Phrase
    winner: str = ""
    points: int | None = None
    is_won: bool = False
    """By the player who is looking."""
    race: tuple[Runner, ...] = ()
    prompt: Phrase = ()
    is_crowded: bool = False
    """Whether it must leave its rows to something else."""
    target: object = None

    def height(self, size: Size, width: int) -> int:
        if self._is_small(size, width):
            return sum(part.height(size, width) for part in self._small())
        return figures.ROWS + (4 if size.height > 7 else 2)

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        if self._is_small(size, canvas.width):
            for part in self._small():
                part.draw(canvas, y, size)
                y += part.height(size, canvas.width)
            return
        band = Region(0, y, canvas.width, self.height(size, canvas.width))
        draw_band(canvas, band, Colour.PANEL)
        canvas.mark(band, self.target)
        y += (band.height - figures.ROWS) // 2
        colour = Colour.ACCENT if self.is_won else Colour.TEXT
        number = "" if self.points is None else f"+{self.points}"
        number_width = figures.width_of(number, canvas) + _GAP if number else 0
        bar = min((canvas.width - number_width - 2 - self._race_width(0)) // 2, _BAR)
        words_width = min(
            max(width_of(self.detail), self._race_width(bar), _LEAST_WORDS), canvas.width - number_width - 2
        )
        x = max((canvas.width - number_width - words_width) // 2, 1)
        figures.draw_large(canvas, x, y, number, Ink(colour, Colour.PANEL))
        x += number_width
        tone, title = Tone(Colour.TEXT, Colour.PANEL, colour), (Strong(self.outcome),)
        for row, line in enumerate((title, self.detail), y):
            write(canvas, x, row, canvas.width - x - 1, line, tone)
        aside = Tone(Colour.RAIL_DIM, Colour.PANEL)
        has_race = self.race and bar >= _SHORTEST_BAR
        if not has_race or width_of(title) + _GAP + width_of(self.prompt) > words_width:
            write(canvas, x, y + 2, canvas.width - x - 1, self.prompt, aside)
            return
        write(canvas, x, y, words_width, self.prompt, aside, "right")
        for runner in self.race:
            ink = Ink(colour if runner.has_scored else Colour.RAIL_DIM, Colour.PANEL)
            x = canvas.put(x, y + 2, f"{runner.name} ", Ink(Colour.RAIL_DIM, Colour.PANEL))
            x = figures.draw_bar(canvas, x, y + 2, figures.bar(runner.score, runner.target, bar), ink)
            x = canvas.put(x, y + 2, f" {runner.score}", ink._replace(bold=True)) + _GAP

    def _race_width(self, bar: int) -> int:
        return sum(width_of((f"{each.name}  {each.score}",)) + bar + _GAP for each in self.race) - _GAP

    def _is_small(self, size: Size, width: int) -> bool:
        return self.is_crowded or size.is_chip or width < _ROOMY

    def _small(self) -> tuple[Block, ...]:
        title = self.outcome if self.points is None else f"{self.outcome} · {self.winner} +{self.points}"
        plaque = Plaque(title, Colour.HIGHLIGHT if self.is_won else Colour.PAPER, self.target)
        if self.is_crowded:
            return plaque, Words((self.detail,), target=self.target)
        return plaque, Words((self.detail, self.prompt), rows=2, narrow_rows=3, target=self.target)

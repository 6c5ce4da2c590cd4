"""The banner with a deal's result, across the middle of the table."""

from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Region

from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.drawing import numerals
from gintui.ui.drawing.blocks import Badge, Block, Words, draw_band
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import CardSize
from gintui.ui.drawing.text import TextStyle, width_of, wrap, write

_ROOMY, _GAP = 56, 4
_SHORTEST_BAR, _BAR = 3, 12


class ScoreBar(NamedTuple):
    """One player's progress towards the target score."""

    name: str
    score: int
    target: int
    has_scored: bool


class ResultBanner(Struct, frozen=True):
    """With small cards it is only a badge and a line or two of text."""

    outcome: str
    detail: Phrase
    winner: str = ""
    points: int | None = None
    is_won: bool = False
    """Whether the viewer won."""
    score_bars: tuple[ScoreBar, ...] = ()
    prompt: Phrase = ()
    is_compact: bool = False
    """Whether to use as few rows as possible."""
    target: object = None

    def height(self, size: CardSize, width: int) -> int:
        if self._is_small(size, width):
            return sum(part.height(size, width) for part in self._small(width))
        return numerals.ROWS + (4 if size.height > 7 else 2)

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        if self._is_small(size, canvas.width):
            for part in self._small(canvas.width):
                part.draw(canvas, y, size)
                y += part.height(size, canvas.width)
            return
        # Among large cards it stops short of the side panel, which has its colour.
        inset = size.width if size.height > 5 else 0
        band = Region(inset, y, canvas.width - 2 * inset, self.height(size, canvas.width))
        draw_band(canvas, band, Colour.PANEL)
        canvas.mark(band, self.target)
        y += (band.height - numerals.ROWS) // 2
        number = "" if self.points is None else f"+{self.points}"
        indent = numerals.width_of(number, canvas) + _GAP if number else 0
        room = band.width - indent - 2
        bar = min((room - self._score_bars_width(0)) // 2, _BAR)
        first_row = width_of(self._title) + _GAP + width_of(self.prompt)
        has_bars = bool(self.score_bars) and bar >= _SHORTEST_BAR and first_row <= room
        widths = (
            (first_row, self._score_bars_width(bar))
            if has_bars
            else map(width_of, (self._title, self.prompt))
        )
        width = min(max(width_of(self.detail), *widths), room)
        x = (canvas.width - indent - width) // 2 + indent
        numerals.draw_large(canvas, x - indent, y, number, CellStyle(self._colour, Colour.PANEL))
        for row, line in enumerate((self._title, self.detail), y):
            write(canvas, x, row, width, line, TextStyle(Colour.TEXT, Colour.PANEL, self._colour))
        aside = TextStyle(Colour.BAR_DIM, Colour.PANEL)
        if has_bars:
            write(canvas, x, y, width, self.prompt, aside, "right")
            self._draw_score_bars(canvas, x, y + 2, bar)
        else:
            write(canvas, x, y + 2, width, self.prompt, aside)

    @property
    def _colour(self) -> Colour:
        return Colour.ACCENT if self.is_won else Colour.TEXT

    @property
    def _title(self) -> Phrase:
        return (
            Strong(self.outcome),
            *((" · ", *say(_("{name} wins"), name=self.winner)) if self.winner else ()),
        )

    def _draw_score_bars(self, canvas: Canvas, x: int, y: int, bar: int) -> None:
        for score_bar in self.score_bars:
            style = CellStyle(self._colour if score_bar.has_scored else Colour.BAR_DIM, Colour.PANEL)
            gone, to_go = numerals.bar(score_bar.score, score_bar.target, bar)
            x = canvas.put(x, y, f"{score_bar.name} ", CellStyle(Colour.BAR_DIM, Colour.PANEL))
            x = canvas.put(
                canvas.put(x, y, gone, style), y, to_go, CellStyle(Colour.PANEL_LINE, Colour.PANEL)
            )
            x = canvas.put(x, y, f" {score_bar.score}", style._replace(bold=True)) + _GAP

    def _score_bars_width(self, bar: int) -> int:
        return sum(width_of((f"{each.name}  {each.score}",)) + bar + _GAP for each in self.score_bars) - _GAP

    def _is_small(self, size: CardSize, width: int) -> bool:
        return self.is_compact or size.is_chip or size.is_stacked or width < _ROOMY

    def _small(self, width: int) -> tuple[Block, ...]:
        title = self.outcome if self.points is None else f"{self.outcome} · {self.winner} +{self.points}"
        plaque = Badge(title, Colour.HIGHLIGHT if self.is_won else Colour.PAPER, self.target)
        if self.is_compact:
            return plaque, Words((self.detail,), target=self.target)
        phrases = tuple(filter(None, (self.detail, self.prompt)))
        rows = min(sum(len(wrap(phrase, width - 2)) for phrase in phrases), 3)
        return plaque, Words(phrases, rows=max(rows, 1), target=self.target)

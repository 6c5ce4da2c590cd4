"""Colours by meaning, and what each kind of terminal makes of them."""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from msgspec import Struct
from rich.color import Color
from rich.style import Style


class Colour(IntEnum):
    FELT = auto()
    TEXT = auto()
    DIM = auto()
    FAINT = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()
    RAIL = auto()
    RAIL_DIM = auto()
    PANEL = auto()
    PANEL_LINE = auto()
    ALARM = auto()
    FACE = auto()
    CHOSEN_FACE = auto()
    LAID_FACE = auto()
    RED_INK = auto()
    BLACK_INK = auto()
    GILT = auto()
    BACK = auto()
    BACK_PATTERN = auto()
    PAPER = auto()
    PAPER_DIM = auto()
    PAPER_LINE = auto()
    PAPER_ACCENT = auto()
    HIGHLIGHT = auto()


class Ink(NamedTuple):
    colour: Colour
    ground: Colour
    bold: bool = False


# Terminal colour numbers, for 256 colours and for 16. ssh does not say when there are more.
_NUMBERS: Mapping[Colour, tuple[int, int]] = {
    Colour.FELT: (23, 0),
    Colour.TEXT: (255, 15),
    Colour.DIM: (152, 7),
    Colour.FAINT: (73, 2),
    Colour.ACCENT: (221, 11),
    Colour.GOOD: (157, 15),
    Colour.BAD: (217, 9),
    Colour.RAIL: (234, 4),
    Colour.RAIL_DIM: (251, 7),
    Colour.PANEL: (235, 0),
    Colour.PANEL_LINE: (240, 8),
    Colour.ALARM: (124, 1),
    Colour.FACE: (255, 15),
    Colour.CHOSEN_FACE: (229, 15),
    Colour.LAID_FACE: (153, 15),
    Colour.RED_INK: (160, 1),
    Colour.BLACK_INK: (233, 0),
    Colour.GILT: (221, 3),
    Colour.BACK: (88, 1),
    Colour.BACK_PATTERN: (131, 9),
    Colour.PAPER: (230, 15),
    Colour.PAPER_DIM: (239, 8),
    Colour.PAPER_LINE: (180, 8),
    Colour.PAPER_ACCENT: (124, 1),
    Colour.HIGHLIGHT: (222, 11),
}
_REVERSED_WITHOUT_COLOUR = {
    Colour.RAIL,
    Colour.ALARM,
    Colour.HIGHLIGHT,
    Colour.FACE,
    Colour.CHOSEN_FACE,
    Colour.LAID_FACE,
}


class Look(Struct, frozen=True):
    colours: int = 256
    """256, 16 or 0."""
    ascii_only: bool = False
    _styles: dict[Ink, Style] = {}

    @property
    def outlined(self) -> bool:
        """Whether cards are drawn with lines, for want of colour or of block characters."""
        return self.ascii_only or not self.colours

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            self._styles[ink] = self._make_style(ink)
        return self._styles[ink]

    def _make_style(self, ink: Ink) -> Style:
        if not self.colours:
            return Style(bold=ink.bold or None, reverse=ink.ground in _REVERSED_WITHOUT_COLOUR or None)
        colour, ground = (_NUMBERS[meaning][self.colours == 16] for meaning in ink[:2])
        # With 16 colours, bold often means brighter, which would turn black ink grey.
        bold = ink.bold and colour >= 8
        return Style(color=Color.from_ansi(colour), bgcolor=Color.from_ansi(ground), bold=bold or None)

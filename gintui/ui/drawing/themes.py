"""Colours by meaning, and the terminal's colour number for each in each theme.

Numbers are from the 256 that every terminal has alike, because ssh does not say when there are more.
"""

from collections.abc import Mapping
from enum import IntEnum, auto


class Colour(IntEnum):
    FELT = auto()
    TEXT = auto()
    DIM = auto()
    FAINT = auto()
    BORDER = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()
    BAR = auto()
    BAR_DIM = auto()
    BUTTON = auto()
    PANEL = auto()
    PANEL_LINE = auto()
    ALARM = auto()
    FACE = auto()
    CHOSEN_FACE = auto()
    LAID_FACE = auto()
    SHADE = auto()
    RED_INK = auto()
    BLACK_INK = auto()
    BLUE_INK = auto()
    GREEN_INK = auto()
    GOLD = auto()
    BACK = auto()
    BACK_PATTERN = auto()
    PAPER = auto()
    PAPER_DIM = auto()
    PAPER_LINE = auto()
    PAPER_ACCENT = auto()
    HIGHLIGHT = auto()
    GAIN = auto()
    LOSS = auto()


Theme = Mapping[Colour, tuple[int, int]]
"""Each colour's number where there are 256, and where there are 16."""

_FELT: Theme = {
    Colour.FELT: (23, 0),
    Colour.TEXT: (255, 15),
    Colour.DIM: (152, 7),
    Colour.FAINT: (73, 2),
    Colour.BORDER: (30, 2),
    Colour.ACCENT: (221, 11),
    Colour.GOOD: (157, 15),
    Colour.BAD: (224, 9),
    Colour.BAR: (234, 4),
    Colour.BAR_DIM: (251, 7),
    Colour.BUTTON: (237, 0),
    Colour.PANEL: (235, 0),
    Colour.PANEL_LINE: (240, 8),
    Colour.ALARM: (124, 1),
    Colour.FACE: (255, 15),
    Colour.CHOSEN_FACE: (229, 15),
    Colour.LAID_FACE: (195, 15),
    Colour.SHADE: (249, 7),
    Colour.RED_INK: (160, 1),
    Colour.BLACK_INK: (233, 0),
    Colour.BLUE_INK: (26, 4),
    Colour.GREEN_INK: (22, 2),
    Colour.GOLD: (178, 3),
    Colour.BACK: (88, 1),
    Colour.BACK_PATTERN: (131, 9),
    Colour.PAPER: (230, 15),
    Colour.PAPER_DIM: (239, 8),
    Colour.PAPER_LINE: (180, 8),
    Colour.PAPER_ACCENT: (124, 1),
    Colour.HIGHLIGHT: (222, 11),
    Colour.GAIN: (72, 2),
    Colour.LOSS: (167, 1),
}
_LIGHT: Theme = {
    **_FELT,
    Colour.FELT: (151, 7),
    Colour.TEXT: (233, 0),
    Colour.DIM: (239, 0),
    Colour.FAINT: (65, 8),
    Colour.BORDER: (71, 8),
    Colour.ACCENT: (19, 4),
    Colour.GOOD: (22, 0),
    Colour.BAD: (124, 1),
    Colour.BAR: (255, 15),
    Colour.BAR_DIM: (239, 8),
    Colour.BUTTON: (252, 7),
    Colour.PANEL: (254, 15),
    Colour.PANEL_LINE: (248, 8),
    Colour.FACE: (231, 15),
    Colour.SHADE: (246, 8),
    Colour.BACK: (25, 4),
    Colour.BACK_PATTERN: (111, 12),
    Colour.PAPER: (231, 15),
    Colour.PAPER_LINE: (250, 8),
}
_HIGH_CONTRAST: Theme = {
    **_FELT,
    Colour.FELT: (16, 0),
    Colour.TEXT: (231, 15),
    Colour.DIM: (231, 15),
    Colour.FAINT: (250, 7),
    Colour.BORDER: (250, 7),
    Colour.ACCENT: (226, 11),
    Colour.GOOD: (51, 14),
    Colour.BAD: (218, 13),
    Colour.BAR: (18, 4),
    Colour.BAR_DIM: (231, 15),
    Colour.BUTTON: (16, 0),
    Colour.PANEL: (233, 0),
    Colour.PANEL_LINE: (250, 7),
    Colour.ALARM: (88, 1),
    Colour.FACE: (231, 15),
    Colour.CHOSEN_FACE: (230, 15),
    Colour.LAID_FACE: (231, 15),
    Colour.SHADE: (248, 7),
    Colour.RED_INK: (124, 1),
    Colour.BLACK_INK: (16, 0),
    Colour.BLUE_INK: (20, 4),
    Colour.GOLD: (220, 3),
    Colour.BACK: (21, 4),
    Colour.BACK_PATTERN: (231, 15),
    Colour.PAPER: (231, 15),
    Colour.PAPER_DIM: (16, 0),
    Colour.PAPER_LINE: (16, 0),
    Colour.PAPER_ACCENT: (19, 4),
    Colour.HIGHLIGHT: (226, 11),
    Colour.GAIN: (20, 4),
    Colour.LOSS: (124, 1),
}
THEMES: Mapping[str, Theme] = {"felt": _FELT, "light": _LIGHT, "high-contrast": _HIGH_CONTRAST}

GROUNDS_OF_EIGHT = {Colour.HIGHLIGHT: 6, Colour.CHOSEN_FACE: 6}
"""Cyan, where there are only 8: their yellow is brown, and red text cannot be read on it."""

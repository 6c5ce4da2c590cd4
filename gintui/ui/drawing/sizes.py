"""The sizes that cards are drawn at, for each shape of screen. Every block scales with its cards."""

from enum import Enum, auto
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE

THUMB_COLUMNS, THUMB_ROWS = 6, 3
"""The least that a thumb can hit: 48 pixels each way, in a phone's cells of 8 by 16."""


class Shape(Enum):
    DESKTOP = auto()
    """Also a terminal so small that it has no rows to spare for touch."""
    TALL_PHONE = auto()
    SHORT_PHONE = auto()
    """As when the on-screen keyboard takes half of the screen."""


def shape_of(size: tuple[int, int]) -> Shape:
    width, height = size
    if width <= 64 and height >= 32:
        return Shape.TALL_PHONE
    return Shape.SHORT_PHONE if width < 58 and height >= 20 else Shape.DESKTOP


class CardSize(NamedTuple):
    """In cells, edges included."""

    width: int
    height: int
    entry_rows: int = 1
    """The rows of a menu's entry, if that is a button."""
    is_stacked: bool = False
    """Whether a hand lies in two rows."""

    @property
    def is_chip(self) -> bool:
        """Whether a card is only its name, on one row."""
        return self.height == 1

    @property
    def is_slim(self) -> bool:
        """Whether a card is so narrow that its suit goes under its rank."""
        return self.width == 4

    @property
    def hand_width(self) -> int:
        """The columns that eleven cards in four groups need. On a phone they overlap."""
        if self.is_stacked:
            return self.width * HAND_SIZE // 2 + 3
        return (self.width - 1) * (HAND_SIZE + 1) + 7 if self.is_slim else self.width * (HAND_SIZE + 1) + 3


CHIP = CardSize(3, 1)
SIZES = (CardSize(15, 11), CardSize(11, 9), CardSize(9, 7), CardSize(7, 5), CardSize(5, 4), CHIP)
STACKED = tuple(CardSize(*each, THUMB_ROWS, True) for each in ((11, 9), (9, 7), (7, 5), (6, 4)))
_IN_ONE_ROW = tuple(CardSize(*each, THUMB_ROWS) for each in ((5, 4), (4, 4), (3, 1)))
_FOR_LONG_MENUS = ((CardSize(3, 1, entry_rows=2),), (CHIP,))

SIZE_TIERS: dict[Shape, tuple[tuple[CardSize, ...], ...]] = {
    Shape.DESKTOP: (SIZES,),
    Shape.TALL_PHONE: ((*STACKED, *_IN_ONE_ROW), *_FOR_LONG_MENUS),
    Shape.SHORT_PHONE: (_IN_ONE_ROW, *_FOR_LONG_MENUS),
}
"""The largest first. A scene gives up its ornaments before it goes down a tier, to smaller buttons."""

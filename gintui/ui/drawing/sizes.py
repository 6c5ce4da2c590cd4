"""The sizes that cards are drawn at. Every block of a scene scales with its cards."""

from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE


class CardSize(NamedTuple):
    """In cells, edges included."""

    width: int
    height: int

    @property
    def is_chip(self) -> bool:
        """Whether a card is only its name, on one row."""
        return self.height == 1

    @property
    def hand_width(self) -> int:
        """The columns that eleven cards in four groups need."""
        return self.width * (HAND_SIZE + 1) + 3


CHIP = CardSize(3, 1)
SIZES = (CardSize(15, 11), CardSize(11, 9), CardSize(9, 7), CardSize(7, 5), CardSize(5, 4), CHIP)

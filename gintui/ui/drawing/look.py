"""How things are shown: what the terminal can do, together with what the player has set."""

from functools import cache
from typing import NamedTuple

from msgspec import Struct, field
from rich.color import Color
from rich.style import Style

from gintui.engine.cards import Card
from gintui.storage.settings import Settings
from gintui.text.phrases import Key, Phrase, Strong
from gintui.ui.drawing.themes import GROUNDS_OF_EIGHT, THEMES
from gintui.ui.drawing.themes import Colour as Colour
from gintui.ui.input.controls import KeyBinding, key_label

_TWO_COLOURS = {"S": Colour.BLACK_INK, "H": Colour.RED_INK, "D": Colour.RED_INK, "C": Colour.BLACK_INK}
_FOUR_COLOURS = {**_TWO_COLOURS, "D": Colour.BLUE_INK, "C": Colour.GREEN_INK}
_REVERSED_WITHOUT_COLOUR = {
    Colour.BAR,
    Colour.ALARM,
    Colour.HIGHLIGHT,
    Colour.FACE,
    Colour.CHOSEN_FACE,
    Colour.LAID_FACE,
}


class CellStyle(NamedTuple):
    colour: Colour
    ground: Colour
    bold: bool = False


class Look(Struct, frozen=True):
    colours: int = 256
    """256, 16, 8 or 0."""
    ascii_only: bool = False
    settings: Settings = field(default_factory=Settings)
    console_font: bool = False
    """With `ascii_only`: the lines and arrows of the Linux console's font can be shown too."""

    @property
    def outlined(self) -> bool:
        """Whether cards are drawn with lines, because there are no colours or no block characters."""
        return self.ascii_only or not self.colours

    def suit_colour(self, card: Card) -> Colour:
        return (_FOUR_COLOURS if self.settings.four_colours else _TWO_COLOURS)[card.suit]

    def key_of(self, binding: KeyBinding) -> str:
        return self._label(binding.keys(self.settings.keys)[0])

    def with_keys(self, phrase: Phrase) -> Phrase:
        """With the player's own key for each action that it names. Any other name is a key itself."""
        keys = self.settings.keys
        return tuple(
            Strong(self._label(keys.get(part.text, (part.text,))[0])) if isinstance(part, Key) else part
            for part in phrase
        )

    def _label(self, key: str) -> str:
        return key_label(key, self.ascii_only and not self.console_font)


@cache
def rich_style(style: CellStyle, theme: str, colours: int) -> Style:
    if not colours:
        return Style(bold=style.bold or None, reverse=style.ground in _REVERSED_WITHOUT_COLOUR or None)
    colour, ground = (THEMES[theme][meaning][colours < 256] for meaning in style[:2])
    # With 16 colours, bold often means brighter, which would turn black text grey.
    bold = style.bold and colour >= 8
    if colours == 8:
        # Bold is the only way to bright text, and there is no bright background.
        colour, ground, bold = colour % 8, GROUNDS_OF_EIGHT.get(style.ground, ground % 8), colour >= 8
    return Style(color=Color.from_ansi(colour), bgcolor=Color.from_ansi(ground), bold=bold or None)

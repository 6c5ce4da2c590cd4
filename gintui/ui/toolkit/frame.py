"""The bars around every screen's body: the title, a warning, a message and the footer of keys."""

from collections.abc import Sequence

from msgspec import Struct
from textual.geometry import Region, Size

from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import THUMB_ROWS, Shape, shape_of
from gintui.ui.drawing.text import TextStyle, width_of, wrap, write
from gintui.ui.input.controls import Action, Control
from gintui.ui.toolkit.button_bar import BarKind, button_rows

MIN_WIDTH, MIN_HEIGHT = 40, 16

Heading = Sequence[tuple[Phrase, Phrase]]
"""The title bar's left and right text, then shorter forms for narrower terminals."""


class StatusBar(Struct, frozen=True):
    """A row under the title, for chat and clocks."""

    left: Phrase
    right: Phrase = ()
    ground: Colour = Colour.PANEL
    is_running: bool = False
    """A clock is running, so it shows on every screen."""

    def draw(self, canvas: Canvas) -> None:
        room, is_alarm = canvas.width - 2, self.ground is Colour.ALARM
        style = (
            TextStyle(Colour.FACE, self.ground, Colour.FACE)
            if is_alarm
            else TextStyle(Colour.BAR_DIM, self.ground)
        )
        write(canvas, 1, 0, room, self.right, style, "right")
        left = style if is_alarm else style._replace(strong=Colour.TEXT)
        write(canvas, 1, 0, max(room - width_of(self.right) - 2 * bool(self.right), 0), self.left, left)
        canvas.mark(Region(0, 0, canvas.width, 1), Action("talk"))


class Frame(Struct, frozen=True):
    look: Look
    size: Size
    heading: Heading
    warning: Sequence[Phrase]
    """Forms of one warning, the longest first."""
    message: Phrase
    footer_keys: Sequence[Control]
    has_status_bar: bool = False
    bar_kind: BarKind = BarKind.PLAIN

    def lay_out(self) -> tuple[list[Placed], Region]:
        """The bars, and the area left for the body."""
        width, height = self.size
        room, footer = width - 2, self._footer()
        fitting = [form for form in self.warning if width_of(form) <= room] or self.warning[-1:]
        warning = wrap(fitting[0], room, 1 + (height > 24)) if fitting else []
        message = wrap(self.message, room, 3) if self.message else []
        top, bottom = 1 + self.has_status_bar + len(warning), footer[0][0].y - len(message)
        bars: list[Placed] = [
            (Region(0, 0, width, 1), _TitleBar(self.heading)),
            (
                Region(0, top - len(warning), width, len(warning)),
                _Centred(warning, Colour.ALARM, Colour.FACE),
            ),
            (Region(0, bottom, width, len(message)), _Centred(message, Colour.HIGHLIGHT, Colour.BLACK_INK)),
            *footer,
        ]
        return [bar for bar in bars if bar[0].height], Region(0, top, width, bottom - top)

    def _footer(self) -> list[Placed]:
        (width, height), shape = self.size, shape_of(self.size)
        if shape is Shape.DESKTOP:
            keys = _footer_lines(self.footer_keys, width, self.look)
            return [(Region(0, height - len(keys), width, len(keys)), _Footer(keys))]
        rows = button_rows(self.footer_keys, width, shape, self.bar_kind)
        return [
            (Region(0, height + index * THUMB_ROWS, width, THUMB_ROWS), row)
            for index, row in enumerate(rows, -len(rows))
        ]


def is_too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


def too_small_message(size: Size) -> list[Placed]:
    lines = wrap(
        say(_("Enlarge to {size} to play"), size=f"{MIN_WIDTH}×{MIN_HEIGHT}"), size.width, size.height
    )
    area = Region(0, (size.height - len(lines)) // 2, size.width, len(lines))
    return [(area, _Centred(lines, Colour.FELT, Colour.TEXT, margin=0))]


class _TitleBar(Struct, frozen=True):
    heading: Heading
    ground: Colour = Colour.BAR

    def draw(self, canvas: Canvas) -> None:
        room, forms = canvas.width - 2, self.heading
        left, right = next((pair for pair in forms if sum(map(width_of, pair)) + 2 <= room), forms[-1])
        write(canvas, 1, 0, room, right, TextStyle(Colour.TEXT, Colour.BAR), "right")
        dim = TextStyle(Colour.BAR_DIM, Colour.BAR, Colour.TEXT)
        write(canvas, 1, 0, max(room - width_of(right) - 1, 0), left, dim)


class _Centred(Struct, frozen=True):
    lines: list[Phrase]
    ground: Colour
    colour: Colour
    margin: int = 1

    def draw(self, canvas: Canvas) -> None:
        style = TextStyle(self.colour, self.ground, self.colour)
        for row, line in enumerate(self.lines):
            write(canvas, self.margin, row, canvas.width - 2 * self.margin, line, style, "centre")


class _Footer(Struct, frozen=True):
    lines: list[list[Control]]
    ground: Colour = Colour.BAR

    def draw(self, canvas: Canvas) -> None:
        key_style, label_style = (
            CellStyle(Colour.ACCENT, self.ground, True),
            CellStyle(Colour.TEXT, self.ground),
        )
        for y, line in enumerate(self.lines):
            widths = [_width(control, canvas.look) for control in line]
            x, gap = 1, 3 if sum(widths) + 3 * len(line) <= canvas.width else 2
            for control, width in zip(line, widths, strict=True):
                end = x + width
                for binding in control.bindings:
                    canvas.mark(Region(x, y, end - x, 1), binding.action)
                    x = canvas.put(x, y, canvas.look.key_of(binding) + " ", key_style)
                x = canvas.put(x, y, control.name, label_style) + gap


def _footer_lines(controls: Sequence[Control], width: int, look: Look) -> list[list[Control]]:
    """Leaves out optional entries until the rest fit. Those that must stay go on to a second line."""
    kept = {control: _width(control, look) + 2 for control in controls}
    for control in sorted(kept, key=lambda control: -control.drop_priority):
        if control.drop_priority and sum(kept.values()) > width:
            del kept[control]
    lines: list[list[Control]] = [[]]
    for control in kept:
        if sum(kept[each] for each in (*lines[-1], control)) > width:
            lines.append([])
        lines[-1].append(control)
    return lines


def _width(control: Control, look: Look) -> int:
    return sum(text_width(look.key_of(binding)) + 1 for binding in control.bindings) + text_width(
        control.name
    )

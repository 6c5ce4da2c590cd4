"""The strips above and below every screen."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from gintui.text.phrases import Phrase
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.text import TextStyle, width_of, wrap, write
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.pane import Pane

Heading = Sequence[tuple[Phrase, Phrase]]
"""What stands at the left and at the right, then shorter forms for narrower terminals."""


class TitleBar(Pane[Heading]):
    GROUND = Colour.RAIL

    def draw(self, canvas: Canvas, model: Heading) -> None:
        room = canvas.width - 2
        left, right = next((pair for pair in model if sum(map(width_of, pair)) + 2 <= room), model[-1])
        write(canvas, 1, 0, room, right, TextStyle(Colour.TEXT, Colour.RAIL), "right")
        write(
            canvas,
            1,
            0,
            max(room - width_of(right) - 1, 0),
            left,
            TextStyle(Colour.RAIL_DIM, Colour.RAIL, Colour.TEXT),
        )


class MessageBar(Pane[Phrase]):
    GROUND, INK = Colour.HIGHLIGHT, Colour.BLACK_INK

    def draw(self, canvas: Canvas, model: Phrase) -> None:
        for row, line in enumerate(wrap(model, canvas.width - 2, canvas.height)):
            write(
                canvas, 1, row, canvas.width - 2, line, TextStyle(self.INK, self.GROUND, self.INK), "centre"
            )


class WarningBar(MessageBar):
    GROUND, INK = Colour.ALARM, Colour.FACE


class KeyBar(Pane[Sequence[Control]]):
    """What can be done now. Each entry is clickable."""

    GROUND = Colour.RAIL

    def draw(self, canvas: Canvas, model: Sequence[Control]) -> None:
        for y, line in enumerate(key_lines(model, canvas.width, self.look)):
            roomy = sum(_width(control, self.look) for control in line) + 3 * len(line) <= canvas.width
            x = 1
            for control in line:
                end = x + _width(control, self.look)
                for binding in control.bindings:
                    canvas.mark(Region(x, y, end - x, 1), binding.action)
                    x = canvas.put(
                        x,
                        y,
                        self.look.key_of(binding) + " ",
                        CellStyle(Colour.ACCENT, Colour.RAIL, bold=True),
                    )
                x = canvas.put(x, y, control.name, CellStyle(Colour.TEXT, Colour.RAIL)) + (3 if roomy else 2)


def key_lines(controls: Sequence[Control], width: int, look: Look) -> list[list[Control]]:
    """Leave out spare entries until the rest fit; those that must stay go on to a second line."""

    widths = {control: _width(control, look) for control in controls}

    def fits(line: Sequence[Control]) -> bool:
        return sum(widths[control] for control in line) + 2 * len(line) <= width

    kept = list(controls)
    for control in sorted(
        filter(lambda control: control.spare, controls), key=lambda control: -control.spare
    ):
        if not fits(kept):
            kept.remove(control)
    lines: list[list[Control]] = [[]]
    for control in kept:
        if not fits([*lines[-1], control]):
            lines.append([])
        lines[-1].append(control)
    return lines


def _width(control: Control, look: Look) -> int:
    return sum(cell_len(look.key_of(binding)) + 1 for binding in control.bindings) + cell_len(control.name)

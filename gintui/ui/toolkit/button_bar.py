"""The footer on a phone: rows of buttons that a thumb can hit."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise

from msgspec import Struct
from textual.geometry import Region

from gintui.ui.drawing.buttons import draw_button
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import THUMB_COLUMNS, THUMB_ROWS, Shape
from gintui.ui.drawing.text import TextStyle, write
from gintui.ui.input import controls
from gintui.ui.input.controls import Control

_MAIN_ACTIONS = {control.bindings[0].action for control in controls.MOVES.values()}
_MORE = Control(controls.MORE.label, ())


class BarKind(Enum):
    """How a screen's buttons lie on a tall phone. A short one always has one row."""

    PLAIN = auto()
    """In one row, or two."""
    MOVES = auto()
    """The moves have a row of their own, so that no other button turns into one under a thumb."""
    MENU = auto()
    """Always in one row, so that the entries stay put. They are tapped, so they need no arrows here."""


class LeftOut(Struct, frozen=True):
    """The target of the More button: the controls that found no room."""

    controls: tuple[Control, ...]


class ButtonRow(Struct, frozen=True):
    controls: Sequence[Control]
    left_out: tuple[Control, ...] = ()
    ground: Colour = Colour.BAR

    def draw(self, canvas: Canvas) -> None:
        edges = pairwise(_edges([_width(control) for control in self.controls], canvas.width))
        for control, (start, end) in zip(self.controls, edges, strict=True):
            self._draw_control(canvas, Region(start, 0, end - start, THUMB_ROWS), control)

    def _draw_control(self, canvas: Canvas, area: Region, control: Control) -> None:
        """A control that goes both ways is a rocker, with an arrow on each half."""
        ground = draw_button(canvas, area, Colour.HIGHLIGHT if _is_main(control) else Colour.BUTTON, "▄")
        is_light = ground is Colour.HIGHLIGHT
        label = TextStyle(Colour.BLACK_INK if is_light else Colour.TEXT, ground, bold=True)
        key_style = TextStyle(Colour.PAPER_DIM if is_light else Colour.BAR_DIM, ground)
        write(canvas, area.x + 1, 1, area.width - 2, (control.name,), label, "centre")
        if control == _MORE:
            canvas.mark(area, LeftOut(self.left_out))
            write(canvas, area.x + 1, 2, area.width - 2, ("…",), key_style, "centre")
        halves = area.split_vertical(area.width // 2) if control.bindings[1:] else (area,)
        for binding, half in zip(control.bindings, halves, strict=False):
            canvas.mark(half, binding.action)
            if text_width(key := canvas.look.key_of(binding)) <= half.width - 2:
                write(canvas, half.x + 1, 2, half.width - 2, (key,), key_style, "centre")
        if control.bindings[1:]:
            arrows = label._replace(colour=Colour.ACCENT)
            for x, arrow in zip((area.x + 2, area.right - 3), arrows_of(control), strict=True):
                write(canvas, x, 1, 1, (arrow,), arrows)


def arrows_of(control: Control) -> str:
    """For a control that goes both ways."""
    return "▲▼" if control.bindings[0].action.name in ("step", "page") else "◂▸"


def button_rows(offered: Sequence[Control], width: int, shape: Shape, kind: BarKind) -> list[ButtonRow]:
    # Cards are tapped. The table's menu has Help, and Back leads to a Quit that no stray tap can hit.
    has_back = any(map(_is_back, offered))
    elsewhere = {"choose", *["help"] * (controls.MENU in offered), *["quit"] * has_back}
    if kind is BarKind.MENU and shape is Shape.TALL_PHONE:
        elsewhere |= {"step", "sideways"}
    wanted = [each for each in offered if _action_of(each) not in elsewhere]
    if shape is Shape.SHORT_PHONE or kind is BarKind.MENU:
        return _fitted(wanted, width, 1)
    if kind is BarKind.PLAIN:
        return _fitted(wanted, width, 2)
    moves = ButtonRow([each for each in wanted if _is_main(each)], ground=Colour.FELT)
    return [moves, *_fitted([each for each in wanted if not _is_main(each)], width, 1)]


def _fitted(wanted: list[Control], width: int, most_rows: int) -> list[ButtonRow]:
    """Back is always at the bottom right."""
    kept, shown = list(wanted), wanted
    while not (rows := _in_rows(sorted(shown, key=_is_back), width, most_rows)):
        kept.remove(max(reversed(kept), key=_drop_priority))
        # A screen's own More has all that it offers.
        shown = kept if controls.MORE in kept else [*kept, _MORE]
    left_out = tuple(each for each in wanted if each not in kept)
    return [ButtonRow(row, left_out) for row in rows]


def _in_rows(shown: list[Control], width: int, most_rows: int) -> list[list[Control]]:
    """One row, or two that are as even as can be. Empty if they do not fit."""

    def widest(rows: list[list[Control]]) -> int:
        return max(sum(map(_width, row)) for row in rows)

    rows = [shown]
    if widest(rows) > width and most_rows > 1:
        rows = min(([shown[:at], shown[at:]] for at in range(len(shown))), key=widest)
    return rows if widest(rows) <= width else []


def _drop_priority(control: Control) -> int:
    """The first to go are those that a swipe does as well, and those that have no part in the game."""
    if _is_main(control) or _is_back(control) or control == controls.MORE:
        return -1
    is_spare = _action_of(control) in ("quit", "help", "page") or control.label == controls.UP_DOWN.label
    return control.drop_priority + 10 * is_spare


def _action_of(control: Control) -> str:
    return control.bindings[0].action.name if control.bindings else ""


def _is_back(control: Control) -> bool:
    return _action_of(control) == "back"


def _is_main(control: Control) -> bool:
    return any(binding.action in _MAIN_ACTIONS for binding in control.bindings)


def _width(control: Control) -> int:
    if control.bindings[1:]:
        return max(text_width(control.name) + 8, 2 * THUMB_COLUMNS)
    return max(text_width(control.name) + 3, THUMB_COLUMNS + 1)


def _edges(least_widths: list[int], width: int) -> list[int]:
    """Where each button begins, and the last ends. The narrowest grow first, so that they end up even."""
    widths = list(least_widths)
    while widths and sum(widths) < width:
        widths[widths.index(min(widths))] += 1
    return [0, *accumulate(widths)]

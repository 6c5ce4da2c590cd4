"""Using the app as a phone does, by taps and swipes alone, and checking that a screen allows that."""

from collections import defaultdict

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset

from gintui.ui.drawing.fields import CaretPosition
from gintui.ui.input import controls
from gintui.ui.input.controls import Action
from gintui.ui.toolkit.button_bar import LeftOut
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import MenuScreen

TALL, SHORT = (48, 45), (45, 20)
_OTHER_SIZES = ((40, 35), SHORT)
_TEXT_SCREENS = {"TextScreen", "TalkScreen"}
# Lists and charts too dense for three rows a line. Each has a button that steps through it.
_SMALL_TARGETS = {
    "ReplayScreen": lambda target: (
        isinstance(target, int) or target in (Action("step", -1), Action("step", 1))
    ),
    "ReviewScreen": lambda target: isinstance(target, int) or target.name in ("open_deal", "look_as"),
    "BoardScreen": lambda target: isinstance(target, int) or getattr(target, "name", "") in ("go_to", "page"),
    "EditorScreen": lambda target: type(target).__name__ in ("Part", "tuple"),
}


def cells_by_target(user):
    """Where a tap gives each target, once those on top have covered the others."""
    top = {}
    for pane, canvas in user.app.picture.panes.items():
        for region, target in canvas.targets:
            shown = region.translate(pane.offset).intersection(pane)
            top |= {(x, y): target for x in shown.column_range for y in shown.line_range}
    cells = defaultdict(set)
    for cell, target in top.items():
        cells[target].add(cell)
    return cells


def fits_a_thumb(cells):
    return any(all((x + dx, y + dy) in cells for dx in range(6) for dy in range(3)) for x, y in cells)


async def swipe(user, step):
    user.mouse(events.MouseScrollDown if step > 0 else events.MouseScrollUp, 1, 1)
    await user.settle()


async def tap(user, *labels):
    """The lowest place where each can be tapped, after More or some swipes if need be."""
    for label in labels:
        await user.let_the_coach_finish()
        if not _place_of(user, label) and any(isinstance(each, LeftOut) for each in cells_by_target(user)):
            await user.click(_place_of(user, controls.MORE.name))
        for _ in range(15):
            if _place_of(user, label):
                break
            await swipe(user, 1)
        place = _place_of(user, label)
        assert place, f"{label!r} cannot be tapped in\n{user.text}"
        await user.click(place)
    await user.let_the_coach_finish()


def _place_of(user, label):
    lines = reversed(list(enumerate(user.lines)))
    places = ((cell_len(line[: line.rindex(label)]), y) for y, line in lines if label in line)
    return next((each for each in places if user.app.picture.target_at(Offset(*each)) is not None), None)


async def audit(user, screen):
    """At each size of phone: all that the footer offers can be tapped, and only text brings a keyboard."""
    assert type(user.app.top).__name__ == screen, user.text
    assert _too_small(user, screen) == [], user.text
    for size in (*_OTHER_SIZES, TALL):
        await user.resize(*size)
        assert _out_of_reach(user) == set(), user.text
        assert bool(user.cursor) == (screen in _TEXT_SCREENS), user.text


def _too_small(user, screen):
    """The row of clocks and chat, and a place in typed text, are exempt everywhere."""
    is_exempt = _SMALL_TARGETS.get(screen, lambda _target: False)
    return [
        target
        for target, cells in cells_by_target(user).items()
        if not (fits_a_thumb(cells) or target == Action("talk") or isinstance(target, CaretPosition))
        and not is_exempt(target)
    ]


def _shows_every_entry(user, menu):
    return len([each for each in cells_by_target(user) if isinstance(each, Entry)]) == len(menu.entries())


def _out_of_reach(user):
    offered = user.app.top.footer_keys()
    reached = {target for target, cells in cells_by_target(user).items() if fits_a_thumb(cells)}
    for left_out in [each for each in reached if isinstance(each, LeftOut)]:
        reached |= {binding.action for control in left_out.controls for binding in control.bindings}
    assert reached & {Action("back"), Action("quit")}, user.text
    # A tap chooses a card. Back leads to Quit, and the table's menu has Help.
    elsewhere = {"choose", "quit", *["help"] * (controls.MENU in offered)}
    if isinstance(menu := user.app.top, MenuScreen) and _shows_every_entry(user, menu):
        elsewhere |= {"step", "sideways"}
    if Action("more") in reached:
        # The board's own menu has these, and a swipe steps through its moves.
        elsewhere |= {"deep", "variations", "edit", "copy", "bookmark", "help", "step"}
    actions = {binding.action for control in offered for binding in control.bindings}
    return {action for action in actions - reached if action.name not in elsewhere}

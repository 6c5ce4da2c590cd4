"""The menu of the buttons that a phone's footer has no room for."""

from functools import partial

from gintui.ui.input import controls
from gintui.ui.toolkit.button_bar import LeftOut, arrows_of
from gintui.ui.toolkit.dialogs import show_menu
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.screen import BaseScreen


def show_more_menu(screen: BaseScreen, left_out: LeftOut) -> None:
    entries = [
        Entry[Command](control.name + arrow, partial(screen.perform, binding.action))
        for control in left_out.controls
        for binding, arrow in zip(
            control.bindings,
            [f" {each}" for each in arrows_of(control)] if control.bindings[1:] else [""],
            strict=True,
        )
    ]
    show_menu(screen, controls.MORE.name, entries)

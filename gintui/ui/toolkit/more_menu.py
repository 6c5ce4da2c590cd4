"""The menu of the controls that a footer has no room for."""

from collections.abc import Sequence
from functools import partial

from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.button_bar import arrows_of
from gintui.ui.toolkit.dialogs import show_menu
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.screen import BaseScreen


def show_more_menu(screen: BaseScreen, left_out: Sequence[Control]) -> None:
    entries = [
        Entry[Command](
            control.name + arrow, partial(screen.perform, binding.action), (screen.app.look.key_of(binding),)
        )
        for control in left_out
        for binding, arrow in zip(
            control.bindings,
            [f" {each}" for each in arrows_of(control)] if control.bindings[1:] else [""],
            strict=True,
        )
    ]
    show_menu(screen, controls.MORE.name, entries)

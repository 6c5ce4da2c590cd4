"""The rules of the match, and the keys."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.drawing.pages import Page
from gintui.ui.help.page import help_page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class HelpScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.SIDEWAYS, controls.CONFIRM)

    def __init__(self, request: navigation.Help) -> None:
        super().__init__()
        self._rules, self._first = request.rules, request.key_section
        self._on_keys = bool(self._first)

    def heading(self) -> Heading:
        return [((Strong(_("Help")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        other_page = replace(
            controls.SIDEWAYS, label=N_("Rules") if self._on_keys else N_("Keys"), drop_priority=0
        )
        return (controls.SCROLL, controls.PAGE, other_page, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return help_page(self._rules, self._on_keys, self._first, width, self.app.look, bool(self.app.lobby))

    def action_sideways(self, step: int) -> None:
        self._on_keys = not self._on_keys
        self.view.first_line = 0

    def action_confirm(self) -> None:
        self.close()

    def action_help(self) -> None:
        self.close()

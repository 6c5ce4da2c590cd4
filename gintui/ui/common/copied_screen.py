"""Copies a line to the clipboard, and shows it too, as not every terminal allows that."""

from collections.abc import Sequence

from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.drawing.pages import BLANK, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class CopiedScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM, controls.COPY)

    def __init__(self, line: str) -> None:
        super().__init__()
        self._line = line
        self.app.copy_to_clipboard(line)

    def heading(self) -> Heading:
        return [((Strong(_("Copied")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        note = _("If your terminal has not put it on the clipboard, hold Shift and select it.")
        return Page([*paragraph((self._line,), width), BLANK, *paragraph((note,), width, weight=Weight.DIM)])

    def action_confirm(self) -> None:
        self.close()

    action_copy = action_confirm

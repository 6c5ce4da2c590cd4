"""A match as text, for a player who cannot be given a file."""

from collections.abc import Sequence

from gintui.play.seat import Archive
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, in_ascii
from gintui.text.transcript import transcript
from gintui.ui.drawing.pages import Page, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class TranscriptScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM)

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self._text = list(transcript(archive.match, archive.names, earlier=archive.earlier_players))
        self._pages: dict[int, Page] = {}

    def heading(self) -> Heading:
        return [((Strong(_("Transcript")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (
            controls.SCROLL,
            controls.PAGE,
            controls.CONFIRM.with_label(N_("Copy")),
            controls.BACK,
            controls.QUIT,
        )

    def page(self, width: int) -> Page:
        if width not in self._pages:
            self._pages = {width: Page([line for text in self._text for line in paragraph((text,), width)])}
        return self._pages[width]

    def action_confirm(self) -> None:
        lines = map(in_ascii, self._text) if self.app.look.ascii_only else self._text
        self.app.copy_to_clipboard("".join(f"{line}\n" for line in lines))
        self.show_message(
            (_("Copied, if your terminal allows it. If not, hold Shift and drag over the text."),)
        )

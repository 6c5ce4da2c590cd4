"""A match as text, for a player who cannot be given a file."""

from collections.abc import Sequence

from gintui.play.seat import Archive
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, in_ascii
from gintui.text.transcript import transcript
from gintui.ui import controls
from gintui.ui.controls import Control
from gintui.ui.draw.pages import Page, paragraph
from gintui.ui.screens.paper import PaperScreen
from gintui.ui.widgets.bars import Heading


class TranscriptScreen(PaperScreen):
    CONTROLS = (*PaperScreen.CONTROLS, controls.CONFIRM)

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self._text = list(transcript(archive.match, archive.names, earlier=archive.earlier_players))
        self._pages: dict[int, Page] = {}

    def heading(self) -> Heading:
        return [((Strong(_("Transcript")),), ())]

    def offers(self) -> Sequence[Control]:
        return (
            controls.SCROLL,
            controls.PAGE,
            controls.CONFIRM.called(N_("Copy")),
            controls.BACK,
            controls.QUIT,
        )

    def page(self, width: int) -> Page:
        if width not in self._pages:
            self._pages = {width: Page([line for text in self._text for line in paragraph((text,), width)])}
        return self._pages[width]

    def action_confirm(self) -> None:
        lines = map(in_ascii, self._text) if self.look.ascii_only else self._text
        self.app.copy_to_clipboard("".join(f"{line}\n" for line in lines))
        self.tell((_("Copied, if your terminal allows it. If not, hold Shift and drag over the text."),))

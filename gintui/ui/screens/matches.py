"""The list of saved matches."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from gintui.engine.errors import N_, GinError
from gintui.storage.summaries import Damaged, Summary
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.scenes.matches import match_line, matches_page
from gintui.ui.screens.paper import RowsScreen
from gintui.ui.widgets.bars import Heading
from gintui.ui.widgets.pages import Line, Page


class MatchesScreen(RowsScreen):
    BINDINGS: ClassVar[list[BindingType]] = controls.bindings(controls.REPLAY)

    def __init__(self, matches: list[Summary | Damaged]) -> None:
        super().__init__(len(matches), chosen=0)
        self._matches = matches
        self._lines: dict[int, list[Line]] = {}

    @property
    def _match(self) -> Summary | Damaged | None:
        return self._matches[self.chosen] if self._matches else None

    def heading(self) -> Heading:
        return [((Strong(_("Matches")),), ())]

    def offers(self) -> Sequence[Control]:
        match, actions = self._match, []
        if isinstance(match, Summary):
            actions.append(controls.CONFIRM.called(N_("Resume") if match.resumable else N_("Open")))
            actions += [controls.REPLAY] if match.finished_deals else []
        return (controls.UP_DOWN, *actions, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        if width not in self._lines:
            self._lines = {
                width: [match_line(match, index, width) for index, match in enumerate(self._matches)]
            }
        return matches_page(self._lines[width], self.chosen, self._match, self.notice, width)

    async def action_confirm(self) -> None:
        if isinstance(self._match, Summary):
            await self.gin.resume_match(self._match.id)

    async def action_replay(self) -> None:
        if isinstance(self._match, Summary):
            archive = await self.gin.library.finished_deals(self._match.id)
            if not archive.match.deals:
                raise GinError(N_("This match has no finished deal to replay yet"))
            self.app.push_screen(screens.ReplayScreen(archive, 1))

"""A table's terms and all its rules, before the player joins it."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.engine.rules import Rules
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.lobby.offer_page import offer_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class OfferScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM, controls.DELETE)
    WIDEST = 70

    def __init__(self, request: navigation.Offer) -> None:
        super().__init__()
        self._table, self._code = request.table, request.code

    @property
    def rules(self) -> Rules:
        return self._table.rules

    def heading(self) -> Heading:
        return [((Strong(_("Invitation") if self._table.invited else _("Join a table")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        decline = [replace(controls.DELETE, label=N_("Decline"), drop_priority=0)] * bool(self._table.invited)
        accept = controls.CONFIRM.with_label(N_("Accept") if self._table.invited else N_("Join"))
        return (replace(controls.SCROLL, drop_priority=5), accept, *decline, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return offer_page(self._table, width)

    async def action_confirm(self) -> None:
        await self.app.resume(await self.lobby.join(self._code or self._table.number))

    async def action_delete(self) -> None:
        if self._table.invited:
            await self.lobby.close_challenge(self._table.number)
            self.close()

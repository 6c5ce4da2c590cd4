"""A table's terms and all its rules, before the player joins it."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.engine.rules import Rules
from gintui.play.club.wording import clock_name
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, say
from gintui.text.rule_names import value_name
from gintui.ui import navigation
from gintui.ui.common.rules_list import fact, rule_lines
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class OfferScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM, controls.DELETE)
    WIDEST = 46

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
        table, terms = self._table, self._table.terms
        title = _("{name} offers a rematch") if table.is_rematch else _("{name} invites you to a match")
        title = title if table.invited else _("{name}'s table")
        body = [
            fact(_("Clock"), clock_name(terms.clock), True),
            fact(_("Rated"), value_name(terms.is_rated), True),
            fact(_("Others may watch"), value_name(terms.is_public), True),
            *rule_lines(table.rules),
        ]
        return Page(body, [Line([Cell(say(title, name=table.host), weight=Weight.BOLD)]), RULE])

    async def action_confirm(self) -> None:
        await self.app.resume(await self.lobby.join(self._code or self._table.number))

    async def action_delete(self) -> None:
        if self._table.invited:
            await self.lobby.close_challenge(self._table.number)
            self.close()

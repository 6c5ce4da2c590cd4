"""One member's page, and what can be done about them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.play.club.chat import Relation, SetRelation
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.club_links import open_public_match, open_table_form
from gintui.ui.common.club_rows import ActionsAndRowsScreen
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.members.profile_page import profile_page
from gintui.ui.toolkit.dialogs import show_menu
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command


class ProfileScreen(ActionsAndRowsScreen):
    WIDEST = 64

    def __init__(self, request: navigation.Member) -> None:
        super().__init__(0, chosen=0)
        self._profile, self._member = request.profile, request.profile.member.name
        self.rows = len(self.actions()) + len(self._profile.latest)

    @property
    def awaits_opponent(self) -> bool:
        return True

    def heading(self) -> Heading:
        relation = {Relation.MUTED: _("muted"), Relation.BLOCKED: _("blocked"), None: ""}[
            self._profile.relation
        ]
        return [((Strong(self._member), (" · " + _("online")) * self._profile.member.is_online), (relation,))]

    def footer_keys(self) -> Sequence[Control]:
        confirm = controls.CONFIRM if self.listed_row is None else controls.CONFIRM.with_label(N_("Replay"))
        return (*((controls.UP_DOWN, confirm) if self.rows else ()), controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return profile_page(self._profile, self.labels, self.chosen, width, self.app.size.height)

    async def open_row(self, index: int) -> None:
        if not (match := self._profile.latest[index]).can_replay:
            raise GinError(N_("That match is private, or has no deal to replay"))
        await open_public_match(self, match.id, is_over=True)

    def actions(self) -> list[Entry[Command]]:
        if self._member == self.lobby.name:
            return []
        actions: list[Entry[Command]] = [
            Entry(_("Invite to a match"), partial(open_table_form, self, self._member))
        ]
        if live := self._profile.live_match:
            actions.append(Entry(_("Watch their match"), partial(open_public_match, self, live, False)))
        return [*actions, Entry(_("Mute or block"), self._choose_relation)]

    def _choose_relation(self) -> None:
        choices = ((_("Neither"), None), (_("Mute"), Relation.MUTED), (_("Block"), Relation.BLOCKED))
        note = _(
            "Muting hides their chat. Blocking also keeps you from each other's tables, outside tournaments."
        )
        show_menu(
            self, self._member, [Entry(label, partial(self._set, each)) for label, each in choices], (note,)
        )

    async def _set(self, relation: Relation | None) -> None:
        await self.lobby.ask(SetRelation(self._member, relation))
        self._profile = replace(self._profile, relation=relation)

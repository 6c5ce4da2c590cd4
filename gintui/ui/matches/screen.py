"""The list of saved matches, and all that can be done with one."""

import re
from collections.abc import Sequence

from gintui.storage.listing import Listing
from gintui.storage.summaries import Damaged, Summary
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, explain, say
from gintui.ui import routes as screens
from gintui.ui.common import menus
from gintui.ui.common.listing_loader import keep_reading
from gintui.ui.drawing.fields import Place
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.matches.page import match_name, matches_page, matching
from gintui.ui.toolkit.bars import Heading
from gintui.ui.toolkit.page_screen import RowsScreen
from gintui.ui.toolkit.text_field import TextField, moves_caret


class MatchesScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.REVIEW_LISTED, controls.DELETE, controls.UNDO)

    def __init__(self, listing: Listing) -> None:
        super().__init__(len(listing.matches), chosen=0)
        self._listing, self._shown = listing, listing.matches
        self._filter = TextField()
        self._editing = False
        """From a move of the caret until a row is chosen. Delete is then for the filter, not a match."""
        self._subject: Summary | Damaged | None = None
        """The match whose menu is open. The list may change under it."""

    @property
    def _match(self) -> Summary | Damaged | None:
        return self._shown[self.chosen] if self._shown else None

    @property
    def _sound(self) -> Summary:
        assert isinstance(self._subject, Summary)
        return self._subject

    def on_mount(self) -> None:
        if self._listing.unread:
            keep_reading(self, self._take)

    def heading(self) -> Heading:
        total = len(self._listing.matches) + self._listing.unread
        count = _("{shown} of {total}").format(shown=len(self._shown), total=total)
        return [((Strong(_("Matches")), f" · {count}"), (_("reading…"),) if self._listing.unread else ())]

    def footer_keys(self) -> Sequence[Control]:
        return (
            controls.UP_DOWN,
            *([controls.CONFIRM] if self._match else []),
            *(
                [controls.REVIEW_LISTED]
                if isinstance(self._match, Summary) and self._match.finished_deals
                else []
            ),
            *([controls.DELETE] if isinstance(self._match, Summary) and not self._editing else []),
            *([controls.UNDO] if self.gin.deleted else []),
            controls.BACK.with_label(N_("Show all")) if self._filter.text else controls.BACK,
            *([] if self._filter.text else [controls.QUIT]),
        )

    def page(self, width: int) -> Page:
        return matches_page(self._shown, self.chosen, self._filter, width)

    async def typed(self, key: str, text: str) -> bool:
        before = self._filter.text
        if key == "delete" and not self._editing:
            return False
        # Until a filter is begun, Home, End and the keys for help and for quitting keep their meaning.
        if not before and (
            moves_caret(key)
            or controls.action_for(text, (controls.HELP, controls.QUIT), self.look.settings.keys)
        ):
            return False
        if not self._filter.edit(key, text if before else text.lstrip()):
            return False
        self._editing |= moves_caret(key)
        if self._filter.text != before:
            self._take(self._listing)
        return True

    async def clicked(self, target: object) -> None:
        self._editing = isinstance(target, Place) and bool(self._filter.text)
        if isinstance(target, Place):
            self._filter.place_caret(target)
        await super().clicked(target)

    def action_step(self, step: int) -> None:
        self._editing = False
        super().action_step(step)

    async def action_back(self) -> None:
        if self._filter.text:
            self._filter, self._editing = TextField(), False
            self._take(self._listing)
        else:
            self.close()

    async def action_confirm(self) -> None:
        match = self._subject = self._match
        if isinstance(match, Damaged):
            self._ask(
                menus.damaged_menu(explain(match.cause), await self.gin.library.valid_beginning(match.id))
            )
        elif match:
            self._ask(menus.match_menu(match, match_name(match)))

    async def action_resume(self) -> None:
        await self.gin.resume(self._sound.id)

    async def action_replay(self) -> None:
        self.app.push_screen(screens.ReplayScreen(await self.gin.library.finished_deals(self._sound.id), 1))

    async def action_review(self) -> None:
        if self._match:
            self._subject = self._match
            await self.action_review_subject()

    async def action_review_subject(self) -> None:
        assert self._subject
        self.app.push_screen(screens.ReviewScreen(await self.gin.library.finished_deals(self._subject.id), 1))

    def action_rename(self) -> None:
        async def rename(title: str) -> None:
            await self.gin.library.rename(match.id, title)
            await self._reload(match.id)

        match, note = self._sound, (_("A name to find this match by."),)
        self.app.push_screen(screens.TextScreen(self, _("Rename"), note, match.title, rename))

    async def action_export(self) -> None:
        async def export(path: str) -> None:
            self.tell(say(_("Exported to {file}"), file=await self.gin.library.export(match.id, path)))

        match = self._sound
        if not self.gin.library.has_files:
            self.app.push_screen(screens.TranscriptScreen(await self.gin.library.finished_deals(match.id)))
            return
        name = re.sub(r"\W+", "-", match.title or f"gin-{match.id}").strip("-") or "gin"
        note = (_("The finished deals, to send to anyone. End the name with .txt for a transcript."),)
        self.app.push_screen(screens.TextScreen(self, _("Export"), note, f"{name}.json", export))

    def action_ask_to_resign(self, seat: int) -> None:
        self._ask(menus.resign_question(self._sound.names, seat))

    async def action_resign(self, seat: int) -> None:
        await self.gin.library.resign(self._sound.id, seat)
        await self._reload(self._sound.id)

    async def action_delete(self) -> None:
        if isinstance(self._match, Summary):
            self._subject = self._match
            await self.action_throw_away()

    async def action_throw_away(self) -> None:
        match = self._sound
        self.gin.deleted.append(await self.gin.library.delete(match.id))
        await self._reload()
        self.tell(
            say(_("Deleted {match}. {key} brings it back."), match=match_name(match), key=Strong("Ctrl+Z"))
        )

    async def action_undo(self) -> None:
        if self.gin.deleted:
            match_id = await self.gin.library.restore(self.gin.deleted[-1])
            self.gin.deleted.pop()
            await self._reload(match_id)

    async def action_rescue(self) -> None:
        assert self._subject
        await self._reload(await self.gin.library.rescue(self._subject.id))

    def _ask(self, question: menus.Question) -> None:
        self.app.push_screen(screens.ChoiceScreen(self, *question))

    async def _reload(self, choose: str | None = None) -> None:
        self._take(await self.gin.library.matches(), choose)

    def _take(self, listing: Listing, choose: str | None = None) -> None:
        """The cursor stays on its match, or goes to the one named, if need be without the filter."""
        wanted = choose or (self._match.id if self._match else None)
        self._listing, self._shown = listing, matching(listing.matches, self._filter.text)
        if choose and all(match.id != choose for match in self._shown):
            self._filter, self._shown = TextField(), listing.matches
        self.rows = len(self._shown)
        places = (index for index, match in enumerate(self._shown) if match.id == wanted)
        self.chosen = next(places, 0 if self._filter.text else max(min(self.chosen, self.rows - 1), 0))

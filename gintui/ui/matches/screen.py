"""The list of saved matches, and all that can be done with one."""

from collections.abc import Sequence

from gintui.storage.listing import Listing
from gintui.storage.summaries import Damaged, Summary
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.listing_loader import load_listing
from gintui.ui.drawing.fields import CaretPosition
from gintui.ui.drawing.pages import Page
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.matches.match_menu import MatchMenu
from gintui.ui.matches.page import matches_page, matching
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen
from gintui.ui.toolkit.text_field import TextField, moves_caret


class MatchesScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.REVIEW_LISTED, controls.DELETE, controls.UNDO)
    TAKES_TEXT = True

    def __init__(self, request: navigation.Matches) -> None:
        self._listing, self._shown = request.listing, request.listing.matches
        super().__init__(len(self._shown), chosen=0)
        self._filter = TextField()
        self._editing = False
        """From a move of the caret until a row is chosen. Delete is then for the filter, not a match."""
        self._wants_keyboard = False
        """On a phone, from a tap on the filter or a letter typed, until a match is tapped or opened."""

    @property
    def _match(self) -> Summary | Damaged | None:
        return self._shown[self.chosen] if self._shown else None

    def on_mount(self) -> None:
        if self._listing.unread:
            load_listing(self, self._take)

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
                if isinstance(self._match, Summary) and self._match.can_replay
                else []
            ),
            *([controls.DELETE] if isinstance(self._match, Summary) and not self._editing else []),
            *([controls.UNDO] if self.app.deleted else []),
            controls.BACK.with_label(N_("Show all")) if self._filter.text else controls.BACK,
            *([] if self._filter.text else [controls.QUIT]),
        )

    def page(self, width: int) -> Page:
        has_caret = self._wants_keyboard or self.shape is Shape.DESKTOP
        return matches_page(self._shown, self.chosen, self._filter, width, has_caret)

    async def typed(self, key: str, text: str) -> bool:
        before = self._filter.text
        if key == "delete" and not self._editing:
            return False
        # Until a filter is begun, Home, End and the keys for help and for quitting keep their meaning.
        is_begun = before or (self._wants_keyboard and self.shape is not Shape.DESKTOP)
        if not is_begun and (
            moves_caret(key)
            or controls.action_for(text, (controls.HELP, controls.QUIT), self.app.look.settings.keys)
        ):
            return False
        if not self._filter.edit(key, text if before else text.lstrip()):
            return False
        self._editing |= moves_caret(key)
        self._wants_keyboard = True
        if self._filter.text != before:
            self._take(self._listing)
        return True

    async def clicked(self, target: object) -> None:
        self._editing = isinstance(target, CaretPosition) and bool(self._filter.text)
        self._wants_keyboard = isinstance(target, CaretPosition)
        if isinstance(target, CaretPosition):
            self._filter.place_caret(target)
        await super().clicked(target)

    def on_screen_suspend(self) -> None:
        self._wants_keyboard = False

    def action_filter(self) -> None:
        self._wants_keyboard = True

    def action_step(self, step: int) -> None:
        self._editing = False
        super().action_step(step)

    async def action_back(self) -> None:
        if self._filter.text:
            self._filter, self._editing, self._wants_keyboard = TextField(), False, False
            self._take(self._listing)
        else:
            self.close()

    async def action_confirm(self) -> None:
        if self._match:
            await MatchMenu(self, self._match.id, self._reload).show(self._match)

    async def action_review(self) -> None:
        if self._match:
            await MatchMenu(self, self._match.id, self._reload).review()

    async def action_delete(self) -> None:
        if isinstance(self._match, Summary):
            await MatchMenu(self, self._match.id, self._reload).delete(self._match)

    async def action_undo(self) -> None:
        if self.app.deleted:
            match_id = await self.app.library.restore(self.app.deleted[-1])
            self.app.deleted.pop()
            await self._reload(match_id)

    async def _reload(self, choose: str | None = None) -> None:
        self._take(await self.app.library.matches(), choose)

    def _take(self, listing: Listing, choose: str | None = None) -> None:
        """The cursor stays on its match, or goes to the one named, if need be without the filter."""
        wanted = choose or (self._match.id if self._match else None)
        self._listing, self._shown = listing, matching(listing.matches, self._filter.text)
        if choose and all(match.id != choose for match in self._shown):
            self._filter, self._shown = TextField(), listing.matches
        self.rows = len(self._shown)
        places = (index for index, match in enumerate(self._shown) if match.id == wanted)
        self.chosen = next(places, 0 if self._filter.text else max(min(self.chosen, self.rows - 1), 0))

"""Lists of positions and deals: by what happened in them, or those of one leak."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.scoring import Outcome
from gintui.review.results import Grade
from gintui.storage.load_match import checked_name
from gintui.study.progress.history import FoundFault
from gintui.study.progress.leaks import Leak
from gintui.study.stored import Bookmark, StudyFiles
from gintui.text.game import local_time
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import navigation
from gintui.ui.common.history_loader import HistoryLoader
from gintui.ui.common.study_files import read_entries
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, LazyLines, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, Control
from gintui.ui.progress.rows import Row, bookmark_rows, deal_rows, fault_rows
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen

_ROOMY = 66
_TABS = (N_("Bookmarks"), N_("Blunders"), N_("Gins"), N_("Undercuts"))
_BOOKMARKS, _BLUNDERS, _GINS, _UNDERCUTS = range(len(_TABS))


class _ListScreen(RowsScreen):
    CONTROLS: ClassVar[tuple[Control, ...]] = RowsScreen.CONTROLS

    def __init__(self) -> None:
        super().__init__(0, chosen=0)
        self.listed: list[Row] = []

    def list_rows(self, rows: list[Row]) -> None:
        self.listed, self.rows = rows, len(rows)
        self.action_step(0)

    def list_page(self, head: Sequence[Line], if_empty: str, width: int) -> Page:
        if not self.listed:
            return Page(paragraph((if_empty,), width, weight=Weight.DIM), head, fills=True)
        row = self.listed[self.chosen]
        where = Line(
            [Cell((row.place,), weight=Weight.DIM), Cell((local_time(row.time),), 17, "right", Weight.DIM)]
        )
        lines = LazyLines(self.rows, partial(self._line, width))
        return Page(lines, head, [RULE, where], range(self.chosen, self.chosen + 1), fills=True)

    async def action_confirm(self) -> None:
        if self.listed:
            self.app.open(await self.listed[self.chosen].open(self.app))

    def _line(self, width: int, index: int) -> Line:
        row = self.listed[index]
        long, short = row.words()
        cells = [Cell(long, shorter=short), *[Cell((Strong(row.figure),), 9, "right")] * bool(row.figure)]
        if width >= _ROOMY:
            cells += [Cell((), 3), Cell((row.place,), 20, weight=Weight.DIM)]
        return Line(cells, index)


class LeakScreen(_ListScreen):
    def __init__(self, leak: Leak, faults: Sequence[FoundFault]) -> None:
        super().__init__()
        self._leak = leak
        self.list_rows(list(fault_rows(sorted(faults, key=lambda each: -each.fault.loss))))

    def heading(self) -> Heading:
        return [((Strong(_(self._leak.value)),), (str(self.rows),))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM.with_label(N_("Analyse")), controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return self.list_page((), "", width)


class FinderScreen(_ListScreen):
    CONTROLS = (*_ListScreen.CONTROLS, controls.SIDEWAYS, controls.RENAME, controls.DELETE, controls.UNDO)

    def __init__(self, _request: navigation.Finder) -> None:
        super().__init__()
        self._loader, self._records = (
            HistoryLoader(self, self._list),
            StudyFiles(self.app.library.study).bookmarks,
        )
        self._bookmarks, self._deleted = read_entries(self, self._records), list[tuple[str, Bookmark]]()
        self._tab = _BOOKMARKS if self._bookmarks else _BLUNDERS
        self._list()

    def on_mount(self) -> None:
        self._loader.start(with_practice=True)

    def on_screen_resume(self) -> None:
        self._bookmarks = read_entries(self, self._records)
        self._list()
        self.app.redraw()

    def heading(self) -> Heading:
        return [((Strong(_("Find a deal")),), (self._loader.status or str(self.rows),))]

    def footer_keys(self) -> Sequence[Control]:
        label = N_("Analyse") if self._tab in (_BOOKMARKS, _BLUNDERS) else N_("Replay")
        is_bookmark = bool(self.listed) and self._tab == _BOOKMARKS
        return (
            replace(controls.SIDEWAYS, label=N_("List"), drop_priority=0),
            *[controls.CONFIRM.with_label(label)] * bool(self.listed),
            *[controls.RENAME, controls.DELETE] * is_bookmark,
            *[controls.UNDO] * bool(self._deleted),
            controls.BACK,
            controls.QUIT,
        )

    def page(self, width: int) -> Page:
        names = list(map(_, _TABS))
        gap = min((width - sum(map(text_width, names))) // len(names), 4)
        tabs = [
            Cell(
                (Strong(name) if tab == self._tab else name,),
                text_width(name) + gap,
                weight=Weight.DIM,
                target=Action("tab", tab),
            )
            for tab, name in enumerate(names)
        ]
        empty = _("Bookmark a position on the analysis board, and it is listed here.")
        if self._tab != _BOOKMARKS:
            empty = _("None yet.") if self._loader.is_done else _("Reviewing…")
        return self.list_page([Line(tabs), RULE], empty, width)

    def action_sideways(self, step: int) -> None:
        self.action_tab((self._tab + step) % len(_TABS))

    def action_tab(self, tab: int) -> None:
        self._tab, self.chosen = tab, 0
        self._list()

    def action_rename(self) -> None:
        line = self._chosen_bookmark()

        async def rename(name: str) -> None:
            await self._change(line, replace(self._bookmarks[line], name=checked_name(name)))

        ask_text(
            self,
            _("Rename"),
            (_("With no name, it is listed by its hand."),),
            rename,
            self._bookmarks[line].name,
        )

    async def action_delete(self) -> None:
        line = self._chosen_bookmark()
        deleted = line, self._bookmarks[line]
        await self._change(line, None)
        self._deleted.append(deleted)
        self.show_message(say(_("Deleted. {key} brings it back."), key=Strong("Ctrl+Z")))

    async def action_undo(self) -> None:
        if not self._deleted:
            raise GinError(N_("There is nothing to undo"))
        await self._change(*self._deleted[-1])
        self._deleted.pop()

    def _chosen_bookmark(self) -> str:
        if not (self.listed and (line := self.listed[self.chosen].bookmark)):
            raise GinError(N_("Choose a bookmark first"))
        return line

    async def _change(self, line: str, bookmark: Bookmark | None) -> None:
        await asyncio.to_thread(self._records.change, {line: bookmark})
        self._bookmarks = self._records.read()
        self._list()

    def _list(self) -> None:
        loader = self._loader
        if self._tab == _BOOKMARKS:
            rows = bookmark_rows(self._bookmarks, loader.counted + loader.practice)
        elif self._tab == _BLUNDERS:
            rows = fault_rows(
                each for each in loader.faults(with_practice=True) if each.fault.grade is Grade.BLUNDER
            )
        else:
            rows = deal_rows(
                loader.counted, (Outcome.GIN, Outcome.BIG_GIN) if self._tab == _GINS else (Outcome.UNDERCUT,)
            )
        self.list_rows(sorted(rows, key=lambda row: row.time, reverse=True))

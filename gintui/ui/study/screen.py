"""The menu of study."""

from collections.abc import Sequence
from datetime import UTC, datetime

from gintui.review.messages import signed
from gintui.study import daily
from gintui.study.lessons import LESSONS
from gintui.study.progress.drills import queue_of
from gintui.study.puzzles.collection import THEME_NAMES
from gintui.study.puzzles.solver import rating_of
from gintui.study.stored import StudyFiles
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui import navigation
from gintui.ui.cards.logo import Logo
from gintui.ui.common.club_day import today
from gintui.ui.common.history_loader import HistoryLoader
from gintui.ui.common.pasted import open_pasted
from gintui.ui.common.study_files import read_entries
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_choice
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu
from gintui.ui.toolkit.menu_screen import Command, MenuScreen

_LOGO_FROM_ROWS = 20
_NOTES = (
    N_("Three deals against Master, the same for everyone today."),
    N_("Positions in which the natural move is not the best."),
    N_("Your own mistakes, until you get them right."),
    N_("Enter or paste any position, and ask the coach."),
    N_("Reading pickups, safe discards, and when to knock."),
    N_("How much you give away, and by which habits."),
    N_("Your bookmarks, blunders, gins and undercuts."),
)


class StudyScreen(MenuScreen):
    def __init__(self, _request: navigation.Study) -> None:
        super().__init__()
        self._files = StudyFiles(self.app.library.study)
        self._drills: Phrase = ()
        self._read_records()

    def on_screen_resume(self) -> None:
        self._read_records()
        self.run_in_background(self._count_drills, "coach")
        self.app.redraw()

    def heading(self) -> Heading:
        return [((Strong(_("Study")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.HELP, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        return (
            Entry(_("Daily deals"), self._daily, self._daily_state),
            Entry(_("Puzzles"), self._puzzles, self._rating),
            Entry(_("Drills"), self._open_drills, self._drills),
            Entry(_("Analysis board"), self._board),
            Entry(_("Lessons"), self._lessons),
            Entry(_("Progress"), self._progress),
            Entry(_("Find a deal"), self._finder),
        )

    def around(self, menu: Menu) -> Scene:
        note = Words(((_(_NOTES[self.chosen]),),), Colour.DIM, narrow_rows=2)
        logo = (Logo(_("Gin Rummy")), Space(4)) if self.app.size.height >= _LOGO_FROM_ROWS else ()
        return (Space(3), *logo, menu, Space(2), note, Space(2))

    async def typed(self, key: str, text: str) -> bool:
        return open_pasted(self, key, text)

    def _daily(self) -> None:
        self.app.open(navigation.Daily())

    def _puzzles(self) -> None:
        themes = ((None, N_("Any theme")), *THEME_NAMES.items())
        entries = [Entry(_(name), navigation.Puzzles(theme)) for theme, name in themes]
        ask_choice(self, _("Puzzles"), entries, self.app.open)

    def _open_drills(self) -> None:
        self.app.open(navigation.Drills())

    def _board(self) -> None:
        self.app.open(navigation.Editor())

    def _lessons(self) -> None:
        entries = [Entry(_(lesson.title), navigation.Lesson(lesson)) for lesson in LESSONS]
        ask_choice(self, _("Lessons"), entries, self.app.open)

    def _progress(self) -> None:
        self.app.open(navigation.Progress())

    def _finder(self) -> None:
        self.app.open(navigation.Finder())

    def _read_records(self) -> None:
        results = daily.results_on(today(self.app), read_entries(self, self._files.daily))
        left = say(_("{count} to play"), count=results.count(None))
        self._daily_state: Phrase = (signed(daily.score(results), 0),) if all(results) else left
        attempts = read_entries(self, self._files.puzzles).values()
        self._rating = (str(rating_of(attempts)),) if attempts else ()

    async def _count_drills(self) -> None:
        """Of the matches reviewed so far. The drills themselves review the rest."""
        loader = HistoryLoader(self)
        has_more = bool(await loader.list_matches())
        schedules = read_entries(self, self._files.drills)
        count = len(queue_of(loader.faults(with_practice=True), schedules, datetime.now(UTC)).in_order)
        self._drills = (
            say(_("{count} to play"), count=f"{count}{'+' * has_more}") if count else (_("new"),) * has_more
        )

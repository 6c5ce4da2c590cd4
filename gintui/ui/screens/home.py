"""The first screen."""

from collections.abc import Sequence
from functools import partial

from textual import events

from gintui._version import __version__
from gintui.play.library import latest_unfinished
from gintui.play.seat import Seat
from gintui.storage.listing import Listing
from gintui.storage.summaries import Summary
from gintui.text.game import score_line
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Strong, say
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Scene, Space, Words
from gintui.ui.draw.menus import Emblem, Entry, Menu
from gintui.ui.look import Colour
from gintui.ui.scenes.parts import short_names
from gintui.ui.screens.base import GinScreen
from gintui.ui.screens.listed import keep_reading
from gintui.ui.screens.menu import MenuScreen
from gintui.ui.widgets.bars import Heading


class HomeScreen(MenuScreen):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._take(listing)
        self._away = False

    def on_screen_suspend(self) -> None:
        self._away = True
        self.workers.cancel_node(self)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self._listing.unread or self._away:
            self.call_after_refresh(keep_reading, self, self._refresh_entries)

    def heading(self) -> Heading:
        return [((Strong("gintui"), f" {__version__}"), ())]

    def offers(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.HELP, controls.QUIT)

    def entries(self) -> Sequence[Entry]:
        count = len(self._listing.matches) + self._listing.unread
        kept = [Entry(_("Matches"), "matches", (str(count),)), Entry(_("Statistics"), "statistics")]
        return [
            *([Entry(_("Continue"), "continue", self._score(self._unfinished))] if self._unfinished else []),
            Entry(_("New match"), "new_match"),
            *(kept if count else []),
            Entry(_("Replay"), "replay"),
            Entry(_("How to play"), "lesson"),
            Entry(_("Settings"), "settings"),
            Entry(_("Quit"), "app.quit"),
        ]

    def scene(self, menu: Menu) -> Scene:
        damaged = ngettext(
            "{count} save is damaged: see Matches", "{count} saves are damaged: see Matches", self._damaged
        )
        note = Words((say(damaged, count=self._damaged) if self._damaged else (),), Colour.ACCENT)
        return (Space(3), Emblem(_("Gin Rummy")), Space(3), menu, Space(2), note, Space())

    async def action_back(self) -> None:
        """Esc is pressed too easily to end the program."""

    async def action_continue(self) -> None:
        assert self._unfinished
        await self.gin.sit(partial(self.gin.library.resume, self._unfinished.id))

    async def action_new_match(self) -> None:
        self.app.push_screen(screens.NewMatchScreen(*await self.gin.library.last_choice()))

    async def action_matches(self) -> None:
        self.app.push_screen(screens.MatchesScreen(await self.gin.library.matches()))

    async def action_statistics(self) -> None:
        self.app.push_screen(screens.StatisticsScreen(await self.gin.library.matches()))

    async def action_replay(self) -> None:
        self._refresh_entries(await self.gin.library.matches())
        entries = [Entry(_("A file"), "replay_file")]
        if match := self._replayable:
            latest = Entry(_("Last match"), "replay_last", self._score(match))
            entries[:0] = [latest, Entry(_("Another match"), "matches")]
        self.app.push_screen(screens.ChoiceScreen(self, _("Replay"), entries))

    async def action_replay_last(self) -> None:
        assert self._replayable
        self.app.push_screen(
            screens.ReplayScreen(await self.gin.library.finished_deals(self._replayable.id), 1)
        )

    def action_replay_file(self) -> None:
        async def open_file(path: str) -> GinScreen:
            return screens.ReplayScreen(await self.gin.library.open_file(path), 1)

        note = (_("Type or paste the path of a match that someone sent you."),)
        self.app.push_screen(screens.TextScreen(self, _("Replay a file"), note, "", open_file))

    async def action_lesson(self) -> None:
        await self.gin.sit(_lesson)

    def action_settings(self) -> None:
        self.app.push_screen(screens.SettingsScreen())

    def _take(self, listing: Listing) -> None:
        self._listing = listing
        sound = [match for match in listing.matches if isinstance(match, Summary)]
        self._unfinished = latest_unfinished(listing.matches)
        self._replayable = next((match for match in sound if match.finished_deals), None)
        self._damaged = len(listing.matches) - len(sound)

    def _refresh_entries(self, listing: Listing) -> None:
        """Entries may come and go, but the cursor stays on its own."""
        action = self.entries()[self.chosen].action
        self._take(listing)
        actions = [entry.action for entry in self.entries()]
        self.chosen = actions.index(action) if action in actions else 0

    def _score(self, match: Summary) -> tuple[str]:
        return (score_line(short_names(match.names, 6 if self.app.size.width < 60 else 12), match.scores),)


async def _lesson() -> Seat:
    from gintui.play.lesson import Lesson

    return Lesson()

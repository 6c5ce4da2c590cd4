"""The first screen."""

from collections.abc import Sequence

from gintui._version import __version__
from gintui.play.library import latest_unfinished
from gintui.storage.summaries import Damaged, Summary
from gintui.text.game import score_line
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Strong, say
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Scene, Space, Words
from gintui.ui.draw.menus import Emblem, Entry, Menu
from gintui.ui.look import Colour
from gintui.ui.scenes.parts import short_names
from gintui.ui.screens.menu import MenuScreen
from gintui.ui.widgets.bars import Heading


class HomeScreen(MenuScreen[None]):
    def __init__(self, matches: list[Summary | Damaged]) -> None:
        super().__init__()
        self._matches = matches
        self._unfinished = latest_unfinished(matches)
        self._damaged = sum(isinstance(match, Damaged) for match in matches)

    def heading(self) -> Heading:
        return [((Strong("gintui"), f" {__version__}"), ())]

    def offers(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.HELP, controls.QUIT)

    def entries(self) -> Sequence[Entry]:
        entries = []
        if match := self._unfinished:
            names = short_names(match.names, 6 if self.app.size.width < 60 else 12)
            entries.append(Entry(_("Continue"), "continue", (score_line(names, match.scores),)))
        entries.append(Entry(_("New match"), "new_match"))
        if self._matches:
            entries.append(Entry(_("Matches"), "matches", (str(len(self._matches)),)))
        return [*entries, Entry(_("How to play"), "help"), Entry(_("Quit"), "app.quit")]

    def scene(self, menu: Menu) -> Scene:
        damaged = ngettext(
            "{count} save is damaged: Matches says why",
            "{count} saves are damaged: Matches says why",
            self._damaged,
        )
        note = self.notice or (say(damaged, count=self._damaged) if self._damaged else ())
        return (
            Space(3),
            Emblem(_("Gin Rummy")),
            Space(3),
            menu,
            Space(2),
            Words((note,), Colour.ACCENT, rows=2),
        )

    async def action_continue(self) -> None:
        assert self._unfinished
        await self.gin.resume_match(self._unfinished.id)

    async def action_new_match(self) -> None:

        self.app.push_screen(screens.NewMatchScreen(await self.gin.library.last_choice()))

    async def action_matches(self) -> None:

        self.app.push_screen(screens.MatchesScreen(await self.gin.library.matches()))

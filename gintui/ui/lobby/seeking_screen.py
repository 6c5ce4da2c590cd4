"""Waiting to be paired with someone."""

from collections.abc import Sequence

from gintui.bots.levels import DEFAULT_LEVEL, LEVELS
from gintui.play.clock import USUAL
from gintui.play.club.terms import Terms
from gintui.play.club.wording import terms_line
from gintui.play.lobby import Seek, Watch
from gintui.text.i18n import N_, _, ngettext
from gintui.text.phrases import Strong
from gintui.text.rule_names import preset_name
from gintui.ui import navigation
from gintui.ui.cards.logo import Logo
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu
from gintui.ui.toolkit.menu_screen import Command, MenuScreen


class SeekingScreen(MenuScreen):
    WATCHES_LOBBY = Watch.COUNTS

    def __init__(self, _request: navigation.Seeking) -> None:
        super().__init__()

    @property
    def awaits_opponent(self) -> bool:
        return True

    def heading(self) -> Heading:
        count = self.lobby.state.counts.players
        others = ngettext("{count} other on", "{count} others on", count).format(count=count)
        return [((Strong(_("Play someone")),), (others,))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK.with_label(N_("Stop")), controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        return (
            Entry(_("Play the computer meanwhile"), self._play_the_computer),
            Entry(_("Go back, and keep looking"), self.close),
            Entry(_("Stop looking"), self.action_back),
        )

    def around(self, menu: Menu) -> Scene:
        terms = f"{preset_name('standard')} · {terms_line(Terms(USUAL, not self.app.is_guest))}"
        notes = (terms,), (_("You are called when someone comes."),)
        looking = Words(((Strong(_("Looking for an opponent…")),),))
        return (
            Space(3),
            Logo(_("Gin Rummy")),
            Space(3),
            looking,
            Space(),
            menu,
            Space(2),
            Words(notes, Colour.DIM, rows=2),
            Space(2),
        )

    async def action_back(self) -> None:
        await self.lobby.ask(Seek(False))
        self.close()

    async def _play_the_computer(self) -> None:
        level, rules = await self.app.library.last_choice()
        await self.app.open_table(
            lambda: self.app.library.start(level if level in LEVELS else DEFAULT_LEVEL, rules)
        )

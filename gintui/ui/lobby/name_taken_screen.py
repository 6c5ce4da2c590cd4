"""The first screen for a new key that came with a member's name."""

from collections.abc import Sequence

from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import navigation
from gintui.ui.cards.logo import Logo
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu
from gintui.ui.toolkit.menu_screen import Command, MenuScreen


class NameTakenScreen(MenuScreen):
    def __init__(self, request: navigation.NameTaken) -> None:
        super().__init__()
        self._taken = request.name

    def heading(self) -> Heading:
        return [((Strong(self.lobby.welcome.server_name or "gintui"),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        return (
            Entry(_("Link this computer"), self._link, (self._taken,)),
            Entry(_("Start anew"), self._start_anew, (self.lobby.name,)),
        )

    def around(self, menu: Menu) -> Scene:
        question = say(_("{name} exists. Link this computer, or start anew?"), name=Strong(self._taken))
        note = _("If you have played from here before, ssh chose another key: quit, and name yours with -i.")
        return (
            *(Space(3), Logo(_("Gin Rummy")), Space(3), Words((question,), narrow_rows=2), Space(), menu),
            *(Space(2), Words(((note,),), Colour.DIM, rows=2, narrow_rows=3), Space(2)),
        )

    async def action_back(self) -> None:
        """Nothing is behind this screen."""

    def _link(self) -> None:
        note = _("Get a code on your other device, under Settings, Devices, or from the operator.")
        ask_text(self, _("Link this device"), (note,), self.lobby.link)

    async def _start_anew(self) -> None:
        await self.lobby.start_anew()
        await self.app.go_home()

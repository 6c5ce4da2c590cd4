"""The settings. Each change shows at once, and is written to the settings file."""

from collections.abc import Sequence

from gintui.engine.cards import parse_cards
from gintui.storage.settings import CHOICES
from gintui.text.i18n import LANGUAGES, N_, _
from gintui.text.phrases import Strong, say
from gintui.text.settings import settings_mistakes
from gintui.ui import navigation
from gintui.ui.cards.hands import Group, Hand
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.settings.devices_screen import DevicesScreen
from gintui.ui.settings.keys_screen import KeysScreen
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu, chooser
from gintui.ui.toolkit.menu_screen import Command, MenuScreen, cycled

_SAMPLE = Hand((Group(parse_cards("AS 7H QD TC")),))
_ROWS: dict[str, tuple[str, dict[object, str]]] = {
    "language": (N_("Language"), {"auto": N_("As the system")}),
    "theme": (N_("Theme"), {"felt": N_("Felt"), "light": N_("Light"), "high-contrast": N_("High contrast")}),
    "four_colours": (N_("Suit colours"), {False: N_("Two"), True: N_("Four")}),
    "ascii": (N_("Characters"), {False: N_("All"), True: N_("ASCII only")}),
    "pace": (
        N_("Pace"),
        {"instant": N_("Instant"), "fast": N_("Fast"), "normal": N_("Normal"), "slow": N_("Slow")},
    ),
    "plain": (N_("Display"), {False: N_("Full screen"), True: N_("Plain lines")}),
}


class SettingsScreen(MenuScreen):
    CONTROLS = (*MenuScreen.CONTROLS, controls.SIDEWAYS)

    def __init__(self, _request: navigation.Settings) -> None:
        super().__init__()

    def heading(self) -> Heading:
        return [((Strong(_("Settings")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        change = controls.SIDEWAYS if self.chosen < len(_ROWS) else controls.CONFIRM
        return (controls.UP_DOWN, change, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        lobby = self.app.lobby
        name = lobby.name if lobby else self.app.library.settings.name or _("login name")
        return [
            *(chooser(_(label), self._value_name(key)) for key, (label, _names) in _ROWS.items()),
            Entry(_("Your name"), self._rename, (name,)),
            Entry(_("Keys"), self._keys),
            *([Entry(_("Devices"), self._devices)] if lobby and not lobby.welcome.is_guest else []),
        ]

    def around(self, menu: Menu) -> Scene:
        library = self.app.library
        mistakes = settings_mistakes(library.settings_mistakes)
        place = library.settings_place
        note = mistakes or (say(_("Kept in {file}"), file=place) if place else ())
        if library.settings.plain and not mistakes:
            note = (
                _('Plain lines begin at the next start in a terminal. There, "set plain off" ends them.'),
            )
        words = Words((note,), Colour.ACCENT if mistakes else Colour.DIM, rows=2, narrow_rows=3)
        return (Space(3), _SAMPLE, Space(), menu, Space(2), words, Space())

    async def action_sideways(self, step: int) -> None:
        if self.chosen < len(_ROWS):
            key = tuple(_ROWS)[self.chosen]
            try:
                value = cycled(CHOICES[key], getattr(self.app.library.settings, key), step)
                await self.app.library.change_setting(key, value)
            finally:
                self.app.apply_settings(key)

    def _rename(self) -> None:
        async def accept(name: str) -> None:
            await self.app.library.change_setting("name", name)

        note, name = _("For new matches. Leave it empty for your login name."), self.app.library.settings.name
        if self.app.lobby:
            note, name = _("What other players see in the lobby and in new matches."), self.app.lobby.name
        ask_text(self, _("Your name"), (note,), accept, name)

    def _keys(self) -> None:
        self.app.push_screen(KeysScreen())

    async def _devices(self) -> None:
        self.app.push_screen(DevicesScreen(await self.lobby.keys()))

    def _value_name(self, key: str) -> str:
        value, names = getattr(self.app.library.settings, key), _ROWS[key][1]
        if key == "ascii" and self.app.look.console_font:
            return _("Console font")
        if key == "ascii":
            # The command line or the locale may have turned it on.
            value = self.app.look.ascii_only
        if value in names:
            return _(names[value])
        return value if self.app.look.ascii_only else LANGUAGES[value]

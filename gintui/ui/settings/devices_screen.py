"""The ssh keys and browsers that open an account on a server: linking another, and unlinking one."""

from collections.abc import Sequence

from gintui.play.lobby import BROWSER, LINK_CODE_MINUTES, LinkedKey
from gintui.text.game import local_time
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, join_sentences, say
from gintui.ui.common.club_rows import ActionsAndRowsScreen
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_choice, ask_text, show_menu
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command


class DevicesScreen(ActionsAndRowsScreen):
    WIDEST = 70

    def __init__(self, keys: list[LinkedKey]) -> None:
        super().__init__(len(self.actions()) + len(keys), chosen=0)
        self._keys = keys

    @property
    def _key(self) -> LinkedKey | None:
        return None if self.listed_row is None else self._keys[self.listed_row]

    def heading(self) -> Heading:
        return [((Strong(_("Devices")),), (self.lobby.name,))]

    def footer_keys(self) -> Sequence[Control]:
        key = self._key
        confirm = (
            [controls.CONFIRM.with_label(N_("Unlink"))] * _can_unlink(key) if key else [controls.CONFIRM]
        )
        return (controls.UP_DOWN, *confirm, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        body = [Line([Cell((label,))], index) for index, label in enumerate(self.labels)]
        body += [BLANK, Line([Cell((Strong(_("Your devices")), " "))], ruled=True)]
        for index, key in enumerate(self._keys, len(self.labels)):
            state = _("in use") if key.in_use else local_time(key.added)[:10]
            body.append(Line([Cell((_name_of(key),)), Cell((state,), 12, "right", Weight.DIM)], index))
        place = next(place for place, line in enumerate(body) if line.target == self.chosen)
        foot = [RULE, *paragraph(self._note(), width, 2 if width > 56 else 4, Weight.DIM)]
        return Page(body, (), foot, range(place, place + 1))

    def actions(self) -> Sequence[Entry[Command]]:
        return (
            Entry(_("Get a code for another device"), self._show_code),
            Entry(_("Type a code from another device"), self._ask_for_code),
        )

    async def open_row(self, index: int) -> None:
        if _can_unlink(key := self._keys[index]):
            entries = [Entry(_("No, keep it"), None), Entry(_("Yes, unlink it"), key)]
            ask_choice(self, _("Unlink this device?"), entries, self._unlink, (_name_of(key),))

    async def _show_code(self) -> None:
        where = _("Type it on the other device, under Settings, Devices.")
        terms = _("It works once, within {minutes} minutes. Tell nobody else.")
        note = say(join_sentences(where, terms), minutes=LINK_CODE_MINUTES)
        show_menu(self, await self.lobby.link_code(), [Entry(_("Done"), None)], note)

    def _ask_for_code(self) -> None:
        words = (_("This device and its matches move to the account that gave the code."),)
        ask_text(self, _("Link this device"), words, self.lobby.link)

    async def _unlink(self, key: LinkedKey) -> None:
        await self.lobby.unlink(key.fingerprint)
        self._keys = await self.lobby.keys()
        self.rows, self.chosen = len(self.labels) + len(self._keys), 0

    def _note(self) -> Phrase:
        if key := self._key:
            note = _('{kind}, linked on {date}. "ssh-keygen -l" shows the fingerprint of a key.')
            note = _("A browser, linked on {date}.") if key.kind == BROWSER else note
            return say(note, kind=key.kind, date=local_time(key.added)[:10])
        return (
            _("Your ssh key or browser is your account. To use it on another device, link that with a code."),
        )


def _name_of(key: LinkedKey) -> str:
    """A browser cannot show its player the hash of its cookie, so that would tell them nothing."""
    if key.kind != BROWSER:
        return key.fingerprint
    return _("This browser") if key.in_use else _("Another browser")


def _can_unlink(key: LinkedKey) -> bool:
    return key.kind == BROWSER or not key.in_use

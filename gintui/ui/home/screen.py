"""The first screen."""

from collections.abc import Sequence
from functools import partial

from gintui._version import __version__
from gintui.play.library import awaiting, latest_unfinished
from gintui.play.lobby import News, Notice, Watch, Welcome
from gintui.play.seat import Seat
from gintui.storage.listing import Listing
from gintui.storage.summaries import Summary
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Strong, say
from gintui.ui import navigation
from gintui.ui.cards.logo import Logo
from gintui.ui.common.listing_loader import load_listing
from gintui.ui.common.pasted import open_pasted
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.home.details import first_and_more, lobby_summary, opponents, own_score, standing, urgency
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_choice, ask_text, show_menu
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu
from gintui.ui.toolkit.menu_screen import Command, MenuScreen

_MOST_TURNS_LISTED = 7


class HomeScreen(MenuScreen):
    WATCHES_LOBBY = Watch.COUNTS

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._take(listing)
        self._away = False

    def on_screen_suspend(self) -> None:
        self._away = True
        self.workers.cancel_node(self)

    def on_screen_resume(self) -> None:
        if self._listing.unread or self._away:
            load_listing(self, self._refresh_entries)

    @property
    def awaits_player(self) -> bool:
        return bool(self._awaited)

    def heading(self) -> Heading:
        lobby, title = self.app.lobby, (Strong("gintui"), f" {__version__}")
        if lobby and lobby.welcome.server_name:
            return [((Strong(lobby.welcome.server_name),), (lobby.name,))]
        return [(title, (lobby.name,) if lobby else ())]

    def usable_controls(self) -> tuple[Control, ...]:
        return (
            (*self.CONTROLS, controls.PLAY_SOMEONE, controls.NEXT_MATCH) if self.app.lobby else self.CONTROLS
        )

    def footer_keys(self) -> Sequence[Control]:
        online = (
            [*[controls.NEXT_MATCH] * bool(self._awaited), controls.PLAY_SOMEONE] if self.app.lobby else []
        )
        return (controls.UP_DOWN, controls.CONFIRM, *online, controls.HELP, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        lobby, count = self.app.lobby, len(self._listing.matches) + self._listing.unread
        entries: list[Entry[Command]] = []
        if self._awaited:
            entries.append(
                Entry(
                    _("Your turn"), self._your_turn, (*opponents(self._awaited), *urgency(self._awaited[0]))
                )
            )
        if match := self._unfinished:
            label = _("Result") if match.online_seat is not None and match.is_over else _("Continue")
            entries.append(Entry(label, self._continue, standing(match, label, self.app.size.width)))
        entries.append(Entry(_("New match"), self._new_match))
        if lobby:
            if hosts := [table.host for table in self._invitations]:
                entries.append(Entry(_("Invitation"), self._invitation, first_and_more(hosts)))
            entries += (
                Entry(_("Play someone"), self.action_play_someone, (_("looking…"),) * lobby.state.is_seeking),
                Entry(_("Lobby"), self._lobby, lobby_summary(lobby.state)),
            )
            if lobby.welcome.is_guest and lobby.welcome.is_browser:
                entries.append(Entry(_("Choose a name"), self._choose_a_name))
        if count:
            entries += (
                Entry(_("Matches"), self._matches, (str(count),)),
                Entry(_("Statistics"), self._statistics),
            )
        # Without files, the list of matches does all that this would.
        if self.app.library.has_files:
            entries.append(Entry(_("Replay"), self._replay))
        last = (
            (_("Study"), self._study),
            (_("How to play"), self._lesson),
            (_("Settings"), self._settings),
            (_("Quit"), self.action_quit),
        )
        return [*entries, *(Entry[Command](label, command) for label, command in last)]

    def around(self, menu: Menu) -> Scene:
        damaged = ngettext(
            "{count} save is damaged: see Matches", "{count} saves are damaged: see Matches", self._damaged
        )
        note = Words((say(damaged, count=self._damaged) if self._damaged else (),), Colour.ACCENT)
        if self.app.is_guest:
            note = _note_for_guest(self.lobby.welcome)
        elif self.app.lobby and self.lobby.welcome.message and not self._damaged:
            note = Words(((self.lobby.welcome.message,),), rows=2, narrow_rows=4)
        return (Space(3), Logo(_("Gin Rummy")), Space(4), menu, Space(2), note, Space())

    async def typed(self, key: str, text: str) -> bool:
        return open_pasted(self, key, text)

    async def action_back(self) -> None:
        """Esc does nothing here, so that pressing it once too often does not quit."""

    async def lobby_changed(self, news: News) -> None:
        self._refresh_entries(self._listing)
        if isinstance(news, Notice):
            load_listing(self, self._refresh_entries)

    async def action_play_someone(self) -> None:
        from gintui.ui.common.club_links import play_someone

        await play_someone(self)

    async def action_next_match(self) -> None:
        from gintui.ui.common.club_links import go_to_next_match

        await go_to_next_match(self)

    def _invitation(self) -> None:
        offers = [
            Entry(table.host, navigation.Offer(table)) for table in self._invitations[:_MOST_TURNS_LISTED]
        ]
        if offers[1:]:
            ask_choice(self, _("Invitation"), offers, self.app.open)
        else:
            self.app.open(offers[0].value)

    async def _continue(self) -> None:
        assert self._unfinished
        await self.app.resume(self._unfinished.id)

    async def _your_turn(self) -> None:
        if not self._awaited[1:]:
            await self.app.resume(self._awaited[0].id)
            return
        entries = [
            Entry[Command](
                opponents([match])[0], partial(self.app.resume, match.id), (own_score(match), *urgency(match))
            )
            for match in self._awaited[:_MOST_TURNS_LISTED]
        ]
        if self._awaited[_MOST_TURNS_LISTED:]:
            entries.append(Entry(_("All matches"), self._matches))
        show_menu(self, _("Your turn"), entries)

    def _choose_a_name(self) -> None:
        async def join(name: str) -> None:
            await self.app.library.change_setting("name", name)

        new = _("It makes an account, which this browser remembers with a cookie.")
        known = _("Get a code on your other device, under Settings, Devices, or from the operator.")
        entries: list[Entry[Command]] = [
            Entry(_("I am new here"), partial(ask_text, self, _("Your name"), (new,), join)),
            Entry(_("I have an account"), partial(ask_text, self, _("Code"), (known,), self.lobby.link)),
        ]
        show_menu(self, _("Choose a name"), entries)

    async def _lobby(self) -> None:
        await self.lobby.load()
        self.app.open(navigation.Lobby())

    async def _new_match(self) -> None:
        self.app.open(navigation.NewMatch(*await self.app.library.last_choice()))

    async def _matches(self) -> None:
        self.app.open(navigation.Matches(await self.app.library.matches()))

    async def _statistics(self) -> None:
        self.app.open(navigation.Statistics(await self.app.library.matches()))

    async def _replay(self) -> None:
        self._refresh_entries(await self.app.library.matches())
        entries: list[Entry[Command]] = [Entry(_("A file"), self._replay_file)]
        if match := self._replayable:
            score = standing(match, label := _("Last match"), self.app.size.width)
            entries[:0] = (
                Entry(label, partial(self._replay_match, match), score),
                Entry(_("Another match"), self._matches),
            )
        show_menu(self, _("Replay"), entries)

    async def _replay_match(self, match: Summary) -> None:
        self.app.open(navigation.Replay(await self.app.library.finished_deals(match.id)))

    def _replay_file(self) -> None:
        async def open_file(path: str) -> navigation.Replay:
            return navigation.Replay(await self.app.library.open_file(path))

        note = (_("Type or paste the path of a match that someone sent you."),)
        ask_text(self, _("Replay a file"), note, open_file)

    def _study(self) -> None:
        self.app.open(navigation.Study())

    async def _lesson(self) -> None:
        await self.app.open_table(_lesson)

    def _settings(self) -> None:
        self.app.open(navigation.Settings())

    def _take(self, listing: Listing) -> None:
        self._listing = listing
        sound = [match for match in listing.matches if isinstance(match, Summary)]
        self._awaited, lobby = awaiting(sound), self.app.lobby
        self._invitations = (
            [table for table in lobby.state.challenges if table.invited == lobby.name] if lobby else []
        )
        self._unfinished = latest_unfinished([match for match in sound if not match.awaits_player])
        self._replayable = next((match for match in sound if match.can_replay), None)
        self._damaged = len(listing.matches) - len(sound)

    def _refresh_entries(self, listing: Listing) -> None:
        """The cursor stays on the same entry when others are added or removed."""
        command = self.entries()[self.chosen].value
        self._take(listing)
        commands = [entry.value for entry in self.entries()]
        self.chosen = commands.index(command) if command in commands else 0


def _note_for_guest(welcome: Welcome) -> Words:
    warning = _("You are a guest, so your matches will not be kept.")
    advice = say(_("To keep them, run {command} and connect again."), command=Strong("ssh-keygen"))
    if welcome.is_browser:
        advice = (_("Choose a name to keep them."),)
    elif welcome.may_have_a_key:
        # ssh-keygen would offer to overwrite that key.
        advice = (_("If you have a key, ssh did not use it: check its passphrase."),)
    return Words(((warning,), advice), Colour.DIM, rows=2, narrow_rows=4)


async def _lesson() -> Seat:
    from gintui.play.lesson import Lesson

    return Lesson()

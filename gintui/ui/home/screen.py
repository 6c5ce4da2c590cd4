"""The first screen."""

from collections.abc import Sequence

from textual import events

from gintui._version import __version__
from gintui.play.library import latest_unfinished
from gintui.play.lobby import LobbyState, Notice
from gintui.play.seat import Seat
from gintui.storage.listing import Listing
from gintui.storage.summaries import Summary
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Strong, say
from gintui.ui import routes as screens
from gintui.ui.common.listing_loader import keep_reading
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.home.details import lobby_summary, opponents, own_score, standing
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.bars import Heading
from gintui.ui.toolkit.menu import Emblem, Entry, Menu
from gintui.ui.toolkit.menu_screen import MenuScreen
from gintui.ui.toolkit.screen import BaseScreen

_MOST_TURNS_LISTED = 7


class HomeScreen(MenuScreen):
    WATCHES_LOBBY = True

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
        return [((Strong("gintui"), f" {__version__}"), (self.gin.lobby.name,) if self.gin.lobby else ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.HELP, controls.QUIT)

    def entries(self) -> Sequence[Entry]:
        lobby = self.gin.lobby
        count = len(self._listing.matches) + self._listing.unread
        kept = [Entry(_("Matches"), "matches", (str(count),)), Entry(_("Statistics"), "statistics")]
        return [
            *([Entry(_("Your turn"), "your_turn", opponents(self._awaited))] if self._awaited else []),
            *([self._to_continue(self._unfinished)] if self._unfinished else []),
            Entry(_("New match"), "new_match"),
            *([Entry(_("Lobby"), "lobby", lobby_summary(lobby.state, lobby.name))] if lobby else []),
            *(kept if count else []),
            # Without files, the list of matches does all that this would.
            *([Entry(_("Replay"), "replay")] if self.gin.library.has_files else []),
            Entry(_("How to play"), "lesson"),
            Entry(_("Settings"), "settings"),
            Entry(_("Quit"), "app.quit"),
        ]

    def scene(self, menu: Menu) -> Scene:
        damaged = ngettext(
            "{count} save is damaged: see Matches", "{count} saves are damaged: see Matches", self._damaged
        )
        note = Words((say(damaged, count=self._damaged) if self._damaged else (),), Colour.ACCENT)
        if self.gin.lobby and self.gin.lobby.is_guest:
            warning = _("You are a guest, so your matches will not be kept.")
            advice = say(_("To keep them, run {command} and connect again."), command=Strong("ssh-keygen"))
            note = Words(((warning,), advice), Colour.DIM, rows=2, narrow_rows=4)
        return (Space(3), Emblem(_("Gin Rummy")), Space(3), menu, Space(2), note, Space())

    async def action_back(self) -> None:
        """Esc is pressed too easily to end the program."""

    async def action_continue(self) -> None:
        assert self._unfinished
        await self.gin.resume(self._unfinished.id)

    async def hear(self, news: LobbyState | Notice) -> None:
        await super().hear(news)
        if isinstance(news, Notice):
            keep_reading(self, self._refresh_entries)

    async def action_your_turn(self) -> None:
        if not self._awaited[1:]:
            await self.action_resume(self._awaited[0].id)
            return
        entries = [
            Entry(opponents([match])[0], f"resume({match.id!r})", (own_score(match),))
            for match in self._awaited[:_MOST_TURNS_LISTED]
        ]
        more = [Entry(_("All matches"), "matches")] if self._awaited[_MOST_TURNS_LISTED:] else []
        self.app.push_screen(screens.ChoiceScreen(self, _("Your turn"), entries + more))

    async def action_resume(self, match_id: str) -> None:
        await self.gin.resume(match_id)

    def action_lobby(self) -> None:
        self.app.push_screen(screens.LobbyScreen())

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
            latest = self._with_score(_("Last match"), "replay_last", match)
            entries[:0] = [latest, Entry(_("Another match"), "matches")]
        self.app.push_screen(screens.ChoiceScreen(self, _("Replay"), entries))

    async def action_replay_last(self) -> None:
        assert self._replayable
        self.app.push_screen(
            screens.ReplayScreen(await self.gin.library.finished_deals(self._replayable.id), 1)
        )

    def action_replay_file(self) -> None:
        async def open_file(path: str) -> BaseScreen:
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
        self._awaited = [match for match in sound if match.awaits_player]
        self._unfinished = latest_unfinished([match for match in sound if not match.awaits_player])
        self._replayable = next((match for match in sound if match.finished_deals), None)
        self._damaged = len(listing.matches) - len(sound)

    def _refresh_entries(self, listing: Listing) -> None:
        """Entries may come and go, but the cursor stays on its own."""
        action = self.entries()[self.chosen].action
        self._take(listing)
        actions = [entry.action for entry in self.entries()]
        self.chosen = actions.index(action) if action in actions else 0

    def _to_continue(self, match: Summary) -> Entry:
        ended_meanwhile = match.online_seat is not None and match.winner is not None
        return self._with_score(_("Result") if ended_meanwhile else _("Continue"), "continue", match)

    def _with_score(self, label: str, action: str, match: Summary) -> Entry:
        return Entry(label, action, standing(match, label, self.app.size.width))


async def _lesson() -> Seat:
    from gintui.play.lesson import Lesson

    return Lesson()

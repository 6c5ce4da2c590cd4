"""What can be done with one saved match: resume, replay, export, review, rename, resign, delete, rescue."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from gintui.engine.scoring import SEATS
from gintui.storage.summaries import Damaged, Summary
from gintui.text.i18n import _
from gintui.text.phrases import Strong, explain, say
from gintui.ui import navigation
from gintui.ui.common.names import short_names
from gintui.ui.common.resign_dialog import ask_to_resign
from gintui.ui.matches.page import match_name
from gintui.ui.matches.transcript_screen import TranscriptScreen
from gintui.ui.toolkit.dialogs import ask_text, show_menu
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.screen import BaseScreen


class MatchMenu:
    def __init__(
        self, screen: BaseScreen, match_id: str, reload: Callable[[str | None], Awaitable[None]]
    ) -> None:
        """`reload` refreshes the list, and puts the cursor on the match that it is given."""
        self._screen, self._id, self._reload = screen, match_id, reload
        self._app, self._library = screen.app, screen.app.library

    async def show(self, match: Summary | Damaged) -> None:
        if isinstance(match, Damaged):
            await self._show_damaged(match)
            return
        people = [seat for seat in SEATS if match.levels[seat] is None]
        people = people if match.online_seat is None else [match.online_seat]
        entries: list[Entry[Command]] = []
        if people:
            entries.append(
                Entry(_("Resume") if match.resumable else _("Open"), partial(self._app.resume, match.id))
            )
        if match.can_replay:
            entries += Entry(_("Replay"), self._replay), Entry(_("Export"), partial(self._export, match))
            entries.append(Entry(_("Review"), self.review))
        entries.append(Entry(_("Rename"), partial(self._rename, match)))
        for seat in () if match.is_over else people:
            name = short_names(match.names)[seat]
            label = _("{name} resigns").format(name=name) if people[1:] else _("Resign the match")
            entries.append(
                Entry(label, partial(ask_to_resign, self._screen, match.names, seat, self._resign))
            )
        show_menu(
            self._screen, match_name(match), [*entries, Entry(_("Delete"), partial(self.delete, match))]
        )

    async def review(self) -> None:
        self._app.open(navigation.Review(await self._library.finished_deals(self._id)))

    async def delete(self, match: Summary) -> None:
        self._app.deleted.append(await self._library.delete(self._id))
        await self._reload(None)
        message = _("Deleted {match}. {key} brings it back.")
        self._screen.show_message(say(message, match=match_name(match), key=Strong("Ctrl+Z")))

    async def _show_damaged(self, match: Damaged) -> None:
        entries: list[Entry[Command]] = [Entry(_("Leave it"), None)]
        note = _("{cause}. Nothing of it can be rescued.")
        if valid := await self._library.valid_beginning(self._id):
            extent = say(
                _("deal {deal}, move {move}"), deal=len(valid.deals), move=len(valid.deals[-1].moves)
            )
            entries.insert(0, Entry(_("Copy up to"), self._rescue, extent))
            note = _("{cause}. The file stays as it is.")
        show_menu(self._screen, _("Damaged save"), entries, say(note, cause=explain(match.cause)))

    async def _rescue(self) -> None:
        await self._reload(await self._library.rescue(self._id))

    async def _replay(self) -> None:
        self._app.open(navigation.Replay(await self._library.finished_deals(self._id)))

    async def _resign(self, seat: int) -> None:
        await self._library.resign(self._id, seat)
        await self._reload(self._id)

    def _rename(self, match: Summary) -> None:
        async def rename(title: str) -> None:
            await self._library.rename(self._id, title)
            await self._reload(self._id)

        ask_text(self._screen, _("Rename"), (_("A name to find this match by."),), rename, match.title)

    async def _export(self, match: Summary) -> None:
        async def export(path: str) -> None:
            file = await self._library.export(self._id, path)
            self._screen.show_message(say(_("Exported to {file}"), file=file))

        if self._app.download:
            await self._app.download(self._id)
            self._screen.show_message((_("Your browser has downloaded it."),))
            return
        if not self._library.has_files:
            self._app.push_screen(TranscriptScreen(await self._library.finished_deals(self._id)))
            return
        name = re.sub(r"\W+", "-", match.title or f"gin-{self._id}").strip("-") or "gin"
        note = (_("The finished deals, to send to anyone. End the name with .txt for a transcript."),)
        ask_text(self._screen, _("Export"), note, export, f"{name}.json")

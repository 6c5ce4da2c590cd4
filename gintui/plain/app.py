"""The main loop: takes one thing at a time from the table, the lobby, the clock and the keyboard."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from gintui.engine.errors import GinError
from gintui.plain import club_commands, match_commands
from gintui.plain.commands import run_line
from gintui.plain.context import Context
from gintui.plain.history_commands import replay_lines
from gintui.plain.voice import Voice
from gintui.play.club.chat import Chat
from gintui.play.library import Library
from gintui.play.lobby import Lobby, News, Notice
from gintui.play.seat import Archive, Seat
from gintui.text.i18n import _
from gintui.text.phrases import Reason, explain, say
from gintui.text.settings import settings_mistakes


class PlainApp:
    def __init__(
        self,
        library: Library,
        read_line: Callable[[], Awaitable[str | None]],
        voice: Voice,
        lobby: Lobby | None = None,
    ) -> None:
        """`read_line` gives None at the end of the input."""
        self._context, self._voice, self._read_line = Context(library, lobby, voice), voice, read_line
        self.unsaved: Reason | None = None
        """Why the last match is not all on disk."""

    async def run(
        self,
        seat: Seat | None = None,
        replay: tuple[Archive, int] | None = None,
        notice: GinError | None = None,
    ) -> None:
        context = self._context
        try:
            self._voice.say(
                explain(notice) if notice else settings_mistakes(context.library.settings_mistakes)
            )
            await self._begin(seat, replay)
            await self._serve()
        finally:
            self.unsaved = await context.close_table()

    async def _begin(self, seat: Seat | None, replay: tuple[Archive, int] | None) -> None:
        context = self._context
        if context.lobby:
            await self._enter_club(context.lobby)
        elif seat:
            self._voice.say(_("Type help for the commands"))
            await context.sit(seat)
        else:
            if replay:
                match_commands.show_archive(context, replay[0])
                self._voice.say_all(replay_lines(*replay))
            else:
                self._voice.say(_("Gin Rummy"))
            await self._try(match_commands.prompt(context))

    async def _enter_club(self, lobby: Lobby) -> None:
        context, welcome = self._context, lobby.welcome
        self._voice.say(_("Gin Rummy"))
        if welcome.taken_name:
            question = say(_("{name} exists. Link this computer, or start anew?"), name=welcome.taken_name)
            self._voice.say(question, _("Type link and a code from your other computer, or type anew"))
            return
        self._voice.say_all(club_commands.greeting_lines(lobby))
        if welcome.table:
            await self._try(context.resume(welcome.table))
        if not context.table:
            await self._try(lobby.load())
            invitations = (table for table in lobby.state.challenges if table.invited == lobby.name)
            self._voice.say_all(club_commands.table_title(table, lobby.name) for table in invitations)
            await self._try(match_commands.prompt(context))

    async def _serve(self) -> None:
        """A line is taken last, so that the player has been told all that came before it."""
        context, lobby = self._context, self._context.lobby
        line = asyncio.ensure_future(self._read_line())
        news = asyncio.create_task(lobby.news()) if lobby else None
        try:
            while not context.has_quit:
                table = context.table
                sources: list[asyncio.Future[Any] | None] = [line, news, table.incoming if table else None]
                seconds = table.warnings.seconds_until_next(table.update) if table else None
                await asyncio.wait(
                    filter(None, sources), timeout=seconds, return_when=asyncio.FIRST_COMPLETED
                )
                if table and table.incoming.done():
                    await table.follow()
                elif table and (warning := table.warnings.due(table.update)):
                    self._voice.say(warning)
                elif lobby and news and news.done():
                    await self._try(self._hear(news.result()))
                    news = asyncio.create_task(lobby.news())
                elif line.done():
                    if (typed := line.result()) is None:
                        return
                    await self._try(run_line(context, typed))
                    # After "quit", a read would take a line that was meant for the shell.
                    if not context.has_quit:
                        line = asyncio.ensure_future(self._read_line())
        finally:
            for waiting in filter(None, (line, news)):
                waiting.cancel()

    async def _hear(self, news: News) -> None:
        context, table = self._context, self._context.table
        if isinstance(news, Chat) and not news.is_whole and news.room == club_commands.room(context):
            for each in news.lines:
                self._voice.quote(club_commands.chat_line(each))
        if not isinstance(news, Notice):
            return
        if table and table.update.online_id and table.update.online_id in (news.match_id, news.begun):
            return
        self._voice.say(explain(news.words))
        if news.host:
            self._voice.say(_("Type join to hear the terms"))
        elif news.begun and (not table or table.is_over):
            await context.resume(news.begun)
        elif news.begun:
            # A move that was being typed must not be played at the new table.
            context.called_to = news.begun
            self._voice.say(_("Its clock is running") * news.is_urgent, _("Type resume to go to the table"))

    async def _try(self, action: Awaitable[None]) -> None:
        try:
            await action
        except GinError as error:
            self._voice.refuse(explain(error))

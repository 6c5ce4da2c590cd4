"""A node's shared state, built once, and where each event from the database goes."""

from collections.abc import Callable
from functools import partial

from gintui.server.accounts.codes import WrongGuesses
from gintui.server.background import Background, or_catch_up_later
from gintui.server.chat.service import ChatService
from gintui.server.config import Limits
from gintui.server.data_folder import DataFolder
from gintui.server.db import events
from gintui.server.db.database import Database
from gintui.server.db.sessions import Session
from gintui.server.lobby.challenges import ChallengeService
from gintui.server.lobby.presence import Presence
from gintui.server.lobby.watchers import Watchers
from gintui.server.match_end import record_end
from gintui.server.matches.service import MatchService
from gintui.server.rollout_pool import RolloutPool
from gintui.server.tournaments.reports import Reports


class Services:
    def __init__(self, data: DataFolder, database: Database, limits: Limits) -> None:
        self.data, self.database, self.limits, self.quota = data, database, limits, limits.max_matches
        self.background = Background()
        self.presence = Presence(database, self.background)
        self.watchers = Watchers(database, self.presence, self.background)
        self.matches = MatchService(database, self.presence, record_end)
        self.chat, self.reports = ChatService(database, self.presence), Reports(database)
        self.challenges = ChallengeService(database, self.matches, self.quota)
        self.wrong_guesses, self.rollouts = WrongGuesses(), RolloutPool(limits)
        self.listeners: list[Callable[[events.Event], None]] = []
        """Called with each event, after the services have taken it up."""
        self.presence.listeners.append(self._session_changed)
        database.on_event = self.handle

    async def handle(self, event: events.Event) -> None:
        """It never fails, because the transaction that caused it has been committed."""
        await or_catch_up_later(partial(self._handle, event))

    async def _handle(self, event: events.Event) -> None:
        match event:
            case events.MatchChanged(match_id, revision):
                if referee := self.matches.outdated(match_id, revision):
                    self.background.start(referee.reload)
            case events.SessionChanged(account):
                await self.presence.refresh(account)
            case events.ChallengesChanged():
                await self.watchers.refresh_challenges()
            case events.PublicMatchesChanged():
                self.watchers.matches_changed()
            case events.TournamentsChanged():
                await self._tournaments_changed()
            case events.Said():
                self.chat.deliver(event)
            case events.Tell():
                self.presence.deliver(event)
            case events.EverythingChanged():
                await self._tournaments_changed()
                await self.presence.refresh_all()
                await self.watchers.refresh_challenges()
                for referee in self.matches.referees():
                    self.background.start(referee.reload)
        for listener in self.listeners:
            listener(event)

    async def _tournaments_changed(self) -> None:
        self.reports.forget()
        await self.watchers.refresh_tournaments()

    def _session_changed(self, account: int, before: Session | None, after: Session | None) -> None:
        # A referee already knows who is subscribed to it.
        if not (before and after and before.node == after.node == self.database.node):
            self.matches.update_opponents(account)

"""Passes a seat's updates to a screen, with a pause before each of a bot's moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gintui.engine.moves import Move, Verb
from gintui.play.pace import Pace
from gintui.play.seat import HUMAN, GoOn, Play, Request, Seat, TakeBack, Update


class UpdatePacer:
    def __init__(self, seat: Seat, pace: Pace, first: Update) -> None:
        self._seat = seat
        self._pace = pace
        self._shown = first
        self._answered = False
        self._move_shown = asyncio.Event()
        self._move_shown.set()
        self._hurry = asyncio.Event()

    async def follow(self, show: Callable[[Update, bool], None]) -> None:
        """`show` is also told whether the match has moved on, or the update only answers a request."""
        update, is_news = self._shown, True
        while True:
            self._shown = update
            show(update, is_news)
            if is_news:
                await self._defend_if_plain(update)
            update = await self._seat.receive()
            is_news = update.revision != self._shown.revision
            if update.revision > self._shown.revision and _opponent_moved(update):
                await self._pause()
            if is_news or update.refusal:
                self._answered = False
                self._move_shown.set()

    @property
    def waiting(self) -> bool:
        """Whether the next thing to happen is not up to the player."""
        view = self._shown.view
        return self._answered or (view.turn is not None and view.decision is None)

    def hurry(self) -> None:
        """Skip the opponent's pauses, up to the player's next move."""
        if self.waiting:
            self._hurry.set()

    def pending_move(self) -> asyncio.Event | None:
        """Is set once the player's last move has been shown or refused; None if it has been."""
        return None if self._move_shown.is_set() else self._move_shown

    def play(self, move: Move) -> None:
        self._move_shown.clear()
        self._answer(Play(self._shown.revision, move))

    def take_back(self) -> None:
        self._move_shown.clear()
        self._answer(TakeBack(self._shown.revision))

    def go_on(self) -> None:
        self._answer(GoOn(self._shown.revision))
        # After the last deal nothing new will come.
        self._answered = not self._shown.view.sheet.is_over

    def _answer(self, request: Request) -> None:
        self._answered = True
        self._hurry.clear()
        self._seat.send(request)

    async def _defend_if_plain(self, update: Update) -> None:
        """With nothing to lay off there is nothing to decide, so the best defence plays itself."""
        decision = update.view.decision
        if decision and decision.allows(Verb.DEFEND) and not decision.possible_layoffs():
            self._answered = True
            await self._pause(2)
            self._seat.send(Play(update.revision, decision.best_defence()))

    async def _pause(self, count: int = 1) -> None:
        if self._pace.bot_pause:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), count * self._pace.bot_pause)


def _opponent_moved(update: Update) -> bool:
    view = update.view
    moved = bool(view.events) and view.events[-1].seat == view.opponent
    # Another person's moves need no added pause.
    return moved and update.opponent != HUMAN and not view.sheet.stopped

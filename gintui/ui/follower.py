"""Shows a seat's updates at a human pace, and knows what the player has had time to see."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gintui.engine.moves import Move, Verb
from gintui.play.seat import HUMAN, GoOn, Play, Request, Seat, Update
from gintui.ui.pace import Glance, Pace


class Follower:
    def __init__(self, seat: Seat, pace: Pace, first: Update) -> None:
        self.seat = seat
        self._pace = pace
        self._shown = first
        self._answered = False
        self._glance = Glance(0)
        self._hurry = asyncio.Event()

    async def follow(self, show: Callable[[Update, bool], None]) -> None:
        """`show` is also told whether the match has moved on, or the update only answers a request."""
        update, is_news = self._shown, True
        while True:
            if is_news or update.refusal:
                self._answered = False
                # Opened hands and the cover between two people come while Enter may still be going.
                changed_hands = update.view.seat != self._shown.view.seat
                self.start_seeing(surprise=changed_hands or update.view.opponent_hand is not None)
            self._shown = update
            show(update, is_news)
            if is_news:
                await self._defend_if_plain(update)
            update = await self.seat.receive()
            is_news = update.revision != self._shown.revision
            if is_news and _opponent_moved(update):
                await self._beat()

    @property
    def waiting(self) -> bool:
        """Whether the next thing to happen is not up to the player."""
        view = self._shown.view
        return self._answered or (view.turn is not None and view.decision is None)

    def hurry(self) -> None:
        """Cut short the opponent's beats, up to the player's next move."""
        if self.waiting:
            self._hurry.set()

    def start_seeing(self, surprise: bool = False) -> None:
        self._glance = Glance(self._pace.glance if surprise else 0)

    def saw_table(self, input_time: float) -> bool:
        """Whether a key pressed at that time can have been meant for what is on the table now."""
        return self._glance.passed(input_time) and not self.waiting

    def play(self, move: Move) -> None:
        self._answer(Play(self._shown.revision, move))

    def go_on(self) -> None:
        self._answer(GoOn(self._shown.revision))
        # After the last deal nothing new will come.
        self._answered = self._shown.view.sheet.winner is None

    def _answer(self, request: Request) -> None:
        self._answered = True
        self._hurry.clear()
        self.seat.send(request)

    async def _defend_if_plain(self, update: Update) -> None:
        """With nothing to lay off there is nothing to decide, so the best defence plays itself."""
        decision = update.view.decision
        if decision and decision.allows(Verb.DEFEND) and not decision.possible_layoffs():
            self._answered = True
            await self._beat(2)
            self.seat.send(Play(update.revision, decision.best_defence()))

    async def _beat(self, count: int = 1) -> None:
        if self._pace.beat:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), count * self._pace.beat)


def _opponent_moved(update: Update) -> bool:
    view = update.view
    moved = bool(view.events) and view.events[-1].seat == view.opponent
    # A person takes their own time.
    return moved and update.opponent != HUMAN and view.sheet.resigned is None

"""The `Seat` of whoever is at this keyboard, with the referee in the same process."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gintui.engine.errors import GinError
from gintui.play.referee import Referee
from gintui.play.seat import Archive, Arrange, Request, Resign, Update
from gintui.storage.errors import SaveError
from gintui.text.phrases import Reason

SECONDS_BEFORE_RETRY = 1.0


class LocalSeat:
    def __init__(
        self,
        referee: Referee,
        *,
        on_leave: Callable[[], None] = lambda: None,
        adapt: Callable[[Update], Update] = lambda update: update,
    ) -> None:
        self._referee, self._on_leave, self._adapt = referee, on_leave, adapt
        self._people = [seat for seat, player in enumerate(referee.saved.players) if not player.level]
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()
        self._updates: asyncio.Queue[Update | None] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._idle = asyncio.Event()
        self._is_bot_unsaved = False

    def send(self, request: Request) -> None:
        if not self._started().done():
            self._idle.clear()
            self._requests.put_nowait(request)

    async def receive(self) -> Update:
        task = self._started()
        if update := await self._updates.get():
            return update
        # Raise the referee's exception, if it had one. Otherwise the player has left.
        task.result()
        raise asyncio.CancelledError

    async def idle(self) -> None:
        """Returns once every request sent so far, and the bot moves after it, are handled and published."""
        if self._task:
            await self._idle.wait()

    async def finished_deals(self) -> Archive:
        return Archive.of(self._referee.saved)

    async def leave(self) -> Reason | None:
        if self._task:
            self._requests.put_nowait(None)
            await asyncio.wait([self._task])
        self._on_leave()
        return self._referee.save_warning

    def _started(self) -> asyncio.Task[None]:
        """Started on first use, because a seat may be made outside the event loop."""
        self._task = self._task or asyncio.create_task(self._run())
        return self._task

    async def _run(self) -> None:
        try:
            await self._referee.flush()
            for seat in self._people:
                self._referee.subscribe(seat, self._show)
            await self._try(self._referee.move_bots())
            while request := await self._next_request():
                await self._try(self._referee.handle(self._sender_of(request), request))
            await self._referee.flush()
        finally:
            self._updates.put_nowait(None)
            self._idle.set()

    async def _try(self, change: Awaitable[None]) -> None:
        try:
            await change
            self._is_bot_unsaved = False
        except GinError as error:
            self._is_bot_unsaved |= isinstance(error, SaveError) and self._referee.is_bots_turn
            self._show(self._referee.update_for(self._seat_at_keyboard(), refusal=Reason.of(error)))

    async def _next_request(self) -> Request | None:
        if self._requests.empty():
            self._idle.set()
        # No key of the player's would make the bot move again.
        while self._is_bot_unsaved:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BEFORE_RETRY):
                    return await self._requests.get()
            await self._try(self._referee.move_bots())
        return await self._requests.get()

    def _sender_of(self, request: Request) -> int:
        if isinstance(request, Arrange | Resign) and request.seat in self._people:
            return request.seat
        return self._seat_at_keyboard()

    def _seat_at_keyboard(self) -> int:
        """Of two people, the one to move or, after a deal, the last who moved."""
        deal = self._referee.saved.match.current
        if len(self._people) == 1 or not deal:
            return self._people[0]
        return deal.events[-1].seat if deal.result else deal.turn

    def _show(self, update: Update) -> None:
        if update.view.seat == self._seat_at_keyboard():
            self._updates.put_nowait(self._adapt(update))

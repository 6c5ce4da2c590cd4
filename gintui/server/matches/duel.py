"""The referee of one match between two people. A change is on disk before either of them sees it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Protocol

from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match, finished_part
from gintui.engine.scoring import SEATS
from gintui.play import transitions
from gintui.play.lobby import CLAIM_AFTER_DAYS
from gintui.play.seat import HUMAN, NO_HINTS, Arrange, AskForHint, GoOn, Play, Request, Resign, Update
from gintui.server.matches.store import write_duel
from gintui.storage.errors import SaveError
from gintui.storage.record import SavedMatch, names_of
from gintui.storage.writing import Encoder, encode
from gintui.text.phrases import Reason


class Clerk(Protocol):
    """Keeps what is not in the match's own file."""

    def note_gone_on(self, duel: str, seat: int, deals: int) -> None: ...

    def is_on(self, duel: str, seat: int) -> bool: ...

    def call_back(self, duel: str, seat: int, words: Reason) -> None:
        """Tell a player who is not at the table, if they are on."""


def is_claimable(seat: int, turn: int | None, last_move: datetime | None) -> bool:
    """Counted from the last move, so that nobody can sit on their own turn and then claim at once."""
    waited = datetime.now(UTC) - last_move if last_move else timedelta()
    return turn == 1 - seat and waited >= timedelta(days=CLAIM_AFTER_DAYS)


class Duel:
    def __init__(self, path: Path, saved: SavedMatch, gone_on: list[int], clerk: Clerk) -> None:
        """`gone_on` counts, for each seat, the deals whose end it has seen and left."""
        self.id, self._path, self._clerk = path.stem, path, clerk
        self.saved = self._on_disk = saved
        self._encoder = Encoder()
        self._gone_on = gone_on
        self._seated: dict[int, Callable[[Update], None]] = {}
        self._changing = asyncio.Lock()

    @property
    def is_over(self) -> bool:
        return self.saved.match.winner is not None

    def sit(self, seat: int, show: Callable[[Update], None]) -> None:
        self._seated[seat] = show
        self.publish(*SEATS)

    async def leave(self, seat: int) -> None:
        self._seated.pop(seat, None)
        self.publish(1 - seat)
        async with self._changing:
            # The order of one's cards is no move, so it waits for the next one, or for this.
            if self.saved is not self._on_disk:
                with suppress(SaveError):
                    await self._store(self.saved)

    async def answer(self, seat: int, request: Request) -> None:
        """A refusal goes back in an update, as from any seat."""
        try:
            await self.handle(seat, request)
        except GinError as error:
            self.publish(seat, refusal=Reason.of(error))

    async def handle(self, seat: int, request: Request) -> None:
        async with self._changing:
            if isinstance(request, Play | GoOn) and request.revision != _revision(self._shown_to(seat)):
                raise IllegalMove(Refusal.OUT_OF_DATE)
            match request:
                case Play(move=move) if self._shown_to(seat).turn == seat:
                    await self._commit(seat, transitions.with_move(self.saved, move))
                case Play():
                    raise GinError(N_("It is not your turn"))
                case AskForHint():
                    raise GinError(NO_HINTS)
                case GoOn():
                    await self._go_on(seat)
                case Arrange(layout=layout) if request.seat == seat:
                    self.saved = transitions.with_layout(self.saved, seat, layout)
                case Resign() if request.seat == seat or self._can_claim(seat):
                    await self._commit(seat, transitions.with_resignation(self.saved, request.seat))
                case _:
                    raise IllegalMove(Refusal.NOT_YOUR_SEAT)

    def publish(self, *seats: int, refusal: Reason | None = None) -> None:
        for seat in seats:
            if show := self._seated.get(seat):
                show(self._update(seat, refusal))

    def finished_deals(self) -> bytes:
        """As a save file with no seed."""
        return encode(SavedMatch(finished_part(self.saved.match), self.saved.players))

    async def _go_on(self, seat: int) -> None:
        """Whoever leaves a showdown first has the next cards dealt; the other finds them waiting."""
        match = self.saved.match
        if match.winner is None and self._shown_to(seat).turn is not None:
            raise IllegalMove(Refusal.DEAL_IS_OPEN)
        if match.winner is None and match.turn is None:
            await self._commit(seat, transitions.with_next_deal(self.saved))
        self._gone_on[seat] = len(match.sheet.results if match.winner is None else match.deals)
        self._clerk.note_gone_on(self.id, seat, self._gone_on[seat])
        self.publish(seat)

    async def _commit(self, mover: int, saved: SavedMatch) -> None:
        other, before = 1 - mover, self.saved.match
        await self._store(transitions.stamped(saved))
        self.publish(*SEATS)
        name, match = names_of(saved.players)[mover], saved.match
        if other not in self._seated and match.winner is not None:
            self._clerk.call_back(
                self.id, other, Reason(N_("Your match against {name} is over"), {"name": name})
            )
        elif other not in self._seated and match.turn == other != before.turn:
            self._clerk.call_back(self.id, other, Reason(N_("Your turn against {name}"), {"name": name}))

    async def _store(self, saved: SavedMatch) -> None:
        await write_duel(self._path, saved, self._encoder)
        self.saved = self._on_disk = saved

    def _shown_to(self, seat: int) -> Match:
        match = self.saved.match
        assert match.current
        has_moved = any(event.seat == seat for event in match.current.events)
        at_showdown = self._gone_on[seat] < len(match.sheet.results) and not has_moved
        return finished_part(match) if at_showdown and match.winner is None else match

    def _can_claim(self, seat: int) -> bool:
        away = 1 - seat not in self._seated
        return away and is_claimable(seat, self.saved.match.turn, self.saved.details.updated)

    def _update(self, seat: int, refusal: Reason | None) -> Update:
        shown, details = self._shown_to(seat), self.saved.details
        return Update(
            revision=_revision(shown),
            view=shown.view(seat),
            names=names_of(self.saved.players),
            opponent=HUMAN,
            layout=details.layouts[seat],
            cut=details.cut,
            online_id=self.id,
            opponent_present=1 - seat in self._seated,
            opponent_elsewhere=1 - seat not in self._seated and self._clerk.is_on(self.id, 1 - seat),
            claimable=self._can_claim(seat),
            refusal=refusal,
        )


def _revision(shown: Match) -> int:
    """Made of what the seat is shown, so that the other's going on does not make its answer stale."""
    assert shown.current
    return len(shown.earlier) << 20 | len(shown.current.events) << 1 | (shown.sheet.resigned is not None)

"""Runs one match: checks each request, moves the bots, saves, and then sends each subscriber its view."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple, TypeAlias

from gintui.bots.errors import WeightsError
from gintui.bots.levels import find_level
from gintui.engine.cards import Cards
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match
from gintui.engine.moves import Move
from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.engine.sheet import EndReason
from gintui.engine.shuffle import bot_seed
from gintui.engine.view import View
from gintui.play import transitions
from gintui.play.lobby import CLAIM_AFTER_DAYS
from gintui.play.seat import (
    HUMAN,
    NO_HINTS,
    NO_TAKE_BACKS,
    Arrange,
    AskForHint,
    GoOn,
    Play,
    Request,
    Resign,
    TakeBack,
    Update,
)
from gintui.play.showdown import shown_to
from gintui.play.store import StaleError, Store, acknowledged_deals
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import Moment, SavedMatch, names_of
from gintui.text.phrases import Reason

OUT_OF_DATE = N_("The table changed before that move arrived")
NOT_YOUR_SEAT = N_("That is not your seat")

_TRIES_IF_STALE = 3

Subscriber: TypeAlias = Callable[[Update], None]


class MatchEnd(NamedTuple):
    reason: EndReason
    winner: int | None
    by: int
    """The seat whose move, resignation or claim ended it."""


class Script(NamedTuple):
    """Replaces the shuffle and the bot, and may refuse a legal move by raising a `GinError`."""

    deck: Callable[[int], Cards]
    bot_move: Callable[[View], Move]
    check_move: Callable[[Match, Move], None]


def check_playable(levels: Pair[str | None]) -> None:
    if all(levels):
        raise GinError(N_("Both players of this match are bots, so it can only be replayed"))
    for level in filter(None, levels):
        find_level(level)


def is_claimable(seat: int, turn: int | None, last_move: datetime | None) -> bool:
    """Counted from the last move, so that a player cannot delay their own turn and then claim at once."""
    waited = datetime.now(UTC) - last_move if last_move else timedelta()
    return turn == 1 - seat and waited >= timedelta(days=CLAIM_AFTER_DAYS)


class Referee:
    def __init__(
        self,
        saved: SavedMatch,
        store: Store | None = None,
        *,
        online_id: str | None = None,
        acknowledged: Pair[int] | None = None,
        script: Script | None = None,
    ) -> None:
        """Without `online_id` the players share one screen: both are present and leave a showdown together.

        `acknowledged` counts, for each seat, the deals whose showdown it has left.
        """
        levels = saved.players[0].level, saved.players[1].level
        check_playable(levels)
        self._bots = {seat: find_level(level) for seat, level in enumerate(levels) if level}
        self._store, self._online_id, self._script = store, online_id, script
        self._acknowledged = acknowledged or acknowledged_deals(saved)
        self.saved = transitions.ready_to_play(saved, script.deck(1) if script else None)
        self.save_warning: Reason | None = None
        self.on_turn: list[Callable[[int], None]] = []
        """Called with the seat that the turn has passed to."""
        self.on_end: list[Callable[[MatchEnd], None]] = []
        """Called once, after the change that ends the match has been saved and published."""
        self.is_present_elsewhere: Callable[[int], bool] = lambda _seat: False
        """Whether the seat's player is subscribed to another referee of this match."""
        self.on_publish: list[Callable[[], None]] = []
        self._announcement: Reason | None = None
        self._subscribers: Pair[list[Subscriber]] = [], []
        self._lock = asyncio.Lock()

    @property
    def is_over(self) -> bool:
        return self.saved.match.is_over

    @property
    def is_bots_turn(self) -> bool:
        return self.saved.match.turn in self._bots

    @property
    def shown_to_both(self) -> Match:
        """At the last showdown until both players have left it."""
        return min(
            (self._shown_to(seat, self.saved.match) for seat in SEATS), key=lambda each: len(each.earlier)
        )

    def is_present(self, seat: int) -> bool:
        return not self._online_id or bool(self._subscribers[seat]) or self.is_present_elsewhere(seat)

    def subscribe(self, seat: int, subscriber: Subscriber) -> None:
        """The subscriber gets this seat's view now and after every change."""
        was_present = self.is_present(seat)
        self._subscribers[seat].append(subscriber)
        subscriber(self.update_for(seat))
        if not was_present:
            self.publish(1 - seat)

    def unsubscribe(self, seat: int, subscriber: Subscriber) -> None:
        self._subscribers[seat].remove(subscriber)
        if not self.is_present(seat):
            self.publish(1 - seat)

    def publish(self, *seats: int, saved: SavedMatch | None = None, refusal: Reason | None = None) -> None:
        for seat in seats:
            if self._subscribers[seat]:
                update = self.update_for(seat, saved, refusal)
                for subscriber in self._subscribers[seat]:
                    subscriber(update)
        self._announcement = None
        for on_publish in self.on_publish:
            on_publish()

    async def flush(self) -> None:
        """Save whatever the store lacks: a new match's first deal, or a change that failed."""
        async with self._lock:
            await self._save(self.saved, self._acknowledged, flush=True)

    async def reload(self) -> None:
        """Take up what another referee of the match has saved."""
        async with self._lock:
            await self._reload()

    async def handle(self, seat: int, request: Request) -> None:
        """Returns once the bots have replied. Raises a `GinError` if the request is refused."""
        async with self._lock:
            for tries_left in reversed(range(_TRIES_IF_STALE)):
                try:
                    await self._handle(seat, request)
                    break
                except StaleError:
                    await self._reload()
                    if not tries_left:
                        raise
        await self.move_bots()

    async def _reload(self) -> None:
        if self._store and (newer := await self._store.newer()):
            self.saved, self._acknowledged = newer
            self.publish(*SEATS)

    async def _handle(self, seat: int, request: Request) -> None:
        saved, shown = self.saved, self._shown_to(seat, self.saved.match)
        if isinstance(request, AskForHint) and not self._bots:
            raise GinError(NO_HINTS)
        if isinstance(request, Play | GoOn | AskForHint | TakeBack) and request.revision != _revision(shown):
            raise GinError(OUT_OF_DATE)
        match request:
            case Play(move=move):
                if shown.turn != seat:
                    raise GinError(N_("It is not your turn"))
                if self._script:
                    self._script.check_move(shown, move)
                await self._commit(seat, [transitions.with_move(saved, move)])
            case GoOn():
                await self._go_on(seat, shown)
            case AskForHint():
                await self._commit(seat, [transitions.with_hint(saved)])
            case TakeBack():
                if not (self._bots and saved.details.practice):
                    raise GinError(NO_TAKE_BACKS)
                seen = len(saved.match.earlier)
                await self._commit(seat, [transitions.with_move_taken_back(saved, seat)], (seen, seen))
            case Arrange(layout=layout) if request.seat == seat:
                # The screen already shows the layout, so only a problem in saving it needs an update.
                warning = self.save_warning
                await self._save(transitions.with_layout(saved, seat, layout), self._acknowledged)
                if self._announcement or self.save_warning != warning:
                    self.publish(*SEATS)
            case Resign() if request.seat == seat:
                await self._commit(seat, [transitions.with_resignation(saved, seat)])
            case Resign() if self._can_claim(seat):
                await self._commit(seat, [transitions.stopped(saved, EndReason.ABANDONED, 1 - seat)])
            case _:
                raise GinError(NOT_YOUR_SEAT)

    async def move_bots(self) -> None:
        """A bot's whole turn is saved in one write, and then published move by move."""
        if not self.is_bots_turn:
            return
        # Let the screen draw the player's own move before the bot's thread competes with it.
        await asyncio.sleep(0)
        async with self._lock:
            seat, steps = self.saved.match.turn, list[SavedMatch]()
            failure = await asyncio.to_thread(self._play_bot_turn, steps)
            if steps and seat is not None:
                await self._commit(seat, steps)
            if failure:
                self.publish(*SEATS, refusal=failure)

    def _play_bot_turn(self, steps: list[SavedMatch]) -> Reason | None:
        """Appends the record after each move. Returns why the bot could not finish, if it could not."""
        saved, seed = self.saved, self.saved.details.seed
        assert seed
        while (seat := saved.match.turn) is not None and seat in self._bots:
            view = saved.match.view(seat)
            chance = Random(bot_seed(seed, view.deal_number, len(view.events) + 1))
            try:
                move = self._script.bot_move(view) if self._script else self._bots[seat].choose(view, chance)
            except WeightsError as error:
                return Reason.of(error)
            steps.append(saved := transitions.with_move(saved, move))
        return None

    async def _go_on(self, seat: int, shown: Match) -> None:
        """The first player to leave a showdown starts the next deal."""
        if shown.turn is not None:
            raise IllegalMove(Refusal.DEAL_IS_OPEN)
        saved, match = self.saved, self.saved.match
        if match.turn is None and not self.is_over:
            deck = self._script.deck(len(match.deals) + 1) if self._script else None
            saved = transitions.with_next_deal(saved, deck)
        seen = len(match.deals if self.is_over else match.sheet.results)
        await self._commit(
            seat, [saved], by_seat(seat, seen, self._acknowledged[1 - seat] if self._online_id else seen)
        )

    async def _commit(self, by: int, steps: Sequence[SavedMatch], seen: Pair[int] | None = None) -> None:
        """Save the last step, publish each, and call the listeners."""
        before, match = self.saved.match, steps[-1].match
        await self._save(steps[-1], seen or self._acknowledged)
        if match is before:
            self.publish(by)
            return
        for step in (*steps[:-1], self.saved):
            self.publish(*SEATS, saved=step)
        # The engine refuses any change to a finished match, so this is reached only once.
        if reason := match.sheet.end_reason:
            for on_end in self.on_end:
                on_end(MatchEnd(reason, match.winner, by))
        elif match.turn == 1 - by != before.turn:
            for on_turn in self.on_turn:
                on_turn(1 - by)

    async def _save(self, saved: SavedMatch, acknowledged: Pair[int], flush: bool = False) -> None:
        if self._store:
            try:
                saved, self._announcement = await self._store.save(saved, acknowledged, flush)
                self.save_warning = None
            except SaveError as error:
                if self._store.must_succeed:
                    raise
                self.save_warning = Reason.of(error)
        self.saved, self._acknowledged = saved, acknowledged

    def _shown_to(self, seat: int, match: Match) -> Match:
        return shown_to(seat, match, self._acknowledged)

    def _can_claim(self, seat: int) -> bool:
        saved = self.saved
        return not self.is_present(1 - seat) and is_claimable(seat, saved.match.turn, saved.details.updated)

    def update_for(self, seat: int, saved: SavedMatch | None = None, refusal: Reason | None = None) -> Update:
        """What this seat may see of the match, now or at an earlier step."""
        saved = saved or self.saved
        shown, details = self._shown_to(seat, saved.match), saved.details
        view = shown.view(seat)
        return Update(
            revision=_revision(shown),
            view=view,
            names=names_of(saved.players),
            opponent=saved.players[1 - seat].level or HUMAN,
            layout=details.layouts[seat],
            cut=details.cut,
            shared=not (self._bots or self._online_id),
            practice=details.practice is not None,
            earlier_players=details.earlier_players,
            hinted=bool(self._bots) and Moment(view.deal_number, len(view.events)) in details.hints,
            online_id=self._online_id,
            opponent_present=self.is_present(1 - seat),
            claimable=self._can_claim(seat),
            announcement=self._announcement,
            save_warning=self.save_warning,
            refusal=refusal,
        )


def _revision(shown: Match) -> int:
    """Computed from what the seat is shown, so it survives a reload and the opponent's leaving a showdown."""
    assert shown.current
    return (len(shown.earlier) << 20) + len(shown.current.events) + bool(shown.sheet.stopped)

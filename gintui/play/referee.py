"""Runs one match: takes a seat's requests, lets bots move, and saves every change before telling anyone."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from gintui.bots.errors import WeightsError
from gintui.bots.levels import find_level
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match
from gintui.engine.moves import Move
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.shuffle import SEED_BYTES, bot_chance
from gintui.engine.view import View
from gintui.play import transitions
from gintui.play.seat import (
    HUMAN,
    NO_HINTS,
    Archive,
    Arrange,
    AskForHint,
    GoOn,
    Play,
    Request,
    Resign,
    Update,
)
from gintui.storage.errors import SaveError
from gintui.storage.match_file import MatchFile
from gintui.storage.record import Moment, SavedMatch, names_of
from gintui.text.phrases import Reason

_FILE_REPLACED = N_(
    "Another program replaced this match's save. Your moves are safe in a new file, and Matches lists both."
)


def check_playable(levels: Pair[str | None]) -> None:
    if all(levels):
        raise GinError(N_("Both players of this match are bots, so it can only be replayed"))
    for level in filter(None, levels):
        find_level(level)


class Table:
    """A match on this machine, and the `Seat` of whoever is at the keyboard."""

    def __init__(self, saved: SavedMatch, file: MatchFile | None) -> None:
        """With no file, nothing is saved."""
        check_playable((saved.players[0].level, saved.players[1].level))
        self._bots = {
            seat: find_level(player.level) for seat, player in enumerate(saved.players) if player.level
        }
        self._file, self._file_id = file, file and file.id
        self._has_saved = False
        self._seed = saved.details.seed or secrets.token_bytes(SEED_BYTES)
        self._saved = transitions.amended(saved, seed=self._seed)
        self._on_disk = saved if file and file.exists else None
        if saved.match.deals:
            self._saved = transitions.with_hands_laid_out(self._saved)
        else:
            self._deal()
        self._seat = self._seat_at_keyboard()
        self._revision = 0
        self._save_warning: Reason | None = None
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()
        self._updates: asyncio.Queue[Update | None] = asyncio.Queue()
        self._running: asyncio.Task[None] | None = None

    def send(self, request: Request) -> None:
        self._requests.put_nowait(request)

    async def receive(self) -> Update:
        if self._running is None:
            self._running = asyncio.create_task(self._run())
            self._running.add_done_callback(lambda _: self._updates.put_nowait(None))
        update = await self._updates.get()
        if update is None:
            # A fault in the match is raised to whoever is waiting, and otherwise they have left.
            self._running.result()
            raise asyncio.CancelledError
        return update

    async def finished_deals(self) -> Archive:
        return Archive.of(self._saved)

    async def leave(self) -> Reason | None:
        if self._running:
            self._requests.put_nowait(None)
            await asyncio.wait([self._running])
        if self._file:
            self._file.close()
        return self._save_warning

    @property
    def _match(self) -> Match:
        return self._saved.match

    @property
    def _now(self) -> Moment:
        return Moment(len(self._match.deals), len(self._match.deals[-1].moves))

    async def _run(self) -> None:
        await self._commit()
        await self._let_bots_move()
        while request := await self._requests.get():
            try:
                self._handle(request)
            except GinError as error:
                self._publish(Reason.of(error))
            else:
                await self._commit()
                await self._let_bots_move()
        if self._save_warning or await self._is_save_lost():
            await self._save()

    async def _is_save_lost(self) -> bool:
        """A sync tool may put back an earlier copy after the last move."""
        if not (self._file and self._has_saved):
            return False
        return await asyncio.to_thread(self._file.has_lost, self._match)

    def _handle(self, request: Request) -> None:
        if isinstance(request, Play | GoOn | AskForHint) and request.revision != self._revision:
            raise IllegalMove(Refusal.OUT_OF_DATE)
        if isinstance(request, Arrange | Resign) and (
            request.seat not in SEATS or request.seat in self._bots
        ):
            raise IllegalMove(Refusal.NOT_YOUR_SEAT)
        match request:
            case Play(move=move):
                self._play(move)
            case Arrange(seat=seat, layout=layout):
                self._saved = transitions.with_layout(self._saved, seat, layout)
            case GoOn() if self._match.winner is not None:
                self._saved = transitions.amended(self._saved, at_showdown=False)
            case GoOn():
                self._deal()
                self._revision += 1
            case AskForHint() if not self._bots:
                raise GinError(NO_HINTS)
            case AskForHint() if self._match.turn is not None:
                hints = dict.fromkeys((*self._saved.details.hints, self._now))
                self._saved = transitions.amended(self._saved, hints=tuple(hints))
            case Resign(seat=seat):
                self._saved = transitions.with_resignation(self._saved, seat)
                self._revision += 1

    async def _let_bots_move(self) -> None:
        """A bot's whole turn is saved at once, and then shown move by move."""
        steps, failure = [], None
        # The player's own move is drawn first, rather than sharing the interpreter with the bot.
        await asyncio.sleep(0)
        try:
            while (seat := self._match.turn) is not None and seat in self._bots:
                self._play(await asyncio.to_thread(self._bot_move, self._match.view(seat)))
                steps.append(self._update())
        except WeightsError as error:
            failure = Reason.of(error)
        if steps:
            await self._commit(steps[:-1])
        if failure:
            self._publish(failure)

    def _bot_move(self, view: View) -> Move:
        chance = Random(bot_chance(self._seed, view.deal_number, len(view.events) + 1))
        return self._bots[view.seat].choose(view, chance)

    def _play(self, move: Move) -> None:
        played = transitions.with_move(self._saved, move)
        self._saved = transitions.amended(played, at_showdown=played.match.winner is not None)
        self._revision += 1

    def _deal(self) -> None:
        self._saved = transitions.with_next_deal(self._saved)

    async def _commit(self, steps_before: Sequence[Update] = ()) -> None:
        # Merely looking at a match does not make it the latest.
        if self._saved != self._on_disk:
            self._saved = transitions.stamped(self._saved)
            await self._save()
        for step in steps_before:
            self._updates.put_nowait(replace(step, save_warning=self._save_warning))
        self._publish()

    async def _save(self) -> None:
        try:
            if self._file:
                await asyncio.to_thread(self._file.write, self._saved)
            self._on_disk, self._save_warning = self._saved, None
            self._has_saved = True
        except SaveError as error:
            self._save_warning = Reason.of(error)

    def _seat_at_keyboard(self) -> int:
        """Of two people, the one to move or, when nobody is, the last who did."""
        deal, people = self._match.current, [seat for seat in SEATS if seat not in self._bots]
        if len(people) == 1 or not deal:
            return people[0]
        return deal.events[-1].seat if deal.result else deal.turn

    def _publish(self, refusal: Reason | None = None) -> None:
        self._seat = self._seat_at_keyboard()
        announcement = None
        if self._file and self._file.id != self._file_id and not self._save_warning:
            self._file_id, announcement = self._file.id, Reason(_FILE_REPLACED, {})
        self._updates.put_nowait(replace(self._update(), refusal=refusal, announcement=announcement))

    def _update(self) -> Update:
        return Update(
            revision=self._revision,
            view=self._match.view(self._seat),
            names=names_of(self._saved.players),
            layout=self._saved.details.layouts[self._seat],
            cut=self._saved.details.cut,
            opponent=self._saved.players[1 - self._seat].level or HUMAN,
            shared=not self._bots,
            save_warning=self._save_warning,
            hinted=bool(self._bots) and self._now in self._saved.details.hints,
            practice=self._saved.details.practice is not None,
            earlier_players=self._saved.details.earlier_players,
        )

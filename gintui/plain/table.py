"""Follows one seat: sends its requests, and says what each update changed."""

import asyncio

from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.moves import Move, Verb
from gintui.plain import deal_lines, score_lines
from gintui.plain.clock import ClockWarnings, clock_words, terms_lines
from gintui.plain.deal_lines import Lines
from gintui.plain.voice import Voice
from gintui.play.clock import Stage
from gintui.play.seat import HUMAN, AskForHint, GoOn, Play, Request, Seat, Update
from gintui.text import game, prompts
from gintui.text.i18n import _
from gintui.text.phrases import Reason, explain, say
from gintui.text.rule_names import rules_label


class Table:
    def __init__(self, seat: Seat, first: Update, voice: Voice) -> None:
        self.seat, self.update, self._voice = seat, first, voice
        self.incoming = asyncio.create_task(seat.receive())
        self.warnings = ClockWarnings()
        self._told: Update | None = None

    @property
    def is_over(self) -> bool:
        return self.update.view.sheet.is_over

    def decision(self) -> Decision:
        view = self.update.view
        if view.decision:
            return view.decision
        if self.is_over:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        raise GinError(N_("The deal is over. Type next") if view.result else N_("It is not your turn"))

    async def begin(self) -> None:
        self._voice.say_all(_match_lines(self.update))
        self._voice.say_all(_save_lines(None, self.update))
        await self._settle()

    async def follow(self) -> None:
        """Takes an update that no request of the player's caused."""
        await self._receive()
        await self._settle()

    async def play(self, move: Move) -> None:
        await self.send(Play(self.update.revision, move))

    async def send(self, request: Request) -> None:
        """Returns once it is answered and any bot has replied, so that the next command is in turn."""
        await self._ask(request)
        await self._settle()

    def prompt(self) -> None:
        self._voice.say_all(deal_lines.prompt_lines(self.update))

    async def leave(self) -> Reason | None:
        self.incoming.cancel()
        return await self.seat.leave()

    async def _ask(self, request: Request) -> None:
        revision, is_answered = self.update.revision, False
        self.seat.send(request)
        while not is_answered:
            update = await self._receive()
            is_hinted = isinstance(request, AskForHint) and update.hinted
            is_answered = update.revision != revision or bool(update.refusal) or is_hinted

    async def _receive(self) -> Update:
        before, self.update = self.update, await self.incoming
        self.incoming = asyncio.create_task(self.seat.receive())
        self._voice.say_all(_save_lines(before, self.update))
        # A bot's move that cannot be saved is refused again every second.
        if self.update.refusal and not (_awaits_bot(self.update) and self.update.refusal == before.refusal):
            self._voice.refuse(explain(self.update.refusal))
        return self.update

    async def _settle(self) -> None:
        while True:
            while _awaits_bot(self.update) and not self.update.refusal:
                await self._receive()
            self._tell()
            update, decision = self.update, self.update.view.decision
            if (
                update.refusal
                or not (decision and decision.allows(Verb.DEFEND))
                or decision.possible_layoffs()
            ):
                return
            # With nothing to lay off there is nothing to decide.
            await self._ask(Play(update.revision, decision.best_defence()))

    def _tell(self) -> None:
        before, update = self._told, self.update
        self._told = update
        self._voice.say_all(_presence_lines(before, update))
        if not before or before.revision != update.revision:
            self._voice.say_all(_news_lines(before, update))
            if self.is_over:
                # Otherwise the match would still be offered as one to continue.
                self.seat.send(GoOn(update.revision))
        self._voice.say_all(_rating_lines(before, update))


def _awaits_bot(update: Update) -> bool:
    return update.opponent != HUMAN and update.view.turn == update.view.opponent


def _match_lines(update: Update) -> Lines:
    names, view = update.names, update.view
    yield say(_("Gin Rummy: {first} against {second}"), first=names[view.seat], second=names[view.opponent])
    yield say(
        _("Rules: {rules}, {length}"), rules=rules_label(view.rules), length=game.match_length(view.sheet)
    )
    if update.table:
        yield from terms_lines(update.table.terms)
    if view.sheet.results and not (view.result or view.sheet.is_over):
        yield from score_lines.standing_lines(names, view.sheet)


def _news_lines(before: Update | None, update: Update) -> Lines:
    view = update.view
    is_same_deal = before is not None and before.view.deal_number == view.deal_number
    if before and is_same_deal:
        yield from deal_lines.move_lines(update, len(before.view.events))
    else:
        yield from deal_lines.opening_lines(update)
        yield from deal_lines.move_lines(update, deal_lines.last_turn_begins(view))
    if view.result or view.sheet.is_over:
        yield from score_lines.standing_lines(update.names, view.sheet)
        yield from score_lines.closing_lines(update.names, view.sheet)
    # A person's draw and discard come one at a time, and the turn is still theirs between them.
    if not (before and is_same_deal and before.view.turn == view.turn == view.opponent):
        yield from deal_lines.prompt_lines(update)
    clock = update.table.clock if update.table else None
    if clock and (view.decision or view.result) and (not before or clock.stage is not Stage.TURN):
        yield clock_words(update)


def _save_lines(before: Update | None, update: Update) -> Lines:
    if update.announcement:
        yield explain(update.announcement)
    if update.save_warning and not (before and before.save_warning == update.save_warning):
        yield say(_("The last moves could not be saved: {cause}"), cause=update.save_warning)


def _presence_lines(before: Update | None, update: Update) -> Lines:
    name = update.names[update.view.opponent]
    if update.opponent_present != (before.opponent_present if before else True):
        is_back = say(_("{name} is at the table"), name=name)
        yield is_back if update.opponent_present else prompts.absence(name, update.opponent_elsewhere)


def _rating_lines(before: Update | None, update: Update) -> Lines:
    table, seat = update.table, update.view.seat
    was_told = before and before.table and before.table.rating_changes[seat] is not None
    if table and table.rating_changes[seat] is not None and (rating := table.ratings[seat]) and not was_told:
        yield say(_("Your rating is now {rating}"), rating=rating.value)

"""The table: the deal in play and its showdown. It knows the match only through a seat."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.moves import Move, Verb
from gintui.engine.view import View
from gintui.play.lobby import Notice
from gintui.play.seat import HUMAN, NO_TAKE_BACKS, Arrange, Resign, Seat, Update
from gintui.play.update_pacer import UpdatePacer
from gintui.storage.hand_layout import Layout
from gintui.text import prompts
from gintui.text.i18n import _
from gintui.text.phrases import Strong, explain, say
from gintui.ui import navigation
from gintui.ui.cards import grouping
from gintui.ui.common.cursor import HandCursor
from gintui.ui.common.match_screen import MatchScreen
from gintui.ui.common.move_screen import MoveScreen
from gintui.ui.drawing.blocks import lay_out, side_panel_width
from gintui.ui.drawing.panes import Placed
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.guard import FIRST_REPEAT, NEW_SCREEN, REACTION, SAME_BURST, ShownCards
from gintui.ui.table import scene as scenes
from gintui.ui.table.hint import TableHint
from gintui.ui.toolkit.frame import StatusBar

if TYPE_CHECKING:
    from gintui.ui.table.online import TableClock
    from gintui.ui.table.panel import SidePanel

_PANEL_FROM, _NARROWEST_PANEL = 100, 18


class TableScreen(MatchScreen, MoveScreen):
    CONTROLS = (*controls.AT_THE_TABLE, controls.PICK)

    def __init__(self, seat: Seat, first: Update) -> None:
        super().__init__(first)
        self._seat, self._pacer = seat, UpdatePacer(seat, self.app.pace, first)
        self._online: TableClock | None = None
        if first.table:
            from gintui.ui.table import online

            self._online = online.TableClock(self, first)
        self.cursor, self._hint = HandCursor(first.layout, first.view), TableHint(self)
        self._covered = scenes.needs_cover(first)
        self._draw_undid_choice = self._move_came_early = False
        self.app.unsaved = first.save_warning

    @property
    def can_choose(self) -> bool:
        view = self.update.view
        return not self._covered and view.opponent_hand is None and not view.sheet.is_over

    @property
    def awaits_player(self) -> bool:
        return self.update.view.decision is not None

    @property
    def reports_unbound_keys(self) -> bool:
        # Any key ends the opponent's pause.
        return not self._pacer.waiting

    @property
    def _knock_discard(self) -> Card | None:
        """The player's choice, if it can knock; otherwise the best discard does."""
        decision, chosen = self.update.view.decision, self.cursor.chosen
        return chosen if decision and self.cursor.by_player and chosen in decision.knock_discards() else None

    @cached_property
    def _panel(self) -> "SidePanel":
        from gintui.ui.table.panel import SidePanel

        return SidePanel()

    def on_mount(self) -> None:
        self.run_worker(self._pacer.follow(self._show))

    def on_unmount(self) -> None:
        if self._online:
            self._online.stop()

    def usable_controls(self) -> tuple[Control, ...]:
        return (*super().usable_controls(), *[controls.NEXT_MATCH] * bool(self._online))

    def status_bar(self, width: int) -> StatusBar | None:
        return self._online.status_bar(width) if self._online else None

    def makes_stale(self, notice: Notice) -> bool:
        return self._online is not None and self._online.makes_stale(notice)

    def _show(self, update: Update, is_news: bool) -> None:
        before, self.update, view = self.update, update, update.view
        if _hand_key(view) != _hand_key(before.view):
            self.cursor, self._covered = HandCursor(update.layout, view), scenes.needs_cover(update)
        if update.revision != before.revision:
            self._draw_undid_choice = self.cursor.by_player and view.new_card is not None
            self.app.warned_of_loss = False
            is_told = self._move_came_early and view.decision and self.can_choose
            self.notice = (_("Your turn. That key came too early, and was ignored."),) if is_told else ()
        self.cursor.follow(view)
        self.app.unsaved = update.save_warning
        self._hint.follow(update)
        if self._online:
            self._online.follow(update)
            if isinstance(top := self.app.screen, MatchScreen):
                top.close_if_outdated()
        if update.announcement:
            self.banner = explain(update.announcement)
        if update.refusal:
            self.notice = explain(update.refusal)
        if (is_news or update.refusal) and self.is_active:
            if view.sheet.stopped:
                self._close_match()
            elif view.decision and view.decision.possible_layoffs():
                self._open_defence()
        self.app.redraw()

    def shown(self) -> ShownCards:
        view = self.update.view
        # Taking the upcard shows nothing new.
        moves = len(view.events) - bool(view.decision and view.decision.just_taken)
        cards = (self, view.deal_number, view.seat, moves, self._covered)
        if not self.can_choose:
            return ShownCards(cards, self.app.pace.showdown_delay)
        # The player asked for a drawn card, and expects the cursor to land on it.
        is_expected = self.cursor.row_before_draw and not self._draw_undid_choice
        return ShownCards(
            cards, SAME_BURST if is_expected else FIRST_REPEAT if self.update.shared else NEW_SCREEN
        )

    def pending_move(self) -> asyncio.Event | None:
        return self._pacer.pending_move()

    def footer_keys(self) -> Sequence[Control]:
        return scenes.table_footer_keys(self.update, self._covered, self.cursor.chosen, self._hint.hint)

    def body(self, area: Region) -> list[Placed]:
        update, view = self.update, self.update.view
        prompt = scenes.table_prompt(update, self._knock_discard)
        hint = None if self.notice else self._hint.hint
        words = hint.band(self.cursor.chosen, area.width) if hint else self.prompt(prompt)
        scene = in_play = scenes.table_scene(
            update, self.cursor.layout, self.cursor.chosen, words, hint, area.size, self.shape
        )
        if self._covered:
            scene = scenes.cover_scene(update)
        elif view.opponent_hand is not None:
            advice = self.prompt(()) if update.advice else None
            scene = scenes.open_hands_scene(update, prompt if advice else self.notice or prompt, advice)
        if area.width < _PANEL_FROM:
            return lay_out(scene, area, self.shape)
        board, panel = area.split_vertical(-side_panel_width(in_play, area, _NARROWEST_PANEL))
        return [*lay_out(scene, board), *self._panel.panes(update, hint, self.cursor.chosen, panel)]

    def input_began(self) -> None:
        super().input_began()
        self._move_came_early = False
        self._pacer.hurry()

    def decision(self) -> Decision:
        view = self.update.view
        if self._covered:
            raise GinError(N_("Press {key} first, to show your hand"), key=Strong("Enter"))
        if self._pacer.waiting:
            # The key ends a bot's pause, so the message is repeated after the bot's moves.
            self._move_came_early = self.update.opponent != HUMAN
            raise GinError(N_("That key came before your turn, and was ignored"))
        if view.decision is None:
            raise IllegalMove(Refusal.MATCH_IS_OVER if view.sheet.is_over else Refusal.DEAL_IS_OVER)
        self.app.guard.check_key()
        return view.decision

    def play(self, move: Move) -> None:
        self._pacer.play(move)

    async def clicked(self, target: object) -> None:
        if not (isinstance(target, Card) and self.can_choose):
            return
        if target == self.cursor.clicked:
            self._discard()
            return
        self.choose(target)
        self.cursor.clicked, decision = target, self.update.view.decision
        if decision and decision.allows(Verb.DISCARD) and target in decision.discards():
            self.notice = say(_("Click {card} again to discard it."), card=target)

    def dragged(self, source: object, target: object) -> None:
        if isinstance(source, Card) and self.can_choose and source in self.update.view.hand:
            self.choose(source)
            if isinstance(target, Card) and target in self.update.view.hand:
                self._arrange(grouping.dropped_on(self.cursor.layout, source, target))
            elif target == scenes.DISCARD_PILE:
                self._discard()

    def action_pile(self) -> None:
        if self.update.view.new_card is None:
            self.action_take()
        elif self.cursor.by_player:
            self._discard()
        else:
            # The player may have meant to take the upcard instead of drawing.
            raise IllegalMove(Refusal.ALREADY_DREW)

    async def action_confirm(self) -> None:
        decision = self.update.view.decision
        if self.update.refusal and self.can_choose and decision and not decision.allows(Verb.DISCARD):
            # This Enter followed a draw that was refused, and must not hide why.
            raise self.update.refusal.as_error()
        if self.can_choose:
            self._discard()
        elif self.update.daily and self.update.view.result:
            self.app.guard.check_go_on()
            await self.app.go_home()
            if not self.app.seat:
                self.app.open(navigation.Study())
                self.app.open(navigation.Daily())
        elif not self._pacer.waiting:
            self._go_on()

    def action_knock(self) -> None:
        self.app.open(
            navigation.Knock(self.update, self.decision().best_knock(self._knock_discard), self.play)
        )
        self.app.guard.named_screen(self.app.screen)

    def action_order(self) -> None:
        if self.can_choose:
            self._arrange(grouping.next_order(self.cursor.layout))
            self.notice = scenes.order_report(self.cursor.layout.order)

    def action_shift(self, step: int) -> None:
        if self.can_choose:
            if not self.cursor.chosen:
                raise GinError(N_("Choose a card first"))
            self._arrange(grouping.nudged(self.cursor.layout, self.cursor.chosen, step))

    def action_melds(self) -> None:
        decision = self.update.view.decision
        if self.can_choose:
            self.app.open(
                navigation.Grouping(self.update, self.cursor.layout, self.cursor.chosen, self._arrange)
            )
        elif decision and decision.possible_layoffs():
            self._open_defence()

    def action_undo_move(self) -> None:
        if not self.update.practice:
            raise GinError(NO_TAKE_BACKS)
        if self._pacer.waiting:
            raise GinError(N_("That key came before your turn, and was ignored"))
        self._pacer.take_back()

    def action_hint(self) -> None:
        self.decision()
        self._hint.ask(self._seat, self.update)

    async def action_review(self) -> None:
        archive = await self._seat.finished_deals()
        self.app.open(navigation.Review(archive, len(archive.match.deals)))

    def action_discards(self) -> None:
        from gintui.ui.table.discards_screen import DiscardsScreen

        if self.update.view.pile is None:
            raise IllegalMove(Refusal.PILE_IS_CLOSED)
        self.app.push_screen(DiscardsScreen(self.update.view.pile))

    async def action_back(self) -> None:
        from gintui.ui.table.menu import show_table_menu

        show_table_menu(self, self.update, self.can_choose, self._resign)

    async def action_next_match(self) -> None:
        from gintui.ui.common.club_links import go_to_next_match

        await go_to_next_match(self, self.update.online_id)

    def _resign(self, seat: int) -> None:
        self._seat.send(Resign(seat))

    def _discard(self) -> None:
        if (decision := self.update.view.decision) and not self._pacer.waiting:
            if self._hint.is_awaited:
                self.app.guard.delay_enter(REACTION)
            self.discard(
                decision, prompts.discard_question(decision, self.cursor.chosen, self.cursor.by_player)
            )

    def _go_on(self) -> None:
        self.app.guard.check_go_on()
        if self._covered:
            self._covered = False
        elif self.update.view.sheet.is_over:
            self._close_match()
        elif self.update.view.result:
            self._pacer.go_on()
        else:
            self._open_defence()

    def _open_defence(self) -> None:
        def keep(draft: Layout) -> None:
            # The player's order stays, for the next deal.
            self._arrange(replace(draft, order=self.cursor.layout.order))

        self.app.open(navigation.Defence(self.update, self.cursor.layout, keep, self.play, self.notice))

    def _close_match(self) -> None:
        self._pacer.go_on()
        self.app.open(navigation.Score(self.update, leads_home=True))

    def _arrange(self, layout: Layout) -> None:
        self.cursor.layout = grouping.laid_out(layout, self.update.view.hand)
        self._seat.send(Arrange(self.update.view.seat, self.cursor.layout))


def _hand_key(view: View) -> object:
    """It changes when the hand must be laid out afresh."""
    return view.seat, view.deal_number, view.knocker

"""The table: the deal in play and its showdown. It knows the match only through a seat."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.play.seat import HUMAN, Arrange, Resign, Seat, Update
from gintui.play.update_pacer import UpdatePacer
from gintui.storage.layout import Layout
from gintui.text.i18n import _
from gintui.text.phrases import Strong, explain, say
from gintui.ui import routes as screens
from gintui.ui.cards import grouping
from gintui.ui.common import menus
from gintui.ui.common.hints import Hint, ask_for_hint
from gintui.ui.common.match_screen import MatchScreen
from gintui.ui.drawing.blocks import NARROW, Scene
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.guard import FIRST_REPEAT, NEW_SCREEN, REACTION, SAME_BURST, Shown
from gintui.ui.score.sheet import sheet_panel
from gintui.ui.table import scene as scenes
from gintui.ui.table.bell import Wait
from gintui.ui.table.cursor import HandCursor
from gintui.ui.toolkit.board import Board, panel_width
from gintui.ui.toolkit.page_panes import Panel
from gintui.ui.toolkit.pane import Pane

_PANEL_FROM, _NARROWEST_PANEL = 100, 18


class TableScreen(MatchScreen):
    CONTROLS = (*controls.AT_THE_TABLE, controls.PICK)

    def __init__(self, seat: Seat, first: Update) -> None:
        super().__init__(first)
        self._pacer = UpdatePacer(seat, self.gin.pace, first)
        self._board, self._panel = Board(self.look), Panel(self.look)
        self._hand = HandCursor(first.layout, first.view, self._keep_layout)
        self._covered = scenes.needs_cover(first)
        self._wait = Wait()
        self._hint: Hint | None = None
        self._hint_awaited: int | None = None
        """The count of choices when a hint was asked for, until it is shown."""
        self._draw_undid_choice = self._move_came_early = False

    @property
    def _hand_in_play(self) -> bool:
        view = self.update.view
        return not self._covered and view.opponent_hand is None and view.sheet.winner is None

    @property
    def _knock_discard(self) -> Card | None:
        """The player's choice, if it can knock; otherwise the best discard does."""
        decision, chosen = self.update.view.decision, self._hand.chosen
        return chosen if decision and self._hand.by_player and chosen in decision.knock_discards() else None

    def on_mount(self) -> None:
        self.run_worker(self._pacer.follow(self._show))

    def _show(self, update: Update, is_news: bool) -> None:
        before, self.update, view = self.update, update, update.view
        if (view.seat, view.deal_number, view.knocker) != (
            before.view.seat,
            before.view.deal_number,
            before.view.knocker,
        ):
            self._hand = HandCursor(update.layout, view, self._keep_layout)
            self._covered = scenes.needs_cover(update)
        if update.revision != before.revision:
            self._draw_undid_choice = self._hand.by_player and view.new_card is not None
            self._hint, self._hint_awaited = None, None
            self.gin.warned_of_loss = False
            is_told = self._move_came_early and view.decision and self._hand_in_play
            self.notice = (_("Your turn. That key came too early, and was ignored."),) if is_told else ()
        self._hand.follow(view)
        self.gin.unsaved = update.save_warning
        if update.hinted and view.decision and not self._hint and self._hand_in_play:
            self.run_in_background(partial(self._fetch_hint, update), "coach")
        if self._wait.ends_late(update):
            self.app.bell()
        if update.announcement:
            self.banner = explain(update.announcement)
        if update.refusal:
            self.notice, self._hint_awaited = explain(update.refusal), None
        if (is_news or update.refusal) and self.is_active:
            if view.sheet.resigned is not None:
                self._close_match()
            elif view.decision and view.decision.possible_layoffs():
                self._open_defence()
        self.gin.redraw()

    async def _fetch_hint(self, update: Update) -> None:
        try:
            hint = await Hint.of(update)
        except GinError:
            self._hint_awaited = None
            raise
        if update.revision == self.update.revision:
            self._hint = hint
            self._point_at_hint()

    def _point_at_hint(self) -> None:
        """Unless the player has chosen a card since asking. A resumed match's hint counts from the start."""
        assert self._hint
        asked_at, self._hint_awaited = self._hint_awaited or 0, None
        if self._hint.card and self._hand.choices == asked_at:
            self._hand.choose(self._hint.card)
            self.guard.delay_enter(REACTION)

    def shown(self) -> Shown:
        view = self.update.view
        # Taking the upcard shows nothing new.
        moves = len(view.events) - bool(view.decision and view.decision.just_taken)
        cards = (self, view.deal_number, view.seat, moves, self._covered)
        if not self._hand_in_play:
            return Shown(cards, self.gin.pace.showdown_delay)
        # The player asked for a drawn card, and expects the cursor to land on it.
        is_expected = self._hand.row_before_draw and not self._draw_undid_choice
        return Shown(cards, SAME_BURST if is_expected else FIRST_REPEAT if self.update.shared else NEW_SCREEN)

    async def ready_for_input(self) -> None:
        await self._pacer.own_move_shown()

    def widgets(self) -> Sequence[Pane[Any]]:
        return (self._board, self._panel)

    def footer_keys(self) -> Sequence[Control]:
        return scenes.table_footer_keys(self.update, self._covered, self._hand.chosen)

    def draw_body(self, width: int, height: int) -> None:
        update = self.update
        prompt = scenes.table_prompt(update, self._knock_discard)
        hint = None if self.notice else self._hint
        words = hint.band(brief=width < NARROW) if hint else self.prompt(prompt)
        in_play = scenes.table_scene(update, self._hand.layout, self._hand.chosen, words, hint, width)
        scene: Scene = in_play
        if self._covered:
            scene = scenes.cover_scene(update)
        elif update.view.opponent_hand is not None:
            advice = self.prompt(()) if update.advice else None
            scene = scenes.open_hands_scene(update, prompt if advice else self.notice or prompt, advice)
        self._board.show(scene)
        self._panel.display = width >= _PANEL_FROM
        if self._panel.display:
            self._panel.styles.width = columns = panel_width(in_play, width, height, _NARROWEST_PANEL)
            self._panel.show(sheet_panel(update.view.sheet, update.names, update.view.seat, columns))

    def input_began(self) -> None:
        super().input_began()
        self._move_came_early = False
        self._pacer.hurry()

    def unknown_key(self, name: Strong, is_latin: bool) -> None:
        # Any key ends the opponent's pause.
        if not self._pacer.waiting:
            super().unknown_key(name, is_latin)

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card) and self._hand_in_play:
            again, decision = self._hand.click(target), self.update.view.decision
            if again:
                self._discard()
                return
            self.guard.chose(by_name=True)
            if decision and decision.allows(Verb.DISCARD) and target in decision.discards():
                self.notice = say(_("Click {card} again to discard it."), card=target)

    def dragged(self, source: object, target: object) -> None:
        if isinstance(source, Card) and self._hand_in_play and source in self.update.view.hand:
            self._hand.choose(source)
            self.guard.chose(by_name=True)
            if isinstance(target, Card) and target in self.update.view.hand:
                self._hand.arrange(grouping.dropped_on(self._hand.layout, source, target))
            elif target == scenes.DISCARD_PILE:
                self._discard()

    def action_draw(self) -> None:
        self._play(DRAW)

    def action_take(self) -> None:
        self._play(TAKE)

    def action_pass(self) -> None:
        self._play(PASS)

    def action_pile(self) -> None:
        card = self.update.view.new_card
        if card is None:
            self._play(TAKE)
        elif self._hand.by_player:
            self._discard()
        else:
            # The player may only be wishing that they had taken the upcard.
            raise IllegalMove(Refusal.ALREADY_DREW)

    def action_confirm(self) -> None:
        if self._hand_in_play:
            self._discard()
        elif not self._pacer.waiting:
            self._go_on()

    def _go_on(self) -> None:
        view = self.update.view
        self.guard.check_go_on()
        if self._covered:
            self._covered = False
        elif view.sheet.winner is not None:
            self._close_match()
        elif view.result:
            self._pacer.go_on()
        else:
            self._open_defence()

    def action_knock(self) -> None:
        proposal = self._decision().best_knock(self._knock_discard)
        knock = screens.KnockScreen(self.update, proposal, self._pacer.play)
        self.guard.named_screen(knock)
        self.app.push_screen(knock)

    def action_choose(self, step: int) -> None:
        if self._hand_in_play:
            self._hand.step(step)
            self.guard.chose(by_name=False)

    def action_pick(self, index: int) -> None:
        if not self._hand_in_play:
            return
        card = grouping.numbered(grouping.in_row(self._hand.layout), index)
        if self._hand.row_before_draw is None:
            self.guard.check_key()
        elif not (self.guard.saw_cards(REACTION) or self._hand.kept_its_number(index)):
            raise GinError(N_("The new card moved the others as you typed: choose again"))
        self._hand.choose(card)
        self.guard.chose(by_name=True)

    def action_order(self) -> None:
        if self._hand_in_play:
            self._hand.arrange(grouping.next_order(self._hand.layout))
            self.notice = scenes.order_report(self._hand.layout.order)

    def action_shift(self, step: int) -> None:
        if self._hand_in_play:
            if not self._hand.chosen:
                raise GinError(N_("Choose a card first"))
            self._hand.arrange(grouping.nudged(self._hand.layout, self._hand.chosen, step))

    def action_melds(self) -> None:
        view = self.update.view
        if self._hand_in_play:
            self.app.push_screen(
                screens.GroupingScreen(self.update, self._hand.layout, self._hand.chosen, self._hand.arrange)
            )
        elif view.decision and view.decision.possible_layoffs():
            self._open_defence()

    def action_hint(self) -> None:
        self._decision()
        ask_for_hint(self._pacer.seat, self.update)
        self._hint_awaited = self._hand.choices
        if self._hint:
            self._point_at_hint()

    async def action_review(self) -> None:
        archive = await self._pacer.seat.finished_deals()
        self.app.push_screen(screens.ReviewScreen(archive, len(archive.match.deals)))

    def action_discards(self) -> None:
        if self.update.view.pile is None:
            raise IllegalMove(Refusal.PILE_IS_CLOSED)
        self.app.push_screen(screens.DiscardsScreen(self.update.view.pile))

    async def action_back(self) -> None:
        is_guest = self.gin.lobby and self.gin.lobby.is_guest
        is_saved = not (self.gin.unsaved or self.update.advice or is_guest)
        self.app.push_screen(
            screens.ChoiceScreen(self, *menus.table_menu(self.update, self._hand_in_play, is_saved))
        )

    def action_ask_to_resign(self) -> None:
        self.app.push_screen(
            screens.ChoiceScreen(self, *menus.resign_question(self.update.names, self.update.view.seat))
        )

    def action_resign(self, seat: int) -> None:
        self._pacer.seat.send(Resign(seat))

    async def action_home(self) -> None:
        await self.gin.go_home()

    def _decision(self) -> Decision:
        """For a key that names a move."""
        view = self.update.view
        if self._covered:
            raise GinError(N_("Press {key} first, to show your hand"), key=Strong("Enter"))
        if self._pacer.waiting:
            # The key ends a bot's pause, so the message is repeated after the bot's moves.
            self._move_came_early = self.update.opponent != HUMAN
            raise GinError(N_("That key came before your turn, and was ignored"))
        if view.decision is None:
            raise IllegalMove(Refusal.DEAL_IS_OVER if view.sheet.winner is None else Refusal.MATCH_IS_OVER)
        self.guard.check_key()
        return view.decision

    def _play(self, move: Move) -> None:
        self._decision().check(move)
        self._pacer.play(move)

    def _discard(self) -> None:
        decision, card = self.update.view.decision, self._hand.chosen
        if not decision or self._pacer.waiting:
            return
        decision.check_verb(Verb.DISCARD)
        move = Move(Verb.DISCARD, card)
        decision.check(move)
        if self._hint_awaited == self._hand.choices:
            self.guard.delay_enter(REACTION)
        again = say(_("Press it again to discard {card}."), card=card)
        self.guard.check_enter(again, scenes.discard_question(decision, card, self._hand.by_player))
        self._pacer.play(move)

    def _open_defence(self) -> None:
        if self.is_active:
            defence = screens.DefenceScreen(
                self.update, self._hand.layout, self._hand.keep_defence, self._pacer.play
            )
            defence.tell(self.notice)
            self.app.push_screen(defence)

    def _close_match(self) -> None:
        self._pacer.go_on()
        self.app.push_screen(screens.ScoreScreen(self.update, leads_home=True))

    def _keep_layout(self, layout: Layout) -> None:
        self._pacer.seat.send(Arrange(self.update.view.seat, layout))

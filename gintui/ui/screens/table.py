"""The table: the deal in play and its showdown. It knows the match only through a seat."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.play.seat import Arrange, Resign, Seat, Update
from gintui.storage.layout import Layout
from gintui.text.i18n import _
from gintui.text.phrases import explain, say
from gintui.ui import controls, grouping, screens
from gintui.ui.bell import Wait
from gintui.ui.controls import Control
from gintui.ui.cursor import HandCursor
from gintui.ui.draw.blocks import NARROW, Scene
from gintui.ui.follower import Follower
from gintui.ui.hints import Hint, ask_for_hint
from gintui.ui.scenes import menus
from gintui.ui.scenes import table as scenes
from gintui.ui.scenes.sheet import sheet_panel
from gintui.ui.screens.gin_question import GinQuestion
from gintui.ui.screens.in_match import MatchScreen
from gintui.ui.widgets.board import Board, panel_width
from gintui.ui.widgets.pages import Panel
from gintui.ui.widgets.painted import Painted

_PANEL_FROM, _NARROWEST_PANEL = 100, 18


class TableScreen(MatchScreen):
    CONTROLS = (*controls.AT_THE_TABLE, controls.PICK)

    def __init__(self, seat: Seat, first: Update) -> None:
        super().__init__(first)
        self._follower = Follower(seat, self.gin.pace, first)
        self._board, self._panel = Board(self.look), Panel(self.look)
        self._hand = HandCursor(first.layout, first.view, self._keep_layout)
        self._covered = scenes.needs_cover(first)
        self._gin_question, self._wait = GinQuestion(self), Wait()
        self._hint: Hint | None = None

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
        self.run_worker(self._follower.follow(self._show))

    def _show(self, update: Update, is_news: bool) -> None:
        before, self.update, view = self.update, update, update.view
        if (view.seat, view.deal_number, view.knocker) != (
            before.view.seat,
            before.view.deal_number,
            before.view.knocker,
        ):
            self._hand = HandCursor(update.layout, view, self._keep_layout)
            self._covered = scenes.needs_cover(update)
        self._hand.follow(view)
        self.gin.unsaved = update.save_warning
        if update.revision != before.revision:
            self._gin_question, self.notice, self._hint = GinQuestion(self), (), None
            self.gin.warned_of_loss = False
        if update.hinted and view.decision and not self._hint and self._hand_in_play:
            self.meanwhile(partial(self._fetch_hint, update), "coach")
        if self._wait.ends_late(update):
            self.app.bell()
        if update.announcement:
            self.banner = explain(update.announcement)
        if update.refusal:
            self.notice = explain(update.refusal)
        if (is_news or update.refusal) and self.is_active:
            if view.sheet.resigned is not None:
                self._close_match()
            elif view.decision and view.decision.possible_layoffs():
                self._open_defence()
        self.gin.redraw()

    async def _fetch_hint(self, update: Update) -> None:
        hint = await Hint.of(update)
        if update.revision == self.update.revision:
            self._hint = hint
            if hint.card:
                self._hand.choose(hint.card)

    def widgets(self) -> Sequence[Painted[Any]]:
        return (self._board, self._panel)

    def offers(self) -> Sequence[Control]:
        return scenes.table_offers(self.update, self._covered, self._hand.chosen)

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
        self._follower.hurry()

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card) and self._hand_in_play:
            again, decision = self._hand.click(target), self.update.view.decision
            if again:
                self._discard()
            elif decision and decision.allows(Verb.DISCARD) and target in decision.discards():
                self.notice = say(_("Click {card} again to discard it."), card=target)

    def dragged(self, source: object, target: object) -> None:
        if isinstance(source, Card) and self._hand_in_play and source in self.update.view.hand:
            self._hand.choose(source)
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
        view = self.update.view
        if not self._follower.saw_table(self.gin.input_time):
            return
        if self._covered:
            self._covered = False
            self._follower.start_seeing()
        elif view.sheet.winner is not None:
            self._close_match()
        elif view.result:
            self._follower.go_on()
        elif view.knock:
            self._open_defence()
        else:
            self._discard()

    def action_knock(self) -> None:
        if decision := self._decision():
            proposal = decision.best_knock(self._knock_discard)
            self.app.push_screen(screens.KnockScreen(self.update, proposal, self._follower.play))

    def action_choose(self, step: int) -> None:
        if self._hand_in_play:
            self._hand.step(step)

    def action_pick(self, index: int) -> None:
        if self._hand_in_play:
            self._hand.pick(index)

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
        if self._decision():
            ask_for_hint(self._follower.seat, self.update)

    async def action_review(self) -> None:
        archive = await self._follower.seat.finished_deals()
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
        self._follower.seat.send(Resign(seat))

    async def action_home(self) -> None:
        await self.gin.go_home()

    def _decision(self) -> Decision | None:
        """What the player may do, unless this key was typed before the table showed it."""
        view = self.update.view
        if self._covered or not self._follower.saw_table(self.gin.input_time):
            return None
        if view.decision is None:
            raise IllegalMove(Refusal.DEAL_IS_OVER if view.sheet.winner is None else Refusal.MATCH_IS_OVER)
        return view.decision

    def _play(self, move: Move) -> None:
        if decision := self._decision():
            decision.check(move)
            self._follower.play(move)

    def _discard(self) -> None:
        if decision := self._decision():
            decision.check_verb(Verb.DISCARD)
            move = Move(Verb.DISCARD, self._hand.chosen)
            decision.check(move)
            question = _("You have gin! {knock} shows it; {enter} again discards anyway.")
            if not decision.has_gin() or self._gin_question.answered(question):
                self._follower.play(move)

    def _open_defence(self) -> None:
        if self.is_active:
            defence = screens.DefenceScreen(
                self.update, self._hand.layout, self._hand.keep_defence, self._follower.play
            )
            defence.tell(self.notice)
            self.app.push_screen(defence)

    def _close_match(self) -> None:
        self._follower.go_on()
        self.app.push_screen(screens.ScoreScreen(self.update, leads_home=True))

    def _keep_layout(self, layout: Layout) -> None:
        self._follower.seat.send(Arrange(self.update.view.seat, layout))

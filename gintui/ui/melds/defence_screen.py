"""Choosing the melds and layoffs to show against a knock."""

from collections.abc import Sequence
from itertools import chain

from gintui.engine.errors import N_, IllegalMove, Refusal
from gintui.engine.moves import Move, Verb
from gintui.storage.hand_layout import Layout
from gintui.text import prompts
from gintui.text.i18n import _
from gintui.text.phrases import Phrase
from gintui.ui import navigation
from gintui.ui.cards import grouping
from gintui.ui.cards.grouping import Area
from gintui.ui.common.hints import ask_for_hint, has_hints
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import Block
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.melds import scene as scenes
from gintui.ui.melds.screen import MeldScreen
from gintui.ui.showdown.last_draw import LastDraw, last_draw


class DefenceScreen(MeldScreen):
    CONTROLS = (*MeldScreen.CONTROLS, controls.LAY_OFF, controls.HINT, *controls.MOVES.values())
    CONFIRM_LABEL = N_("Show")
    ROWS_FOR_NEW_GROUP = 26

    def __init__(self, request: navigation.Defence) -> None:
        decision = request.update.view.decision
        assert decision
        assert decision.knock
        self._decision, self._knock, self._keep, self._play = (
            decision,
            decision.knock,
            request.keep,
            request.play,
        )
        super().__init__(request.update, decision.shown(decision.best_defence()), decision.knock.melds)
        self.draft = request.draft if len(request.draft.laid_off) == len(self.targets) else self.best
        self.notice = request.notice

    def above(self) -> tuple[Block, ...]:
        view = self.update.view
        name = short_names(self.update.names)[view.opponent]
        # On a small screen the tutor's advice needs the row.
        drawn = LastDraw() if self.update.advice else last_draw(view.events, view.opponent)
        return scenes.knockers_hand(name, self._knock, drawn, self.draft, self.chosen)

    def instruction(self) -> Phrase:
        whose = (f"{short_names(self.update.names)[self.update.view.seat]}: ",) if self.update.shared else ()
        return (*whose, *prompts.defence_prompt(tuple(chain(*self.draft.laid_off))))

    def footer_keys(self) -> Sequence[Control]:
        """A phone has no key for the hint, and this screen has no menu."""
        is_offered = self.shape is not Shape.DESKTOP and has_hints(self.update)
        return (*super().footer_keys(), *[controls.HINT] * is_offered)

    def ways_to_move(self) -> Sequence[Control]:
        if not self.chosen:
            return (controls.REGROUP,)
        is_laid_off = grouping.place_of(self.draft, self.chosen).area is Area.LAID_OFF
        fits = grouping.layoff_places(self.draft, self.chosen, self.targets)
        return (
            controls.REGROUP,
            *([controls.TAKE_BACK] if is_laid_off else [controls.LAY_OFF] if fits else []),
        )

    def change(self, draft: Layout) -> None:
        super().change(draft)
        self._keep(draft)

    def action_lay_off(self) -> None:
        """On the first meld that the card fits or, if it lies there already, on the next."""
        places = grouping.layoff_places(self.draft, self.card, self.targets)
        if not places:
            raise IllegalMove(Refusal.LAYOFF_DOES_NOT_FIT, card=self.card)
        here = grouping.place_of(self.draft, self.card)
        self.move_to(places[(places.index(here) + 1) % len(places)] if here in places else places[0])

    def action_confirm(self) -> None:
        move = Move(Verb.DEFEND, None, self.draft.groups, tuple(chain(*self.draft.laid_off)))
        self._decision.check(move)
        self.app.guard.check_enter((_("Press it again to show your hand."),))
        self._play(move)
        self.close()

    async def action_hint(self) -> None:
        from gintui.review import coach, reasons

        assert self.app.seat
        ask_for_hint(self.app.seat, self.update)
        self.change(self.best)
        self.notice = reasons.reason(await coach.hint(self.update.view), "")

    def action_draw(self) -> None:
        self._decision.check_verb(Verb.DRAW)

    action_take = action_pass = action_knock = action_draw

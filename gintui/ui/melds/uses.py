"""The three uses of the meld arrangement: grouping a hand, showing a knock, and defending."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from gintui.engine.cards import Card
from gintui.engine.errors import IllegalMove, Refusal
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import best_melds
from gintui.play.seat import Update
from gintui.storage.layout import Layout, Order
from gintui.text.i18n import N_, _
from gintui.text.phrases import Key, Phrase, Strong, say
from gintui.ui.cards import grouping
from gintui.ui.cards.grouping import Area
from gintui.ui.cards.parts import short_names
from gintui.ui.common.hints import ask_for_hint
from gintui.ui.drawing.blocks import Block
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.melds import scene as scenes
from gintui.ui.melds.screen import MeldScreen
from gintui.ui.showdown.last_draw import LastDraw, last_draw


class GroupingScreen(MeldScreen):
    """The player's own grouping, which the table then keeps."""

    CONTROLS = (*MeldScreen.CONTROLS, controls.MELDS)
    CONFIRM_LABEL = N_("Keep")
    IS_TAUGHT = False

    def __init__(
        self, update: Update, layout: Layout, chosen: Card | None, keep: Callable[[Layout], None]
    ) -> None:
        super().__init__(update, best_melds(update.view.hand))
        self.draft = layout if layout.order is Order.OWN and layout.groups else self.best
        self.chosen, self._keep = chosen, keep

    def above(self) -> tuple[Block, ...]:
        return scenes.own_grouping_guide()

    def instruction(self) -> Phrase:
        return say(_("{key} keeps this grouping on the table."), key=Strong("Enter"))

    def action_confirm(self) -> None:
        # Left at the best, the hand goes on grouping itself.
        self._keep(Layout(Order.MELDS) if self.draft == self.best else self.draft)
        self.close()

    action_melds = action_confirm


class KnockScreen(MeldScreen):
    CONFIRM_LABEL = N_("Knock")

    def __init__(self, update: Update, proposal: Move, play: Callable[[Move], None]) -> None:
        assert update.view.decision
        self._decision, self._proposal, self._play = update.view.decision, proposal, play
        super().__init__(update, self._decision.shown(proposal))

    @property
    def _better_knock(self) -> Move | None:
        """A Big Gin, or a knock with another discard that leaves less deadwood."""
        best = self._decision.best_knock()
        leaves_less = self._decision.shown(best).deadwood < self.deadwood(self.best)
        return best if leaves_less or best.verb is not self._proposal.verb else None

    @property
    def _passed_up(self) -> str | None:
        """The better ending that this knock would forgo."""
        if self._decision.big_gin_pays() and self._proposal.card:
            return _("Big Gin")
        return _("gin") if self._decision.has_gin() and self.deadwood(self.draft) else None

    def above(self) -> tuple[Block, ...]:
        return scenes.knock_discard(self._proposal.card)

    def instruction(self) -> Phrase:
        if better := self._passed_up:
            return say(_("You could have {gin} instead: press {key}."), gin=Strong(better), key=Key("best"))
        if better_knock := self._better_knock:
            words = _("{card} down is a better knock: press {best}. {key} knocks as shown.")
            return say(words, card=better_knock.card, best=Key("best"), key=Strong("Enter"))
        if self.deadwood(self.draft) == 0:
            gin = Strong(_("Gin!") if self._proposal.card else _("Big Gin!"))
            return say(_("{gin} Press {key} to show your hand."), gin=gin, key=Strong("Enter"))
        return say(_("{key} knocks, showing these melds."), key=Strong("Enter"))

    def totals(self) -> Phrase:
        better, now = self._better_knock, self.deadwood(self.draft)
        if better and better.verb is Verb.BIG_GIN:
            return scenes.big_gin_line(now)
        return scenes.totals_line(now, self._decision.shown(better).deadwood) if better else super().totals()

    def action_best(self) -> None:
        if better := self._better_knock:
            self._proposal, self.best, self.chosen = (
                better,
                self.layout_of(self._decision.shown(better)),
                None,
            )
        super().action_best()

    def action_confirm(self) -> None:
        move = replace(self._proposal, melds=self.draft.groups)
        self._decision.check(move)
        question = say(_("You could do better. {enter} again knocks anyway."), enter=Strong("Enter"))
        self.guard.check_enter((_("Press it again to knock."),), question if self._passed_up else ())
        self._play(move)
        self.close()


class DefenceScreen(MeldScreen):
    CONTROLS = (
        *MeldScreen.CONTROLS,
        controls.LAY_OFF,
        controls.HINT,
        controls.DRAW,
        controls.TAKE,
        controls.PASS,
        controls.KNOCK,
    )
    CONFIRM_LABEL = N_("Show")
    ROWS_FOR_NEW_GROUP = 26

    def __init__(
        self, update: Update, begun: Layout, keep: Callable[[Layout], None], play: Callable[[Move], None]
    ) -> None:
        """Each change goes to `keep`, so that a defence can be resumed half made."""
        decision = update.view.decision
        assert decision
        assert decision.knock
        self._decision, self._knock, self._keep, self._play = decision, decision.knock, keep, play
        super().__init__(update, decision.shown(decision.best_defence()), decision.knock.melds)
        self.draft = begun if len(begun.laid_off) == len(self.targets) else self.best

    def above(self) -> tuple[Block, ...]:
        view = self.update.view
        name = short_names(self.update.names)[view.opponent]
        # On a small screen the tutor's advice needs the row.
        drawn = LastDraw() if self.update.advice else last_draw(view.events, view.opponent)
        return scenes.knockers_hand(name, self._knock, drawn, self.draft, self.chosen)

    def instruction(self) -> Phrase:
        laid, name = tuple(chain(*self.draft.laid_off)), short_names(self.update.names)[self.update.view.seat]
        whose = (f"{name}: ",) if self.update.shared else ()
        if laid:
            return (
                *whose,
                *say(
                    _("{cards} laid off, so not counted. {key} shows your hand."),
                    cards=laid,
                    key=Strong("Enter"),
                ),
            )
        return (*whose, *say(_("Nothing laid off. {key} shows your hand."), key=Strong("Enter")))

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
        self.guard.check_enter((_("Press it again to show your hand."),))
        self._play(move)
        self.close()

    async def action_hint(self) -> None:
        from gintui.review import coach, reasons

        assert self.gin.seat
        ask_for_hint(self.gin.seat, self.update)
        self.change(self.best)
        self.notice = reasons.reason(await coach.hint(self.update.view), "")

    def action_draw(self) -> None:
        self._decision.check_verb(Verb.DRAW)

    action_take = action_pass = action_knock = action_draw

"""Choosing the melds to show with a knock."""

from dataclasses import replace

from gintui.engine.errors import N_
from gintui.engine.moves import Move, Verb
from gintui.text import prompts
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui import navigation
from gintui.ui.drawing.blocks import Block
from gintui.ui.melds import scene as scenes
from gintui.ui.melds.screen import MeldScreen


class KnockScreen(MeldScreen):
    CONFIRM_LABEL = N_("Knock")

    def __init__(self, request: navigation.Knock) -> None:
        assert request.update.view.decision
        self._decision, self._proposal, self._play = (
            request.update.view.decision,
            request.proposal,
            request.play,
        )
        super().__init__(request.update, self._decision.shown(request.proposal))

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
        is_gin = self.deadwood(self.draft) == 0
        return prompts.knock_prompt(self._proposal, is_gin, self._passed_up, self._better_knock)

    def totals(self) -> Phrase:
        better, now = self._better_knock, self.deadwood(self.draft)
        if better and better.verb is Verb.BIG_GIN:
            return scenes.big_gin_line(now)
        return scenes.totals_line(now, self._decision.shown(better).deadwood) if better else super().totals()

    def action_best(self) -> None:
        if better := self._better_knock:
            self._proposal, self.chosen = better, None
            self.best = self.layout_of(self._decision.shown(better))
        super().action_best()

    def action_confirm(self) -> None:
        move = replace(self._proposal, melds=self.draft.groups)
        self._decision.check(move)
        question = say(_("You could do better. {enter} again knocks anyway."), enter=Strong("Enter"))
        self.app.guard.check_enter((_("Press it again to knock."),), question if self._passed_up else ())
        self._play(move)
        self.close()

"""A decision looked at again: with its answer, or to be tried first."""

from collections.abc import Callable, Sequence
from typing import Any

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import GinError
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.engine.rules import Rules
from gintui.play.seat import Archive
from gintui.review import wording
from gintui.review.verdicts import Option, Verdict, grade_of
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say
from gintui.text.rules import deal_terms
from gintui.ui.cards import advice as scenes
from gintui.ui.cards import grouping
from gintui.ui.cards.parts import score_forms, short_names
from gintui.ui.drawing.blocks import Scene
from gintui.ui.drawing.canvas import shorten
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.guard import Shown
from gintui.ui.toolkit.bars import Heading
from gintui.ui.toolkit.board import Board
from gintui.ui.toolkit.pane import Pane
from gintui.ui.toolkit.screen import BaseScreen


class _DecisionScreen(BaseScreen):
    def __init__(self, archive: Archive, verdicts: Sequence[Verdict], index: int) -> None:
        super().__init__()
        self.archive, self.verdicts, self.index = archive, verdicts, index
        self._board = Board(self.look)

    @property
    def rules(self) -> Rules:
        return self.archive.match.rules

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    @property
    def opponent(self) -> str:
        return short_names(self.archive.names, 12)[1 - self.verdict.seat]

    def caption(self) -> str:
        raise NotImplementedError

    def scene(self, width: int) -> Scene:
        raise NotImplementedError

    def answer(self, played: Option, lead: Phrase, width: int) -> Scene:
        return scenes.answer_scene(self.verdict.advice, played, self.opponent, lead, width)

    def widgets(self) -> Sequence[Pane[Any]]:
        return (self._board,)

    def heading(self) -> Heading:
        view, title = self.verdict.advice.view, Strong(self.caption())
        count, terms = f" {self.index + 1}/{len(self.verdicts)}", deal_terms(view.knock_limit, view.doubled)
        place = _(" · deal {deal}, move {move}").format(deal=self.verdict.deal, move=self.verdict.move)
        scores = score_forms(view, self.archive.names, in_seat_order=False)
        return [
            *(((title, count, place, f" · {terms}"), score) for score in scores),
            *(((title, count, f" · {terms}"), score) for score in scores),
            ((title, count), scores[-1]),
        ]

    def draw_body(self, width: int, height: int) -> None:
        self._board.show(self.scene(width))


class MistakeScreen(_DecisionScreen):
    CONTROLS = (controls.OTHER_MISTAKE, controls.NEXT_MISTAKE, controls.CONFIRM)

    def __init__(
        self,
        archive: Archive,
        verdicts: Sequence[Verdict],
        first: Verdict,
        follow: Callable[[Verdict], None] = lambda _verdict: None,
    ) -> None:
        """`follow` is told of each mistake that is turned to."""
        super().__init__(archive, verdicts, verdicts.index(first))
        self._follow = follow

    def caption(self) -> str:
        return wording.grade_name(self.verdict.grade)

    def footer_keys(self) -> Sequence[Control]:
        return (*([controls.OTHER_MISTAKE] if self.verdicts[1:] else []), controls.BACK, controls.QUIT)

    def scene(self, width: int) -> Scene:
        verdict = self.verdict
        name = _("You") if verdict.seat == self.archive.own_seat else self.archive.names[verdict.seat]
        lead = say(
            "{name}: {move} {loss}",
            name=shorten(name, 10),
            move=wording.move_name(verdict.played.move),
            loss=Strong(wording.signed(-verdict.loss)),
        )
        return self.answer(verdict.played, lead, width)

    def action_mistake(self, step: int) -> None:
        if 0 <= self.index + step < len(self.verdicts):
            self.index += step
            self._follow(self.verdict)
        else:
            self.close()

    def action_confirm(self) -> None:
        self.action_mistake(1)


class TryAgainScreen(_DecisionScreen):
    CONTROLS = (*controls.MOVES.values(), controls.CHOOSE, controls.PICK)
    PLAYS_MOVES = True

    def __init__(self, asker: BaseScreen, archive: Archive, verdicts: Sequence[Verdict]) -> None:
        super().__init__(archive, verdicts, 0)
        self._asker, self._right = asker, 0
        self._tried: Option | None = None
        self._chosen: Card | None = None
        self._refusal: Phrase = ()

    @property
    def _decision(self) -> Decision:
        assert self.verdict.advice.view.decision
        return self.verdict.advice.view.decision

    def caption(self) -> str:
        return _("Try again")

    def shown(self) -> Shown:
        return Shown((self, self.index, self._tried), self.gin.pace.showdown_delay)

    def tell(self, message: Phrase) -> None:
        """In the question's place, while there is one, as a banner would shrink the cards."""
        if self._tried:
            super().tell(message)
        else:
            self._refusal = message

    def input_began(self) -> None:
        super().input_began()
        self._refusal = ()

    def footer_keys(self) -> Sequence[Control]:
        if self._tried:
            label = N_("Next") if self.verdicts[self.index + 1 :] else N_("Done")
            return (controls.CONFIRM.with_label(label), controls.BACK, controls.QUIT)
        choose = [controls.CHOOSE] if self.verdict.advice.view.new_card else []
        moves = (control for verb, control in controls.MOVES.items() if self._decision.allows(verb))
        return (*choose, *moves, controls.BACK, controls.QUIT)

    def scene(self, width: int) -> Scene:
        if not self._tried:
            words = self._refusal or (Strong(_("Find the best move.")),)
            return scenes.question_scene(self.verdict.advice.view, self.opponent, self._chosen, words)
        if grade_of(self._tried.cost):
            lead = say(_("That gives away {loss}."), loss=Strong(f"{self._tried.cost:.1f}"))
        else:
            lead = (
                Strong(
                    _("Right!") if self._tried.move == self.verdict.advice.best else _("Right, or as good.")
                ),
            )
        return self.answer(self._tried, lead, width)

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card) and target == self._chosen:
            self.action_confirm()
        elif isinstance(target, Card):
            self._choose(target)

    def action_choose(self, step: int) -> None:
        self._choose(grouping.neighbour(scenes.cards_in_row(self.verdict.advice.view), self._chosen, step))

    def action_pick(self, index: int) -> None:
        self._choose(grouping.numbered(scenes.cards_in_row(self.verdict.advice.view), index))

    def action_draw(self) -> None:
        self._try(DRAW)

    def action_take(self) -> None:
        self._try(TAKE)

    def action_pass(self) -> None:
        self._try(PASS)

    def action_knock(self) -> None:
        if not self._tried:
            self._try(self._decision.best_knock(self._chosen))

    def action_confirm(self) -> None:
        if not self._tried:
            self._decision.check_verb(Verb.DISCARD)
            if not self._chosen:
                raise GinError(N_("Choose a card first"))
            self.guard.check_enter(say(_("Press it again to discard {card}."), card=self._chosen))
            self._try(Move(Verb.DISCARD, self._chosen))
            return
        self.guard.check_go_on()
        if self.verdicts[self.index + 1 :]:
            self.index, self._tried, self._chosen = self.index + 1, None, None
        else:
            self._asker.tell(say(_("{right} of {count} right."), right=self._right, count=len(self.verdicts)))
            self.close()

    def _choose(self, card: Card) -> None:
        if not self._tried:
            self._chosen = card
            self.guard.chose(by_name=True)

    def _try(self, move: Move) -> None:
        if not self._tried:
            self._decision.check(move)
            self._tried = self.verdict.advice.option(move)
            self._right += not grade_of(self._tried.cost)

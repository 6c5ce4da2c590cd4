"""A review's worst decisions, to be made again before the answer is shown."""

from collections.abc import Sequence

from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_
from gintui.engine.moves import Move
from gintui.play.seat import Archive
from gintui.review.results import Option, Verdict
from gintui.storage.hand_layout import Layout
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.common import advice as scenes
from gintui.ui.common.cursor import HandCursor
from gintui.ui.common.move_screen import MoveScreen
from gintui.ui.drawing.blocks import Scene
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.guard import ShownCards
from gintui.ui.review.mistake_screen import DecisionScreen
from gintui.ui.toolkit.screen import BaseScreen


class TryAgainScreen(DecisionScreen, MoveScreen):
    CONTROLS = (*controls.MOVES.values(), controls.CHOOSE, controls.PICK)

    def __init__(self, asker: BaseScreen, archive: Archive, verdicts: Sequence[Verdict]) -> None:
        super().__init__(archive, verdicts, 0)
        self._asker, self._right = asker, 0
        self._tried: Option | None = None
        self._reset_cursor()
        self._refusal: Phrase = ()

    @property
    def can_choose(self) -> bool:
        return not self._tried

    def decision(self) -> Decision:
        assert self.verdict.advice.view.decision
        return self.verdict.advice.view.decision

    def caption(self) -> str:
        return _("Try again")

    def shown(self) -> ShownCards:
        return ShownCards((self, self.index, self._tried), self.app.pace.showdown_delay)

    def show_message(self, message: Phrase) -> None:
        """It replaces the question, if one is shown, as a banner would shrink the cards."""
        if self._tried:
            super().show_message(message)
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
        moves = (control for verb, control in controls.MOVES.items() if self.decision().allows(verb))
        return (*choose, *moves, controls.BACK, controls.QUIT)

    def scene(self, area: Region) -> Scene:
        if not self._tried:
            words = self._refusal or (Strong(_("Find the best move.")),)
            return scenes.question_scene(self.verdict.advice.view, self.opponent, self.cursor.chosen, words)
        if self._tried.grade:
            lead = say(_("That gives away {loss}."), loss=Strong(f"{self._tried.cost:.1f}"))
        else:
            lead = (
                Strong(
                    _("Right!") if self._tried.move == self.verdict.advice.best else _("Right, or as good.")
                ),
            )
        return self.answer(self._tried, lead, area.width)

    def play(self, move: Move) -> None:
        if not self._tried:
            self._tried = self.verdict.advice.option(move)
            self._right += not self._tried.grade

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card) and target == self.cursor.chosen:
            self.action_confirm()
        elif isinstance(target, Card):
            self.choose(target)

    def action_knock(self) -> None:
        if not self._tried:
            self.play(self.decision().best_knock(self.cursor.chosen))

    def action_confirm(self) -> None:
        if not self._tried:
            self.discard(self.decision())
            return
        self.app.guard.check_go_on()
        if self.verdicts[self.index + 1 :]:
            self.index, self._tried = self.index + 1, None
            self._reset_cursor()
        else:
            self._asker.show_message(
                say(_("{right} of {count} right."), right=self._right, count=len(self.verdicts))
            )
            self.close()

    def _reset_cursor(self) -> None:
        """It starts on no card, so as not to suggest one."""
        self.cursor = HandCursor(Layout(), self.verdict.advice.view)
        self.cursor.chosen = None

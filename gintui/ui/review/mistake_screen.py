"""One decision of a review, with the cost of each choice and the reason."""

from collections.abc import Sequence

from textual.geometry import Region

from gintui.engine.rules import Rules
from gintui.play.seat import Archive
from gintui.review import messages
from gintui.review.results import Option, Verdict
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.text.rule_names import deal_terms
from gintui.ui import navigation
from gintui.ui.common import advice as scenes
from gintui.ui.common.heading import score_forms
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import Scene
from gintui.ui.drawing.cells import shorten
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.screen import BaseScreen


class DecisionScreen(BaseScreen):
    def __init__(self, archive: Archive, verdicts: Sequence[Verdict], index: int) -> None:
        super().__init__()
        self.archive, self.verdicts, self.index = archive, verdicts, index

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

    def answer(self, played: Option, lead: Phrase, width: int) -> Scene:
        return scenes.answer_scene(self.verdict.advice, played, self.opponent, lead, width)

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


class MistakeScreen(DecisionScreen):
    CONTROLS = (controls.OTHER_MISTAKE, controls.NEXT_MISTAKE, controls.CONFIRM)

    def __init__(self, request: navigation.Mistake) -> None:
        super().__init__(request.archive, request.verdicts, request.verdicts.index(request.first))
        self._on_change = request.on_change

    def caption(self) -> str:
        return messages.grade_name(self.verdict.grade)

    def footer_keys(self) -> Sequence[Control]:
        return (*([controls.OTHER_MISTAKE] if self.verdicts[1:] else []), controls.BACK, controls.QUIT)

    def scene(self, area: Region) -> Scene:
        verdict = self.verdict
        name = _("You") if verdict.seat == self.archive.own_seat else self.archive.names[verdict.seat]
        lead = say(
            "{name}: {move} {loss}",
            name=shorten(name, 10),
            move=messages.move_name(verdict.played.move),
            loss=Strong(messages.signed(-verdict.loss)),
        )
        return self.answer(verdict.played, lead, area.width)

    def action_mistake(self, step: int) -> None:
        if 0 <= self.index + step < len(self.verdicts):
            self.index += step
            if self._on_change:
                self._on_change(self.verdict)
        else:
            self.close()

    def action_confirm(self) -> None:
        self.action_mistake(1)

    action_next_mistake = action_confirm

"""One decision of a review, with the cost of each choice and the reason."""

from collections.abc import Sequence

from textual.geometry import Region

from gintui.engine.rules import Rules
from gintui.play.seat import Archive
from gintui.review import messages
from gintui.review.results import Verdict
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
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


class MistakeScreen(BaseScreen):
    CONTROLS = (controls.OTHER_MISTAKE, controls.NEXT_MISTAKE, controls.ANALYSE, controls.CONFIRM)

    def __init__(self, request: navigation.Mistake) -> None:
        super().__init__()
        self.archive, self.verdicts, self._on_change = request.archive, request.verdicts, request.on_change
        self.index = request.verdicts.index(request.first)

    @property
    def rules(self) -> Rules:
        return self.archive.match.rules

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    def heading(self) -> Heading:
        return verdict_heading(
            messages.grade_name(self.verdict.grade), self.archive, self.verdicts, self.index
        )

    def footer_keys(self) -> Sequence[Control]:
        return (
            *([controls.OTHER_MISTAKE] if self.verdicts[1:] else []),
            controls.ANALYSE,
            controls.HELP,
            controls.BACK,
            controls.QUIT,
        )

    def scene(self, area: Region) -> Scene:
        verdict = self.verdict
        name = _("You") if verdict.seat == self.archive.own_seat else self.archive.names[verdict.seat]
        lead = say(
            "{name}: {move} {loss}",
            name=shorten(name, 10),
            move=messages.move_name(verdict.played.move),
            loss=Strong(messages.signed(-verdict.loss)),
        )
        opponent = short_names(self.archive.names, 12)[1 - verdict.seat]
        return scenes.answer_scene(verdict.advice, verdict.played, opponent, lead, area.size)

    def action_analyse(self) -> None:
        self.app.open(navigation.Board(in_deal(self.archive, self.verdict)))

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


def in_deal(archive: Archive, verdict: Verdict) -> navigation.InDeal:
    return navigation.InDeal(archive, verdict.deal, verdict.move - 1, verdict.seat)


def verdict_heading(caption: str, archive: Archive, verdicts: Sequence[Verdict], index: int) -> Heading:
    verdict, title = verdicts[index], (Strong(caption), f" {index + 1}/{len(verdicts)}")
    view = verdict.advice.view
    terms = f" · {deal_terms(view.knock_limit, view.doubled)}"
    place = _(" · deal {deal}, move {move}").format(deal=verdict.deal, move=verdict.move)
    scores = score_forms(view, archive.names, in_seat_order=False)
    return [
        *(((*title, place, terms), score) for score in scores),
        *(((*title, terms), score) for score in scores),
        (title, scores[-1]),
    ]

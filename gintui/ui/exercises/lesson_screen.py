"""A short lesson: a page to read, and then a few positions."""

from collections.abc import Sequence

from gintui.engine.moves import parse_move
from gintui.review.results import Option
from gintui.study.lessons import AS_GOOD, ShortLesson
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.names import opponent_name
from gintui.ui.common.pasted import board_for
from gintui.ui.drawing.pages import BLANK, Page, paragraph
from gintui.ui.exercises.advice import advice_on
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.quiz.screen import Question, QuizScreen
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class LessonScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM)
    WIDEST = 64

    def __init__(self, request: navigation.Lesson) -> None:
        super().__init__()
        self._lesson = request.lesson

    def heading(self) -> Heading:
        return [((Strong(_(self._lesson.title)),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.CONFIRM.with_label(N_("Try it")), controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return Page(
            [line for text in self._lesson.text for line in (*paragraph(text.phrase(), width), BLANK)][:-1]
        )

    def action_confirm(self) -> None:
        self.app.switch_screen(LessonStepsScreen(self._lesson))


class LessonStepsScreen(QuizScreen):
    def __init__(self, lesson: ShortLesson) -> None:
        super().__init__()
        self._lesson, self._index = lesson, 0

    @property
    def is_last(self) -> bool:
        return self.answered == len(self._lesson.steps)

    def on_mount(self) -> None:
        self.run_in_background(self.go_on, "coach")

    def heading(self) -> Heading:
        return [((Strong(_(self._lesson.title)), f" {self._index + 1}/{len(self._lesson.steps)}"), ())]

    def is_right(self, tried: Option) -> bool:
        return tried.cost < AS_GOOD

    async def go_on(self) -> None:
        if self.is_last:
            self.finish()
            return
        step = self._lesson.steps[self.answered]
        advice, self._index = await advice_on(step.position), self.answered
        self.ask(Question(advice, opponent_name("master"), step.tip.phrase(), parse_move(step.natural)))

    async def board(self) -> navigation.Board:
        return board_for(self._lesson.steps[self._index].position)

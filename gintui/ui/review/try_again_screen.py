"""A review's worst decisions, to be made again before the answer is shown."""

from collections.abc import Sequence

from gintui.play.seat import Archive
from gintui.review.results import Verdict
from gintui.text.i18n import _
from gintui.ui import navigation
from gintui.ui.common.names import short_names
from gintui.ui.quiz.screen import Question, QuizScreen
from gintui.ui.review.mistake_screen import in_deal, verdict_heading
from gintui.ui.toolkit.frame import Heading


class TryAgainScreen(QuizScreen):
    def __init__(self, archive: Archive, verdicts: Sequence[Verdict]) -> None:
        super().__init__()
        self._archive, self._verdicts = archive, verdicts
        self._ask_about(0)

    @property
    def is_last(self) -> bool:
        return self.answered == len(self._verdicts)

    def heading(self) -> Heading:
        return verdict_heading(_("Retry"), self._archive, self._verdicts, self._index)

    async def go_on(self) -> None:
        if self.is_last:
            self.finish()
        else:
            self._ask_about(self._index + 1)

    async def board(self) -> navigation.Board:
        return navigation.Board(in_deal(self._archive, self._verdicts[self._index]))

    def _ask_about(self, index: int) -> None:
        self._index, verdict = index, self._verdicts[index]
        self.ask(Question(verdict.advice, short_names(self._archive.names, 12)[1 - verdict.seat]))

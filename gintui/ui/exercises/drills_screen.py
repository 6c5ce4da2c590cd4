"""The player's own mistakes, as they fall due."""

from datetime import UTC, datetime

from gintui.engine.moves import parse_move
from gintui.study.progress.drills import queue_of, rescheduled
from gintui.study.progress.history import FoundFault
from gintui.study.stored import StudyFiles, key_of
from gintui.text.game import local_time
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.text.rule_names import deal_terms
from gintui.ui import navigation
from gintui.ui.common.heading import score_forms
from gintui.ui.common.history_loader import HistoryLoader, board_at
from gintui.ui.common.names import short_names
from gintui.ui.common.study_files import Entries
from gintui.ui.exercises.advice import advice_on
from gintui.ui.quiz.screen import Question, QuizScreen
from gintui.ui.toolkit.frame import Heading


class DrillsScreen(QuizScreen):
    def __init__(self, _request: navigation.Drills) -> None:
        super().__init__()
        self._loader = HistoryLoader(self, self._history_changed)
        self._schedules = Entries(self, StudyFiles(self.app.library.study).drills)
        self._drill: FoundFault | None = None
        self._count_the_queue()

    def on_mount(self) -> None:
        self._loader.start(with_practice=True)

    def heading(self) -> Heading:
        title, queue = Strong(_("Drills")), self._queue
        if not (self.question and self._drill):
            return [((title,), (self._loader.status,))]
        view, match = self.question.advice.view, self._drill.match
        left = _(" · {due} due, {new} new").format(due=len(queue.due) + len(queue.failed), new=len(queue.new))
        more, terms = "…" * (not self._loader.is_done), f" · {deal_terms(view.knock_limit, view.doubled)}"
        # In a position's line, the player is always seat 0.
        scores = score_forms(view, (match.names[match.own_seat], match.names[1 - match.own_seat]), False)
        return [*(((title, left, more, terms), score) for score in scores), ((title, terms), scores[-1])]

    @property
    def is_last(self) -> bool:
        return self._loader.is_done and not self._queue.in_order

    async def record(self, is_right: bool) -> None:
        assert self._drill
        key = key_of(self._drill.fault.position)
        await self._schedules.put({key: rescheduled(self._schedules.get(key), is_right, now())})
        self._count_the_queue()

    async def go_on(self) -> None:
        self._count_the_queue()
        drill = next(iter(self._queue.in_order), None)
        if drill:
            opponent = short_names(drill.match.names, 12)[1 - drill.match.own_seat]
            self._drill = drill
            self.ask(
                Question(
                    await advice_on(drill.fault.position), opponent, natural=parse_move(drill.fault.played)
                )
            )
        elif self._loader.is_done:
            self.finish(self.banner or self._nothing_due())
        else:
            self._drill = None
            self.ask(None)

    async def board(self) -> navigation.Board:
        assert self._drill
        return await board_at(self.app, self._drill)

    async def _history_changed(self) -> None:
        if self.question:
            self._count_the_queue()
        else:
            await self.go_on()

    def _count_the_queue(self) -> None:
        self._queue = queue_of(self._loader.faults(with_practice=True), self._schedules, now())

    def _nothing_due(self) -> Phrase:
        if time := self._queue.next_due:
            return say(_("No drill is due before {time}."), time=local_time(time).split()[0])
        return (_("No drills yet: your mistakes come here once you finish a deal."),)


def now() -> datetime:
    return datetime.now(UTC)

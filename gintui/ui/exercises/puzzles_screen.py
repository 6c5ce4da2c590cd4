"""Puzzles near the solver's rating."""

import asyncio
from datetime import UTC, datetime

from gintui.engine.moves import Move, parse_move
from gintui.review.grading import corrected
from gintui.review.messages import signed
from gintui.review.results import Option
from gintui.study.puzzles.collection import THEME_NAMES, Puzzle, shipped_puzzles
from gintui.study.puzzles.solver import next_puzzle, rating_of
from gintui.study.stored import Attempt, StudyFiles, key_of
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.text.rule_names import deal_terms
from gintui.ui import navigation
from gintui.ui.common.names import opponent_name
from gintui.ui.common.pasted import board_for
from gintui.ui.common.study_files import Entries
from gintui.ui.exercises.advice import advice_on
from gintui.ui.quiz.screen import Question, QuizScreen
from gintui.ui.toolkit.frame import Heading


class PuzzlesScreen(QuizScreen):
    def __init__(self, request: navigation.Puzzles) -> None:
        super().__init__()
        self._theme, self._attempts = (
            request.theme,
            Entries(self, StudyFiles(self.app.library.study).puzzles),
        )
        self._rating = self._rating_before = rating_of(self._attempts.values())
        self._puzzle: Puzzle | None = None

    def on_mount(self) -> None:
        self.run_in_background(self.go_on, "coach")

    def heading(self) -> Heading:
        title, rating = Strong(_("Puzzle")), Strong(str(self._rating))
        own: Phrase = (rating,)
        if not (self._puzzle and self.question):
            return [((title,), own)]
        view = self.question.advice.view
        tags = [_(self._puzzle.difficulty), deal_terms(view.knock_limit, view.doubled)]
        if self.tried:
            # The theme would give the answer away.
            tags = [f"{tags[0]} {self._puzzle.rating}", _(THEME_NAMES[self._puzzle.theme])]
            own = (rating, f" {signed(round(self._rating.value) - round(self._rating_before.value), 0)}")
        whole, brief = (title, " · ", " · ".join(tags)), (title, " · ", tags[0])
        return [(whole, (_("Your rating"), " ", *own)), (whole, own), (brief, own)]

    def is_right(self, tried: Option) -> bool:
        assert self._puzzle
        return str(Move(tried.move.verb, tried.move.card)) in self._puzzle.answers

    async def record(self, is_right: bool) -> None:
        assert self._puzzle
        if (key := key_of(self._puzzle.position)) not in self._attempts:
            await self._attempts.put({key: Attempt(datetime.now(UTC), self._puzzle.rating, is_right)})
            self._rating = rating_of(self._attempts.values())

    async def go_on(self) -> None:
        puzzles = [
            each for each in await asyncio.to_thread(shipped_puzzles) if self._theme in (None, each.theme)
        ]
        puzzle = next_puzzle(puzzles, self._attempts)
        advice = corrected(await advice_on(puzzle.position), puzzle.rolled)
        self._puzzle, self._rating_before = puzzle, self._rating
        self.ask(Question(advice, opponent_name("master"), natural=parse_move(puzzle.natural)))

    async def board(self) -> navigation.Board:
        assert self._puzzle
        return board_for(self._puzzle.position)

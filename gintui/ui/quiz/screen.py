"""The base of the screens that ask for the best move, and then show the answer."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError
from gintui.engine.moves import Move, Verb
from gintui.engine.rules import Rules
from gintui.review.results import Advice, Option
from gintui.storage.hand_layout import Layout
from gintui.text import prompts
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui import navigation
from gintui.ui.common import advice as scenes
from gintui.ui.common.cursor import HandCursor
from gintui.ui.common.move_screen import MoveScreen
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.guard import ShownCards


class Question(NamedTuple):
    advice: Advice
    opponent: str
    tip: Phrase = ()
    """It takes the place of the usual words."""
    natural: Move | None = None
    """The wrong move that the question is about."""


class QuizScreen(MoveScreen):
    CONTROLS = (*controls.MOVES.values(), controls.CHOOSE, controls.PICK, controls.ANALYSE)

    def __init__(self) -> None:
        super().__init__()
        self._recording: asyncio.Event | None = None
        self.question: Question | None = None
        self.tried: Option | None = None
        self.answered = self.right = 0
        self._was_right = False

    async def go_on(self) -> None:
        """Call `ask` with the next question, or `finish`."""
        raise NotImplementedError

    async def board(self) -> navigation.Board:
        """For the present question."""
        raise NotImplementedError

    def is_right(self, tried: Option) -> bool:
        return not tried.grade

    async def record(self, is_right: bool) -> None:
        """Called with each answer, before it is shown."""

    @property
    def is_last(self) -> bool:
        return False

    def ask(self, question: Question | None) -> None:
        self.question, self.tried = question, None
        if question:
            self.cursor = HandCursor(Layout(), question.advice.view)
            # It starts on no card, so as not to suggest one.
            self.cursor.chosen = None

    def finish(self, more: Phrase = ()) -> None:
        """Closes, and leaves the count of right answers on the screen below."""
        count = say(_("{right} of {count} right."), right=self.right, count=self.answered)
        self.close_with((*count, " ", *more) if self.answered else more)

    @property
    def rules(self) -> Rules:
        return self.question.advice.view.rules if self.question else Rules()

    @property
    def can_choose(self) -> bool:
        return bool(self.question) and not self.tried

    def decision(self) -> Decision:
        if not self.question:
            raise GinError(N_("The position is not ready yet"))
        if self.tried:
            raise GinError(N_("You have answered: {key} goes on"), key=Strong("Enter"))
        assert self.question.advice.view.decision
        self.app.guard.check_key()
        return self.question.advice.view.decision

    def shown(self) -> ShownCards:
        return ShownCards(
            (self, self.answered, self.tried, bool(self.question)), self.app.pace.showdown_delay
        )

    @property
    def has_place_for_notice(self) -> bool:
        return self.can_choose

    def footer_keys(self) -> Sequence[Control]:
        decision = self.question and self.question.advice.view.decision
        if not decision:
            return (controls.BACK, controls.QUIT)
        last = (controls.HELP, controls.BACK, controls.QUIT)
        if self.tried:
            go_on = controls.CONFIRM.with_label(N_("Done") if self.is_last else N_("Next"))
            return (go_on, controls.ANALYSE, *last)
        moves = [control for verb, control in controls.MOVES.items() if decision.allows(verb)]
        return (*[controls.CHOOSE] * decision.allows(Verb.DISCARD), *moves, *last)

    def scene(self, area: Region) -> Scene:
        if not self.question:
            return (Space(), Words(((_("Reviewing…"),),), Colour.DIM), Space())
        advice, opponent, tip, natural = self.question
        if not self.tried:
            words = [self.notice or tip] if self.notice or tip else _usual_words(advice, opponent)
            return scenes.question_scene(advice.view, self.cursor.chosen, words, area.size)
        lead: Phrase = (Strong(_("Right!") if self.tried.move == advice.best else _("Right, or as good.")),)
        if not self._was_right:
            lead = say(_("That gives away {loss}."), loss=Strong(f"{self.tried.cost:.1f}"))
        return scenes.answer_scene(advice, self.tried, opponent, lead, area.size, natural)

    def play(self, move: Move) -> None:
        if self.question:
            self.tried = self.question.advice.option(move)
            self._was_right = self.is_right(self.tried)
            self.answered, self.right = self.answered + 1, self.right + self._was_right
            self._recording = asyncio.Event()
            self.run_in_background(self._record, "record")

    def pending_move(self) -> asyncio.Event | None:
        return self._recording

    async def _record(self) -> None:
        recording = self._recording
        assert recording
        try:
            await self.record(self._was_right)
        finally:
            self._recording = None
            recording.set()

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card) and target == self.cursor.chosen:
            await self.action_confirm()
        elif isinstance(target, Card):
            self.choose(target)

    def action_knock(self) -> None:
        self.play(self.decision().best_knock(self.cursor.chosen))

    async def action_analyse(self) -> None:
        if not self.tried:
            raise GinError(N_("Make your move first"))
        self.app.open(await self.board())

    async def action_confirm(self) -> None:
        if self.tried:
            self.app.guard.check_go_on()
            await self.go_on()
        else:
            self.discard(self.decision())

    async def action_back(self) -> None:
        self.finish()


def _usual_words(advice: Advice, opponent: str) -> list[Phrase]:
    view = advice.view
    _cut, news = prompts.news(view, (opponent, opponent), None)
    return [(Strong(_("Find the best move.")),), *filter(None, [news])]

"""The keys and clicks that make a move, for the table and for trying a decision again."""

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.errors import N_, GinError
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say
from gintui.ui.cards import grouping
from gintui.ui.common.cursor import HandCursor
from gintui.ui.input.guard import REACTION
from gintui.ui.toolkit.screen import BaseScreen


class MoveScreen(BaseScreen):
    PLAYS_MOVES = True
    cursor: HandCursor

    @property
    def can_choose(self) -> bool:
        """Whether the player's hand is on the screen and in play."""
        raise NotImplementedError

    def decision(self) -> Decision:
        """For a key that names a move. Raises a `GinError` if there is none to make."""
        raise NotImplementedError

    def play(self, move: Move) -> None:
        """The move has been checked."""
        raise NotImplementedError

    def action_draw(self) -> None:
        self._check_and_play(DRAW)

    def action_take(self) -> None:
        self._check_and_play(TAKE)

    def action_pass(self) -> None:
        self._check_and_play(PASS)

    def action_choose(self, step: int) -> None:
        if self.can_choose:
            self.cursor.choose(grouping.neighbour(self.cursor.row, self.cursor.chosen, step))
            self.app.guard.chose(by_name=False)

    def action_pick(self, index: int) -> None:
        if not self.can_choose:
            return
        card, before = grouping.numbered(self.cursor.row, index), self.cursor.row_before_draw
        if before is None:
            self.app.guard.check_key()
        elif not (self.app.guard.saw_cards(REACTION) or card in before[index : index + 1]):
            raise GinError(N_("The new card moved the others as you typed: choose again"))
        self.choose(card)

    def choose(self, card: Card) -> None:
        self.cursor.choose(card)
        self.app.guard.chose(by_name=True)

    def discard(self, decision: Decision, question: Phrase = ()) -> None:
        """The chosen card. A `question` is asked once first."""
        decision.check_verb(Verb.DISCARD)
        if not (card := self.cursor.chosen):
            raise GinError(N_("Choose a card first"))
        decision.check(move := Move(Verb.DISCARD, card))
        self.app.guard.check_enter(say(_("Press it again to discard {card}."), card=card), question)
        self.play(move)

    def _check_and_play(self, move: Move) -> None:
        self.decision().check(move)
        self.play(move)

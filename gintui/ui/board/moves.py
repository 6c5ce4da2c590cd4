"""The moves of the board's present position, and which is chosen. They follow its study and its rollout."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from gintui.engine.cards import Card
from gintui.engine.moves import Move, Verb
from gintui.review.messages import signed
from gintui.review.reasons import sentences
from gintui.study.board.variations import Node
from gintui.study.candidates import Candidate, candidates, with_rollout
from gintui.text import prompts
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.board.table import Table
from gintui.ui.drawing.pages import Page, Weight, paragraph
from gintui.ui.drawing.text import sentences_that_fit


class _Ranked(NamedTuple):
    source: object
    table: Table
    reasons: Callable[[Move], list[Phrase]]


class Moves:
    def __init__(self, node: Node, opponent: str) -> None:
        self._node, self._opponent = node, opponent
        self._ranked: _Ranked | None = None
        self._chosen = next((move for move, child in node.children.items() if child is node.following), None)
        """None follows the best move."""
        self._clicked: object = None

    @property
    def chosen(self) -> Move:
        """Once the position is evaluated."""
        return self._rows[self._index].move

    @property
    def chosen_card(self) -> Card | None:
        return self.chosen.card if self._rows else None

    def named(self, verb: Verb) -> Move | None:
        """The best move of this kind, or the knock with the chosen card."""
        verbs = (verb, Verb.BIG_GIN) if verb is Verb.KNOCK else (verb,)
        moves = [row.move for row in self._rows if row.move.verb in verbs]
        with_chosen = [move for move in moves if self._chosen and move.card == self._chosen.card]
        return next(iter(with_chosen or moves), None)

    def step(self, step: int) -> None:
        if rows := self._rows:
            self._chosen, self._clicked = rows[max(min(self._index + step, len(rows) - 1), 0)].move, None

    def click(self, target: object) -> bool:
        """On a row, or on a card of the hand. True for a second click, which plays the move."""
        moves = [row.move for row in self._rows]
        if isinstance(target, Card):
            index = moves.index(discard) if (discard := Move(Verb.DISCARD, target)) in moves else None
        else:
            index = target if isinstance(target, int) and target < len(moves) else None
        if index is None:
            return False
        is_second = self._clicked == moves[index]
        self._chosen = self._clicked = moves[index]
        return is_second

    def page(self, width: int, reason_rows: int) -> Page:
        if not self._rows:
            return Page(paragraph((_("Reviewing…"),), width, weight=Weight.DIM), fills=True)
        assert self._ranked
        (first, *more), best, row = self._ranked.reasons(self.chosen), self._rows[0], self._rows[self._index]
        if best.points - row.points > row.loss + 1:
            more = [(_("At this score, those points matter less."),), *more]
        if self._node.is_typed and not self._node.parent:
            more = [*more, _figures_in_words(row, self._node.view.rules.hollywood)]
        why = sentences_that_fit([first, *more], width, reason_rows)
        return self._ranked.table.page(self._index, why, width, reason_rows)

    @property
    def _index(self) -> int:
        return next((index for index, row in enumerate(self._rows) if row.move == self._chosen), 0)

    @property
    def _rows(self) -> Sequence[Candidate]:
        evaluation, rolled = self._node.evaluation, self._node.rollout.rolled if self._node.rollout else None
        if not evaluation:
            return []
        if not self._ranked or self._ranked.source is not rolled:
            advice = with_rollout(evaluation.advice, rolled) if rolled else evaluation.advice
            table = Table(advice, candidates(advice, rolled), self._node.children, self._news())
            self._ranked = _Ranked(rolled, table, cache(partial(sentences, advice, self._opponent)))
        return self._ranked.table.rows

    def _news(self) -> Phrase:
        """Nothing of a typed position's made-up history."""
        view = self._node.view
        if not self._node.parent:
            return ()
        if view.new_card:
            return say(_("Your new card is {card}."), card=view.new_card)
        return prompts.news(view, (self._opponent, self._opponent), None)[1]


def _figures_in_words(row: Candidate, is_hollywood: bool) -> Phrase:
    """What the columns mean, for someone who has come here with a position and no manual."""
    points = Strong(signed(row.points))
    if row.win_chance is None or is_hollywood:
        return say(_("Expect {points} points from this deal."), points=points)
    words = _("Expect {points} points from this deal, and to win the match {chance} of the time.")
    return say(words, points=points, chance=Strong(f"{row.win_chance:.0%}"))

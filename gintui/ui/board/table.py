"""The board's table of moves, with the reason under it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gintui.engine.cards import without
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import deadwood
from gintui.review.messages import move_name, short_move_name, signed
from gintui.review.reasons.wording import percent
from gintui.review.results import Advice
from gintui.study.candidates import STANDARD_ERRORS_IN_95, Candidate
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph

_WIDE = 72
_OUTCOMES = {
    "gin": N_("Gin"),
    "knock": N_("Knock"),
    "undercut": N_("Under"),
    "lost": N_("Lost"),
    "drawn": N_("Drawn"),
}


class _Column(NamedTuple):
    title: str
    least_width: int
    figure: Callable[[Candidate], str | Strong]


class Table(NamedTuple):
    advice: Advice
    rows: Sequence[Candidate]
    tried: Container[Move]
    news: Phrase

    def page(self, chosen: int, reason: Phrase, width: int, reason_rows: int) -> Page:
        """A row's target is its index. A narrow table has the outcomes of the chosen move alone, under it."""
        columns = self._columns(is_wide=width >= _WIDE)
        widths = [max(text_width(title) + 1, least) for title, least, _figure in columns]

        def cells(figures: Iterable[str | Strong], weight: Weight) -> Iterator[Cell]:
            return (Cell((text,), each, "right", weight) for text, each in zip(figures, widths, strict=True))

        body = []
        for index, row in enumerate(self.rows):
            weight = Weight.DIM if self.advice.is_rolled_out and not row.outcomes else Weight.PLAIN
            mark = (" ▸",) * (Move(row.move.verb, row.move.card) in self.tried)
            name = Cell(
                (*move_name(row.move), *mark), weight=weight, shorter=(*short_move_name(row.move), *mark)
            )
            body.append(Line([name, *cells((column.figure(row) for column in columns), weight)], index))
        title = Cell(self.news or (_("Choice"),), weight=Weight.DIM, shorter=(_("Choice"),))
        if chosen > 1:
            # The first row may have scrolled away.
            long, short = (
                say(_("Best: {move}."), move=name(self.advice.best)) for name in (move_name, short_move_name)
            )
            title = Cell(long, weight=Weight.DIM, shorter=short)
        head = Line([title, *cells((column.title for column in columns), Weight.DIM)])
        foot = [
            _outcomes_line(self.rows[chosen]) if width < _WIDE else RULE,
            *paragraph(reason, width, reason_rows),
        ]
        return Page(body, [head], foot, range(chosen, chosen + 1), fills=True)

    def _columns(self, is_wide: bool) -> list[_Column]:
        view, is_rolled_out = self.advice.view, self.advice.is_rolled_out
        columns = [
            _Column(_("Points"), 7 + is_wide, lambda row: signed(row.points)),
            _Column(
                _("Loss"), 6, lambda row: Strong(_("best") if row is self.rows[0] else signed(-row.loss))
            ),
            *[_Column("±", 5, _interval)] * is_rolled_out,
            _Column(_("Game") if view.rules.hollywood else _("Match"), 7, _win_chance),
        ]
        if is_wide and is_rolled_out:
            return columns + [
                _Column(_(title), 6, partial(_outcome, name)) for name, title in _OUTCOMES.items()
            ]
        if is_wide and view.phase is Phase.DISCARD:
            return [
                _Column(_("Deadwood"), 9, self._deadwood),
                _Column(_("Helps them"), 12, self._risk),
                *columns,
            ]
        return columns

    def _deadwood(self, row: Candidate) -> str:
        return str(deadwood(without(self.advice.view.hand, row.move.card))) if row.move.card else "0"

    def _risk(self, row: Candidate) -> str:
        is_open = row.move.verb is Verb.DISCARD and not self.advice.view.is_last_discard
        return percent(self.advice.wants[row.move.card]) if is_open and row.move.card else ""


def _interval(row: Candidate) -> str:
    return f"{STANDARD_ERRORS_IN_95 * row.error:.1f}" if row.error else ""


def _win_chance(row: Candidate) -> str:
    return "" if row.win_chance is None else f"{row.win_chance:.1%}"


def _outcome(name: str, row: Candidate) -> str:
    return f"{row.outcomes[name]:.0%}" if row.outcomes else ""


def _outcomes_line(row: Candidate) -> Line:
    if not row.outcomes:
        return RULE
    shares = {name: Strong(f"{100 * share:.0f}") for name, share in row.outcomes.items()}
    long = say(_("Gin {gin}% knock {knock}% undercut {undercut}% lost {lost}% drawn {drawn}%"), **shares)
    short = say(_("Gin {gin} knock {knock} cut {undercut} lost {lost} draw {drawn}"), **shares)
    return Line([Cell(long, weight=Weight.DIM, shorter=short)])

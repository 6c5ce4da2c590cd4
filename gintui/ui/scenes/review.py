"""The review of a match: both players' figures, and one deal as one of them played it."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from rich.cells import cell_len

from gintui.engine.scoring import SEATS, Result
from gintui.play.seat import Archive
from gintui.review import wording
from gintui.review.coach import MatchReview
from gintui.review.verdicts import DealReview, Grade, Totals, Verdict
from gintui.text.game import outcome_name
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.scenes.parts import short_names
from gintui.ui.widgets.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph

_ROOMY = 66
_AXIS = 6
_WIDEST_BAR = 6


def faults(deal: DealReview | None, seat: int) -> list[Verdict]:
    return [verdict for verdict in deal.of_seat(seat) if verdict.grade] if deal else []


def review_page(
    archive: Archive, review: MatchReview, number: int, seat: int, chosen: int, size: tuple[int, int]
) -> Page:
    (width, height), names = size, short_names(archive.names)
    roomy, name = width >= _ROOMY and height >= 24, None if seat == archive.own_seat else names[seat]
    head = _figures(names, [review.totals(each) for each in SEATS], seat, width >= _ROOMY)
    if roomy:
        several = review.is_complete and len(review.numbers) > 1
        head += [*paragraph(wording.summary(review.totals(seat), name) if several else (), width, 1), BLANK]
    result, deal = archive.match.sheet.results[number - 1], review.deals.get(number)
    head.append(Line([Cell(_deal_title(number, result, names))], ruled=True))
    if deal is None:
        return Page([Line([Cell((_("Reviewing…"),), weight=Weight.DIM)])], head, fills=True)
    head += paragraph(wording.summary(deal.totals(seat), name), width, 1 if width >= _ROOMY else 2)
    head += _chart(
        deal.of_seat(seat), _points_for(seat, result), width, min(3 + (height - 24) // 4, 7) if roomy else 2
    )
    head += [RULE] if roomy else []
    body = [_fault_line(verdict, index, width) for index, verdict in enumerate(faults(deal, seat))]
    if not body:
        return Page(
            [Line([Cell((_("Nothing to fault in this deal."),), weight=Weight.DIM)])], head, fills=True
        )
    return Page(body, head, chosen=range(chosen, chosen + 1), fills=True)


def _figures(names: Sequence[str], totals: Sequence[Totals], seat: int, roomy: bool) -> list[Line]:
    counted = (wording.counted_name(grade) if roomy else wording.MARKS[grade] for grade in wording.FAULTS)
    titles = ("", *((_("Loss/deal"), _("Luck/deal")) if roomy else (_("Loss"), _("Luck"))), *counted)
    rows = [titles]
    for name, own in zip(names, totals, strict=True):
        figures = f"{own.per_deal(own.loss):.1f}", wording.signed(own.per_deal(own.luck))
        rows.append((name, *figures, *(str(own.grades[grade]) for grade in wording.FAULTS)))
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    weights = (Weight.DIM, *(Weight.BOLD if each == seat else Weight.PLAIN for each in SEATS))
    return [
        Line(
            [
                Cell((row[0],), weight=weight),
                *(
                    Cell((text,), wide, "right", weight)
                    for text, wide in zip(row[1:], widths[1:], strict=True)
                ),
            ],
            target,
        )
        for row, weight, target in zip(rows, weights, (None, "look_as(0)", "look_as(1)"), strict=True)
    ]


def _deal_title(number: int, result: Result, names: Sequence[str]) -> tuple[Strong, str]:
    ending = outcome_name(result.outcome)
    if result.winner is not None:
        ending += f" · {names[result.winner]} +{result.points}"
    return Strong(_("Deal {number}").format(number=number)), f" · {ending} "


def _points_for(seat: int, result: Result) -> int:
    return result.points if result.winner == seat else -result.points


def _chart(verdicts: Sequence[Verdict], result: int, width: int, rows_a_side: int) -> list[Line]:
    """A bar for each turn, of the points to expect from what the player could see; and one for the result."""
    turns = [list(turn) for _, turn in groupby(verdicts, key=_turn_of)]
    size = ceil(len(turns) / ((width - _AXIS) // 2 - 2)) or 1
    spells = [
        [verdict for turn in turns[at : at + size] for verdict in turn] for at in range(0, len(turns), size)
    ]
    values = [*(spell[-1].played.expected for spell in spells), result]
    bar = max(min((width - _AXIS - 2) // len(values), _WIDEST_BAR), 2)
    top = 10 * max(ceil(max(map(abs, values)) / 10), 1)
    lines = []
    for row in range(rows_a_side, -rows_a_side, -1):
        sign, level = (1, row - 1) if row > 0 else (-1, -row)
        label = wording.signed(sign * top, 0) if level == rows_a_side - 1 else "0" if row == 1 else ""
        heights = (max(round(sign * value / top * rows_a_side * 2), sign * value > 0) for value in values)
        blocks = ((" ▄█" if sign > 0 else " ▀█")[min(max(height - 2 * level, 0), 2)] for height in heights)
        bars = Cell(("".join(block * (bar - 1) + " " for block in blocks),), weight=_WEIGHTS[sign])
        lines.append(Line([Cell((f"{label} ┤",), _AXIS, "right", Weight.DIM), bars]))
    worst = (max((verdict.grade for verdict in spell), default=Grade.FINE) for spell in spells)
    marks = "".join(wording.MARKS[grade].center(bar - 1).ljust(bar) for grade in worst)
    end = Cell((_("end"),), weight=Weight.DIM)
    return [*lines, Line([Cell((" " * _AXIS, Strong(marks)), _AXIS + len(marks)), end])]


_WEIGHTS = {1: Weight.CHART, -1: Weight.CHART_BELOW}


def _turn_of(verdict: Verdict) -> int:
    view = verdict.advice.view
    return sum(event.seat != view.seat for event in view.events)


def _fault_line(verdict: Verdict, index: int, width: int) -> Line:
    played, best = wording.move_name(verdict.played.move), wording.move_name(verdict.advice.best)
    loss = Cell((Strong(wording.signed(-verdict.loss)),), 6, "right")
    mark = Cell((Strong(wording.MARKS[verdict.grade]),), 3)
    if width < _ROOMY:
        return Line([mark, Cell(played), loss], index)
    move = Cell((_("Move {number}").format(number=verdict.move),), 9, weight=Weight.DIM)
    return Line([mark, move, Cell(played, 22), Cell(say(_("Best: {move}"), move=best)), loss], index)

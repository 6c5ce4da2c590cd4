"""The score sheet of a Hollywood match: three games side by side."""

from collections.abc import Sequence
from itertools import pairwise

from gintui.engine.scoring import Pair, Result
from gintui.engine.sheet import Game, Sheet
from gintui.text import game as wording
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.draw.pages import RULE, Cell, Line, Page, Weight, fitting, paragraph
from gintui.ui.scenes.parts import short_names

_ROOMY = 66


def hollywood_page(sheet: Sheet, names: Pair[str], seat: int, chosen: int, width: int) -> Page:
    """A row a deal, whose target is its index. A game shows its total where the deal counted."""
    roomy, seats = width >= _ROOMY, (seat, 1 - seat)
    column = 5 if roomy else 4

    def line(
        left: list[Cell], pairs: Sequence[Sequence[Phrase]], weight: Weight, target: object = None
    ) -> Line:
        for pair in pairs:
            left += [
                Cell(("│",), 1, weight=Weight.RULE),
                *(Cell(pair[each], column, "right", weight) for each in seats),
            ]
            left += [Cell((), 1)] if roomy else []
        return Line(left, target)

    def deal_cells(
        number: str, dealer: str, ended: Sequence[str], deadwood: str, points: Phrase, weight: Weight
    ) -> list[Cell]:
        if not roomy:
            return [Cell((number,), 3, weight=Weight.DIM), fitting(ended, weight=weight)]
        return [
            *(
                Cell((number,), 3, weight=Weight.DIM),
                Cell((dealer,), 7, weight=weight),
                fitting(ended, weight=weight),
            ),
            *(Cell((deadwood,), 7, "right", Weight.DIM), Cell(points, 6, "right", weight), Cell((), 1)),
        ]

    titles = [Cell(())]
    for number in range(1, len(sheet.games) + 1):
        title = Cell((_("Game {number}").format(number=number),), 2 * column + roomy, "centre", Weight.BOLD)
        titles += [Cell(("│",), 1, weight=Weight.RULE), title]
    initials = [(name[0] if names[0][0] != names[1][0] else name[:2],) for name in names]
    headings = deal_cells("#", _("Dealer"), (_("Ended"),), _("DW"), (_("Won"),), Weight.DIM)
    head = [Line(titles), line(headings, [initials] * len(sheet.games), Weight.DIM), RULE]
    body = []
    for index, (result, (before, after)) in enumerate(
        zip(sheet.results, pairwise(sheet.history()), strict=True)
    ):
        deadwood = "–".join(str(result.deadwood[each]) for each in seats) if result.deadwood else ""
        points: Phrase = () if result.winner is None else (Strong(f"+{result.points}"),)
        dealer, ended = short_names(names, 6)[result.dealer], wording.outcome_names(result.outcome)
        cells = deal_cells(str(index + 1), dealer, ended, deadwood, points, Weight.PLAIN)
        body.append(
            line(
                cells,
                [_entry(result, *pair) for pair in zip(before, after, strict=True)],
                Weight.PLAIN,
                index,
            )
        )
    foot = [RULE]
    for label, amounts, is_total in wording.closing_lines(sheet):
        weight = Weight.BOLD if is_total else Weight.PLAIN
        pairs = [[("·" if amount is None else str(amount),) for amount in pair] for pair in amounts]
        foot.append(line([Cell((label,), weight=weight)], pairs, weight))
    if sheet.winner is not None:
        head[:0] = [
            Line([Cell(wording.verdict(short_names(names), sheet), align="centre", weight=Weight.BOLD)])
        ]
    if sums := wording.all_games(short_names(names, 12) if roomy else (names[0][0], names[1][0]), sheet):
        foot.append(Line([Cell(sums, align="centre")]))
    empty = paragraph((_("No deal has been scored yet"),), width, weight=Weight.DIM)
    return Page(body or empty, head, foot, range(chosen, chosen + 1) if body else range(0))


def _entry(result: Result, before: Game, after: Game) -> list[Phrase]:
    counted = result.winner if after != before else None
    return [(str(score) if seat == counted else "",) for seat, score in enumerate(after.scores)]

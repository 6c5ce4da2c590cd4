"""The score sheet of a Hollywood match: three games side by side."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from gintui.engine.scoring import Pair, Result
from gintui.engine.sheet import Game, Sheet
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.common.names import short_names
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, fitting, paragraph
from gintui.ui.score.sheet import deadwood_title

_ROOMY = 66
_NUMBER, _ENDED, _POINTS = 3, 8, 5


def hollywood_page(sheet: Sheet, names: Pair[str], seat: int, chosen: int, width: int) -> Page:
    """A row a deal, whose target is its index. A game shows its total where the deal counted."""
    roomy, seats = width >= _ROOMY, (seat, 1 - seat)
    deal_width = _NUMBER + _ENDED + text_width(deadwood_title()) + _POINTS + 1
    players = [short_names(names, 9 if roomy else 7)[each] for each in seats]
    columns = [max(text_width(name) + 1, 5) for name in players]
    side_by_side = roomy and deal_width + len(sheet.games) * (sum(columns) + 2) <= width
    columns = columns if side_by_side else [5 if roomy else 4] * 2
    dealer_width = max(text_width(_("Dealer")), 6) + 1
    has_dealer = deal_width + dealer_width + len(sheet.games) * (sum(columns) + 2) <= width

    def across(left: list[Cell], games: Iterable[Sequence[Cell]], target: object = None) -> Line:
        for cells in games:
            left += [Cell(("│",), 1, weight=Weight.RULE), *cells, *([Cell((), 1)] if roomy else [])]
        return Line(left, target)

    def line(
        left: list[Cell], pairs: Sequence[Sequence[Phrase]], weight: Weight, target: object = None
    ) -> Line:
        sides = list(zip(seats, columns, strict=True))
        games = ([Cell(pair[each], column, "right", weight) for each, column in sides] for pair in pairs)
        return across(left, games, target)

    def deal_cells(
        number: str, dealer: str, ended: Sequence[str], deadwood: str, points: Phrase, weight: Weight
    ) -> list[Cell]:
        if not roomy:
            return [Cell((number,), _NUMBER, weight=Weight.DIM), fitting(ended, weight=weight)]
        return [
            Cell((number,), _NUMBER, weight=Weight.DIM),
            *([Cell((dealer,), dealer_width, weight=weight)] if has_dealer else []),
            fitting(ended, weight=weight),
            Cell((deadwood,), text_width(deadwood_title()), "right", Weight.DIM),
            Cell(points, _POINTS, "right", weight),
            Cell((), 1),
        ]

    both, count, (first, second) = sum(columns), len(sheet.games), players
    titles = ([Cell((game.game_name(index),), both, "centre", Weight.BOLD)] for index in range(count))
    headings = deal_cells("#", _("Dealer"), (_("Ended"),), deadwood_title(), (_("Won"),), Weight.DIM)
    head = [across([Cell(())], titles)]
    if side_by_side:
        cells = [Cell((name,), column, "right") for name, column in zip(players, columns, strict=True)]
        head.append(across(headings, [cells] * count))
    else:
        # A name that is wider than its column has a row to itself.
        head.append(
            across([Cell(())], [[Cell((" " * (columns[0] - text_width(first)) + first,), both)]] * count)
        )
        head.append(across(headings, [[Cell((second,), both, "right")]] * count))
    # A finished sheet on a small screen needs the row for a deal.
    head += [RULE] if roomy or not sheet.is_over else []
    body = []
    for index, (result, (before, after)) in enumerate(
        zip(sheet.results, pairwise(sheet.history()), strict=True)
    ):
        deadwood = game.deadwoods(result, seats)
        points: Phrase = () if result.winner is None else (Strong(f"+{result.points}"),)
        dealer, ended = short_names(names, 6)[result.dealer], game.outcome_names(result.outcome)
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
    for label, amounts, is_total in game.closing_lines(sheet):
        weight = Weight.BOLD if is_total else Weight.PLAIN
        pairs = [[("·" if amount is None else str(amount),) for amount in pair] for pair in amounts]
        shorter = _("Bonus") if label == _("Game bonus") else label
        foot.append(line([fitting((label, shorter), weight=weight)], pairs, weight))
    if sheet.is_over:
        head[:0] = [Line([Cell(game.verdict(short_names(names), sheet), align="centre", weight=Weight.BOLD)])]
    if sums := game.all_games(short_names(names, 12), sheet):
        totals = game.all_games(short_names(names, 8), sheet, with_margin=False)
        foot.append(Line([Cell(sums, align="centre", shorter=totals)]))
    if not any(game.settlement for game in sheet.games) and (roomy or len(body) < 3):
        how = _("Your first win counts in game 1, your second in games 1 and 2, and the rest in all three.")
        foot += [*([BLANK] if roomy else []), *paragraph((how,), width, weight=Weight.DIM)]
    empty = paragraph((_("No deal has been scored yet"),), width, weight=Weight.DIM)
    return Page(body or empty, head, foot, range(chosen, chosen + 1) if body else range(0))


def _entry(result: Result, before: Game, after: Game) -> list[Phrase]:
    counted = result.winner if after != before else None
    return [(str(score) if seat == counted else "",) for seat, score in enumerate(after.scores)]

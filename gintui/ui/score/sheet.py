"""The score sheet, in full and as a side panel."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import set_cell_size

from gintui.engine.scoring import Pair, Result
from gintui.engine.sheet import Game, Sheet
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.common.names import LONGEST_NAME, short_names
from gintui.ui.drawing import numerals
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, fitting, panel_margin
from gintui.ui.drawing.text import Align
from gintui.ui.input.controls import Action

_ROOMY = 66


def deadwood_title() -> str:
    """For a column of eight cells, which a translation of the usual word may overrun."""
    return _("Deadwood") if text_width(_("Deadwood")) <= 8 else _("Left in hand")


def sheet_page(sheet: Sheet, names: Pair[str], seat: int, chosen: int, width: int) -> Page:
    """A row a deal, whose target is its index. `seat` has the first column."""
    roomy, seats = width >= _ROOMY, (seat, 1 - seat)
    parts = (9, 5, 6) if roomy else (4, 5)
    column = sum(parts) + roomy

    def ruled(cells: list[Cell]) -> list[Cell]:
        """One player's cells, with a line down their left."""
        return [Cell(("│",), 1, weight=Weight.RULE), *cells, *([Cell((), 1)] if roomy else [])]

    def row(
        number: str,
        dealer: str,
        ended: Sequence[str],
        deadwoods: str,
        sides: Sequence[Sequence[Phrase]],
        weight: Weight,
    ) -> list[Cell]:
        """A side is a player's deadwood, points and total. On a narrow sheet the deadwoods share a column."""
        cells = [fitting((number, "#"), 6 if roomy else 3, weight=Weight.DIM)]
        cells += [Cell((dealer,), 11, weight=weight)] if roomy else []
        cells.append(fitting(ended, weight=weight))
        if not roomy:
            cells.append(Cell((deadwoods,), text_width(deadwoods) + 1, "right", Weight.DIM))
        for side in sides:
            shown, looks = side[-len(parts) :], (Weight.DIM, weight, weight)[-len(parts) :]
            each = zip(shown, parts, looks, strict=True)
            cells += ruled([Cell(phrase, part, "right", look) for phrase, part, look in each])
        return cells

    def across(label: str, values: Sequence[str], align: Align, weight: Weight) -> Line:
        sides = (ruled([Cell((value,), sum(parts), align, weight)]) for value in values)
        return Line([Cell((label,), weight=weight), *chain(*sides)])

    left = deadwood_title()
    # On a narrow sheet "Total" fills its column, so "Won" is padded away from it.
    titles = [(left,), (_("Won") if roomy else set_cell_size(_("Won"), parts[0]),), (_("Total"),)]
    headings = row(_("Deal"), _("Dealer"), (_("Ended"),), left, [titles] * 2, Weight.DIM)
    players = [short_names(names, column - 1)[each] for each in seats]
    head = [across("", players, "centre", Weight.BOLD), Line(headings), RULE]
    body = []
    for index, (result, (so_far,)) in enumerate(zip(sheet.results, sheet.history()[1:], strict=True)):
        sides = [
            (_deadwood(result, each), _points(result, each), (str(so_far.scores[each]),)) for each in seats
        ]
        dealer, ended = short_names(names, 10)[result.dealer], game.outcome_names(result.outcome)
        cells = row(str(index + 1), dealer, ended, game.deadwoods(result, seats), sides, Weight.PLAIN)
        body.append(Line(cells, index))
    foot = [RULE]
    for label, (amounts,), is_total in game.closing_lines(sheet):
        values = ["·" if amounts[each] is None else str(amounts[each]) for each in seats]
        foot.append(across(label, values, "right", Weight.BOLD if is_total else Weight.PLAIN))
    if sheet.is_over:
        verdict = Line([Cell(game.verdict(short_names(names), sheet), align="centre", weight=Weight.BOLD)])
        head = [verdict, BLANK, *head] if roomy else [verdict, *head]
    empty = [Line([Cell((_("No deal has been scored yet"),), align="centre", weight=Weight.DIM)])]
    return Page(body or empty, head, foot, range(chosen, chosen + 1) if body else range(0))


def sheet_panel(sheet: Sheet, names: Pair[str], seat: int, width: int) -> Page:
    roomy = width >= 26
    column, seats = (7 if roomy else 5), (seat, 1 - seat)

    def line(label: str, values: Sequence[Phrase], weight: Weight = Weight.PLAIN) -> Line:
        cells = [Cell(value, column, "right", weight) for value in values]
        return Line([Cell((label,), weight=weight), *cells], Action("score"))

    shown = short_names(names, 6 if roomy else (width - 3) // 2)
    titles = [
        Cell((shown[seat],), align="right"),
        Cell((shown[1 - seat],), max(column, text_width(shown[1 - seat]) + 1), "right"),
    ]
    head = [line(_("Score sheet"), [], Weight.BOLD), BLANK, Line(titles, Action("score")), RULE]
    body = [
        _panel_deal(number, result, seats, column, roomy) for number, result in enumerate(sheet.results, 1)
    ]
    foot = [RULE] if body else []
    for index, each_game in enumerate(sheet.totals):
        label = game.game_name(index) if sheet.rules.hollywood else _("Total")
        foot.append(line(label, [(Strong(str(each_game.scores[each])),) for each in seats]))
    if sheet.fixed_deals:
        return Page(body, head, foot, from_end=True)
    current = sheet.games[sheet.current_game]
    if sheet.rules.hollywood:
        foot += [*_won_games(sheet, names), BLANK, line(game.game_name(sheet.current_game), [], Weight.BOLD)]
    foot.append(line(_("To go"), [(str(current.to_go[each]),) for each in seats], Weight.DIM))
    foot += _score_bars(current, names, seats, width - 2 * panel_margin(width))
    return Page(body, head, foot, from_end=True)


def _panel_deal(number: int, result: Result, seats: Pair[int], column: int, roomy: bool) -> Line:
    first, second = ((str(result.points) if result.winner == each else "·",) for each in seats)
    named = [f"{number} {name}" for name in game.outcome_names(result.outcome)]
    label = fitting(named if roomy else (_("Deal {number}").format(number=number), str(number)))
    return Line([label, Cell(first, 4, "right"), Cell(second, column, "right")], Action("score"))


def _won_games(sheet: Sheet, names: Pair[str]) -> Iterator[Line]:
    for index, each in enumerate(sheet.games[: sheet.current_game]):
        if each.winner is not None:
            full, short = (
                _("{name} won game {number}").format(
                    name=short_names(names, width)[each.winner], number=index + 1
                )
                for width in (LONGEST_NAME, 7)
            )
            yield Line([fitting((full, short), weight=Weight.DIM)], Action("score"))


def _score_bars(current: Game, names: Pair[str], seats: Pair[int], width: int) -> Iterator[Line]:
    for seat in seats:
        gone, to_go = numerals.bar(current.scores[seat], current.rules.target, width)
        yield from (BLANK, Line([Cell((short_names(names)[seat],), weight=Weight.DIM)], Action("score")))
        yield Line([Cell((Strong(gone), to_go), weight=Weight.RULE)], Action("score"))


def _deadwood(result: Result, seat: int) -> Phrase:
    return (str(result.deadwood[seat]) if result.deadwood else "·",)


def _points(result: Result, seat: int) -> Phrase:
    return (Strong(f"+{result.points}"),) if result.winner == seat else ("·",)

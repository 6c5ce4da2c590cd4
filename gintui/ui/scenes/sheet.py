"""The score sheet, in full and as a side panel."""

from collections.abc import Sequence

from gintui.engine.scoring import Pair, Result, Sheet
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.scenes.parts import short_names
from gintui.ui.widgets.pages import BLANK, RULE, Cell, Line, Page, Weight

_ROOMY = 66


def sheet_page(sheet: Sheet, names: Pair[str], seat: int, chosen: int, width: int) -> Page:
    """A row a deal. Each row's target is its index; `seat` has the first column."""
    roomy = width >= _ROOMY
    column = (width - 26) // 2 if roomy else (width - 11) // 2
    part = (column - 1) // 3
    seats, shown = (seat, 1 - seat), short_names(names, column - 2)

    def row(
        number: str, dealer: str, ended: str, sides: Sequence[Sequence[Phrase]], weight: Weight
    ) -> list[Cell]:
        cells = [Cell((number,), 5 if roomy else 3, weight=Weight.DIM)]
        cells += [Cell((dealer,), 11, weight=weight)] if roomy else []
        cells.append(Cell((ended,), weight=weight))
        for left, points, total in sides:
            cells.append(Cell(left, column - 2 * part + (2 if roomy else 0), "right", Weight.DIM))
            cells += [Cell(phrase, part - (1 if roomy else 0), "right", weight) for phrase in (points, total)]
        return cells

    def across(label: Phrase, values: Sequence[Phrase], weight: Weight) -> Line:
        # On a narrow sheet the label borrows from the first column, which needs only a number's width.
        first = column if roomy or not label else 6
        cells = [Cell(values[0], first, "right", weight), Cell(values[1], column, "right", weight)]
        return Line([Cell(label, weight=weight), *cells])

    titles = (_("Deadwood"), _("Won"), _("Total")) if roomy else (_("Left"), _("Won"), _("Sum"))
    head = [
        across((), [(shown[each],) for each in seats], Weight.BOLD),
        Line(
            row(
                _("Deal") if roomy else "#", _("Dealer"), _("Ended"), [[(t,) for t in titles]] * 2, Weight.DIM
            )
        ),
        RULE,
    ]
    body = []
    for number, (result, scores) in enumerate(zip(sheet.results, sheet.running_scores(), strict=True), 1):
        sides = [(_deadwood(result, each), _points(result, each), (str(scores[each]),)) for each in seats]
        dealer = short_names(names, 10)[result.dealer]
        body.append(
            Line(row(str(number), dealer, game.outcome_name(result.outcome), sides, Weight.PLAIN), number - 1)
        )
    foot = [RULE]
    for label, amounts, stressed in game.closing_lines(sheet):
        values = [("·" if amounts[each] is None else str(amounts[each]),) for each in seats]
        foot.append(across((label,), values, Weight.BOLD if stressed else Weight.PLAIN))
    if sheet.winner is not None:
        verdict = Line([Cell(game.verdict(short_names(names), sheet), align="centre", weight=Weight.BOLD)])
        head = [verdict, BLANK, *head] if roomy else [verdict, *head]
    empty = [Line([Cell((_("No deal has been scored yet"),), align="centre", weight=Weight.DIM)])]
    return Page(body or empty, head, foot, range(chosen, chosen + 1) if body else range(0))


def sheet_panel(sheet: Sheet, names: Pair[str], seat: int, width: int) -> Page:
    roomy = width >= 26
    column, seats = (7 if roomy else 5), (seat, 1 - seat)

    def line(label: str, values: Sequence[Phrase], weight: Weight = Weight.PLAIN) -> Line:
        cells = [Cell(value, column, "right", weight) for value in values]
        return Line([Cell((label,), weight=weight), *cells], "score")

    shown = short_names(names, 6 if roomy else (width - 3) // 2)
    titles = [
        Cell((shown[seat],), align="right"),
        Cell((shown[1 - seat],), max(column, len(shown[1 - seat]) + 1), "right"),
    ]
    head = [line(_("Score sheet"), [], Weight.BOLD), BLANK, Line(titles, "score"), RULE]
    body = [
        line(
            f"{number} {game.outcome_name(result.outcome)}" if roomy else str(number),
            [(str(result.points) if result.winner == each else "·",) for each in seats],
        )
        for number, result in enumerate(sheet.results, 1)
    ]
    foot = [
        *([RULE] if body else []),
        line(_("Total"), [(Strong(str(sheet.scores[each])),) for each in seats]),
        line(_("To go"), [(str(sheet.to_go[each]),) for each in seats], Weight.DIM),
    ]
    return Page(body, head, foot, from_end=True)


def _deadwood(result: Result, seat: int) -> Phrase:
    return (str(result.deadwood[seat]) if result.deadwood else "·",)


def _points(result: Result, seat: int) -> Phrase:
    return (Strong(f"+{result.points}"),) if result.winner == seat else ("·",)

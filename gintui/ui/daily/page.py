"""The sheet of the daily deals."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from gintui.review.messages import signed
from gintui.study import daily
from gintui.study.stored import DailyResult
from gintui.text.i18n import _, ngettext
from gintui.ui.common.names import opponent_name
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph

_ROOMY = 48


def daily_page(
    day: date, results: Mapping[str, DailyResult], chosen: int, width: int, place: str | None = None
) -> Page:
    """`place` is the player's in a club's ranking."""
    today, is_roomy = daily.results_on(day, results), width >= _ROOMY

    def line(
        label: str, figures: Sequence[str], weight: Weight = Weight.PLAIN, row: int | None = None
    ) -> Line:
        cells = (Cell((figure,), 12 if is_roomy else 9, "right", weight) for figure in figures)
        return Line([Cell((label,), weight=weight), *cells], row)

    head = [line("", (_("You"), opponent_name("master"), _("Score")), Weight.DIM), RULE]
    body = [
        line(_("Deal {number}").format(number=row + 1), _figures([result]), row=row)
        for row, result in enumerate(today)
    ]
    if place is not None:
        label = _("Club ranking")
        body.append(Line([Cell((label,), text_width(label)), Cell((place,), align="right")], daily.DEALS))
    note = _("Your score is your points, less what Master made with the same cards against itself.")
    foot = [RULE, line(_("In all"), _figures(today), Weight.BOLD), *[BLANK] * is_roomy]
    foot += paragraph((note,), width, weight=Weight.DIM)
    if earlier := _earlier_days(day, results, width):
        foot += [*[BLANK] * is_roomy, RULE, *earlier]
    return Page(body, head, foot, range(chosen, chosen + 1))


def _figures(results: Sequence[DailyResult | None]) -> list[str]:
    played = list(filter(None, results))
    sums = sum(each.points for each in played), sum(each.master for each in played), daily.score(played)
    return [signed(amount, 0) if played else "–" for amount in sums]


def _earlier_days(day: date, results: Mapping[str, DailyResult], width: int) -> list[Line]:
    days = [day - timedelta(back) for back in range(min(width // 7, 7), 0, -1)]
    scores = [daily.results_on(each, results) for each in days]
    if not any(map(any, scores)):
        return []
    column, streak = width // len(days), daily.streak(day, results)
    figures = (signed(daily.score(each), 0) if any(each) else "–" for each in scores)
    in_a_row = ngettext("{count} day in a row", "{count} days in a row", streak).format(count=streak)
    return [
        Line([Cell((f"{each:%m-%d}",), column, "right", Weight.DIM) for each in days]),
        Line([Cell((figure,), column, "right") for figure in figures]),
        *[Line([Cell((in_a_row,), align="centre", weight=Weight.BOLD)])] * (streak > 1),
    ]

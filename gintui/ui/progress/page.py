"""The page of progress: the scale, the trend and the leaks."""

from collections.abc import Sequence
from math import ceil

from gintui.review.results import Totals
from gintui.review.statistics import FORM_WINDOW
from gintui.storage.summaries import Summary
from gintui.study.progress.history import FoundFault
from gintui.study.progress.leaks import Leak
from gintui.study.progress.scale import BANDS, LEAST_DEALS, LEVEL_LOSSES, band_name
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.common.bar_chart import bar_chart
from gintui.ui.common.names import opponent_name
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, fitting, paragraph

_ROOMY = 60
_SMOOTHED_OVER = 3


def progress_page(
    reviewed: Sequence[tuple[Summary, Totals]],
    leaks: Sequence[tuple[Leak, Sequence[FoundFault]]],
    chosen: int,
    width: int,
    height: int,
) -> Page:
    """`reviewed` has the latest match first, and `leaks` the costliest."""
    every, latest = (
        Totals.of(totals for _match, totals in reviewed[:count]) for count in (None, FORM_WINDOW)
    )
    loss, is_roomy = latest.per_deal(latest.loss), width >= _ROOMY
    name = Strong(_(band_name(loss)) + "?" * (latest.deals < LEAST_DEALS))
    long = _("{name}: you gave away {loss} points a deal in your last {deals} deals")
    words = long if is_roomy else _("{name}: {loss} points a deal")
    head = paragraph(say(words, name=name, loss=Strong(f"{loss:.1f}"), deals=latest.deals), width)
    head += [*_scale(loss, width, is_roomy), *[BLANK] * (height >= 24)]
    if reviewed[1:]:
        title = _("Points given away a deal, match by match")
        head += paragraph((title,), width, weight=Weight.DIM) if is_roomy else []
        head += _trend(reviewed[::-1], width, rows=min(max(height - 21, 2), 8))
    if not leaks:
        return Page(
            [Line([Cell((_("No fault stands clear of the coach's error."),), weight=Weight.DIM)])],
            [*head, RULE],
        )

    def row(
        label: str, count: str, cost: str, weight: Weight = Weight.PLAIN, index: int | None = None
    ) -> Line:
        figures = [Cell((count,), 6, "right", weight), Cell((cost,), 15 if is_roomy else 8, "right", weight)]
        return Line([fitting([label], weight=weight), *figures], index)

    head += [RULE, row(_("Leaks"), _("Times"), _("Points a deal") if is_roomy else _("A deal"), Weight.DIM)]
    body = [
        row(_(leak.value), str(len(faults)), f"{every.per_deal(cost):.2f}", index=index)
        for index, (leak, faults) in enumerate(leaks)
        for cost in [sum(each.fault.loss for each in faults)]
    ]
    return Page(body, head, chosen=range(chosen, chosen + 1))


def _scale(loss: float, width: int, is_roomy: bool) -> list[Line]:
    """Each band is as wide as the others. Less loss is to the right."""
    band = width // len(BANDS)

    def column(amount: float) -> int:
        tops = [top for _name, top in BANDS]
        index = next((index for index, top in enumerate(tops) if amount < top), len(tops) - 1)
        low = tops[index - 1] if index else 0.0
        return min(
            int(band * (len(BANDS) - index - min((amount - low) / (tops[index] - low), 1))),
            band * len(BANDS) - 1,
        )

    names = [
        Cell((_(name),), band, "centre", Weight.BOLD if name == band_name(loss) else Weight.DIM)
        for name, _top in reversed(BANDS)
    ]
    here, marks = column(loss), {column(amount): level for level, amount in LEVEL_LOSSES.items()}
    bar = "".join("│" if at % band == 0 and at else "━" for at in range(band * len(BANDS)))
    pointer = [Cell((bar[:here],), here, weight=Weight.CHART)] if here else []
    pointer += [Cell((Strong("▼"),), 1), Cell((bar[here + 1 :],), weight=Weight.RULE)]
    return [*[Line(names)] * is_roomy, Line(pointer), *_levels(marks, width)]


def _levels(marks: dict[int, str], width: int) -> list[Line]:
    """Each name stands after its mark, or before it at the right edge. One that has no room goes below."""
    rows = [""] * len(marks)
    for at, level in sorted(marks.items()):
        name = opponent_name(level)
        text, start = (
            (f"▲{name}", at) if at + text_width(name) < width else (f"{name}▲", at - text_width(name))
        )
        row = next(index for index, words in enumerate(rows) if not words or text_width(words) < start)
        rows[row] += " " * (start - text_width(rows[row])) + text
    return [Line([Cell((text,), weight=Weight.DIM)]) for text in rows if text]


def _trend(reviewed: Sequence[tuple[Summary, Totals]], width: int, rows: int) -> list[Line]:
    """The earliest match first. One match is too few deals, so each bar has those before it too."""
    ends = range(1, len(reviewed) + 1)
    windows = (
        Totals.of(each for _match, each in reviewed[max(end - _SMOOTHED_OVER, 0) : end]) for end in ends
    )
    losses = [window.per_deal(window.loss) for window in windows]
    top = max(ceil(max(losses)), 1)
    labels = [str(top), *[""] * (rows - 2), "0"]
    return bar_chart(
        [loss / top for loss in losses], labels, [match.updated for match, _totals in reviewed], width
    )

"""A row for each opponent and rules and, for the chosen one, its streaks and a chart of form."""

from collections.abc import Sequence

from gintui.engine.scoring import Outcome
from gintui.review.statistics import FORM_WINDOW, Record
from gintui.text.game import outcome_names
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.text.rule_names import preset_name
from gintui.ui.common.bar_chart import bar_chart
from gintui.ui.common.names import opponent_name
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph

_ROOMY = 66


def statistics_page(records: Sequence[Record], chosen: int, width: int, height: int) -> Page:
    if not records:
        return Page(
            paragraph((_("Finish a deal, and your record begins here. Practice does not count."),), width)
        )
    record, roomy = records[chosen], width >= _ROOMY
    undercut = next((name for name in outcome_names(Outcome.UNDERCUT) if text_width(name) <= 10), "")
    titles = (_("Against"), _("Matches"), _("Deals"), _("Points/deal"), _("Gin"), undercut)
    rows = [row[: None if roomy else 3] for row in (titles, *map(_figures, records))]
    widths = [max(map(text_width, column)) + 2 for column in zip(*rows, strict=True)][1:]
    body = [Line(_columns(row, widths), index) for index, row in enumerate(rows[1:])]
    notes = [*([] if roomy else [_rates(record)]), _streaks(record)]
    foot = [RULE, *(line for note in notes for line in paragraph(note, width))]
    foot += _chart(record, width, rows=min(max(height - 16, 3), 10) if roomy else max(min(height - 14, 6), 2))
    return Page(body, [Line(_columns(rows[0], widths, Weight.DIM)), RULE], foot, range(chosen, chosen + 1))


def _figures(record: Record) -> tuple[str, ...]:
    against = record.against
    name = _("Everyone")
    if against:
        marks = "*" * against.house_rules + "+" * against.aided
        name = f"{against.name or opponent_name(against.level)} · {preset_name(against.preset)}{marks}"
    return (
        name,
        f"{record.matches_won}–{len(record.matches) - record.matches_won}",
        f"{record.deals_won}–{record.deals_lost}",
        f"{record.per_deal(record.points_for):.1f} : {record.per_deal(record.points_against):.1f}",
        f"{record.per_deal(record.gins):.0%}",
        f"{record.per_deal(record.undercuts):.0%}",
    )


def _columns(values: Sequence[str], widths: Sequence[int], weight: Weight = Weight.PLAIN) -> list[Cell]:
    figures = (
        Cell((value,), width, "right", weight) for value, width in zip(values[1:], widths, strict=True)
    )
    return [Cell((values[0],), weight=weight), *figures]


def _rates(record: Record) -> Phrase:
    points, gin, undercut = _figures(record)[3:]
    rates = _("Points a deal {points}, gin {gin}, undercut {undercut}")
    return say(rates, points=points, gin=gin, undercut=undercut)


def _streaks(record: Record) -> Phrase:
    streaks = record.streaks
    if not streaks:
        return (_("No match is finished yet."),)
    now = _("{count} won") if streaks[-1] > 0 else _("{count} lost")
    return say(
        _("Streak: {now}. Longest: {won} won, {lost} lost."),
        now=Strong(now.format(count=abs(streaks[-1]))),
        won=max(0, *streaks),
        lost=-min(0, *streaks),
    )


def _chart(record: Record, width: int, rows: int) -> list[Line]:
    if not record.matches:
        return []
    title = say(_("Form: wins in the last {count} matches"), count=FORM_WINDOW)
    labels = [{0: "100%", rows - 1: "0%"}.get(row, "50%" if 2 * row == rows else "") for row in range(rows)]
    chart = bar_chart(record.form, labels, [time for time, _won in record.matches], width)
    return [Line([Cell(title, weight=Weight.DIM)]), *chart]

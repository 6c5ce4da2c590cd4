"""The page of the coach's totals over all the player's matches."""

from collections.abc import Sequence

from gintui.review import messages
from gintui.review.results import Kind, Totals
from gintui.review.statistics import FORM_WINDOW
from gintui.text.i18n import _, ngettext
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph

_ROOMY = 56


def coach_page(reviewed: Sequence[Totals], aided: int, width: int) -> Page:
    """`reviewed` has the latest match first."""
    every, latest = Totals.of(reviewed), Totals.of(reviewed[:FORM_WINDOW])
    roomy = width >= _ROOMY
    column, gap = 12 if roomy else 9, [BLANK] if roomy else []

    def line(label: str, amounts: Sequence[str], weight: Weight = Weight.PLAIN) -> Line:
        return Line(
            [Cell((label,), weight=weight), *(Cell((each,), column, "right", weight) for each in amounts)]
        )

    def a_deal(label: str, amounts: Sequence[float], weight: Weight = Weight.PLAIN) -> Line:
        pairs = zip((latest, every), amounts, strict=True)
        return line(label, [f"{totals.per_deal(amount):.1f}" for totals, amount in pairs], weight)

    titles = (_("Last {count}").format(count=FORM_WINDOW), _("All time"))
    body = [
        line(_("Points given away a deal") if roomy else _("Given away a deal"), titles, Weight.DIM),
        RULE,
        *(
            a_deal(messages.kind_name(kind), [latest.losses[at], every.losses[at]])
            for at, kind in enumerate(Kind)
        ),
        a_deal(_("In all"), [latest.loss, every.loss], Weight.BOLD),
        *gap,
        line(_("Deals"), [str(latest.deals), str(every.deals)]),
        RULE,
        *paragraph(messages.luck_verdict(every), width),
    ]
    if roomy:
        body += [BLANK, *_luck_scale(every, width)]
    if aided:
        note = ngettext("{count} match had hints.", "{count} matches had hints.", aided).format(count=aided)
        body += [*gap, *paragraph((note,), width, weight=Weight.DIM)]
    return Page(body)


def _luck_scale(totals: Totals, width: int) -> list[Line]:
    """The range that chance allows, and a pointer at the player's luck."""
    reach = 1.4 * max(totals.luck_range, abs(totals.luck), 1)
    low, here, high = (
        round((value / reach + 1) / 2 * (width - 1))
        for value in (-totals.luck_range, totals.luck, totals.luck_range)
    )
    edge = Cell(("─" * low,), low, weight=Weight.RULE)
    return [
        Line([Cell((" " * here + "▼",), weight=Weight.BOLD)]),
        Line(
            [
                edge,
                Cell(("█" * (high - low + 1),), high - low + 1, weight=Weight.CHART),
                Cell(("─" * (width - high - 1),), weight=Weight.RULE),
            ]
        ),
        Line(
            [
                Cell((_("unlucky"),), width // 2, weight=Weight.DIM),
                Cell((_("lucky"),), align="right", weight=Weight.DIM),
            ]
        ),
    ]

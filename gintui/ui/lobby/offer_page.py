"""A table's terms, and then all its rules in groups."""

from collections.abc import Sequence
from itertools import zip_longest

from gintui.engine.rules import Rules, house_rules
from gintui.play.club.wording import terms_line
from gintui.play.lobby import Challenge
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, say
from gintui.text.rule_names import key_name, rules_label, value_name
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, Cell, Line, Page, Weight, paragraph

RULE_GROUPS = {
    N_("Dealing"): "next_dealer eleven_card_deal open_discards fiftieth_card",
    N_("Knocking"): "knock_limit oklahoma ace_means_gin undercut_on_tie layoff_on_gin",
    N_("Scoring a deal"): "gin_bonus undercut_bonus big_gin_bonus spades_double",
    N_("Scoring the match"): "target game_bonus box_bonus gin_boxes undercut_boxes shutout hollywood",
}
_TWO_COLUMNS_FROM, _GUTTER = 66, 4


def offer_page(table: Challenge, width: int) -> Page:
    title = _("{name} offers a rematch") if table.is_rematch else _("{name} invites you to a match")
    title = title if table.invited else _("{name}'s table")
    watching = _("others may watch") if table.terms.is_public else _("private")
    body = [
        *paragraph((f"{terms_line(table.terms)} · {watching}",), width),
        *paragraph((rules_label(table.rules),), width),
    ]
    across = 2 if width >= _TWO_COLUMNS_FROM else 1
    column, groups = (width - _GUTTER * (across - 1)) // across, list(RULE_GROUPS)
    for first in range(0, len(groups), across):
        body += BLANK, *_side_by_side(groups[first : first + across], table.rules, column)
    return Page(body, [Line([Cell(say(title, name=table.host), weight=Weight.BOLD)])])


def _side_by_side(groups: Sequence[str], rules: Rules, width: int) -> list[Line]:
    gutter = Cell((), _GUTTER)
    rows = zip_longest(*(_group(each, rules, width) for each in groups), fillvalue=[Cell((), width)])
    return [Line([cell for cells in row for cell in (gutter, *cells)][1:]) for row in rows]


def _group(group: str, rules: Rules, width: int) -> list[list[Cell]]:
    """House rules are marked, as they are in the editor."""
    used, changed = text_width(_(group)) + 1, house_rules(rules)
    rows = [
        [Cell((Strong(_(group)),), used), Cell(("─" * (width - used),), width - used, weight=Weight.RULE)]
    ]
    for key in RULE_GROUPS[group].split():
        value = value_name(getattr(rules, key))
        room = text_width(value) + 1
        name = Cell((key_name(key), Strong(" *" * (key in changed))), width - room)
        rows.append([name, Cell((Strong(value) if key in changed else value,), room, "right")])
    return rows

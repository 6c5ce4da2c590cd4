"""Every rule of a match, as the lines of a page."""

from collections.abc import Iterator

from gintui.engine.rules import Rules, house_rules, rule_values
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.text.rule_names import key_name, preset_label, value_name
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import Cell, Line


def fact(name: str, value: str, is_stressed: bool = False) -> Line:
    return Line(
        [Cell((name,)), Cell((Strong(value) if is_stressed else value,), text_width(value) + 1, "right")]
    )


def rule_lines(rules: Rules) -> Iterator[Line]:
    """The house rules come first."""
    changed = house_rules(rules)
    yield fact(_("Rules"), preset_label(rules), True)
    for key, value in (changed | rule_values(rules)).items():
        yield fact(key_name(key) + " *" * (key in changed), value_name(value), key in changed)

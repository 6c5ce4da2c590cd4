"""The two pages of the help."""

from collections.abc import Iterator

from gintui.engine.rules import Rules
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.text.rule_names import rules_label
from gintui.text.rules_help import rules_explained
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import Look
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.drawing.text import wrap
from gintui.ui.input.controls import KEY_GUIDE, Action

_KEY_COLUMN = 11


def help_page(rules: Rules, on_keys: bool, width: int, look: Look) -> Page:
    def tab(label: str, current: bool) -> Cell:
        if current:
            return Cell((Strong(f"▸ {label}"),), text_width(label) + 5)
        return Cell((f"  {label}",), text_width(label) + 5, weight=Weight.DIM, target=Action("sideways", 1))

    which = Cell((rules_label(rules),), align="right", weight=Weight.DIM)
    head = [Line([tab(_("Rules"), not on_keys), tab(_("Keys"), on_keys), which]), RULE]
    return Page(list(_keys(width, look) if on_keys else _rules(rules, width))[:-1], head)


def _rules(rules: Rules, width: int) -> Iterator[Line]:
    for heading, text in rules_explained(rules):
        yield _heading(heading)
        yield from paragraph(text, width)
        yield BLANK


def _keys(width: int, look: Look) -> Iterator[Line]:
    for heading, controls in KEY_GUIDE.items():
        yield _heading(_(heading))
        for control in controls:
            keys: Phrase = (Strong(" ".join(map(look.key_of, control.bindings))),)
            for line in wrap((_(control.explanation),), width - _KEY_COLUMN):
                yield Line([Cell(keys, _KEY_COLUMN), Cell(line)])
                keys = ()
        yield BLANK
    yield _heading(_("With the mouse"))
    mouse = _(
        "Click a pile to draw from it. Click a card to choose it, and again to play it. Drag a card to"
        " move it. Everything on the bottom line can be clicked."
    )
    yield from paragraph((mouse,), width)
    yield BLANK


def _heading(text: str) -> Line:
    return Line([Cell((text,), weight=Weight.BOLD)])

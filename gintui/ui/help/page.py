"""The two pages of the help."""

from collections.abc import Iterator

from gintui.engine.rules import Rules
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong
from gintui.text.rule_names import preset_label, rules_label
from gintui.text.rules_help import rules_explained
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import Look
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.drawing.text import wrap
from gintui.ui.input.controls import BOARD_KEYS, KEY_GUIDE, PHRASE, REVIEW_KEYS, SERVER_GUIDE, Action

_KEY_COLUMN = 11
_BOARD_TERMS = N_(
    "Points are those to expect from the deal, and Match is the chance of winning it all. Loss is against the"
    " best move, and is less if a move suits the score; ± is its 95% interval. ▸ marks a move with a line."
    " A number in the grid is the chance in percent that the opponent holds that card."
)
_REVIEW_TERMS = N_(
    "A deal's result is split into the luck of the cards dealt and drawn, each player's errors, and how the"
    " hidden cards turned out. A bar shows the points to expect after a turn, with crosses for what a fault"
    " lost. ?! marks an inaccuracy, ? a mistake and ?? a blunder."
)
_TERMS = {BOARD_KEYS: _BOARD_TERMS, REVIEW_KEYS: _REVIEW_TERMS}


def help_page(
    rules: Rules, on_keys: bool, first: str | None, width: int, look: Look, has_server: bool
) -> Page:
    def tab(label: str, current: bool) -> Cell:
        if current:
            return Cell((Strong(f"▸ {label}"),), text_width(label) + 5)
        return Cell((f"  {label}",), text_width(label) + 5, weight=Weight.DIM, target=Action("sideways", 1))

    which = Cell((rules_label(rules),), align="right", weight=Weight.DIM, shorter=(preset_label(rules),))
    head = [Line([tab(_("Rules"), not on_keys), tab(_("Keys"), on_keys), which]), RULE]
    return Page(list(_keys(first, width, look, has_server) if on_keys else _rules(rules, width))[:-1], head)


def _rules(rules: Rules, width: int) -> Iterator[Line]:
    for heading, text in rules_explained(rules):
        yield _heading(heading)
        yield from paragraph(text, width)
        yield BLANK


def _keys(first: str | None, width: int, look: Look, has_server: bool) -> Iterator[Line]:
    guide = KEY_GUIDE | (SERVER_GUIDE if has_server else {})
    for heading, controls in sorted(guide.items(), key=lambda section: section[0] != first):
        yield _heading(_(heading))
        for control in controls:
            names = list(map(look.key_of, control.bindings))
            keys: Phrase = (Strong(f"{names[0]}–{names[-1]}" if control is PHRASE else " ".join(names)),)
            for line in wrap((_(control.explanation),), width - _KEY_COLUMN):
                yield Line([Cell(keys, _KEY_COLUMN), Cell(line)])
                keys = ()
        if heading in _TERMS:
            yield BLANK
            yield from paragraph((_(_TERMS[heading]),), width)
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

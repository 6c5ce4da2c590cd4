"""The editor's parts of a position, one to a row."""

from gintui.engine.cards import Card
from gintui.engine.rules import shows_bottom_card
from gintui.study.board.draft import Draft, Part
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, plain, say
from gintui.text.rule_names import preset_label, rules_label
from gintui.ui.cards.grid import Known
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph

_ROOMY, _BESIDE_THE_RULES = 56, 22
# Each part's name, its name on a narrow screen, and what to do in it.
_WORDS = {
    Part.HAND: (
        N_("Your hand"),
        N_("Hand"),
        N_("Ten cards to draw, or eleven to discard. Click them, or type 7s 8s 9s."),
    ),
    Part.UPCARD: (N_("Upcard"), N_("Upcard"), N_("The card that you may take.")),
    Part.TOOK: (
        N_("Just taken"),
        N_("You took"),
        N_("If you took the upcard this turn, pick it in your hand."),
    ),
    Part.TAKEN: (
        N_("They took"),
        N_("They took"),
        N_("The cards that the opponent took from the pile, and still holds."),
    ),
    Part.THEIRS: (N_("Their discards"), N_("They threw"), N_("The oldest first, as far as you remember.")),
    Part.MINE: (N_("Your discards"), N_("You threw"), N_("The oldest first, as far as you remember.")),
    Part.FIRST: (N_("First upcard"), N_("First"), N_("Under Oklahoma rules it sets the knock limit.")),
    Part.STOCK: (
        N_("Stock"),
        N_("Stock"),
        N_("The cards left in it: 31 at the deal. Backspace leaves it to the coach."),
    ),
    Part.MY_SCORE: (N_("Your score"), N_("You have"), N_("Type it, or change it with the arrows.")),
    Part.THEIR_SCORE: (N_("Their score"), N_("They have"), N_("Type it, or change it with the arrows.")),
    Part.RULES: (N_("Rules"), N_("Rules"), N_("A pasted line can also have house rules.")),
}
_BOTTOM_CARD = (N_("Bottom card"), N_("Bottom"), N_("The stock's bottom card, which these rules show."))
_KNOWN = {
    Part.FIRST: Known.MINE,
    Part.MINE: Known.MINE,
    Part.THEIRS: Known.THEIRS,
    Part.UPCARD: Known.UPCARD,
    Part.TAKEN: Known.TAKEN,
    Part.HAND: Known.HAND,
}


def part_name(draft: Draft, part: Part) -> str:
    return _(_words(draft, part)[0])


def known_in_draft(draft: Draft) -> dict[Card, Known]:
    return {card: known for part, known in _KNOWN.items() for card in draft.cards(part)}


def editor_page(draft: Draft, chosen: Part, width: int, refusal: Phrase, has_help: bool) -> Page:
    """A row's target is its part, and an arrow's is the part and a step."""
    parts = draft.parts
    names = [_(_words(draft, part)[width < _ROOMY]) for part in parts]
    column = max(map(text_width, names)) + 2
    body = [
        Line([Cell((name,), column, weight=Weight.DIM), *_value(draft, part, width)], part)
        for part, name in zip(parts, names, strict=True)
    ]
    words = (Strong(plain(refusal)),) if refusal else (_(_words(draft, chosen)[2]),)
    foot = [RULE, *paragraph(words, width, 2, Weight.DIM)] if has_help else []
    return Page(body, foot=foot, chosen=range(parts.index(chosen), parts.index(chosen) + 1))


def _words(draft: Draft, part: Part) -> tuple[str, str, str]:
    is_bottom = part is Part.FIRST and shows_bottom_card(draft.position.sheet.rules)
    return _BOTTOM_CARD if is_bottom else _WORDS[part]


def _value(draft: Draft, part: Part, width: int) -> list[Cell]:
    if part.holds_cards:
        cards = draft.cards(part)
        count = Cell((str(len(cards)) * (part is Part.HAND or len(cards) > 5),), 3, "right", Weight.DIM)
        return [
            Cell(say("{cards}", cards=cards), shorter=cards),
            *[count] * (width >= _ROOMY or len(cards) < 10),
        ]
    number = None if part is Part.RULES else draft.number(part)
    text = _rules_text(draft, width) if part is Part.RULES else str(number)
    text = _("not known") if part is Part.STOCK and number is None else text
    return [
        Cell(("◂",), 2, target=(part, -1)),
        Cell((text,), text_width(text)),
        Cell((" ▸",), 3, target=(part, 1)),
        Cell(()),
    ]


def _rules_text(draft: Draft, width: int) -> str:
    rules = draft.position.sheet.rules
    return (
        full if text_width(full := rules_label(rules)) <= width - _BESIDE_THE_RULES else preset_label(rules)
    )

"""The list of saved matches."""

from collections.abc import Sequence

from gintui.storage.folders import SUFFIX
from gintui.storage.summaries import Damaged, Summary
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, plain, printable, say
from gintui.text.rules import preset_name
from gintui.ui.draw.words import wrap
from gintui.ui.scenes.parts import short_names
from gintui.ui.widgets.pages import RULE, Cell, Line, Page, Weight

_ROOMY = 66
_NOTE_ROWS = 3


def match_line(match: Summary | Damaged, index: int, width: int) -> Line:
    """Its target is its index."""
    if isinstance(match, Damaged):
        who, state = printable(match.id + SUFFIX), Strong(_("damaged"))
        return Line(_columns(game.local_time(match.updated), who, "", state, width), index)
    names = short_names(match.names, 8 if width < 80 else 14)
    state_text = game.match_state(names, match.winner, match.deals)
    who = game.score_line(names, match.scores)
    return Line(
        _columns(game.local_time(match.updated), who, preset_name(match.preset), state_text, width), index
    )


def matches_page(
    lines: Sequence[Line], chosen: int, match: Summary | Damaged | None, notice: Phrase, width: int
) -> Page:
    titles = _columns(_("Last played"), _("Score"), _("Rules"), _("State"), width, Weight.DIM)
    note: Phrase = (Strong(plain(notice)),) if notice else _note(match)
    rows = [*wrap(note, width, _NOTE_ROWS), *[()] * _NOTE_ROWS][:_NOTE_ROWS]
    foot = [RULE, *(Line([Cell(row, weight=Weight.DIM)]) for row in rows)]
    return Page(lines, [Line(titles), RULE], foot, range(chosen, chosen + 1))


def _note(match: Summary | Damaged | None) -> Phrase:
    if isinstance(match, Damaged):
        return say(_("{cause}. The file is left as it is."), cause=match.cause)
    return say(_("Its id is {id}."), id=match.id) if match else ()


def _columns(
    when: str, who: str, rules: str, state: str | Strong, width: int, weight: Weight = Weight.PLAIN
) -> list[Cell]:
    last = Cell((state,), 13 if width < 80 else 19, "right", weight)
    if width < _ROOMY:
        return [Cell((who,), weight=weight), last]
    return [
        Cell((when,), 18, weight=Weight.DIM),
        Cell((who,), weight=weight),
        Cell((rules,), 9, weight=weight),
        last,
    ]

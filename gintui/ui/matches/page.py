"""The list of saved matches."""

from collections.abc import Sequence
from functools import partial

from gintui.engine.cards import normalize_width
from gintui.engine.sheet import EndReason
from gintui.storage.folders import SUFFIX
from gintui.storage.summaries import Damaged, Summary
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, explain, printable, say
from gintui.text.rule_names import preset_name
from gintui.ui.common.names import short_names
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, LazyLines, Line, Page, Weight, paragraph
from gintui.ui.input.controls import Action
from gintui.ui.toolkit.text_field import TextField

_ROOMY = 66
_FILTER = Action("filter")


def matching(matches: list[Summary | Damaged], typed: str) -> list[Summary | Damaged]:
    """The matches whose line, names or id contain every typed word."""
    words = normalize_width(typed).casefold().split()

    def is_wanted(match: Summary | Damaged) -> bool:
        names = (*match.names, _("practice") * match.practice) if isinstance(match, Summary) else ()
        text = normalize_width(" ".join((*_facts(match), *names, match.id))).casefold()
        return all(word in text for word in words)

    return list(filter(is_wanted, matches)) if words else matches


def match_name(match: Summary) -> str:
    return match.title or game.score_line(short_names(match.names, 10), match.scores)


def matches_page(
    matches: list[Summary | Damaged], chosen: int, typed: TextField, width: int, has_caret: bool
) -> Page:
    titles = _columns((_("Opponent"), _("Rules"), _("Score"), _("State"), _("Date")), width, Weight.DIM)
    head = [_filter_line(typed, width) if has_caret else _resting_filter_line(typed), Line(titles), RULE]
    foot = [RULE, *paragraph(_note(matches[chosen]) if matches else (), width, 2, Weight.DIM)]
    if not matches:
        return Page(
            [Line([Cell((_("No match"),), align="centre", weight=Weight.DIM)])], head, foot, fills=True
        )
    lines = LazyLines(len(matches), partial(_line, matches, width))
    return Page(lines, head, foot, range(chosen, chosen + 1), fills=True)


def _filter_line(typed: TextField, width: int) -> Line:
    """The caret shows before anything is typed, as that is when an input method opens its candidates."""
    if not typed.text:
        return Line(
            [Cell(("  ", _("Type to filter")), weight=Weight.DIM, typing=typed.visible(width))], _FILTER
        )
    label = _("Filter: ")
    field = Cell((), typing=typed.visible(width - text_width(label)))
    return Line([Cell((label,), text_width(label), weight=Weight.DIM), field], _FILTER)


def _resting_filter_line(typed: TextField) -> Line:
    """With no caret, as that would bring up a phone's keyboard."""
    phrase = (_("Filter: "), Strong(typed.text)) if typed.text else ("  ", _("Tap here to filter"))
    return Line([Cell(phrase, weight=Weight.DIM)], _FILTER)


def _line(matches: list[Summary | Damaged], width: int, index: int) -> Line:
    match = matches[index]
    name, rules, score, state, date = _facts(match)
    stressed = Strong(state) if isinstance(match, Damaged) or match.awaits_player else state
    return Line(_columns((name, rules, score, stressed, date), width), index)


def _facts(match: Summary | Damaged) -> tuple[str, str, str, str, str]:
    date = game.local_time(match.updated)[:10]
    if isinstance(match, Damaged):
        return printable(match.id + SUFFIX), "", "", _("damaged"), date
    own, opponent = match.own_seat, match.names[1 - match.own_seat]
    in_play = _("your turn") if match.awaits_player else _("in play")
    undecided = _("tied") if match.end_reason is EndReason.PLAYED_OUT else _("void")
    state = {None: undecided, own: _("won")}.get(match.winner, _("lost")) if match.is_over else in_play
    title = match.title or _("Practice") * match.practice
    name = f"{title} · {opponent}" if title else opponent
    rules = preset_name(match.preset) + "*" * match.house_rules
    return name, rules, f"{match.scores[own]:>4} : {match.scores[1 - own]:<4}", state, date


def _note(match: Summary | Damaged) -> Phrase:
    if isinstance(match, Damaged):
        return explain(match.cause)
    parts = (
        _("Practice") if match.practice else "",
        game.score_line(short_names(match.names), match.scores),
        preset_name(match.preset) + (_(" with house rules") if match.house_rules else ""),
        _("with hints") if match.aided else "",
        game.match_state(short_names(match.names), match.end_reason, match.winner, match.deals),
        game.local_time(match.updated)[11:],
        match.id,
    )
    return say("{facts}", facts=" · ".join(filter(None, parts)))


def _columns(values: Sequence[str | Strong], width: int, weight: Weight = Weight.PLAIN) -> list[Cell]:
    name, rules, score, state, date = ((value,) for value in values)
    middle = [
        Cell(score, 11, "centre", weight),
        Cell(state, max(9, text_width(_("your turn"))), "left" if width >= _ROOMY else "right", weight),
    ]
    if width < _ROOMY:
        return [Cell(name, weight=weight), *middle]
    gap = Cell((), 1)
    return [
        Cell(name, weight=weight),
        gap,
        Cell(rules, 13, weight=weight),
        *middle,
        Cell(date, 11, "right", Weight.DIM),
    ]

"""The score, and the score sheet, as sentences."""

from collections.abc import Sequence

from gintui.engine.scoring import SEATS, Pair
from gintui.engine.sheet import Sheet
from gintui.plain.deal_lines import Lines
from gintui.plain.speech import listed
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import say


def amounts_of(names: Pair[str], amounts: Pair[int | None]) -> str:
    """A word parts each name from its number, as a name may end in digits."""
    words = _("{name} has {points}")
    each = [
        words.format(name=names[seat], points=amounts[seat]) for seat in SEATS if amounts[seat] is not None
    ]
    return listed(*each) if each else ""


def standing_lines(names: Pair[str], sheet: Sheet) -> Lines:
    yield from _labelled(_("Score"), names, [each.scores for each in sheet.totals])
    if sheet.is_over:
        yield game.verdict(names, sheet)


def closing_lines(names: Pair[str], sheet: Sheet) -> Lines:
    """The bonuses and the final totals."""
    if sheet.settlement:
        for line in game.closing_lines(sheet)[1:]:
            yield from _labelled(line.label, names, line.amounts)
        if sheet.rules.hollywood:
            yield from _labelled(_("All three games"), names, [sheet.settlement.final])


def sheet_lines(names: Pair[str], sheet: Sheet) -> Lines:
    """The standing comes first, so that a listener can stop there."""
    yield from standing_lines(names, sheet)
    if not (sheet.is_over or sheet.fixed_deals):
        yield say(_("The first to reach {target} wins."), target=sheet.rules.target)
    for number, result in enumerate(sheet.results, 1):
        yield say(_("Deal {number}: {result}"), number=number, result=game.deal_sum(names, result))
    yield from closing_lines(names, sheet)


def _labelled(label: str, names: Pair[str], games: Sequence[Pair[int | None]]) -> Lines:
    for index, amounts in enumerate(games):
        if words := amounts_of(names, amounts):
            yield f"{listed(game.game_name(index), label) if games[1:] else label}: {words}"

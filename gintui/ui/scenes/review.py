"""The review of a match: both players' figures, one deal as one of them played it, and a fault's cards."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import Pair, Result
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.play.seat import Archive
from gintui.review import wording
from gintui.review.coach import MatchReview
from gintui.review.reasons import reason
from gintui.review.verdicts import DealReview, Grade, Kind, Totals, Verdict
from gintui.text.game import outcome_name
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.draw.blocks import NARROW, Scene, Space, Words
from gintui.ui.draw.chart import AXIS, Bar
from gintui.ui.draw.hands import Group
from gintui.ui.draw.pages import Cell, Line, Weight
from gintui.ui.draw.report import Sheet, Tab, Table, Tabs, Tile, Tiles, list_width, text_width
from gintui.ui.look import Colour
from gintui.ui.scenes.coach import judged_hand
from gintui.ui.scenes.parts import open_hand, short_names

_TILES_FROM = 80
_SHEET_ROWS, _HAND_ROWS = 9, 8


def faults(deal: DealReview | None, seat: int) -> list[Verdict]:
    return [verdict for verdict in deal.of_seat(seat) if verdict.grade] if deal else []


def review_scene(
    archive: Archive, review: MatchReview, number: int, seat: int, chosen: int, size: tuple[int, int]
) -> Scene:
    (width, height), names, results = size, short_names(archive.names), archive.match.sheet.results
    totals = review.totals(0), review.totals(1)
    has_tiles = width >= _TILES_FROM and height >= 18
    board = (
        _tiles(names, totals, seat, 4 + (height >= 26)) if has_tiles else _table(names, totals, seat, width)
    )
    tabs = [_tab(each, results[each - 1], review.deals.get(each), seat) for each in review.numbers]
    head = (board, Tabs(_("Deal"), tabs, review.numbers.index(number)))
    rows = height - board.rows - 1
    has_hand = rows - _HAND_ROWS >= (_SHEET_ROWS if width >= NARROW else _SHEET_ROWS + 6) - 1
    rows = (
        min(max(rows * 11 // 20, _SHEET_ROWS if width >= NARROW else 14), rows - _HAND_ROWS)
        if has_hand
        else rows
    )
    deal = review.deals.get(number)
    if deal is None:
        return (*head, Sheet(rows, (_("Reviewing…"),)), Space())
    listed, verdicts = faults(deal, seat), deal.of_seat(seat)
    fault = listed[chosen] if listed else None
    chart_width = text_width(width) - (0 if width < NARROW else list_width(width) + 3)
    bars = [*_turn_bars(verdicts, listed, fault, (chart_width - AXIS) // 2 - 2)]
    bars.append(Bar(_points_for(seat, results[number - 1]), _("end"), is_result=True))
    sheet = Sheet(
        rows,
        wording.summary(deal.totals(seat), None if seat == archive.own_seat else names[seat]),
        _("Points to expect, turn by turn"),
        bars,
        *_fault_list(listed, list_width(width)),
        chosen if listed else None,
    )
    return (*head, sheet, Space(), *(_cards(verdicts, fault, names[1 - seat]) if has_hand else ()), Space())


def ending(result: Result, names: Pair[str]) -> str:
    won = "" if result.winner is None else f" · {short_names(names)[result.winner]} +{result.points}"
    return outcome_name(result.outcome) + won


def _tiles(names: Pair[str], totals: Pair[Totals], seat: int, rows: int) -> Tiles:
    """The chosen player's figures large, and the other's beside them."""
    own, other, name = totals[seat], totals[1 - seat], short_names(names, 8)[1 - seat]
    titles = (_("given away"), _("luck"))
    large = (
        Tile(((title,), (_("a deal"),), (f"{name} {theirs}",)), figure)
        for title, figure, theirs in zip(titles, _a_deal(own), _a_deal(other), strict=True)
    )
    labels = {grade: f"{wording.MARKS[grade]:2} {wording.counted_name(grade)}" for grade in wording.FAULTS}
    wide = max(cell_len(f"{label} {own.grades[grade]}") for grade, label in labels.items())
    slight, middling, grave = (
        (set_cell_size(label, wide - len(count)), Strong(count), f" : {other.grades[grade]}")
        for grade, label in labels.items()
        for count in [str(own.grades[grade])]
    )
    return Tiles((*large, Tile((slight, middling, grave))), rows, "viewpoint")


def _table(names: Pair[str], totals: Pair[Totals], seat: int, width: int) -> Table:
    def line(name: str, values: Sequence[object], weight: Weight, target: object = None) -> Line:
        widths = (6, 6, 4, 4, 4) if width < 60 else (9, 9, 5, 5, 5)
        cells = (Cell((str(text),), wide, "right", weight) for text, wide in zip(values, widths, strict=True))
        return Line([Cell((name,), weight=weight), *cells], target)

    titles = line(_("A deal"), (_("Loss"), _("Luck"), *map(wording.MARKS.get, wording.FAULTS)), Weight.DIM)
    players = (
        line(
            names[each],
            (*_a_deal(own), *(own.grades[grade] for grade in wording.FAULTS)),
            Weight.BOLD if each == seat else Weight.DIM,
            f"look_as({each})",
        )
        for each, own in enumerate(totals)
    )
    return Table([titles, *players])


def _a_deal(totals: Totals) -> Pair[str]:
    """The loss and the luck, each to two digits."""
    loss, luck = totals.per_deal(totals.loss), totals.per_deal(totals.luck)
    return f"{loss:.{int(loss < 9.95)}f}", wording.signed(luck, int(abs(luck) < 9.95))


def _points_for(seat: int, result: Result) -> int:
    return result.points if result.winner == seat else -result.points


def _tab(number: int, result: Result, deal: DealReview | None, seat: int) -> Tab:
    scored = f"{number}: {wording.signed(_points_for(seat, result), 0)}"
    worst = wording.MARKS[max((fault.grade for fault in faults(deal, seat)), default=Grade.FINE)]
    return Tab((f"{scored} {worst:2}", scored), f"open_deal({number})")


def _turn_bars(
    verdicts: Sequence[Verdict], listed: list[Verdict], lit: Verdict | None, most: int
) -> list[Bar]:
    """The points to expect after each turn or, in a long deal, after every few."""
    turns = [list(turn) for _, turn in groupby(verdicts, key=_turn_of)]
    together, bars = ceil(len(turns) / most) or 1, []
    for first in range(0, len(turns), together):
        spell = [verdict for turn in turns[first : first + together] for verdict in turn]
        worst = max(spell, key=lambda verdict: verdict.loss)
        target = listed.index(worst) if worst.grade else None
        bars.append(Bar(spell[-1].played.expected, wording.MARKS[worst.grade], lit in spell, target=target))
    return bars


def _turn_of(verdict: Verdict) -> int:
    view = verdict.advice.view
    return sum(event.seat != view.seat for event in view.events)


def _fault_list(listed: Sequence[Verdict], width: int) -> tuple[Line, list[Line]]:
    """Its title and its lines, whose targets are their indexes."""
    if not listed:
        return Line(), [Line([Cell((_("Nothing to fault in this deal."),), weight=Weight.DIM)])]
    half = (width - 11) // 2
    titles = Cell((), 3), Cell((_("Played"),), half + 3), Cell((_("Best"),)), Cell((_("Loss"),), 5, "right")
    lines = [
        Line(
            [
                Cell((Strong(wording.MARKS[fault.grade]),), 3),
                _move_cell(fault.played.move, fault.advice.view, half),
                Cell(("→",), 3, "centre", Weight.DIM),
                _move_cell(fault.advice.best, fault.advice.view),
                Cell((Strong(wording.signed(-fault.loss)),), 5, "right"),
            ],
            index,
        )
        for index, fault in enumerate(listed)
    ]
    return Line([replace(title, weight=Weight.DIM) for title in titles]), lines


def _move_cell(move: Move, view: View, width: int = 0) -> Cell:
    if move.verb is Verb.TAKE:
        return Cell(say(_("take {card}"), card=view.upcard), width)
    bare = wording.move_name(Move(move.verb, move.card))
    shorter = (_("knock"), " ", move.card) if move.verb is Verb.KNOCK and move.card else bare
    return Cell(wording.move_name(move), width, shorter=shorter)


def _cards(verdicts: Sequence[Verdict], fault: Verdict | None, opponent: str) -> Scene:
    """The hand at the chosen fault or, with none, at the last decision."""
    if not fault:
        last = (
            replace(open_hand(best_melds(each.advice.view.hand)), has_brackets=False)
            for each in verdicts[-1:]
        )
        return (
            *last,
            Words(((_("The hand at the last decision."),),) if verdicts else (), Colour.DIM, rows=2),
        )
    hand, upcard = judged_hand(fault.advice, fault.played), fault.advice.view.upcard
    captions = {card: forms for card, forms in (hand.captions or {}).items() if forms[1:]}
    if fault.kind is Kind.TAKE and upcard:
        hand = replace(hand, groups=(*hand.groups, Group((upcard,))), chosen=upcard)
        captions = {upcard: (_("Upcard"), "?")}
    why = reason(fault.advice, opponent, fault.played.move)
    return (
        replace(hand, lifts=False, has_brackets=False, captions=captions),
        Words((why,), rows=2, target="confirm"),
    )

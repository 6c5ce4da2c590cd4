"""The review of a match: both players' figures, one deal as one of them played it, and a fault's cards."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import Pair, Result
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.play.seat import Archive
from gintui.review import messages
from gintui.review.coach import MatchReview
from gintui.review.reasons import sentences
from gintui.review.results import DealReview, Grade, Kind, Verdict
from gintui.text.game import outcome_name
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.cards.groups import open_hand
from gintui.ui.cards.hands import Group, Hand
from gintui.ui.common.advice import judged_hand
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import NARROW, Block, Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.pages import Cell, Line, Weight
from gintui.ui.input.controls import ENTER, Action
from gintui.ui.review.blocks import DealPaper, Tab, Tabs, list_width, most_bars
from gintui.ui.review.chart import Bar
from gintui.ui.review.totals import match_figures

# The least rows for the paper, side by side and stacked; for a hand with its captions; and for a reason.
_PAPER_ROWS, _STACKED_PAPER_ROWS, _HAND_ROWS, _REASON_ROWS = 8, 10, 6, 2
_PAPERS_SHARE = 0.55


class _Plan(NamedTuple):
    paper_rows: int
    has_reason: bool
    has_hand: bool

    @classmethod
    def of(cls, width: int, rows: int) -> "_Plan":
        """Rows go first to the chart and list, then to the reason, then to the hand."""
        least = _STACKED_PAPER_ROWS if width < NARROW else _PAPER_ROWS
        beside_hand = rows - _REASON_ROWS - _HAND_ROWS
        if beside_hand >= least:
            return cls(min(max(int(rows * _PAPERS_SHARE), least + 1), beside_hand), True, True)
        has_reason = rows - _REASON_ROWS >= least
        return cls(rows - _REASON_ROWS if has_reason else rows, has_reason, False)


def faults(deal: DealReview | None, seat: int) -> list[Verdict]:
    return [verdict for verdict in deal.of_seat(seat) if verdict.grade] if deal else []


def stops(deal: DealReview | None, seat: int) -> list[Verdict]:
    """The decisions that a player can step to: of each turn, its faults or else its last."""
    turns = _turns(deal.of_seat(seat)) if deal else []
    return [each for turn in turns for each in [each for each in turn if each.grade] or turn[-1:]]


def review_scene(
    archive: Archive,
    review: MatchReview,
    number: int,
    seat: int,
    chosen: Verdict | None,
    size: tuple[int, int],
) -> Scene:
    (width, height), names, results = size, short_names(archive.names), archive.match.sheet.results
    figures = match_figures(names, (review.totals(0), review.totals(1)), seat, width, height)
    tabs = [_tab(each, results[each - 1], review.deals.get(each), seat) for each in review.numbers]
    head = (figures, Tabs(_("Deal"), tabs, review.numbers.index(number)))
    plan, deal = _Plan.of(width, height - figures.rows - 1), review.deals.get(number)
    if deal is None:
        return (*head, DealPaper(plan.paper_rows, ((_("Reviewing…"),),)), Space())
    listed, verdicts = faults(deal, seat), deal.of_seat(seat)
    result = Bar(results[number - 1].points_for(seat), _("end"), is_result=True)
    paper = DealPaper(
        plan.paper_rows,
        messages.deal_sums(
            deal.parts(seat), None if seat == archive.own_seat else names[seat], names[1 - seat]
        ),
        _("Points to expect over the deal"),
        [*_turn_bars(verdicts, chosen, most_bars(width) - 1), result],
        *_fault_list(listed, list_width(width)),
        listed.index(chosen) if chosen in listed else None,
    )
    below: list[Block] = [_hand(chosen, verdicts[-1])] if plan.has_hand and verdicts else []
    if chosen and plan.has_reason:
        why = sentences(chosen.advice, names[1 - seat], chosen.played.move)[0]
        below.append(Words((why,), rows=_REASON_ROWS, target=ENTER))
    elif below:
        below.append(Words(((_("The hand at the last decision."),),), Colour.DIM, rows=_REASON_ROWS))
    return (*head, paper, Space(), *below, Space())


def ending(result: Result, names: Pair[str]) -> str:
    won = "" if result.winner is None else f" · {short_names(names)[result.winner]} +{result.points}"
    return outcome_name(result.outcome) + won


def _tab(number: int, result: Result, deal: DealReview | None, seat: int) -> Tab:
    scored = f"{number}: {messages.signed(result.points_for(seat), 0)}"
    worst = messages.MARKS[max((fault.grade for fault in faults(deal, seat)), default=Grade.FINE)]
    return Tab((f"{scored} {worst:2}", f"{number} {worst:2}"), Action("open_deal", number))


def _turn_bars(verdicts: Sequence[Verdict], selected: Verdict | None, most: int) -> list[Bar]:
    """The points to expect after each turn or, in a long deal, after every few."""
    turns, bars = _turns(verdicts), []
    together = ceil(len(turns) / most) or 1
    for first in range(0, len(turns), together):
        spell = [verdict for turn in turns[first : first + together] for verdict in turn]
        faulted = [verdict for verdict in spell if verdict.grade]
        shown = max(faulted, key=lambda verdict: verdict.loss, default=spell[-1])
        lost = sum(verdict.loss for verdict in faulted)
        bars.append(
            Bar(
                spell[-1].played.expected,
                messages.MARKS[shown.grade],
                selected in spell,
                False,
                shown.move,
                lost,
            )
        )
    return bars


def _turns(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    return [list(turn) for _, turn in groupby(verdicts, key=_turn_of)]


def _turn_of(verdict: Verdict) -> int:
    view = verdict.advice.view
    return sum(event.seat != view.seat for event in view.events)


def _fault_list(listed: Sequence[Verdict], width: int) -> tuple[Line, list[Line]]:
    """Its title and its lines, whose targets are the numbers of the moves."""
    if not listed:
        return Line(), [Line([Cell((_("No loss is clear enough to mark."),), weight=Weight.DIM)])]
    half = (width - 11) // 2
    titles = Cell((), 3), Cell((_("Played"),), half + 3), Cell((_("Best"),)), Cell((_("Loss"),), 5, "right")
    lines = [
        Line(
            [
                Cell((Strong(messages.MARKS[fault.grade]),), 3),
                _move_cell(fault.played.move, fault.advice.view, half),
                Cell(("→",), 3, "centre", Weight.DIM),
                _move_cell(fault.advice.best, fault.advice.view),
                Cell((Strong(messages.to_digits(-fault.loss, 3)),), 5, "right"),
            ],
            fault.move,
        )
        for fault in listed
    ]
    return Line([replace(title, weight=Weight.DIM) for title in titles]), lines


def _move_cell(move: Move, view: View, width: int = 0) -> Cell:
    if move.verb is Verb.TAKE:
        return Cell(say(_("take {card}"), card=view.upcard), width)
    if move.verb is Verb.DEFEND and view.decision:
        return Cell(say(_("leave {deadwood}"), deadwood=view.decision.shown(move).deadwood), width)
    shorter = messages.short_move_name(move) if move.verb is Verb.KNOCK else ()
    return Cell(messages.move_name(move), width, shorter=shorter)


def _hand(fault: Verdict | None, last: Verdict) -> Hand:
    """At the chosen decision or, with none, at the last decision."""
    if not fault:
        return replace(open_hand(best_melds(last.advice.view.hand)), has_brackets=False, captions={})
    hand, upcard = judged_hand(fault.advice, fault.played), fault.advice.view.upcard
    captions = {card: forms for card, forms in (hand.captions or {}).items() if forms[1:]}
    if fault.kind is Kind.TAKE and upcard:
        hand = replace(hand, groups=(*hand.groups, Group((upcard,))), chosen=upcard)
        captions = {upcard: (_("Upcard"), "?")}
    return replace(hand, lifts=False, has_brackets=False, captions=captions)

"""A tournament's standings, or the pairings of one of its rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from gintui.engine.sheet import EndReason
from gintui.play.clock import now
from gintui.play.club.tournaments import MIN_PLAYERS, Pairing, Plan, Report, Standing, Status
from gintui.play.club.wording import (
    kind_summary,
    plan_line,
    plan_parts,
    points_text,
    rating_text,
    start_time,
    time_left,
)
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.common.names import LONGEST_NAME
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, LazyLines, Line, Page, Weight, paragraph
from gintui.ui.input.controls import Action

_ROOMY, _NOTE_FROM_ROWS = 56, 20
_RANK, _RATING, _ROUND, _POINTS, _TIE_BREAKS = 4, 8, 5, 7, 14


class _Columns(NamedTuple):
    """Those of the standings that there is room and a use for."""

    rating: bool
    rounds: range
    tie_breaks: bool


def tournament_page(
    report: Report, round: int, actions: Sequence[str], own_name: str, chosen: int, width: int, height: int
) -> Page:
    """Round 0 is the standings."""
    plan, columns = report.tournament.plan, _columns(report, width)
    top = [Line([Cell((action,))], index) for index, action in enumerate(actions)]
    top += *[BLANK] * (bool(actions) and width >= _ROOMY), _tabs(report, round, columns)

    def line(index: int) -> Line:
        if (row := index - len(top)) < 0:
            return top[index]
        if round:
            return Line(_pairing(report.pairings[row], own_name, width), len(actions) + row)
        return Line(_standing(report.standings[row], plan, own_name, columns), len(actions) + row)

    head = [*paragraph(_state(report), width), *plan_lines(plan, width), RULE]
    body = LazyLines(len(top) + len(report.pairings if round else report.standings), line)
    note = paragraph((_note(report, own_name),), width, weight=Weight.DIM)
    place = chosen + (len(top) - len(actions)) * (chosen >= len(actions))
    return Page(body, head, [RULE, *note] * (height >= _NOTE_FROM_ROWS), range(place, place + 1), fills=True)


def plan_lines(plan: Plan, width: int) -> list[Line]:
    texts = (plan_line(plan),) if text_width(plan_line(plan)) <= width else plan_parts(plan)
    return [Line([Cell((text,), weight=Weight.DIM)]) for text in texts]


def _state(report: Report) -> Phrase:
    tournament = report.tournament
    if tournament.status is Status.FINISHED:
        winners = ", ".join(each.name for each in report.standings if each.rank == 1)
        return say(_("{name} won"), name=Strong(winners))
    if tournament.status is Status.CANCELLED:
        return (Strong(_("Cancelled")),)
    if tournament.next_round is None:
        if count := sum(bool(each.match_id and not each.reason) for each in report.pairings):
            words = ngettext(
                "Round {round}: {count} table is still playing",
                "Round {round}: {count} tables are still playing",
                count,
            )
            return say(words, round=tournament.round, count=Strong(str(count)))
        return say(_("Round {round} is being played"), round=tournament.round)
    left = tournament.next_round - now()
    if tournament.round:
        return say(
            _("Round {round} begins in {time}"), round=tournament.round + 1, time=Strong(time_left(left))
        )
    if left <= 0 and tournament.players < MIN_PLAYERS:
        return say(_("Waiting for {count} players"), count=MIN_PLAYERS)
    return say(
        _("Starts in {time}, at {start}"),
        time=Strong(time_left(left)),
        start=start_time(tournament.next_round),
    )


def _note(report: Report, own_name: str) -> str:
    tournament = report.tournament
    if tournament.round and tournament.plan.duplicate_deals:
        return _("A round scores 0 to 100, against those who held the same cards.")
    if tournament.round:
        return _("A win or a bye is 1 point. Beating stronger players breaks a tie.")
    if not tournament.is_over and any(each.name == own_name and each.is_active for each in report.standings):
        return _("You are in. You are called to your table from any screen.")
    return kind_summary(tournament.plan.duplicate_deals)


def _columns(report: Report, width: int) -> _Columns:
    played, is_roomy = report.tournament.round, width >= _ROOMY
    has_rating = (is_roomy or not played) and any(each.rating for each in report.standings)
    room = width - _RANK - LONGEST_NAME - _RATING * has_rating - _POINTS - _TIE_BREAKS * is_roomy
    return _Columns(has_rating, range(max(played - room // _ROUND, 0), played), is_roomy)


def _tabs(report: Report, round: int, columns: _Columns) -> Line:
    """It also heads the columns."""
    has_begun = report.tournament.round > 0
    title = _("Round {round}").format(round=round) if round else _("Standings") if has_begun else _("Players")
    cells = [Cell((Strong(title), " "), text_width(title) + 1)]
    if has_begun:
        back, on = (
            Cell((arrow,), 2, target=Action("sideways", step)) for arrow, step in (("◂ ", -1), ("▸ ", 1))
        )
        cells = [back, *cells, on]
    if round:
        return Line(cells, ruled=True)
    headings = [(_("Rating") + " ", _RATING)] * columns.rating
    headings += ((_("R{round}").format(round=each + 1), _ROUND) for each in columns.rounds)
    if has_begun:
        headings += (_("Pts"), _POINTS), *[(_("Tie-break"), _TIE_BREAKS)] * columns.tie_breaks
    # Padded with spaces, which hide the rule between them.
    padded = (
        Cell((" " * (room - text_width(text)), text), room, weight=Weight.DIM) for text, room in headings
    )
    return Line([*cells, Cell(()), *padded], ruled=True)


def _standing(standing: Standing, plan: Plan, own_name: str, columns: _Columns) -> list[Cell]:
    weight = Weight.BOLD if standing.name == own_name else Weight.PLAIN if standing.is_active else Weight.DIM
    name = standing.name if standing.is_active else _("{name} (left)").format(name=standing.name)
    cells = [Cell((name,), weight=weight)]
    cells += [Cell((rating_text(standing.rating).ljust(5),), _RATING, "right", Weight.DIM)] * columns.rating
    if not standing.rounds:
        return cells
    cells += (
        Cell((_in_a_round(standing.rounds[each], plan),), _ROUND, "right", Weight.DIM)
        for each in columns.rounds
    )
    cells.append(Cell((points_text(standing.points, plan),), _POINTS, "right", weight))
    tie_breaks = Cell(("{:.2f} {:5.2f}".format(*standing.tie_breaks),), _TIE_BREAKS, "right", Weight.DIM)
    return [Cell((str(standing.rank),), _RANK, weight=Weight.DIM), *cells, *[tie_breaks] * columns.tie_breaks]


def _in_a_round(points: float | None, plan: Plan) -> str:
    if points is None:
        return "·"
    return f"{100 * points:.0f}" if plan.duplicate_deals else f"{points:g}"


def _pairing(pairing: Pairing, own_name: str, width: int) -> list[Cell]:
    def player(seat: int) -> Phrase:
        name, points = pairing.names[seat] or _("(bye)"), pairing.points
        return (Strong(name) if points and points[seat] > points[1 - seat] else name,)

    weight = Weight.BOLD if own_name in pairing.names else Weight.PLAIN
    score = "{:>3} : {:<3}".format(*pairing.scores) if pairing.scores else "–"
    state = {None: _("live"), EndReason.PLAYED_OUT: ""}.get(pairing.reason, _("stopped"))
    state, side = state * bool(pairing.match_id), (width - 11) // 2
    return [
        Cell(player(0), side, "right", weight),
        Cell((score,), 11, "centre"),
        Cell(player(1), weight=weight),
        Cell((state,), text_width(state) + 1, "right", Weight.DIM),
    ]

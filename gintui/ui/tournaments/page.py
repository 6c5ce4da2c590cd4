"""A tournament's standings, or the pairings of one of its rounds."""

from collections.abc import Sequence

from gintui.engine.sheet import EndReason
from gintui.play.clock import now
from gintui.play.club.tournaments import MIN_PLAYERS, Pairing, Plan, Report, Standing, Status, Tournament
from gintui.play.club.wording import plan_line, points_text, rating_text, start_time, time_left
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, LazyLines, Line, Page, Weight, fitting
from gintui.ui.input.controls import Action

_ROOMY, _TIE_BREAKS = 56, 13


def tournament_page(
    report: Report, round: int, actions: Sequence[str], own_name: str, chosen: int, width: int
) -> Page:
    """Round 0 is the standings."""
    tournament, plan = report.tournament, report.tournament.plan
    rounds = min(tournament.round, (width - 46) // _round_width(plan)) if width >= _ROOMY else 0

    def line(index: int) -> Line:
        row = index - len(actions) - 1
        if row < -1:
            return Line([Cell((actions[index],))], index)
        if row == -1:
            return _tabs(tournament, round, width)
        if round:
            return Line(_pairing(report.pairings[row], own_name, width), index - 1)
        return Line(_standing(report.standings[row], plan, own_name, rounds, width), index - 1)

    terms = fitting((plan_line(plan), plan_line(plan).rpartition(" · ")[0]), weight=Weight.DIM)
    body = LazyLines(len(actions) + 1 + len(report.pairings if round else report.standings), line)
    place = chosen + (chosen >= len(actions))
    return Page(
        body, [Line([Cell(_state(report))]), Line([terms]), RULE], (), range(place, place + 1), fills=True
    )


def _state(report: Report) -> Phrase:
    tournament = report.tournament
    if tournament.status is Status.FINISHED:
        winners = ", ".join(each.name for each in report.standings if each.rank == 1)
        return say(_("{name} won"), name=Strong(winners))
    if tournament.status is Status.CANCELLED:
        return (Strong(_("Cancelled")),)
    if tournament.next_round is None:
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


def _round_width(plan: Plan) -> int:
    return 4 if plan.duplicate_deals else 2


def _tabs(tournament: Tournament, round: int, width: int) -> Line:
    title = (
        _("Round {round}").format(round=round)
        if round
        else _("Standings")
        if tournament.round
        else _("Players")
    )
    cells = [Cell((Strong(title), " "), text_width(title) + 1)]
    if tournament.round:
        back, on = (
            Cell((arrow,), 2, target=Action("sideways", step)) for arrow, step in (("◂ ", -1), ("▸ ", 1))
        )
        cells = [back, *cells, on]
    if tournament.round and not round:
        cells += Cell(()), Cell((" ", _("Pts")), 7, "right", Weight.DIM)
        cells += [
            Cell(
                (" " * (_TIE_BREAKS - text_width(_("Tie-break"))), _("Tie-break")),
                _TIE_BREAKS,
                weight=Weight.DIM,
            )
        ] * (width >= _ROOMY)
    return Line(cells, ruled=True)


def _standing(standing: Standing, plan: Plan, own_name: str, rounds: int, width: int) -> list[Cell]:
    weight = Weight.BOLD if standing.name == own_name else Weight.PLAIN if standing.is_active else Weight.DIM
    name = standing.name if standing.is_active else _("{name} (left)").format(name=standing.name)
    rating = Cell((rating_text(standing.rating).ljust(5) if standing.rating else "",), 6, "right", Weight.DIM)
    if not standing.rounds:
        return [Cell((name,), weight=weight), rating]
    each = (_in_a_round(points, plan) for points in standing.rounds[len(standing.rounds) - rounds :])
    return [
        Cell((str(standing.rank),), 4, weight=Weight.DIM),
        Cell((name,), weight=weight),
        *[rating] * (width >= _ROOMY),
        *(Cell((text,), _round_width(plan), "right", Weight.DIM) for text in each),
        Cell((points_text(standing.points, plan),), 7, "right", weight),
        *[Cell(("{:.2f} {:5.2f}".format(*standing.tie_breaks),), _TIE_BREAKS, "right", Weight.DIM)]
        * (width >= _ROOMY),
    ]


def _in_a_round(points: float | None, plan: Plan) -> str:
    if points is None:
        return "·"
    return f"{100 * points:.0f}" if plan.duplicate_deals else "=" if points % 1 else f"{points:g}"


def _pairing(pairing: Pairing, own_name: str, width: int) -> list[Cell]:
    def player(seat: int) -> Phrase:
        name, points = pairing.names[seat] or _("(bye)"), pairing.points
        return (Strong(name) if points and points[seat] > points[1 - seat] else name,)

    weight = Weight.BOLD if own_name in pairing.names else Weight.PLAIN
    score = "{:>3} : {:<3}".format(*pairing.scores) if pairing.scores else "–"
    state = {None: _("live"), EndReason.PLAYED_OUT: _("finished")}.get(pairing.reason, _("stopped")) * bool(
        pairing.match_id
    )
    side = (width - 11 - 10 * (width >= _ROOMY)) // 2
    cells = [
        Cell(player(0), side, "right", weight),
        Cell((score,), 11, "centre"),
        Cell(player(1), side, weight=weight),
    ]
    return [*cells, Cell((state * (width >= _ROOMY),), align="right", weight=Weight.DIM)]

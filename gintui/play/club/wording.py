"""The wording of clocks, terms, chat and tournaments."""

from datetime import UTC, datetime
from math import ceil

from gintui.play.clock import DAY, HOUR, MINUTE, TimeControl, now
from gintui.play.club.chat import PHRASES, ChatLine
from gintui.play.club.terms import Rating, Terms
from gintui.play.club.tournaments import Plan, Status, Tournament
from gintui.text.game import local_time
from gintui.text.i18n import _, ngettext


def time_left(seconds: float) -> str:
    """Rounded up, so that it reads 0:00 only when the time is up."""
    whole = max(ceil(seconds), 0)
    if whole < HOUR:
        return f"{whole // MINUTE}:{whole % MINUTE:02}"
    if whole < DAY:
        return _("{hours}h {minutes}m").format(hours=whole // HOUR, minutes=whole % HOUR // MINUTE)
    return _("{days}d {hours}h").format(days=whole // DAY, hours=whole % DAY // HOUR)


def _length(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("{count} day", "{count} days", seconds // DAY).format(count=seconds // DAY)
    if seconds % HOUR == 0:
        return _("{count} h").format(count=seconds // HOUR)
    if seconds % MINUTE == 0:
        return _("{count} min").format(count=seconds // MINUTE)
    return _("{count} s").format(count=seconds)


def clock_name(control: TimeControl | None) -> str:
    if not control:
        return _("no clock")
    return " + ".join(map(_length, filter(None, (control.turn_seconds, control.reserve_seconds))))


def clock_summary(control: TimeControl | None) -> str:
    if not control:
        return _("The match waits for as long as it takes.")
    turn = _length(control.turn_seconds)
    if not control.reserve_seconds:
        return _("{turn} for each turn.").format(turn=turn)
    return _("{turn} for each turn, and {reserve} in reserve.").format(
        turn=turn, reserve=_length(control.reserve_seconds)
    )


def stakes_name(is_rated: bool) -> str:
    return _("rated") if is_rated else _("unrated")


def terms_line(terms: Terms) -> str:
    return f"{clock_name(terms.clock)} · {stakes_name(terms.is_rated)}"


def rating_text(rating: Rating | None) -> str:
    return str(rating) if rating else "–"


def said(line: ChatLine) -> str:
    return _(PHRASES[line.text]) if line.is_phrase and line.text in PHRASES else line.text


def kind_name(duplicate_deals: int | None) -> str:
    if not duplicate_deals:
        return _("Swiss")
    words = ngettext("Duplicate, {count} deal", "Duplicate, {count} deals", duplicate_deals)
    return words.format(count=duplicate_deals)


def kind_summary(duplicate_deals: int | None) -> str:
    if duplicate_deals:
        return _("The same cards at every table, so that skill decides.")
    return _("Each round is a match, against someone with about your points.")


def player_count(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def plan_parts(plan: Plan) -> tuple[str, str]:
    """Its shape, and its terms."""
    rounds = ngettext("{count} round", "{count} rounds", plan.rounds).format(count=plan.rounds)
    return f"{kind_name(plan.duplicate_deals)} · {rounds}", terms_line(Terms(plan.clock, plan.is_rated))


def plan_line(plan: Plan) -> str:
    return " · ".join(plan_parts(plan))


def start_time(starts: float) -> str:
    """With its date, unless that is today."""
    text, today = (local_time(datetime.fromtimestamp(each, UTC)) for each in (starts, now()))
    return text.removeprefix(today[:11])


def progress(tournament: Tournament) -> str:
    if tournament.status is Status.RUNNING:
        return _("round {round} of {rounds}").format(round=tournament.round, rounds=tournament.plan.rounds)
    if tournament.status is Status.SCHEDULED:
        return start_time(tournament.plan.starts)
    return _("finished") if tournament.status is Status.FINISHED else _("cancelled")


def points_text(points: float | None, plan: Plan) -> str:
    """A duplicate round is worth 100."""
    if points is None:
        return "·"
    return f"{100 * points:.1f}" if plan.duplicate_deals else f"{points:g}"

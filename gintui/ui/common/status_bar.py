"""The row under the title at a table between two people: the last chat, and the clocks."""

from collections.abc import Sequence

from gintui.engine.scoring import SEATS, Pair
from gintui.play.clock import Clock, Stage, now
from gintui.play.club.chat import ChatLine
from gintui.play.club.terms import OnlineTable
from gintui.play.club.wording import said, terms_line, time_left
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import NARROW
from gintui.ui.drawing.look import Colour
from gintui.ui.toolkit.frame import StatusBar

_LAST_SECONDS = 10


def last_said(lines: Sequence[ChatLine]) -> Phrase:
    return say("{name}: {text}", name=lines[-1].name, text=Strong(said(lines[-1]))) if lines else ()


def is_running_out(table: OnlineTable, seat: int | None) -> bool:
    clock = table.running_clock
    if not (clock and clock.control and seat is not None and clock.seat == seat and clock.since <= now()):
        return False
    return (clock.at(now()).left or 0) <= clock.control.warning_seconds(_LAST_SECONDS)


def table_bar(
    table: OnlineTable, names: Pair[str], seat: int | None, chat: Sequence[ChatLine], width: int
) -> StatusBar:
    """`seat` is None for a spectator."""
    is_narrow, clock = width < NARROW, table.running_clock
    names, seats = short_names(names, 6 if is_narrow else 10), SEATS if seat is None else (seat, 1 - seat)
    right = (
        _clocks(clock.at(now()), names, seats, is_narrow)
        if clock
        else _ratings(table, names, seats, is_narrow)
    )
    if is_running_out(table, seat):
        return StatusBar((Strong(_("Time is running out")),), right, Colour.ALARM, is_running=True)
    left = last_said(chat) or (_title(table, seats, is_narrow and bool(right)),)
    return StatusBar(left, right, is_running=bool(clock and clock.is_live))


def _title(table: OnlineTable, seats: Pair[int], is_brief: bool) -> str:
    if place := table.tournament:
        return _("Round {round}").format(round=place.round) + ("" if is_brief else f" · {place.name}")
    if table.terms.is_rated and table.is_closed and not is_brief:
        return f"{terms_line(table.terms)} {table.ratings[seats[0]]} : {table.ratings[seats[1]]}"
    return terms_line(table.terms).split(" · ")[-1] if is_brief else terms_line(table.terms)


def _clocks(clock: Clock, names: Pair[str], seats: Pair[int], is_narrow: bool) -> Phrase:
    paused = (_("paused"), " · ") if clock.since > now() + 1 else ()
    if clock.seat is None:
        return (*paused, *say(_("next deal in {time}"), time=Strong(time_left(clock.left or 0))))
    shown = [
        _one_clock(clock, seat, names[seat])
        for seat in seats
        if seat == clock.seat or (clock.is_live and not is_narrow)
    ]
    return (*paused, *shown[0], *(("   ", *shown[1]) if shown[1:] else ()))


def _one_clock(clock: Clock, seat: int, name: str) -> Phrase:
    assert clock.control
    reserve = f" +{time_left(clock.reserves_left[seat])}" if clock.control.reserve_seconds else ""
    if seat != clock.seat:
        return (f"{name} {time_left(clock.control.turn_seconds)}{reserve}",)
    if clock.grace_left:
        return say(_("{name} away {time}"), name=name, time=Strong(time_left(clock.grace_left)))
    if clock.stage is not Stage.TURN:
        return (f"{name} ", Strong(time_left(clock.left_of_turn)))
    if clock.left_of_turn or not reserve:
        return (f"{name} ", Strong(time_left(clock.left_of_turn)), reserve)
    return (f"{name} 0:00", Strong(reserve))


def _ratings(table: OnlineTable, names: Pair[str], seats: Pair[int], is_narrow: bool) -> Phrase:
    parts: Phrase = ()
    for seat in seats[:1] if is_narrow else seats:
        if (change := table.rating_changes[seat]) is not None:
            parts += (
                "   " * bool(parts),
                f"{names[seat]} {table.ratings[seat]} ",
                Strong(f"{change:+}".replace("-", "−")),
            )
    return parts

"""Asking a seat for a hint."""

from gintui.engine.errors import N_, GinError
from gintui.play.seat import HUMAN, NO_HINTS, AskForHint, Seat, Update


def has_hints(update: Update) -> bool:
    return update.opponent != HUMAN and not update.advice and not update.daily


def ask_for_hint(seat: Seat, update: Update) -> None:
    """The hint is shown only once an update says that its use has been saved."""
    if update.daily:
        raise GinError(N_("There are no hints in the daily deals"))
    if not has_hints(update):
        raise GinError(N_("The tutor's advice is the hint") if update.advice else NO_HINTS)
    seat.send(AskForHint(update.revision))

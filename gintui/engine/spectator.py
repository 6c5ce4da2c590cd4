"""What a spectator may know: only what both players can see now."""

from dataclasses import dataclass, fields, replace
from itertools import takewhile

from gintui.engine.cards import by_rank
from gintui.engine.match import Match
from gintui.engine.moves import Event
from gintui.engine.scoring import Pair
from gintui.engine.view import TableView, View, public_events


@dataclass(frozen=True, slots=True, kw_only=True)
class SpectatorView(TableView):
    hand_sizes: Pair[int]
    last_turn: tuple[Event, ...]
    """No earlier move, as a player who looks back at the pile is not shown it either."""
    showdown: View | None
    """From seat 0's side, once the deal is over."""


def spectator_view(match: Match) -> SpectatorView:
    view = match.view(0)
    events = public_events(view.events)
    last_turn = tuple(takewhile(lambda event: event.seat == events[-1].seat, reversed(events)))[::-1]
    return SpectatorView(
        **{field.name: getattr(view, field.name) for field in fields(TableView)},
        hand_sizes=(len(view.hand), view.opponent_count),
        last_turn=last_turn,
        showdown=replace(view, hand=by_rank(view.hand), events=events) if view.result else None,
    )

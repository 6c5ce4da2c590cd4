"""Two people on a server leave a showdown each in their own time."""

from gintui.engine.match import Match, finished_part
from gintui.engine.scoring import Pair


def shown_to(seat: int, match: Match, acknowledged: Pair[int]) -> Match:
    """A seat that has not left the last showdown is still shown it."""
    assert match.current
    if acknowledged[seat] >= len(match.sheet.results) or match.is_over:
        return match
    return match if any(event.seat == seat for event in match.current.events) else finished_part(match)

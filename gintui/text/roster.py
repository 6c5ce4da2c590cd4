"""The name of the player who made each move. A practice match begins with moves copied from others."""

from collections.abc import Sequence

from msgspec import Struct

from gintui.engine.moves import Event
from gintui.engine.scoring import Pair


class Lineup(Struct, frozen=True):
    """Two players who held the seats up to and including this move."""

    deal: int
    move: int
    names: Pair[str]


class Roster(Struct, frozen=True):
    names: Pair[str]
    """The current players."""
    earlier: tuple[Lineup, ...] = ()
    """In order of play. There are several if the match was copied from another practice match."""

    def at(self, deal: int, move: int) -> Pair[str]:
        """Moves count from 1; move 0 is the dealing."""
        lineups = (each.names for each in self.earlier if (deal, move) <= (each.deal, each.move))
        return next(lineups, self.names)

    def last_to_move(self, deal: int, events: Sequence[Event]) -> Pair[str]:
        """For each seat, who made its last move among these first events of a deal."""
        last = {event.seat: move for move, event in enumerate(events, 1)}
        return self.at(deal, last.get(0, len(events)))[0], self.at(deal, last.get(1, len(events)))[1]

    def until(self, deal: int, move: int) -> tuple[Lineup, ...]:
        """The earlier players of a practice match that begins after this move."""
        before = (each for each in self.earlier if (each.deal, each.move) < (deal, move))
        return (*before, Lineup(deal, move, self.at(deal, move)))

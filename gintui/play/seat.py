"""The interface between a table screen and a referee.

Requests go in and updates come out. Both are plain data, so they can also be sent over a socket.
"""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

import msgspec

from gintui.engine.cards import Card
from gintui.engine.errors import N_
from gintui.engine.match import Match, finished_part
from gintui.engine.moves import Move
from gintui.engine.scoring import Pair
from gintui.engine.view import View
from gintui.play.club.terms import OnlineTable
from gintui.storage.hand_layout import Layout
from gintui.storage.saved_match import Moment, SavedMatch, names_of
from gintui.text.phrases import Reason
from gintui.text.roster import Lineup, Roster

HUMAN = "human"
NO_HINTS = N_("There are no hints in a match between two people")
NO_TAKE_BACKS = N_("A move can be taken back only in practice")


class Play(msgspec.Struct, frozen=True, tag=True):
    """A move, in answer to the update with this revision."""

    revision: int
    move: Move


class Arrange(msgspec.Struct, frozen=True, tag=True):
    """How a player lays out their cards, which they may change while the opponent moves."""

    seat: int
    layout: Layout


class GoOn(msgspec.Struct, frozen=True, tag=True):
    """The showdown has been seen."""

    revision: int


class Resign(msgspec.Struct, frozen=True, tag=True):
    """For one's own seat or, to claim an online match, for that of an absent opponent."""

    seat: int


class AskForHint(msgspec.Struct, frozen=True, tag=True):
    """Records the hint in the save. The screen then computes it from the view."""

    revision: int


class TakeBack(msgspec.Struct, frozen=True, tag=True):
    """In practice: back to the seat's last choice in this deal."""

    revision: int


Request: TypeAlias = Play | Arrange | GoOn | Resign | AskForHint | TakeBack


@dataclass(frozen=True, slots=True, kw_only=True)
class Update:
    """The table as one seat sees it. What just happened is the last of `view.events`."""

    revision: int
    view: View
    names: Pair[str]
    opponent: str
    """A bot's level, or `HUMAN`."""
    layout: Layout
    cut: Pair[Card] | None = None
    shared: bool = False
    """Two people are at this keyboard, and the view is that of the one to play."""
    practice: bool = False
    earlier_players: tuple[Lineup, ...] = ()
    hinted: bool = False
    """A hint has been asked for at this decision."""
    advice: str | None = None
    """In the lesson, the step that has been reached."""
    daily: tuple[int, int] | None = None
    """In a daily deal, its number and how many there are."""
    online_id: str | None = None
    """The id of the match, if it is between two people on a server."""
    table: OnlineTable | None = None
    opponent_present: bool = True
    opponent_elsewhere: bool = False
    """Not at this table, but on the server."""
    claimable: bool = False
    announcement: Reason | None = None
    """Something to tell the player once, above the footer."""
    save_warning: Reason | None = None
    refusal: Reason | None = None

    @property
    def last_to_move(self) -> Pair[str]:
        """Who made each seat's last move. It differs from `names` only as a practice match begins."""
        return Roster(self.names, self.earlier_players).last_to_move(self.view.deal_number, self.view.events)


class Archive(msgspec.Struct, frozen=True):
    """The finished deals of a match, with nothing hidden."""

    names: Pair[str]
    match: Match
    own_seat: int | None = None
    """None unless just one of the players is the reader."""
    practice: Moment | None = None
    earlier_players: tuple[Lineup, ...] = ()
    levels: Pair[str | None] = (None, None)
    public_id: str | None = None
    """Of a server's match that anyone may replay."""

    @property
    def roster(self) -> Roster:
        return Roster(self.names, self.earlier_players)

    @classmethod
    def of(cls, saved: SavedMatch, own_seat: int | None = None) -> "Archive":
        """Without `own_seat`, the reader is whoever played a bot."""
        people = [seat for seat, player in enumerate(saved.players) if not player.level]
        own_seat = people[0] if len(people) == 1 else own_seat
        names, details = names_of(saved.players), saved.details
        match, levels = finished_part(saved.match), (saved.players[0].level, saved.players[1].level)
        return cls(names, match, own_seat, details.practice, details.earlier_players, levels)


class Seat(Protocol):
    def send(self, request: Request) -> None:
        """Requests are handled in order. A refused one is answered by an update that says why."""

    async def receive(self) -> Update:
        """The next update. The first has the current state."""

    async def finished_deals(self) -> Archive: ...

    async def leave(self) -> Reason | None:
        """Finish the requests already sent and unlock the match. If it is not all saved, says why."""

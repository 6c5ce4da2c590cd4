"""`SavedMatch`, the contents of a save file, and the limits of the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

import msgspec

from gintui.engine.cards import Card
from gintui.engine.errors import N_, excerpt
from gintui.engine.match import Match
from gintui.engine.scoring import Pair
from gintui.storage.errors import SaveError
from gintui.storage.hand_layout import Layout
from gintui.text.roster import Lineup

FORMAT = "gintui-match"
VERSION = 1
MAX_BYTES = 5 * 1024 * 1024
MAX_DEALS = 2000
MAX_NAME = 40
MAX_NESTING = 100
# More than any deal can have.
_MAX_MOVES = 10_000


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or a bot of some `level`."""

    name: str
    level: str | None = None


class Moment(msgspec.Struct, frozen=True):
    """A position in a match: in this deal, after this many of its moves."""

    deal: Annotated[int, msgspec.Meta(ge=1, le=MAX_DEALS)]
    move: Annotated[int, msgspec.Meta(ge=0, le=_MAX_MOVES)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """Everything in a save besides the rules, the players and the moves."""

    id: str | None = None
    title: str | None = None
    practice: Moment | None = None
    """A practice match is a copy of another up to here."""
    earlier_players: tuple[Lineup, ...] = ()
    """Who made the moves that a practice match copied."""
    hints: tuple[Moment, ...] = ()
    """Where a player was given a hint."""
    created: datetime | None = None
    updated: datetime | None = None
    seed: bytes | None = field(default=None, repr=False)
    cut: Pair[Card] | None = None
    layouts: Pair[Layout] = (Layout(), Layout())
    at_showdown: bool = False
    """The match is decided, but the player has not yet left its last showdown screen."""
    unknown: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Fields that this version does not know, by their path in the file, such as "players/0"."""


@dataclass(frozen=True, slots=True)
class SavedMatch:
    """What a save file holds."""

    match: Match
    players: Pair[Player]
    details: Details = field(default_factory=Details, kw_only=True)


def names_of(players: Pair[Player]) -> Pair[str]:
    return players[0].name, players[1].name


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveError(N_("The file is over the limit of 5 MB"))


def check_deal_count(count: int) -> None:
    if count > MAX_DEALS:
        raise SaveError(N_("{count} deals are over the limit of 2,000"), count=count)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise SaveError(
            N_('The name "{name}" is over the limit of {limit} characters'),
            name=excerpt(name, 20),
            limit=MAX_NAME,
        )

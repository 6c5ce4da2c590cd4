"""A match together with all that a faithful resume needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from gintui.engine.cards import Card
from gintui.engine.match import Match
from gintui.engine.scoring import Pair
from gintui.storage.layout import Layout

FORMAT = "gintui-match"
VERSION = 1
MAX_BYTES = 5 * 1024 * 1024
MAX_DEALS = 2000
MAX_NAME = 40
MAX_NESTING = 100


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or a bot of some `level`."""

    name: str
    level: str | None = None


class Moment(msgspec.Struct, frozen=True):
    """A position in a match: in this deal, after this many of its moves."""

    deal: int
    move: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What the game keeps beside the moves."""

    id: str | None = None
    title: str | None = None
    practice: Moment | None = None
    """A practice match is a copy of another up to here."""
    hints: tuple[Moment, ...] = ()
    """Where a player was given a hint."""
    created: datetime | None = None
    updated: datetime | None = None
    seed: bytes | None = field(default=None, repr=False)
    cut: Pair[Card] | None = None
    layouts: Pair[Layout] = (Layout(), Layout())
    at_showdown: bool = False
    """The match is decided, but the player has not yet gone on from its last showdown."""
    unknown: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Fields that this version does not know, by the place in the file that held them."""


@dataclass(frozen=True, slots=True)
class SavedMatch:
    """What a save file holds."""

    match: Match
    players: Pair[Player]
    details: Details = field(default_factory=Details, kw_only=True)


def names_of(players: Pair[Player]) -> Pair[str]:
    return players[0].name, players[1].name

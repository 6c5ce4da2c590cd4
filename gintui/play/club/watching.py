"""Watching other people's matches."""

from msgspec import Struct

from gintui.engine.scoring import Pair
from gintui.engine.spectator import SpectatorView
from gintui.play.club.query import Query
from gintui.play.club.terms import OnlineTable


class Watched(Struct, frozen=True, tag=True):
    match_id: str
    names: Pair[str]
    view: SpectatorView
    table: OnlineTable


class WatchMatch(Query[None], frozen=True):
    """A `Watched` comes before the answer, and after every change. None stops them."""

    match_id: str | None


class GetPublicSave(Query[bytes], frozen=True):
    match_id: str

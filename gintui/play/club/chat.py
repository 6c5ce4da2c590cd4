"""Chat in the lobby and at a table."""

from enum import StrEnum

from msgspec import Struct

from gintui.engine.errors import N_
from gintui.play.club.query import Query

LOBBY = "lobby"
"""Every other room has the id of its match."""
MAX_LENGTH, KEPT_LINES = 200, 50
PHRASES = {
    "hello": N_("Hello"),
    "good_luck": N_("Good luck"),
    "well_played": N_("Well played"),
    "thanks": N_("Thank you"),
    "good_game": N_("Good game"),
    "bye": N_("I have to go"),
}
"""The keys are stored."""


class ChatLine(Struct, frozen=True):
    name: str
    text: str
    is_phrase: bool = False
    """If so, `text` is a key of `PHRASES`."""


class Chat(Struct, frozen=True, tag=True):
    room: str
    lines: tuple[ChatLine, ...]
    is_whole: bool = False
    """It replaces all that was sent before."""


class Relation(StrEnum):
    MUTED = "muted"
    BLOCKED = "blocked"
    """Muted too, and the two are never seated together outside a tournament."""


class Say(Query[None], frozen=True):
    room: str
    text: str
    is_phrase: bool = False


class SetRelation(Query[None], frozen=True):
    name: str
    relation: Relation | None

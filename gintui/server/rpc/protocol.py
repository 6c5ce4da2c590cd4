"""All that passes between the server and a player's process. Both are one release, so it can change."""

from typing import TypeAlias

from msgspec import Raw, Struct

from gintui.engine.rules import Rules
from gintui.play.lobby import LobbyState, Notice
from gintui.play.seat import Request, Update
from gintui.storage.settings import Settings
from gintui.text.phrases import Reason

DUEL_PREFIX = "duel-"


class Message(Struct, frozen=True, tag=True):
    pass


class Admission(Message, frozen=True):
    """The first message to a process: whose it is."""

    name: str
    is_guest: bool
    folder: str
    environment: dict[str, str]
    defaults: Settings
    max_memory: int


class Answer(Message, frozen=True):
    """Every call gets one, in order."""

    value: Raw
    refusal: Reason | None = None


class TableUpdate(Message, frozen=True):
    update: Update


ToPlayer: TypeAlias = Admission | Answer | TableUpdate | LobbyState | Notice


class Watch(Message, frozen=True):
    wanted: bool


class Open(Message, frozen=True):
    rules: Rules
    with_code: bool
    invited: str | None


class Close(Message, frozen=True):
    number: int


class Join(Message, frozen=True):
    number_or_code: int | str


class ListDuels(Message, frozen=True):
    pass


class CheckRoom(Message, frozen=True):
    """Whether the account may have one more match."""


class Rename(Message, frozen=True):
    name: str


class ListKeys(Message, frozen=True):
    pass


class IssueCode(Message, frozen=True):
    pass


class LinkKey(Message, frozen=True):
    code: str


class Unlink(Message, frozen=True):
    fingerprint: str


class AboutDuel(Message, frozen=True):
    duel: str


class Sit(AboutDuel, frozen=True):
    pass


class AtTable(AboutDuel, frozen=True):
    request: Request


class Leave(AboutDuel, frozen=True):
    pass


class FinishedDeals(AboutDuel, frozen=True):
    pass


class GiveUp(AboutDuel, frozen=True):
    pass


class Rematch(AboutDuel, frozen=True):
    pass


class Retitle(AboutDuel, frozen=True):
    title: str


class SetDeleted(AboutDuel, frozen=True):
    deleted: bool


LobbyCall: TypeAlias = Watch | Open | Close | Join | ListDuels | CheckRoom
AccountCall: TypeAlias = Rename | ListKeys | IssueCode | LinkKey | Unlink
DuelCall: TypeAlias = Sit | AtTable | Leave | FinishedDeals | GiveUp | Rematch | Retitle | SetDeleted
Call: TypeAlias = LobbyCall | AccountCall | DuelCall

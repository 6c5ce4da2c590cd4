"""The base of the requests that `Lobby.ask` takes."""

from typing import Generic, TypeVar

from msgspec import Struct

Answer = TypeVar("Answer")


class Query(Struct, Generic[Answer], frozen=True, tag=True):
    pass

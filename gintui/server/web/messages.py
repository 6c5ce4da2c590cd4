"""What the page sends over its socket."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

MAX_BYTES = 1 << 14
MAX_LINK = 4000
_Side = Annotated[int, Meta(ge=1, le=10_000)]
_Word = Annotated[str, Meta(max_length=100)]


class Size(Struct, frozen=True):
    width: _Side
    height: _Side


class Start(Size, frozen=True):
    """The first message."""

    link: Annotated[str, Meta(max_length=MAX_LINK)] = ""
    language: _Word = ""
    time_zone: _Word = ""
    name: _Word = ""
    code: _Word = ""


class Keys(Struct, frozen=True, array_like=True, tag="stdin"):
    text: str


class Resize(Struct, frozen=True, array_like=True, tag="resize"):
    size: Size


class Ping(Struct, frozen=True, array_like=True, tag="ping"):
    pass


read_start = msgspec.json.Decoder(Start).decode
read_input = msgspec.json.Decoder(Keys | Resize | Ping).decode
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

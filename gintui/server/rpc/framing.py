"""Messages on a socket: four bytes of length, then MessagePack."""

import asyncio
from functools import cache, lru_cache
from typing import Any

import msgspec

from gintui.engine.cards import DECK, Card
from gintui.engine.errors import N_, GinError, excerpt

_LENGTH_BYTES = 4
_ENCODER = msgspec.msgpack.Encoder(enc_hook=str)
_card = lru_cache(maxsize=len(DECK))(Card)


class ProtocolError(GinError):
    def __init__(self, cause: object) -> None:
        super().__init__(N_("A message could not be read: {cause}"), cause=excerpt(cause))


def pack(value: object) -> bytes:
    return _ENCODER.encode(value)


def unpack(data: bytes | msgspec.Raw, kind: Any) -> Any:
    try:
        return decoder_for(kind).decode(data)
    except (msgspec.DecodeError, GinError, UnicodeError, RecursionError) as error:
        raise ProtocolError(type(error).__name__) from None


@cache
def decoder_for(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=lambda _kind, name: _card(name))


def framed(message: object) -> bytes:
    data = pack(message)
    return len(data).to_bytes(_LENGTH_BYTES) + data


async def read_message(reader: asyncio.StreamReader, kind: Any) -> Any:
    """None once the other end has closed."""
    data = await read_frame(reader)
    return None if data is None else unpack(data, kind)


async def read_frame(reader: asyncio.StreamReader, max_length: int | None = None) -> bytes | None:
    try:
        length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
        if max_length and length > max_length:
            raise ProtocolError(length)
        return await reader.readexactly(length)
    except (asyncio.IncompleteReadError, ConnectionError):
        return None

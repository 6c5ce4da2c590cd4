"""Cache files with a checksum. One that is missing, damaged or of another version reads as None."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gintui.storage.atomic_write import write_atomically

Contents = TypeVar("Contents")

# Enough for several hundred thousand of matches.
_MAX_BYTES = 64 * 1024 * 1024


def read_cache(path: Path, version: str, kind: type[Contents]) -> Contents | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        data = path.read_bytes() if 0 < path.stat().st_size <= _MAX_BYTES else b""
        if data[:4] == _checksum(version, data[4:]):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None


def write_cache(path: Path, version: str, contents: object) -> None:
    """A failure is ignored."""
    with suppress(OSError, UnicodeError, OverflowError):
        payload = msgspec.msgpack.encode(contents)
        if len(data := _checksum(version, payload) + payload) <= _MAX_BYTES:
            write_atomically(path, data)


def _checksum(version: str, payload: bytes) -> bytes:
    return zlib.crc32(payload, zlib.crc32(version.encode())).to_bytes(4)

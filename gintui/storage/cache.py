"""Files that are only shortcuts: one that is missing, damaged or from another edition reads as nothing."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gintui.storage.atomic import write_atomically

Contents = TypeVar("Contents")

# Room for some hundreds of thousands of matches.
_MAX_BYTES = 64 * 1024 * 1024


def read_cache(path: Path, edition: str, kind: type[Contents]) -> Contents | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        data = path.read_bytes() if 0 < path.stat().st_size <= _MAX_BYTES else b""
        if data[:4] == _checksum(edition, data[4:]):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None


def write_cache(path: Path, edition: str, contents: object) -> bool:
    """False if it could not be written."""
    with suppress(OSError, UnicodeError, OverflowError):
        payload = msgspec.msgpack.encode(contents)
        if len(data := _checksum(edition, payload) + payload) <= _MAX_BYTES:
            write_atomically(path, data)
            return True
    return False


def _checksum(edition: str, payload: bytes) -> bytes:
    return zlib.crc32(payload, zlib.crc32(edition.encode())).to_bytes(4)

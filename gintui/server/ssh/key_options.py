"""The options that may precede a key in an authorized keys file, read as sshd(8) reads them."""

import math
import re
import socket
from datetime import UTC, datetime

from msgspec import Struct

from gintui.server.ssh.address_patterns import AddressPatterns

QUOTED = r'"(?:\\"|[^"])*+"'
"""A backslash escapes a quote, and nothing else."""

_OPTION = re.compile(rf"(?P<name>[\w-]*)(?:=(?P<value>{QUOTED}))?(?:,|$)")
_NEGATABLE = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc", "touch-required")
# The server forwards nothing and runs no script, and always requires a touch. sshd allows an empty option.
_FLAGS_WITH_NO_EFFECT = {"", *_NEGATABLE, *(f"no-{name}" for name in _NEGATABLE)}
_ONLY_ONCE = ("command", "from", "principals")
_PERMIT = re.compile(r"(?:(?P<host>\[[^\]]*\]|[^\[:/][^:/]*|)[:/])?(?P<port>[^:/]+)")
_MAX_PORT, _MAX_TUNNEL = 65535, 2**31 - 3


class KeyOptions(Struct):
    addresses: AddressPatterns | None = None
    expiry: float = math.inf
    has_command: bool = False
    allows_terminal: bool = True
    needs_verification: bool = False


def parse_options(text: str) -> KeyOptions:
    """Raises `ValueError` with the reason to skip the line."""
    options, seen, position = KeyOptions(), set[str](), 0
    while position < len(text):
        found = _OPTION.match(text, position)
        if not found:
            raise ValueError(f"not an option: {text[position:]}")
        name, position = found["name"].lower(), found.end()
        if name in _ONLY_ONCE and name in seen:
            raise ValueError(f"{name} is given twice")
        seen.add(name)
        if name in ("cert-authority", "principals"):
            raise ValueError("certificates are not accepted")
        if found["value"] is None:
            _apply_flag(options, name)
        else:
            _apply_value(options, name, found["value"][1:-1].replace('\\"', '"'))
    return options


def _apply_flag(options: KeyOptions, name: str) -> None:
    if name in ("pty", "no-pty", "restrict"):
        options.allows_terminal = name == "pty"
    elif name in ("verify-required", "no-verify-required"):
        options.needs_verification = name == "verify-required"
    elif name not in _FLAGS_WITH_NO_EFFECT:
        raise ValueError(f"not an option: {name}")


def _apply_value(options: KeyOptions, name: str, value: str) -> None:
    if name == "from":
        options.addresses = AddressPatterns(value)
    elif name == "expiry-time":
        options.expiry = min(options.expiry, _seconds_of(value))
    elif name == "command":
        options.has_command = True
    elif not _is_valid(name, value):
        raise ValueError(f"not an option: {name}={value}")


def _is_valid(name: str, value: str) -> bool:
    """These have no effect here, but sshd refuses a line on which one is malformed."""
    match name:
        case "environment":
            return bool(re.match(r"\w+=", value))
        case "tunnel":
            return value.lower() == "any" or (value.isdecimal() and int(value) <= _MAX_TUNNEL)
        case "permitopen" | "permitlisten":
            found = _PERMIT.fullmatch(value)
            if not found or (found["host"] is None and name == "permitopen"):
                return False
            return found["port"] == "*" or _is_port(found["port"])
    return False


def _is_port(text: str) -> bool:
    try:
        return 0 < (int(text) if text.isdecimal() else socket.getservbyname(text, "tcp")) <= _MAX_PORT
    except OSError:
        return False


def _seconds_of(timespec: str) -> float:
    """YYYYMMDD[HHMM[SS]], in local time unless Z or UTC follows."""
    found = re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?", timespec.upper())
    try:
        if found:
            year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:-1])
            zone = UTC if found[7] else None
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"not a time: {timespec}")

"""The values that a text column holds as JSON."""

from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules

_Value = TypeVar("_Value")


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: object, kind: Any) -> Any:
    """None if it is null or damaged. One bad row must not stop the whole club."""
    try:
        return msgspec.json.decode(text, type=kind) if isinstance(text, str) else None
    except (msgspec.DecodeError, GinError, UnicodeError, RecursionError):
        return None


def from_json_with_rules(text: object, kind: type[_Value]) -> _Value | None:
    """For a value with a field `rules`. `Rules` checks those, and gives a missing key its default."""
    fields = from_json(text, dict[str, Any]) or {}
    with suppress(msgspec.ValidationError, GinError, LookupError, TypeError):
        return msgspec.convert(fields | {"rules": Rules(**fields["rules"])}, kind)
    return None

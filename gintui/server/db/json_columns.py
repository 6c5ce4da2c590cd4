"""The values that a text column holds as JSON."""

from typing import Any

import msgspec

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules, written_rules


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: object, kind: Any) -> Any:
    """None if it is null or damaged. One bad row must not stop the whole club."""
    try:
        return msgspec.json.decode(text, type=kind) if isinstance(text, str) else None
    except (msgspec.DecodeError, GinError, UnicodeError, RecursionError):
        return None


def rule_fields(rules: Rules) -> dict[str, Any]:
    """Stored as these, and read by `Rules`, so that a key added later gets its default."""
    return written_rules(rules)

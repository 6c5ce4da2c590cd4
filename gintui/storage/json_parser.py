"""Parses JSON in any Unicode encoding, with a translatable message for each kind of error."""

import json
import math
from collections import Counter
from typing import Any

from gintui.engine.errors import N_, excerpt
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import MAX_NESTING

_TOO_DEEP = N_("The JSON is nested too deeply")


def parse_json(data: bytes) -> Any:
    text = decode_text(data)
    if not text.strip():
        raise SaveError(N_("The file is empty"))
    try:
        parsed = json.loads(text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") and "}" not in text[error.pos :]:
            raise SaveError(N_("The file is cut off at line {line}"), line=error.lineno) from None
        raise SaveError(
            N_("Not valid JSON at line {line}, column {column}"),
            line=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        raise SaveError(_TOO_DEEP) from None
    except ValueError:
        raise SaveError(N_("A number in the file is too long")) from None
    _check_nesting(parsed)
    return parsed


def decode_text(data: bytes) -> str:
    try:
        # There may be a second byte-order mark, if two tools each added one.
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SaveError(N_("Line {line} is not UTF-8 or UTF-16 text: save it as UTF-8"), line=line) from None


def _finite(text: str) -> float:
    """NaN and infinity could not be written back as JSON."""
    if not math.isfinite(number := float(text)):
        raise SaveError(N_("{text} is not a number that JSON can hold"), text=excerpt(text))
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise SaveError(N_('The field "{key}" is given twice'), key=excerpt(key))
    return fields


def _check_nesting(parsed: Any) -> None:
    """A fixed limit, because the parser's own depends on the Python version and on the call stack."""
    level = [parsed]
    for _ in range(MAX_NESTING + 1):
        containers = [node for node in level if isinstance(node, dict | list)]
        if not containers:
            return
        level = [child for node in containers for child in (node.values() if type(node) is dict else node)]
    raise SaveError(_TOO_DEEP)

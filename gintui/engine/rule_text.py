"""Reads rules as they are typed: a preset, and any `key=value`."""

import re

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.rules import RULE_KEYS, OrNone, Rules

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("null", "none", "off")


def parse_rules(preset: str, settings: list[str]) -> Rules:
    keys: dict[str, object] = {}
    for setting in settings:
        name, equals, value = map(str.strip, normalize_word(setting).partition("="))
        key = name.replace("-", "_")
        if not equals or key == "preset":
            raise GinError(
                N_('Write a rule and its value like target=50, not "{text}"'), text=excerpt(setting)
            )
        if re.fullmatch(r"[-+]?[0-9]{1,18}", value):
            keys[key] = int(value)
        elif key in RULE_KEYS and isinstance(RULE_KEYS[key][1], OrNone) and value in _NULLS:
            keys[key] = None
        else:
            keys[key] = _BOOLEANS.get(value, value)
    return Rules(preset, **keys)

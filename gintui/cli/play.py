"""`gintui play`: starts a new match."""

import argparse
import re

from gintui.cli.run_app import run_app
from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.rules import RULE_KEYS, OrNone, Rules
from gintui.engine.shuffle import seed_from_number
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import Folders

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("null", "none", "off")


def run(options: argparse.Namespace) -> int:
    rules = parse_rules(options.rules, options.set)
    seed = None if options.seed is None else seed_from_number(options.seed)
    library = LocalLibrary(Folders.of_user())
    return run_app(options, library, seat=library.new_match(options.opponent, rules, seed))


def parse_rules(preset: str, settings: list[str]) -> Rules:
    keys: dict[str, object] = {}
    for setting in settings:
        name, equals, value = map(str.strip, normalize_word(setting).partition("="))
        key = name.replace("-", "_")
        if not equals or key == "preset":
            raise GinError(
                N_('--set takes a rule and its value, like target=50, not "{text}"'), text=excerpt(setting)
            )
        if re.fullmatch(r"[-+]?[0-9]{1,18}", value):
            keys[key] = int(value)
        elif key in RULE_KEYS and isinstance(RULE_KEYS[key][1], OrNone) and value in _NULLS:
            keys[key] = None
        else:
            keys[key] = _BOOLEANS.get(value, value)
    return Rules(preset, **keys)

"""`gintui play`: starts a new match."""

import argparse

from gintui.cli.run_app import run_app
from gintui.engine.rule_text import parse_rules
from gintui.engine.shuffle import seed_from_number
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import Folders


def run(options: argparse.Namespace) -> int:
    rules = parse_rules(options.rules, options.set)
    seed = None if options.seed is None else seed_from_number(options.seed)
    library = LocalLibrary(Folders.of_user())
    return run_app(options, library, seat=library.new_match(options.opponent, rules, seed))

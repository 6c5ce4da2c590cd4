"""Gin Rummy in a terminal.

The names exported here are the whole public interface; docs/python.md describes them. Every
module and subpackage below is private and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gintui._version import __version__ as __version__

# The game imports this package without needing these names, so each is imported on first use.
_SOURCES = {
    "Card": "engine.cards.Card",
    "GinError": "engine.errors.GinError",
    "IllegalMove": "engine.errors.IllegalMove",
    "Match": "engine.match.Match",
    "Player": "storage.saved_match.Player",
    "Rules": "engine.rules.Rules",
    "SaveError": "storage.errors.SaveError",
    "SavedMatch": "storage.saved_match.SavedMatch",
    "analyse": "study.analysis.analyse",
    "best_defence": "engine.solver.best_defence",
    "best_discard": "engine.solver.best_discard",
    "best_melds": "engine.solver.best_melds",
    "deadwood": "engine.solver.deadwood",
    "load": "storage.load_match.load",
    "parse_cards": "engine.hands.parse_hand",
    "save": "storage.encode_match.save",
}

if TYPE_CHECKING:
    # Type checkers export a name that is imported as itself.
    from gintui.engine.cards import Card as Card
    from gintui.engine.errors import GinError as GinError
    from gintui.engine.errors import IllegalMove as IllegalMove
    from gintui.engine.hands import parse_hand
    from gintui.engine.match import Match as Match
    from gintui.engine.rules import Rules as Rules
    from gintui.engine.solver import best_defence as best_defence
    from gintui.engine.solver import best_discard as best_discard
    from gintui.engine.solver import best_melds as best_melds
    from gintui.engine.solver import deadwood as deadwood
    from gintui.storage.encode_match import save as save
    from gintui.storage.errors import SaveError as SaveError
    from gintui.storage.load_match import load as load
    from gintui.storage.saved_match import Player as Player
    from gintui.storage.saved_match import SavedMatch as SavedMatch
    from gintui.study.analysis import analyse as analyse

    parse_cards = parse_hand
else:
    __all__ = ["__version__", *_SOURCES]

    def __getattr__(name):
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, _, attribute = _SOURCES[name].rpartition(".")
        globals()[name] = getattr(import_module(f"{__name__}.{module}"), attribute)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})

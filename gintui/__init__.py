"""Gin Rummy in a terminal.

The names exported here are the whole public interface; docs/python.md describes them. Every
module and subpackage below is private and may change in any release.
"""

from gintui._version import __version__
from gintui.engine.cards import Card
from gintui.engine.errors import GinError, IllegalMove
from gintui.engine.hands import parse_hand as parse_cards
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.solver import best_defence, best_discard, best_melds, deadwood
from gintui.storage.errors import SaveError
from gintui.storage.reading import load
from gintui.storage.record import Player, SavedMatch
from gintui.storage.writing import save

__all__ = [
    "Card",
    "GinError",
    "IllegalMove",
    "Match",
    "Player",
    "Rules",
    "SaveError",
    "SavedMatch",
    "__version__",
    "best_defence",
    "best_discard",
    "best_melds",
    "deadwood",
    "load",
    "parse_cards",
    "save",
]

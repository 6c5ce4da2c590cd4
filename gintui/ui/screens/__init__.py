"""The screens. Each is imported when first shown, so that the first frame waits for no other."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gintui.ui.screens.dialogs import ChoiceScreen as ChoiceScreen
    from gintui.ui.screens.dialogs import TextScreen as TextScreen
    from gintui.ui.screens.discards import DiscardsScreen as DiscardsScreen
    from gintui.ui.screens.help import HelpScreen as HelpScreen
    from gintui.ui.screens.home import HomeScreen as HomeScreen
    from gintui.ui.screens.house_rules import HouseRulesScreen as HouseRulesScreen
    from gintui.ui.screens.keys import KeysScreen as KeysScreen
    from gintui.ui.screens.lobby import LobbyScreen as LobbyScreen
    from gintui.ui.screens.matches import MatchesScreen as MatchesScreen
    from gintui.ui.screens.meld_uses import DefenceScreen as DefenceScreen
    from gintui.ui.screens.meld_uses import GroupingScreen as GroupingScreen
    from gintui.ui.screens.meld_uses import KnockScreen as KnockScreen
    from gintui.ui.screens.mistakes import MistakeScreen as MistakeScreen
    from gintui.ui.screens.mistakes import TryAgainScreen as TryAgainScreen
    from gintui.ui.screens.new_match import NewMatchScreen as NewMatchScreen
    from gintui.ui.screens.new_table import NewTableScreen as NewTableScreen
    from gintui.ui.screens.progress import ProgressScreen as ProgressScreen
    from gintui.ui.screens.replay import ReplayScreen as ReplayScreen
    from gintui.ui.screens.review import ReviewScreen as ReviewScreen
    from gintui.ui.screens.score import ScoreScreen as ScoreScreen
    from gintui.ui.screens.settings import SettingsScreen as SettingsScreen
    from gintui.ui.screens.ssh_keys import SshKeysScreen as SshKeysScreen
    from gintui.ui.screens.statistics import StatisticsScreen as StatisticsScreen
    from gintui.ui.screens.table import TableScreen as TableScreen
    from gintui.ui.screens.transcript import TranscriptScreen as TranscriptScreen

_MODULES = {
    "ChoiceScreen": "dialogs",
    "DefenceScreen": "meld_uses",
    "DiscardsScreen": "discards",
    "GroupingScreen": "meld_uses",
    "HelpScreen": "help",
    "HomeScreen": "home",
    "HouseRulesScreen": "house_rules",
    "KeysScreen": "keys",
    "KnockScreen": "meld_uses",
    "LobbyScreen": "lobby",
    "MatchesScreen": "matches",
    "MistakeScreen": "mistakes",
    "NewMatchScreen": "new_match",
    "NewTableScreen": "new_table",
    "ProgressScreen": "progress",
    "ReplayScreen": "replay",
    "ReviewScreen": "review",
    "ScoreScreen": "score",
    "SettingsScreen": "settings",
    "SshKeysScreen": "ssh_keys",
    "StatisticsScreen": "statistics",
    "TableScreen": "table",
    "TextScreen": "dialogs",
    "TranscriptScreen": "transcript",
    "TryAgainScreen": "mistakes",
}


def import_all() -> None:
    for module in set(_MODULES.values()):
        import_module(f"{__name__}.{module}")


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

"""The screens. Each is imported when first shown, so that the first frame waits for no other."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gintui.ui.help.screen import HelpScreen as HelpScreen
    from gintui.ui.home.new_match_screen import NewMatchScreen as NewMatchScreen
    from gintui.ui.home.screen import HomeScreen as HomeScreen
    from gintui.ui.lobby.challenge_screen import ChallengeScreen as ChallengeScreen
    from gintui.ui.lobby.screen import LobbyScreen as LobbyScreen
    from gintui.ui.matches.screen import MatchesScreen as MatchesScreen
    from gintui.ui.matches.transcript_screen import TranscriptScreen as TranscriptScreen
    from gintui.ui.melds.uses import DefenceScreen as DefenceScreen
    from gintui.ui.melds.uses import GroupingScreen as GroupingScreen
    from gintui.ui.melds.uses import KnockScreen as KnockScreen
    from gintui.ui.replay.screen import ReplayScreen as ReplayScreen
    from gintui.ui.review.mistake_screen import MistakeScreen as MistakeScreen
    from gintui.ui.review.mistake_screen import TryAgainScreen as TryAgainScreen
    from gintui.ui.review.screen import ReviewScreen as ReviewScreen
    from gintui.ui.rules.house_rules_screen import HouseRulesScreen as HouseRulesScreen
    from gintui.ui.score.screen import ScoreScreen as ScoreScreen
    from gintui.ui.settings.keys_screen import KeysScreen as KeysScreen
    from gintui.ui.settings.screen import SettingsScreen as SettingsScreen
    from gintui.ui.settings.ssh_keys_screen import SshKeysScreen as SshKeysScreen
    from gintui.ui.statistics.coach_screen import CoachStatisticsScreen as CoachStatisticsScreen
    from gintui.ui.statistics.screen import StatisticsScreen as StatisticsScreen
    from gintui.ui.table.discards_screen import DiscardsScreen as DiscardsScreen
    from gintui.ui.table.screen import TableScreen as TableScreen
    from gintui.ui.toolkit.dialogs import ChoiceScreen as ChoiceScreen
    from gintui.ui.toolkit.dialogs import TextScreen as TextScreen

_MODULES = {
    "ChoiceScreen": "toolkit.dialogs",
    "DefenceScreen": "melds.uses",
    "DiscardsScreen": "table.discards_screen",
    "GroupingScreen": "melds.uses",
    "HelpScreen": "help.screen",
    "HomeScreen": "home.screen",
    "HouseRulesScreen": "rules.house_rules_screen",
    "KeysScreen": "settings.keys_screen",
    "KnockScreen": "melds.uses",
    "LobbyScreen": "lobby.screen",
    "MatchesScreen": "matches.screen",
    "MistakeScreen": "review.mistake_screen",
    "NewMatchScreen": "home.new_match_screen",
    "ChallengeScreen": "lobby.challenge_screen",
    "CoachStatisticsScreen": "statistics.coach_screen",
    "ReplayScreen": "replay.screen",
    "ReviewScreen": "review.screen",
    "ScoreScreen": "score.screen",
    "SettingsScreen": "settings.screen",
    "SshKeysScreen": "settings.ssh_keys_screen",
    "StatisticsScreen": "statistics.screen",
    "TableScreen": "table.screen",
    "TextScreen": "toolkit.dialogs",
    "TranscriptScreen": "matches.transcript_screen",
    "TryAgainScreen": "review.mistake_screen",
}


def import_all() -> None:
    for module in set(_MODULES.values()):
        import_module(f"gintui.ui.{module}")


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"gintui.ui.{_MODULES[name]}"), name)

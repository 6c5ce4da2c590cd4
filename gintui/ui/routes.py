"""Maps each request in `navigation.py` to its screen. A screen is imported when it is first opened."""

from pkgutil import resolve_name, walk_packages

from gintui import ui
from gintui.ui import navigation
from gintui.ui.toolkit.screen import BaseScreen

SCREENS: dict[type[navigation.Request], str] = {
    navigation.Help: "help.screen:HelpScreen",
    navigation.NewMatch: "home.new_match_screen:NewMatchScreen",
    navigation.Grouping: "melds.grouping_screen:GroupingScreen",
    navigation.Knock: "melds.knock_screen:KnockScreen",
    navigation.Defence: "melds.defence_screen:DefenceScreen",
    navigation.Score: "score.screen:ScoreScreen",
    navigation.Replay: "replay.screen:ReplayScreen",
    navigation.Review: "review.screen:ReviewScreen",
    navigation.Mistake: "review.mistake_screen:MistakeScreen",
    navigation.Matches: "matches.screen:MatchesScreen",
    navigation.Statistics: "statistics.screen:StatisticsScreen",
    navigation.Lobby: "lobby.screen:LobbyScreen",
    navigation.NameTaken: "lobby.name_taken_screen:NameTakenScreen",
    navigation.Seeking: "lobby.seeking_screen:SeekingScreen",
    navigation.TableForm: "lobby.challenge_screen:ChallengeScreen",
    navigation.Offer: "lobby.offer_screen:OfferScreen",
    navigation.Talk: "talk.screen:TalkScreen",
    navigation.Spectate: "watch.screen:WatchScreen",
    navigation.Leaderboard: "members.leaderboard_screen:LeaderboardScreen",
    navigation.Member: "members.profile_screen:ProfileScreen",
    navigation.Tournaments: "tournaments.list_screen:TournamentsScreen",
    navigation.Tournament: "tournaments.screen:TournamentScreen",
    navigation.Settings: "settings.screen:SettingsScreen",
    navigation.Study: "study.screen:StudyScreen",
    navigation.Board: "board.screen:BoardScreen",
    navigation.Editor: "board.editor_screen:EditorScreen",
    navigation.Drills: "exercises.drills_screen:DrillsScreen",
    navigation.Puzzles: "exercises.puzzles_screen:PuzzlesScreen",
    navigation.Lesson: "exercises.lesson_screen:LessonScreen",
    navigation.Daily: "daily.screen:DailyScreen",
    navigation.Progress: "progress.screen:ProgressScreen",
    navigation.Finder: "progress.finder_screen:FinderScreen",
}
"""Each takes its request as its only argument. A test checks that, as mypy cannot."""


def screen_for(request: navigation.Request) -> BaseScreen:
    screen: BaseScreen = resolve_name(f"gintui.ui.{SCREENS[type(request)]}")(request)
    return screen


def import_all() -> None:
    for module in walk_packages(ui.__path__, "gintui.ui."):
        resolve_name(module.name)

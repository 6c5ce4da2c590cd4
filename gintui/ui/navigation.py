"""Requests to open a screen, so that no feature imports another. `routes.py` answers them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from gintui.engine.cards import Card
from gintui.engine.moves import Move
from gintui.engine.rules import Rules
from gintui.play.seat import Archive, Update
from gintui.storage.hand_layout import Layout
from gintui.storage.listing import Listing
from gintui.text.phrases import Phrase

if TYPE_CHECKING:
    from gintui.play.club.members import Profile, Ranked
    from gintui.play.club.tournaments import Report
    from gintui.play.club.tournaments import Tournament as TournamentRow
    from gintui.play.lobby import Challenge, TableChoice
    from gintui.review.coach import MatchReview
    from gintui.review.results import Verdict
    from gintui.study.lessons import ShortLesson
    from gintui.study.positions import Described, Recorded
    from gintui.study.puzzles.collection import Theme


class Help(Struct):
    rules: Rules
    key_section: str | None = None


class NewMatch(Struct):
    opponent: str
    rules: Rules


class Grouping(Struct):
    update: Update
    layout: Layout
    chosen: Card | None
    keep: Callable[[Layout], None]


class Knock(Struct):
    update: Update
    proposal: Move
    play: Callable[[Move], None]


class Defence(Struct):
    update: Update
    draft: Layout
    keep: Callable[[Layout], None]
    """Called at each change, so that a half-made defence can be resumed."""
    play: Callable[[Move], None]
    notice: Phrase = ()


class Score(Struct):
    update: Update
    leads_home: bool = False
    """True once the match is over and its last showdown has been left."""


class Replay(Struct):
    archive: Archive
    deal: int = 1
    review: "MatchReview | None" = None
    moves: int = 0
    """It opens after this many."""


class Review(Struct):
    archive: Archive
    deal: int = 1
    review: "MatchReview | None" = None


class Mistake(Struct):
    archive: Archive
    verdicts: "Sequence[Verdict]"
    first: "Verdict"
    on_change: "Callable[[Verdict], None] | None" = None


class Matches(Struct):
    listing: Listing


class Statistics(Struct):
    listing: Listing


class Lobby(Struct):
    pass


class Settings(Struct):
    pass


class Study(Struct):
    pass


class InDeal(Struct):
    """A seat's next decision after this many moves of a finished deal."""

    archive: Archive
    deal: int
    moves: int
    seat: int


class Board(Struct):
    start: "InDeal | Described | Recorded"


class Editor(Struct):
    start: "Described | None" = None
    accept: "Callable[[Described | Recorded], None] | None" = None
    """Without it, the position opens on a new board."""


class Drills(Struct):
    pass


class Puzzles(Struct):
    theme: "Theme | None"


class Lesson(Struct):
    lesson: "ShortLesson"


class Daily(Struct):
    pass


class Progress(Struct):
    pass


class Finder(Struct):
    pass


class NameTaken(Struct):
    name: str


class Seeking(Struct):
    pass


class TableForm(Struct):
    choice: "TableChoice"
    invited: str | None


class Offer(Struct):
    table: "Challenge"
    code: str | None = None


class Talk(Struct):
    room: str


class Spectate(Struct):
    """The server is sending the match already."""


class Leaderboard(Struct):
    members: "list[Ranked]"


class Member(Struct):
    profile: "Profile"


class Tournaments(Struct):
    listed: "list[TournamentRow]"


class Tournament(Struct):
    report: "Report"


_Club: TypeAlias = (
    Seeking | TableForm | Offer | Talk | Spectate | Leaderboard | Member | Tournaments | Tournament
)
_Study: TypeAlias = Study | Board | Editor | Drills | Puzzles | Lesson | Daily | Progress | Finder
_InMatch: TypeAlias = Grouping | Knock | Defence | Score | Replay | Review | Mistake
Request: TypeAlias = (
    _InMatch | _Study | _Club | Help | NewMatch | Matches | Statistics | Lobby | NameTaken | Settings
)

"""The puzzles that ship with the game. `tools/puzzles` mines them."""

from bisect import bisect
from enum import Enum
from functools import cache
from pathlib import Path

import msgspec

from gintui.engine.errors import N_
from gintui.review.results import Rolled

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


class Theme(Enum):
    SAFE_DISCARD = "safe"
    KNOCK = "knock"
    TAKE = "take"
    LAST_CARDS = "last"
    BUILDING = "building"


THEME_NAMES = {
    Theme.SAFE_DISCARD: N_("Safe discard"),
    Theme.KNOCK: N_("Knock or play on"),
    Theme.TAKE: N_("Take or draw"),
    Theme.LAST_CARDS: N_("The last cards"),
    Theme.BUILDING: N_("What to keep"),
}
DIFFICULTIES = (N_("Easy"), N_("Medium"), N_("Hard"))
_MEDIUM_AND_HARD_FROM = (1350, 1600)


class Puzzle(msgspec.Struct, frozen=True):
    position: str
    """With its whole history."""
    theme: Theme
    rating: int
    answers: tuple[str, ...]
    """The best move, and any as good, in the notation of saves without melds."""
    natural: str
    rolled: Rolled

    @property
    def difficulty(self) -> str:
        return DIFFICULTIES[bisect(_MEDIUM_AND_HARD_FROM, self.rating)]


@cache
def shipped_puzzles() -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(SHIPPED.read_bytes())

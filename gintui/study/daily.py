"""The daily deals: the same for everyone on a date, and scored against `master` in the same seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from hashlib import shake_256
from itertools import count
from random import Random

from gintui.bots.levels import LEVELS
from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.shuffle import SEED_BYTES
from gintui.play.local_seat import LocalSeat
from gintui.play.referee import Referee
from gintui.play.seat import Archive
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import Details, Player, SavedMatch
from gintui.study.stored import DailyResult, StudyFiles
from gintui.text.i18n import _

DEALS = 3
_MASTER = LEVELS["master"]


def today() -> date:
    return date.today()


def deal_key(day: date, number: int) -> str:
    return f"{day}-{number}"


def day_and_number(key: str) -> tuple[date, int]:
    day, _dash, number = key.rpartition("-")
    return date.fromisoformat(day), int(number)


def results_on(day: date, results: Mapping[str, DailyResult]) -> list[DailyResult | None]:
    return [results.get(deal_key(day, number)) for number in range(1, DEALS + 1)]


def score(results: Sequence[DailyResult | None]) -> int:
    return sum(each.points - each.master for each in results if each)


def streak(day: date, results: Mapping[str, DailyResult]) -> int:
    """The days in a row with every deal played. This day does not break it while it is still open."""
    start = 0 if all(results_on(day, results)) else 1
    return next(back for back in count(start) if not all(results_on(day - timedelta(back), results))) - start


def line_to_share(day: date, results: Sequence[DailyResult | None], in_a_club: bool = False) -> str:
    """In ASCII and in no language, so that everyone's lines compare. It names no card."""
    gaps = " ".join(f"{score([each]):+}" for each in results)
    return f"gintui {'club ' * in_a_club}daily {day}: {score(results):+} vs Master ({gaps})"


def open_deal(files: StudyFiles, day: date, number: int, name: str, seed: bytes | None = None) -> LocalSeat:
    """Resumes it, if it was begun. Each deal is a match of its own, so the score cannot change the play.

    A club gives its own `seed`.
    """
    _MASTER.prepare()
    key, players = deal_key(day, number), (Player(name), Player(_(_MASTER.name), "master"))
    seed = seed or shake_256(f"gintui daily {key}".encode()).digest(SEED_BYTES)
    unplayed = SavedMatch(Match.new(Rules()), players, details=Details(seed=seed))
    saved, store, close = files.daily_deals.open(key, unplayed)
    try:
        referee = Referee(saved, store)
    except GinError:
        close()
        raise
    return LocalSeat(referee, on_leave=close, adapt=lambda update: replace(update, daily=(number, DEALS)))


def archive_of(files: StudyFiles, day: date, number: int) -> Archive:
    archive = Archive.of(files.daily_deals.load(deal_key(day, number)))
    if not archive.match.deals:
        raise GinError(N_("That deal is not finished"))
    return archive


def score_finished_deals(files: StudyFiles, known: Mapping[str, DailyResult]) -> dict[str, DailyResult]:
    """The results of the finished deals that are not `known`. A damaged save is told of when it is opened."""
    found = {}
    for key in files.daily_deals.save_names():
        with suppress(SaveError):
            if key not in known and (match := files.daily_deals.load(key).match).sheet.results:
                found[key] = DailyResult(match.sheet.results[0].points_for(0), _masters_points(match))
    return found


def _masters_points(played: Match) -> int:
    first = played.deals[0]
    match = Match.new(played.rules).deal(first.deck, first.dealer)
    while match.turn is not None:
        match = match.apply(_MASTER.choose(match.view(match.turn), Random(0)))
    return match.sheet.results[0].points_for(0)

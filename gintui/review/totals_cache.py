"""Caches the coach's totals for each match, because a review takes about a second."""

from collections.abc import Iterable
from pathlib import Path

from gintui._version import __version__
from gintui.review.results import METHOD, Totals
from gintui.storage.cache import read_cache, write_cache
from gintui.storage.summaries import Summary


class History:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "reviews.cache"
        self._version = f"{__version__} {METHOD}"
        self._known = read_cache(self._path, self._version, dict[str, Totals]) or {}

    def of(self, match: Summary) -> Totals | None:
        """The player's own totals, if cached."""
        return self._known.get(_key(match))

    def add(self, match: Summary, totals: Totals, among: Iterable[Summary]) -> None:
        """Also drops the entries of matches that are not in `among`."""
        known, wanted = self._known | {_key(match): totals}, set(map(_key, among))
        self._known = {key: value for key, value in known.items() if key in wanted}
        write_cache(self._path, self._version, self._known)


def _key(match: Summary) -> str:
    """It changes with each finished deal, and not with a move in an open one."""
    return ascii((match.id, match.own_seat, match.finished_deals - match.shared_deals, match.tallies))

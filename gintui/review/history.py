"""The coach's totals for every match, kept in a cache because a review takes about a second."""

from collections.abc import Iterable
from pathlib import Path

from gintui._version import __version__
from gintui.review.verdicts import METHOD, Totals
from gintui.storage.cache import read_cache, write_cache
from gintui.storage.summaries import Summary


class History:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "reviews.cache"
        self._edition = f"{__version__} {METHOD}"
        self._known = read_cache(self._path, self._edition, dict[str, Totals]) or {}

    def of(self, match: Summary) -> Totals | None:
        """The player's own."""
        return self._known.get(_key(match))

    def add(self, match: Summary, totals: Totals, among: Iterable[Summary]) -> None:
        """What is no longer among the matches is forgotten."""
        known, wanted = self._known | {_key(match): totals}, set(map(_key, among))
        self._known = {key: value for key, value in known.items() if key in wanted}
        write_cache(self._path, self._edition, self._known)


def _key(match: Summary) -> str:
    """It changes with each finished deal, and not with a move in an open one."""
    return ascii((match.id, match.own_seat, match.finished_deals - match.shared_deals, match.tallies))

"""Keeps the rollouts of each deal in a cache file, named by the deal's contents."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gintui.engine.match import Match
from gintui.engine.rules import written_rules
from gintui.review.results import METHOD, Rolled
from gintui.storage.cache import read_cache, write_cache

MOST_DEALS = 5000


class DealStore:
    def __init__(self, data_folder: Path, match: Match, number: int) -> None:
        deal, before = match.deals[number - 1], match.sheet.results[: number - 1]
        scores = [(result.winner, result.points) for result in before]
        keys = {key: value for key, value in written_rules(match.rules).items() if key != "preset"}
        contents = keys, scores, deal.dealer, [*map(str, (*deal.deck, *deal.moves))]
        self._path = data_folder / "rollouts" / f"{sha256(repr(contents).encode()).hexdigest()[:32]}.cache"
        self.results = read_cache(self._path, str(METHOD), dict[int, Rolled]) or {}
        """By move number."""

    def add(self, move: int, rolled: Rolled) -> None:
        is_new = not self.results
        self.results[move] = rolled
        write_cache(self._path, str(METHOD), self.results)
        if is_new:
            self._remove_the_oldest()

    def _remove_the_oldest(self) -> None:
        with suppress(OSError):
            files = list(self._path.parent.glob("*.cache"))
            if len(files) > MOST_DEALS:
                for file in sorted(files, key=lambda file: file.stat().st_mtime)[:-MOST_DEALS]:
                    file.unlink()

"""The statistics of an arena's games: wins, points, forfeits and move times."""

from collections import Counter
from math import ceil, sqrt
from statistics import NormalDist

from gintui.engine.scoring import Pair
from gintui.play.arena.games import GameResult
from gintui.text.phrases import Reason

_Z = NormalDist().inv_cdf(0.975)


class Timing:
    """A histogram by the microsecond, so that a long arena needs no more memory than a short one."""

    def __init__(self) -> None:
        self._moves = Counter[int]()

    def add(self, seconds: list[float]) -> None:
        self._moves.update(round(each * 1e6) for each in seconds)

    @property
    def mean_ms(self) -> float:
        return sum(time * moves for time, moves in self._moves.items()) / max(1, self._moves.total()) / 1000

    @property
    def p99_ms(self) -> float:
        due = ceil(self._moves.total() * 99 / 100)
        for time, moves in sorted(self._moves.items()):
            if (due := due - moves) <= 0:
                return time / 1000
        return 0.0


class Tally:
    """Rates and points are player 0's."""

    def __init__(self) -> None:
        self.games = self.deals = self._points = 0
        self.wins = [0, 0]
        self.forfeits = [0, 0]
        self.first_forfeit: list[Reason | None] = [None, None]
        self.timings = (Timing(), Timing())

    def add(self, game: GameResult) -> None:
        self.games += 1
        self.deals += game.deals
        self._points += game.points
        for timing, seconds in zip(self.timings, game.seconds, strict=True):
            timing.add(seconds)
        if game.winner is not None:
            self.wins[game.winner] += 1
            if game.forfeit:
                loser = 1 - game.winner
                self.forfeits[loser] += 1
                self.first_forfeit[loser] = self.first_forfeit[loser] or game.forfeit

    @property
    def drawn(self) -> int:
        return self.games - sum(self.wins)

    @property
    def win_rate(self) -> float:
        return (self.wins[0] + self.drawn / 2) / self.games

    @property
    def interval(self) -> Pair[float]:
        """Wilson's, at 95%. It ignores the pairing of the games, and so errs on the wide side."""
        rate, extra = self.win_rate, _Z**2 / self.games
        middle = (rate + extra / 2) / (1 + extra)
        reach = sqrt(extra * rate * (1 - rate) + extra**2 / 4) / (1 + extra)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def points_per_deal(self) -> float:
        return self._points / max(1, self.deals)

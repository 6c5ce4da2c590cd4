"""The score of a match: one game to the target or, under Hollywood rules, three at once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from gintui.engine.errors import N_, RulesError
from gintui.engine.rules import Rules
from gintui.engine.scoring import SEATS, Outcome, Pair, Result, by_seat

HOLLYWOOD_GAMES = 3


class EndReason(Enum):
    """Why a match ended."""

    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out_of_time"
    ABANDONED = "abandoned"
    ABORTED = "aborted"
    """A player made no first move."""
    SETTLED = "settled"
    """By a server's operator."""


class Settlement(NamedTuple):
    """The bonuses of a game that reached its target, or the sums of several."""

    game_bonus: Pair[int]
    shutout: Pair[int]
    boxes: Pair[int]
    final: Pair[int]
    margin: int


class Game(NamedTuple):
    rules: Rules
    scores: Pair[int] = (0, 0)
    deals_won: Pair[int] = (0, 0)
    extra_boxes: Pair[int] = (0, 0)

    def enter(self, result: Result) -> "Game":
        winner, rules = result.winner, self.rules
        if winner is None:
            return self
        extra = {Outcome.KNOCK: 0, Outcome.UNDERCUT: rules.undercut_boxes}.get(
            result.outcome, rules.gin_boxes
        )
        return Game(
            rules,
            _sums([self.scores, by_seat(winner, result.points, 0)]),
            _sums([self.deals_won, by_seat(winner, 1, 0)]),
            _sums([self.extra_boxes, by_seat(winner, extra, 0)]),
        )

    @property
    def winner(self) -> int | None:
        return next((seat for seat in SEATS if self.scores[seat] >= self.rules.target), None)

    @property
    def to_go(self) -> Pair[int]:
        return max(0, self.rules.target - self.scores[0]), max(0, self.rules.target - self.scores[1])

    @property
    def settlement(self) -> Settlement | None:
        winner, rules = self.winner, self.rules
        if winner is None:
            return None
        loser = 1 - winner
        doubled = {"game_bonus": rules.game_bonus, "points": self.scores[winner], "none": 0}[rules.shutout]
        game_bonus = by_seat(winner, rules.game_bonus, 0)
        shutout = by_seat(winner, 0 if self.deals_won[loser] else doubled, 0)
        first, second = _sums([self.deals_won, self.extra_boxes])
        boxes = (rules.box_bonus * first, rules.box_bonus * second)
        final = _sums([self.scores, game_bonus, shutout, boxes])
        return Settlement(game_bonus, shutout, boxes, final, final[winner] - final[loser])


@dataclass(frozen=True, slots=True)
class Sheet:
    """The score of a match so far."""

    rules: Rules
    games: tuple[Game, ...]
    results: tuple[Result, ...] = ()
    stopped: EndReason | None = None
    """Why it ended before it was played out."""
    resigned: int | None = None
    """The seat that lost by that, if one did."""
    fixed_deals: int | None = None
    """Such a match has this many deals and no target. Each is played from 0 : 0, so `games` stays blank."""

    @classmethod
    def blank(cls, rules: Rules, fixed_deals: int | None = None) -> "Sheet":
        if fixed_deals is not None and (type(fixed_deals) is not int or fixed_deals < 1 or rules.hollywood):
            raise RulesError(N_("fixed_deals must be a whole number above 0, and cannot go with Hollywood"))
        return cls(
            rules, (Game(rules),) * (HOLLYWOOD_GAMES if rules.hollywood else 1), fixed_deals=fixed_deals
        )

    def enter(self, result: Result) -> "Sheet":
        games = self.games if self.fixed_deals else _entered(self.games, result)
        return replace(self, games=games, results=(*self.results, result))

    def history(self) -> list[tuple[Game, ...]]:
        """The running totals before the first deal, and after each."""
        enter = _added if self.fixed_deals else _entered
        return list(accumulate(self.results, enter, initial=Sheet.blank(self.rules).games))

    @property
    def totals(self) -> tuple[Game, ...]:
        return self.history()[-1] if self.fixed_deals else self.games

    @property
    def scores(self) -> Pair[int]:
        return _sums(game.scores for game in self.totals)

    @property
    def current_game(self) -> int:
        """The index of the first game still open, in which every won deal counts; or else of the last."""
        return next((at for at, game in enumerate(self.games) if game.winner is None), len(self.games) - 1)

    @property
    def winner(self) -> int | None:
        """None in play, and also after a tie or a stop that nobody lost."""
        if self.stopped:
            return None if self.resigned is None else 1 - self.resigned
        if len(self.results) == self.fixed_deals:
            return next((seat for seat in SEATS if self.scores[seat] > self.scores[1 - seat]), None)
        winners = [game.winner for game in self.games]
        if None in winners:
            return None
        if not self.rules.hollywood:
            return winners[0]
        final = _sums(settled.final for settled in self._settlements())
        return max(SEATS, key=lambda seat: (final[seat], winners.count(seat)))

    @property
    def end_reason(self) -> EndReason | None:
        """None while the match is in play."""
        is_played_out = self.winner is not None or len(self.results) == self.fixed_deals
        return self.stopped or (EndReason.PLAYED_OUT if is_played_out else None)

    @property
    def is_over(self) -> bool:
        return self.end_reason is not None

    @property
    def settlement(self) -> Settlement | None:
        winner, games = self.winner, self._settlements()
        if winner is None or self.stopped or self.fixed_deals:
            return None
        final = _sums(game.final for game in games)
        return Settlement(
            _sums(game.game_bonus for game in games),
            _sums(game.shutout for game in games),
            _sums(game.boxes for game in games),
            final,
            final[winner] - final[1 - winner],
        )

    @property
    def next_dealer(self) -> int | None:
        """Who deals after the last result; None before the first, which the cut decides."""
        if not self.results:
            return None
        last = self.results[-1]
        # Whatever the results, so that two such matches from the same decks deal each seat the same hands.
        if self.fixed_deals:
            return 1 - last.dealer
        if last.winner is None:
            return last.dealer
        after = {"loser": 1 - last.winner, "winner": last.winner, "alternate": 1 - last.dealer}
        return after[self.rules.next_dealer]

    def _settlements(self) -> list[Settlement]:
        return [settled for game in self.games if (settled := game.settlement)]


def _entered(games: tuple[Game, ...], result: Result) -> tuple[Game, ...]:
    """A won deal goes into every open game in which its winner has an entry, and the first without one."""
    if result.winner is None:
        return games
    open_games = [index for index, game in enumerate(games) if game.winner is None]
    unentered = [index for index in open_games if not games[index].deals_won[result.winner]]
    due = set(open_games) - set(unentered[1:])
    return tuple(game.enter(result) if index in due else game for index, game in enumerate(games))


def _added(games: tuple[Game, ...], result: Result) -> tuple[Game, ...]:
    return (games[0].enter(result),)


def _sums(pairs: Iterable[Pair[int]]) -> Pair[int]:
    firsts, seconds = zip(*pairs, strict=True)
    return sum(firsts), sum(seconds)

"""The games of an arena. A game is a whole match, and each shuffle is played from both seats."""

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from random import Random
from time import perf_counter
from typing import NamedTuple, TypeAlias

from gintui.bots.levels import ARENA_LEVELS, find_level
from gintui.engine.cards import normalize_word
from gintui.engine.match import Match
from gintui.engine.moves import Move
from gintui.engine.rules import Rules
from gintui.engine.scoring import Pair
from gintui.engine.shuffle import bot_seed, seed_from_number, shuffled_deck
from gintui.engine.view import View
from gintui.play.arena.external_bot import ExternalBot
from gintui.play.arena.protocol import Forfeit
from gintui.text.phrases import Reason

Chooser: TypeAlias = Callable[[View, Random], Move]

COMMAND_PREFIX = "cmd:"
# Two players who never knock would otherwise play for ever.
MAX_DRAWN_IN_A_ROW = 50
_SECONDS_TO_EXIT = 1


class Contest(NamedTuple):
    players: Pair[str]
    """Each a level, or `cmd:` and a command."""
    rules: Rules
    games: int
    seed: int


class GameResult(NamedTuple):
    """One game. Players count 0 and 1 as in the contest, whichever seats they had."""

    winner: int | None
    deals: int
    points: int
    """Player 0's deal points less player 1's."""
    seconds: Pair[list[float]]
    """The time of each move."""
    forfeit: Reason | None = None


def play_games(contest: Contest, numbers: Iterable[int]) -> Generator[GameResult, None, None]:
    with ExitStack() as programs:
        first, second = (open_player(name, programs) for name in contest.players)
        for number in numbers:
            yield _play_game(contest, (first, second), number)


def open_player(name: str, programs: ExitStack) -> Chooser:
    if name.startswith(COMMAND_PREFIX):
        bot = ExternalBot(name.removeprefix(COMMAND_PREFIX))
        programs.callback(bot.close, _SECONDS_TO_EXIT)
        return bot.choose
    level = find_level(normalize_word(name), ARENA_LEVELS)
    level.prepare()
    return level.choose


def _play_game(contest: Contest, players: Pair[Chooser], number: int) -> GameResult:
    shuffle, swapped = divmod(number, 2)
    seed = seed_from_number(contest.seed) + str(shuffle).encode()
    match, seconds = Match.new(contest.rules), (list[float](), list[float]())

    def played(winner: int | None, forfeit: Reason | None = None) -> GameResult:
        results = match.sheet.results
        points = sum(result.points_for(swapped) for result in results)
        return GameResult(winner, len(results), points, seconds, forfeit)

    while match.winner is None:
        latest = match.sheet.results[-MAX_DRAWN_IN_A_ROW:]
        if sum(result.winner is None for result in latest) == MAX_DRAWN_IN_A_ROW:
            return played(None)
        match = match.deal(shuffled_deck(seed, len(match.deals) + 1))
        while (seat := match.turn) is not None:
            view, player = match.view(seat), seat ^ swapped
            rng = Random(bot_seed(seed, view.deal_number, len(view.events) + 1))
            began = perf_counter()
            try:
                move = players[player](view, rng)
            except Forfeit as forfeit:
                return played(1 - player, Reason.of(forfeit))
            seconds[player].append(perf_counter() - began)
            match = match.apply(move)
    return played(match.winner ^ swapped)

"""Whole matches in the engine, played in step so that the simulator can take master's turns together."""

from random import Random

from gintui import Match
from gintui.bots.levels import ARENA_LEVELS
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from tools.benchmarks.coach.simulation import RULES, with_masters_turn

SIMULATED_MASTER = "simulated master"


def play_matches(players, shuffles):
    """The match of each named shuffle, between these levels by seat."""
    matches, waiting = dict.fromkeys(shuffles, Match.new(RULES)), list(shuffles)
    rngs = {shuffle: Random(f"{shuffle} {players}") for shuffle in shuffles}
    while True:
        matches |= {name: _until_simulated(matches[name], players, name, rngs[name]) for name in waiting}
        waiting = [name for name in waiting if matches[name].winner is None]
        if not waiting:
            return matches
        matches.update(zip(waiting, with_masters_turn([matches[name] for name in waiting]), strict=True))


def points_of(seat, result):
    return result.points if result.winner == seat else -result.points


def _until_simulated(match, players, shuffle, rng):
    while match.winner is None:
        if match.turn is None:
            match = match.deal(Random(f"{shuffle} {len(match.deals)}").sample(DECK, len(DECK)))
        elif players[match.turn] != SIMULATED_MASTER:
            match = match.apply(ARENA_LEVELS[players[match.turn]].choose(match.view(match.turn), rng))
        elif match.current.phase is Phase.DEFEND:
            match = match.apply(match.current.decision.best_defence())
        else:
            break
    return match

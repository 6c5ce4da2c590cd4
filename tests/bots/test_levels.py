import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings

from gintui import GinError, Match, Rules
from gintui.bots.levels import ARENA_LEVELS, LEVELS, find_level
from gintui.engine.cards import DECK
from gintui.engine.moves import Verb
from gintui.engine.sheet import Game, Sheet
from gintui.engine.solver import best_melds
from gintui.play.arena.games import Contest, play_games
from tests.support.matches import (
    DEFENDER,
    KNOCK,
    KNOCKER,
    NEAR_GIN,
    SCATTERED,
    any_rules,
    any_seed,
    dealt,
    drawing_on,
    played,
    random_positions,
    with_hidden_cards_moved,
)
from tests.support.positions import last_offer

every_level = pytest.mark.parametrize("level", ARENA_LEVELS)


def move_of(level, match, seed=0):
    return ARENA_LEVELS[level].choose(match.view(match.turn), Random(seed))


def choices(level, match):
    return {str(move_of(level, match, seed)) for seed in range(20)}


def gin_on_last_offer():
    hands = SCATTERED.replace("7C", "7D"), NEAR_GIN
    match = dealt(*hands, "pass", "pass", dealer=0, upcard="KH", fiftieth_card=True)
    return played(drawing_on(match, until_stock=3), "draw", "discard 7D")


def at_score(*scores):
    return Match(Sheet(Rules(), (Game(Rules(), scores),)))


def test_the_baseline_is_for_the_arena_only():
    assert list(LEVELS) == ["beginner", "casual", "expert", "master"]
    assert find_level("baseline", ARENA_LEVELS).name == "Baseline"
    with pytest.raises(GinError, match=r"the levels are beginner, casual, expert, master$"):
        find_level("baseline")


def test_numpy_is_imported_only_when_a_level_needs_it_and_has_one_thread():
    program = """
import sys
from gintui.bots.levels import LEVELS
import gintui.cli.main, gintui.cli.play
LEVELS["casual"].prepare()
print("numpy" in sys.modules)
LEVELS["master"].prepare()
from threadpoolctl import threadpool_info
print(sorted({"numpy", "numba", "torch"} & set(sys.modules)))
print(all(pool["num_threads"] == 1 for pool in threadpool_info()))
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.splitlines() == ["False", "['numpy']", "True"]


@pytest.fixture(scope="module")
def pairs_with_hidden_cards_moved():
    rng = Random(5)
    matches = (match for match in random_positions(Rules(), rng, most_deals=3) if match.turn is not None)
    return [(match, with_hidden_cards_moved(match, match.turn, rng)) for match in matches]


@every_level
def test_the_move_is_the_same_wherever_the_hidden_cards_are(level, pairs_with_hidden_cards_moved):
    for match, other in pairs_with_hidden_cards_moved:
        assert move_of(level, other) == move_of(level, match)


@every_level
@settings(max_examples=20)
@given(any_rules, any_seed)
@pytest.mark.slow
def test_it_plays_legally_under_any_mix_of_rules(level, rules, seed):
    rng = Random(seed)
    match = Match.new(rules).deal(rng.sample(DECK, 52))
    while match.turn is not None:
        match = match.apply(ARENA_LEVELS[level].choose(match.view(match.turn), rng))
    assert match.current.result


@every_level
def test_it_takes_a_gin_and_makes_the_best_defence(level):
    assert choices(level, dealt(NEAR_GIN, SCATTERED)) == {"take"}
    assert choices(level, dealt(NEAR_GIN, SCATTERED, "take")) == {
        "knock KC: AS AH AD AC / 2C 3C 4C / 5D 6D 7D"
    }
    assert choices(level, dealt(KNOCKER, DEFENDER, "take", KNOCK)) == {"defend: 5S 6S 7S + 2D 3D 9C"}


@every_level
def test_it_shows_big_gin_unless_plain_gin_pays_more(level):
    hand = NEAR_GIN.replace("KC", "8D")
    assert move_of(level, dealt(hand, SCATTERED, "take", preset="modern")).verb is Verb.BIG_GIN
    assert move_of(level, dealt(hand, SCATTERED, "take", big_gin_bonus=5)).verb is Verb.KNOCK


@every_level
def test_it_takes_the_last_discard_only_to_knock(level):
    assert choices(level, last_offer("KS")) == {"pass"}
    assert choices(level, gin_on_last_offer()) == {"take"}
    assert move_of(level, played(last_offer("7D"), "take")).verb is Verb.KNOCK


def test_master_passes_the_last_discard_when_an_undercut_is_likely():
    assert choices("master", last_offer("7D")) == {"pass"}


def test_master_plays_for_the_match():
    """With one card loose and many ways to gin it waits, unless any knock would win the match."""
    hands = "3S 4S 5S 7H 8H 9H 9C TC JC 2D", "2S 4H 6C 9S JH 8D TD QD 7S KS"

    def verb(*scores):
        match = dealt(*hands, "pass", "pass", "draw", upcard="KH", stock="KD", before=at_score(*scores))
        return move_of("master", match).verb

    assert [verb(0, 0), verb(99, 0), verb(90, 90)] == [Verb.DISCARD, Verb.KNOCK, Verb.KNOCK]


def test_only_the_expert_varies_its_move():
    match = dealt(SCATTERED, NEAR_GIN, "pass", "pass", "draw", upcard="KH", stock="KS")
    assert len(choices("expert", match)) > len(choices("master", match)) == 1


def test_the_baseline_takes_a_card_for_any_meld_and_never_repeats_a_swap():
    assert choices("baseline", dealt(upcard="AS")) == {"pass"}
    hand = "9S 9H 9D 2D 5D 7H 2C 4C KH QS"
    assert choices(
        "baseline", dealt(hand, SCATTERED.replace("9S", "3S").replace("9C", "5C"), upcard="9C")
    ) == {"take"}
    took = dealt(hand, "5S 6S 7S 9C 3D JD 4D 4H KC KS", "take", upcard="3C")
    assert choices("baseline", took) == {"discard KH", "discard QS"}
    there_and_back = ["discard KH", "take", "discard KS", "take", "discard 3C", "take", "discard KH", "take"]
    again = played(took, *there_and_back, "discard KS", "take", "discard 3C", "take")
    assert choices("baseline", again) == {"discard QS"}


def test_the_beginner_keeps_a_high_pair_and_misses_some_takes():
    hand = "KS KH 8D 2C 3H 5S AD 6C 4D 2H"
    assert choices("beginner", dealt(hand, SCATTERED, "pass", "pass", "draw", upcard="JS", stock="AC")) == {
        "discard 8D"
    }
    assert choices("beginner", dealt(upcard="7D")) == {"take", "pass"}


def test_the_beginner_never_breaks_a_meld():
    rng = Random(2)
    for match in random_positions(Rules("straight"), rng, most_deals=4):
        if match.turn is not None and (move := move_of("beginner", match)).verb is Verb.DISCARD:
            view = match.view(match.turn)
            assert move.card in best_melds(view.hand).loose or best_melds(view.hand).loose == (view.new_card,)


def test_the_shipped_network_outscores_the_baseline():
    games = list(play_games(Contest(("master", "baseline"), Rules("eaai"), 8, seed=1), range(8)))
    assert sum(game.points for game in games) > 2 * sum(game.deals for game in games)

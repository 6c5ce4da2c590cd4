from random import Random

from gintui import Match, Rules
from gintui.bots import casual
from gintui.bots.known_cards import known_cards
from gintui.engine.cards import DECK, spell
from gintui.engine.rules import PRESETS
from tests.support.matches import (
    DEFENDER,
    KNOCK,
    KNOCKER,
    SCATTERED,
    dealt,
    random_move,
)


def choice(match, seed=0):
    return str(casual.choose(match.view(match.turn), Random(seed)))


def choices(match):
    return {choice(match, seed) for seed in range(20)}


def test_it_takes_an_upcard_that_melds_and_no_other():
    assert choice(dealt(upcard="7D")) == "take"
    assert choice(dealt(upcard="AS", stock="", first="9S 9H 9D 4D 5D 6D 2C 3C JH QH")) == "pass"


def test_it_takes_a_loose_upcard_that_allows_a_knock():
    assert choice(dealt(upcard="AS")) == "take"
    assert choice(dealt(upcard="AS", preset="straight")) == "pass"


def test_it_knocks_at_once_and_makes_the_best_defence():
    assert choice(dealt(KNOCKER, DEFENDER, "take")) == "knock QH: 4D 5D 6D 7D / 9S 9H 9D"
    assert choice(dealt(KNOCKER, DEFENDER, "take", KNOCK)) == "defend: 5S 6S 7S + 2D 3D 9C"


def test_it_keeps_a_pair_with_live_cards_over_a_lone_card():
    match = dealt(
        "KS KH JD 2C 3H 5S AD 6C 8H 4D", SCATTERED.replace("8H", "7H"), "pass", "pass", "draw", stock="AC"
    )
    assert choices(match) == {"discard JD"}


def test_it_does_not_feed_a_card_near_one_that_the_opponent_took():
    hand = "KS QH 2C 3H 5S AD 6C 8D 4D AH"
    fed = dealt("2S 4S 6S 9S JC 8H TD TH 7C 9C", hand, "take", "discard 2S", "draw", upcard="KD", stock="AC")
    assert choices(fed) == {"discard QH"}


def test_it_remembers_what_the_opponent_still_holds():
    moves = ["take", "discard QH", "take", "discard KC", "take", "discard 7D"]
    memory = known_cards(dealt(KNOCKER, DEFENDER, *moves).view(1))
    assert (spell(memory.opponent_holds), spell(memory.opponent_discarded)) == ("KC", "QH 7D")
    assert len(memory.live) == 52 - 12


def test_it_plays_legally_and_beats_a_careless_player_under_every_preset():
    rng, points = Random(6), [0, 0]
    for preset in PRESETS:
        for number in range(15):
            match = Match.new(Rules(preset)).deal(rng.sample(DECK, 52), number % 2)
            while (seat := match.turn) is not None:
                match = match.apply((casual.choose, random_move)[seat](match.view(seat), rng))
            points = [total + score for total, score in zip(points, match.scores, strict=True)]
    assert points[0] > 1.5 * points[1]

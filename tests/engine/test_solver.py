from itertools import chain
from random import Random

import pytest

from gintui import GinError, best_defence, best_discard, best_melds, deadwood, parse_cards
from gintui.engine.cards import DECK, spell, without
from gintui.engine.melds import layable
from gintui.engine.moves import parse_melds
from tests.support import brute_force


def crowded_cards(rng, count):
    """Cards from a few neighbouring ranks, so that sets and runs compete for them."""
    width = rng.choice([w for w in (3, 4, 5, 6, 7, 13) if 4 * w >= count])
    low = rng.randint(1, 14 - width)
    return tuple(rng.sample([card for card in DECK if low <= card.rank < low + width], count))


def assert_sound(arrangement, hand):
    assert sorted(chain(*arrangement.melds, arrangement.loose, arrangement.laid_off)) == sorted(hand)
    assert all(map(brute_force.is_meld, arrangement.melds))


def test_best_melds_agree_with_brute_force():
    rng = Random(1)
    for _ in range(1500):
        hand = crowded_cards(rng, rng.choice([10, 11]))
        best = best_melds(hand)
        assert_sound(best, hand)
        assert deadwood(hand) == best.deadwood == brute_force.least_deadwood(hand), spell(hand)


def test_best_discard_agrees_with_brute_force():
    rng = Random(2)
    for _ in range(200):
        hand = crowded_cards(rng, 11)
        keep = rng.choice([None, hand[0]])
        card, best = best_discard(hand, keep)
        assert card != keep
        assert_sound(best, without(hand, card))
        options = [brute_force.least_deadwood(without(hand, card)) for card in hand if card != keep]
        assert best.deadwood == min(options), spell(hand)


def test_best_defence_agrees_with_brute_force():
    rng, with_layoffs = Random(3), 0
    for _ in range(300):
        cards = crowded_cards(rng, 20)
        hand, melds = cards[:10], best_melds(cards[10:]).melds
        best = best_defence(hand, melds)
        assert_sound(best, hand)
        assert sorted(layable(melds, best.laid_off)) == sorted(best.laid_off)
        assert best.deadwood == brute_force.least_defence(hand, melds), spell(cards)
        with_layoffs += bool(best.laid_off)
    assert with_layoffs > 100


def test_a_card_that_fits_a_set_and_a_run_goes_where_it_opens_the_way():
    best = best_defence(parse_cards("8D 9D TS JS QS TC JC QC KH 2S"), parse_melds("8S 8H 8C / 4D 5D 6D 7D"))
    assert spell(best.laid_off) == "8D 9D"


def test_nothing_is_laid_off_against_gin():
    gin = parse_melds("AS AH AD AC / 5D 6D 7D / 2C 3C 4C")
    assert best_defence(parse_cards("8D 5C KS QH 9S 7H 2H 4S JD TC"), gin).laid_off == ()


@pytest.mark.parametrize(
    ("hand", "melds"),
    [
        # As part of the run, the seven of clubs would invite the six.
        ("7S 7H 7D 7C 8C 9C TC AS 2H 3D", "7S 7H 7D 7C / 8C 9C TC"),
        # Three sets take three cards; three runs would take six.
        ("4S 5S 6S 4H 5H 6H 4D 5D 6D AC", "4S 4H 4D / 5S 5H 5D / 6S 6H 6D"),
    ],
)
def test_among_equals_the_arrangement_with_fewest_layoffs_is_proposed(hand, melds):
    assert best_melds(parse_cards(hand)).melds == parse_melds(melds)


@pytest.mark.parametrize("solve", [deadwood, best_melds, best_discard, lambda hand: best_defence(hand, [])])
def test_a_repeated_card_is_refused(solve):
    with pytest.raises(GinError, match="KC is there twice"):
        solve(parse_cards("KC KC 2S 3S 4S 5S 6S 7S 8S 9S"))


@pytest.mark.parametrize("solve", [deadwood, best_melds, best_discard, lambda hand: best_defence(hand, [])])
def test_the_solver_takes_twelve_cards_and_no_more(solve):
    assert solve(parse_cards("AS AH AD AC 2S 2H 2D 2C 3S 3H 3D KC"))
    for count in (13, 52):
        with pytest.raises(GinError, match=f"12 cards at most, not {count}"):
            solve(DECK[:count])

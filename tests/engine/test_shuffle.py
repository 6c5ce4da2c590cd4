from collections import Counter
from hashlib import shake_256
from itertools import pairwise

from gintui.engine.cards import DECK, spell
from gintui.engine.shuffle import bot_seed, cut_for_deal, first_dealer, seed_from_number, shuffled_deck

SEED = seed_from_number(1)


def chi_square_excess(counts, cells, freedom):
    """In standard deviations above what chance gives."""
    expected = sum(counts.values()) / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    statistic += (cells - len(counts)) * expected
    return (statistic - freedom) / (2 * freedom) ** 0.5


def test_every_card_is_as_likely_in_every_place_and_after_every_other():
    decks = [shuffled_deck(SEED, number) for number in range(1, 8001)]
    assert all(sorted(deck) == sorted(DECK) for deck in decks)
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    assert abs(chi_square_excess(places, 52 * 52, 52 * 51)) < 4
    assert abs(chi_square_excess(neighbours, 52 * 51, 51 * 51)) < 4


def test_the_cards_of_a_seed_never_change():
    assert len(SEED) * 8 == 256
    assert SEED.hex() == "a1f7e6f05c69033a73546b78d23b69ec3827d9d36526fb3df3eb0bc7dfb60f19"
    assert spell(shuffled_deck(SEED, 1)[:12]) == "4C QS 8C 4D 3C 7H AC TS 8D QD QH 7D"
    assert spell(shuffled_deck(SEED, 2)[-12:]) == "AC 8C 6D TS KD QS 5D JS TH 3H AS 2H"
    assert spell(cut_for_deal(SEED)) == "TC 9D"


def test_the_shuffle_is_the_one_in_the_manual():
    number = int.from_bytes(shake_256(SEED + b"deal 3").digest(64), "big")
    cards, deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"], []
    for count in range(52, 0, -1):
        deck.append(cards.pop(number % count))
        number //= count
    assert spell(shuffled_deck(SEED, 3)).split() == deck


def test_the_higher_cut_deals_and_either_seat_is_as_likely():
    cuts = [cut_for_deal(seed_from_number(number)) for number in range(1000)]
    assert all(cut[first_dealer(cut)].rank > cut[1 - first_dealer(cut)].rank for cut in cuts)
    assert 440 < sum(map(first_dealer, cuts)) < 560


def test_a_bots_random_seed_differs_for_each_move():
    assert len({bot_seed(SEED, deal, move) for deal in range(1, 13) for move in range(1, 13)}) == 144


def test_the_other_labels_are_the_ones_in_the_manual():
    def number(label):
        return int.from_bytes(shake_256(SEED + label).digest(64), "big")

    assert shake_256(b"gintui seed 1").digest(32) == SEED
    assert cut_for_deal(SEED)[0] == DECK[number(b"cut 1") % 52]
    assert bot_seed(SEED, 3, 12) == number(b"bot 3 12")

from itertools import chain, product
from math import isfinite
from random import Random
from statistics import correlation, fmean

import pytest
from hypothesis import given, settings

from gintui import Card, Rules, parse_cards
from gintui.bots.levels import LEVELS
from gintui.bots.network.analysis import analyse
from gintui.bots.network.card_values import dealt_hand_value, draw_values
from gintui.bots.network.evaluator import Choice
from gintui.bots.network.stakes import BY_GIN, BY_KNOCK, I_END, THEY_END, stakes_of
from gintui.engine.decision import Phase
from gintui.engine.moves import Verb
from tests.support.matches import (
    NEAR_GIN,
    SCATTERED,
    any_rules,
    any_seed,
    dealt,
    played,
    random_positions,
    with_hidden_cards_moved,
)


def decisions(rules, rng, most_deals):
    for match in random_positions(rules, rng, most_deals):
        if match.turn is not None and match.current.phase is not Phase.DEFEND:
            yield match


def legal_choices(decision):
    return {Choice(move.verb, move.card) for move in decision.legal_moves()}


@settings(max_examples=15)
@given(any_rules, any_seed)
@pytest.mark.slow
def test_every_legal_move_is_valued_and_the_best_is_masters(rules, seed):
    for match in decisions(rules, Random(seed), most_deals=1):
        view = match.view(match.turn)
        analysis = analyse(view)
        assert set(analysis.moves) == legal_choices(view.decision)
        assert all(map(isfinite, chain(*analysis.moves.values())))
        assert analysis.best.as_move(view.decision) == LEVELS["master"].choose(view, Random(0))


def test_nothing_depends_on_the_hidden_cards():
    rng = Random(3)
    for match in decisions(Rules(), rng, most_deals=2):
        view, other = (
            match.view(match.turn),
            with_hidden_cards_moved(match, match.turn, rng).view(match.turn),
        )
        assert (analyse(view), dealt_hand_value(view)) == (analyse(other), dealt_hand_value(other))


def test_throwing_away_a_gin_is_a_blunder_in_points_and_for_the_match():
    moves = analyse(dealt(NEAR_GIN, SCATTERED, "take").view(0)).moves
    gin, broken = moves[Choice(Verb.KNOCK, Card("KC"))], moves[Choice(Verb.DISCARD, Card("3C"))]
    assert 60 < gin.points < 95
    assert gin.points - broken.points > 25
    assert gin.for_match - broken.for_match > 15


def test_points_double_with_the_deal():
    def points(**rules):
        analysis = analyse(dealt(NEAR_GIN, SCATTERED, upcard="KS", target=1000, **rules).view(0))
        return analysis.moves[Choice(Verb.PASS)].points

    assert points(spades_double=True) == pytest.approx(2 * points(), rel=0.02)


@pytest.mark.parametrize(
    ("target", "bonus", "limit"), list(product((1, 100, 1000), (0, 1000), (0, 10))), ids=str
)
def test_at_the_ends_of_every_range_winning_pays_and_losing_costs(target, bonus, limit):
    rules = Rules(target=target, knock_limit=limit, gin_bonus=bonus, undercut_bonus=bonus)
    for to_go in product((1, target), repeat=2):
        payoffs = stakes_of(rules, limit, False, (to_go,)).payoffs
        assert all(map(isfinite, payoffs))
        assert payoffs[I_END + BY_GIN + 20] >= payoffs[I_END + BY_KNOCK + 20] > 0
        assert payoffs[THEY_END + BY_GIN + 20] <= payoffs[THEY_END + BY_KNOCK + 20] < 0


def test_the_belief_is_sure_of_a_taken_card_and_favours_its_neighbours():
    match = dealt(NEAR_GIN.replace("2C", "9H"), SCATTERED, "take", "discard KC")
    belief = analyse(match.view(1)).belief
    assert belief.holds[Card("7D")] == 1
    assert sum(belief.holds.values()) == pytest.approx(10, abs=0.1)
    assert belief.holds[Card("6D")] > 2 * belief.holds[Card("KH")]
    assert belief.wants[Card("7C")] > 2 * belief.wants[Card("QD")]
    assert not set(belief.holds) & {*parse_cards(SCATTERED), Card("KC")}


def test_the_card_that_gives_gin_is_the_luckiest_draw():
    match = dealt(NEAR_GIN, SCATTERED, "pass", "pass", upcard="KH")
    worths = draw_values(match.view(0), match.current.stock)
    assert set(sorted(worths, key=worths.get)[-2:]) == set(parse_cards("4D 7D"))
    assert worths[Card("7D")] > fmean(worths.values()) + 20


def test_the_quick_worth_of_a_draw_follows_the_full_appraisal():
    quick, full = [], []
    for match in decisions(Rules(), Random(4), most_deals=4):
        if match.current.phase is Phase.DRAW:
            quick += draw_values(match.view(match.turn), match.current.stock[:1]).values()
            moves = analyse(played(match, "draw").view(match.turn)).moves
            full.append(max(worth.points for worth in moves.values()))
    assert correlation(quick, full) > 0.98


def test_the_luck_of_the_deal_belongs_to_the_cards_and_not_to_the_seat():
    match, swapped = dealt(NEAR_GIN, SCATTERED, upcard="KH"), dealt(SCATTERED, NEAR_GIN, upcard="KH")
    assert dealt_hand_value(match.view(0)) == dealt_hand_value(swapped.view(1))
    assert dealt_hand_value(match.view(0)) > dealt_hand_value(match.view(1)) + 20
    later = played(match, "pass", "pass", "draw", "discard KC")
    assert dealt_hand_value(later.view(0)) == dealt_hand_value(match.view(0))

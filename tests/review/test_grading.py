from dataclasses import replace
from itertools import pairwise

import pytest

from gintui.engine.moves import parse_move
from gintui.review.grading import corrected, network_error, ranked
from gintui.review.move_costs import advise
from gintui.review.results import Advice, Grade, Option, Rolled
from tests.support.matches import NEAR_GIN, SCATTERED, dealt

VIEW = dealt(NEAR_GIN, SCATTERED, "take").view(0)
FIRST, SECOND, THIRD = (parse_move(f"discard {card}") for card in ("KC", "3C", "2C"))


def advice_with(gap, draws_left=29):
    return advice_of({FIRST: (5, 5), SECOND: (5 - gap, 5 - gap), THIRD: (-15, -15)}, draws_left)


def advice_of(values, draws_left=29):
    options = [Option(move, 0, *value, network_error(draws_left)) for move, value in values.items()]
    return Advice(replace(VIEW, draws_left=draws_left), ranked(options))


def rolled(lead, error, spread=7):
    spreads = {str(FIRST): spread * (lead < 0), str(SECOND): spread * (lead > 0)}
    return Rolled({str(FIRST): 7 + lead / 2, str(SECOND): 7 - lead / 2}, error, spreads=spreads)


def test_a_move_that_is_worth_less_always_costs_more():
    costs = [advice_with(gap / 4).option(SECOND).cost for gap in range(400)]
    assert all(less < more for less, more in pairwise(costs))


def test_the_error_grows_as_the_stock_runs_down():
    errors = [network_error(left) for left in range(29, -1, -1)]
    assert (errors[0] < 1.25, max(errors[15:]) > 2 * errors[0]) == (True, True)


def test_the_error_doubles_with_the_deal():
    def error(**rules):
        return advise(dealt(NEAR_GIN, SCATTERED, upcard="KS", **rules).view(0)).options[1].error

    assert error(spades_double=True) == pytest.approx(2 * error())
    assert error() == network_error(29)


def test_one_loss_is_marked_early_in_a_deal_and_not_late():
    early, late = (advice_with(3.2, left).option(SECOND) for left in (27, 6))
    assert (early.grade, late.grade) == (Grade.INACCURACY, Grade.FINE)
    assert advice_with(15, 6).option(SECOND).grade is Grade.BLUNDER


def test_a_steady_rollout_that_agrees_narrows_the_error_so_that_the_loss_is_marked():
    quick = advice_with(2.8, 24)
    deep = corrected(quick, rolled(2.8, 0.3))
    assert (quick.option(SECOND).grade, deep.option(SECOND).grade) == (Grade.FINE, Grade.INACCURACY)
    assert deep.option(SECOND).error < 0.7 * quick.option(SECOND).error
    assert (deep.is_rolled_out, deep.option(THIRD).error) == (True, quick.option(THIRD).error)


@pytest.mark.parametrize("draws_left", [28, 20, 14, 0])
def test_a_gap_that_depends_on_the_hidden_cards_has_to_be_wider_to_be_marked(draws_left):
    error = network_error(draws_left)
    quick = advice_with(2.5 * error, draws_left)
    usual, wide = (corrected(quick, rolled(2.5 * error, 0, spread)).option(SECOND) for spread in (12, 18))
    assert (usual.error, wide.error) == pytest.approx((error, 1.5 * error))
    assert (bool(usual.grade), wide.grade) == (True, Grade.FINE)
    assert corrected(quick, rolled(20, 0, 18)).option(SECOND).grade is Grade.BLUNDER


def test_the_spread_counts_when_the_move_played_has_most_points_but_risks_the_match():
    quick = advice_of({FIRST: (2, 30), SECOND: (8, 10)}, draws_left=14)
    deep = corrected(quick, rolled(-7, 0, spread=18))
    assert (deep.best, deep.option(SECOND).error) == (FIRST, pytest.approx(1.5 * network_error(14)))


def test_an_exact_rollout_overrules_the_network_and_a_noisy_one_does_not():
    exact, noisy = (corrected(advice_with(1), rolled(-4, error)) for error in (0.01, 20))
    assert (exact.best, exact.option(SECOND).cost, noisy.best) == (SECOND, 0, FIRST)
    assert [exact.option(move).expected for move in (FIRST, SECOND)] == pytest.approx([5, 9], abs=0.01)
    assert noisy.option(SECOND).cost == pytest.approx(advice_with(1).option(SECOND).cost, abs=0.05)
    assert [option.move for option in exact.options] == [SECOND, FIRST, THIRD]


def test_a_move_that_suits_the_score_stays_free_after_a_rollout():
    advice = advice_of({FIRST: (2, 30), SECOND: (8, 10)})
    deep = corrected(advice, rolled(-7, 0.1))
    assert (deep.best, deep.option(FIRST).cost, deep.option(SECOND).cost) == (FIRST, 0, 0)

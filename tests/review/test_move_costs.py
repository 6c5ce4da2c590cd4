import re
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from gintui import Card, Match, Rules
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK
from gintui.engine.match import positions
from gintui.engine.moves import Move, Verb, parse_move
from gintui.engine.rules import PRESETS
from gintui.engine.scoring import Outcome, Result
from gintui.review.deal_review import review_deal
from gintui.review.knock_odds import knock_odds
from gintui.review.luck import luck_of_a_draw, luck_of_the_deal
from gintui.review.move_costs import advise
from gintui.review.reasons import reason
from gintui.review.results import Grade, Kind
from gintui.storage.saved_match import Moment
from gintui.text.phrases import plain
from tests.bots.network.test_analysis import decisions, legal_choices
from tests.support.matches import (
    DEFENDER,
    KNOCK,
    KNOCKER,
    NEAR_GIN,
    SCATTERED,
    dealt,
    played,
    random_positions,
    with_hidden_cards_moved,
)
from tests.support.positions import SIX_DEALS


def finished_by_master(match):
    while match.turn is not None:
        match = match.apply(LEVELS["master"].choose(match.view(match.turn), Random(0)))
    return match


def test_no_grade_or_loss_depends_on_the_cards_hidden_from_the_player():
    chance, grades, moved = Random(1), set(), 0
    *_, match = random_positions(Rules(), chance, most_deals=3)
    for number, deal in enumerate(match.deals, 1):
        steps = positions(match, number)
        for verdict in review_deal(match, number).verdicts:
            position, move = steps[verdict.move - 1], deal.moves[verdict.move - 1]
            other = with_hidden_cards_moved(position, verdict.seat, chance)
            moved += set(other.current.hands[1 - verdict.seat]) != set(
                position.current.hands[1 - verdict.seat]
            )
            assert advise(other.view(verdict.seat), move).option(move) == verdict.played
            grades.add(verdict.grade)
    assert grades == set(Grade)
    assert moved > 20


@pytest.mark.parametrize("preset", PRESETS)
def test_every_legal_move_has_a_cost_and_masters_move_is_first_and_free(preset):
    for match in decisions(Rules(preset), Random(preset), most_deals=1):
        view = match.view(match.turn)
        advice, masters = advise(view), LEVELS["master"].choose(view, Random(0))
        assert {(option.move.verb, option.move.card) for option in advice.options} == legal_choices(
            view.decision
        )
        costs = [option.cost for option in advice.options]
        assert costs == sorted(costs)
        assert advice.option(masters) == advice.options[0]
        assert costs[0] == 0


def test_a_deal_between_masters_has_no_loss():
    match = finished_by_master(Match.new().deal(Random(2).sample(DECK, len(DECK))))
    verdicts = review_deal(match, 1).verdicts
    assert len(verdicts) > 10
    assert {verdict.loss for verdict in verdicts} == {0}


def test_breaking_a_gin_is_a_blunder():
    advice = advise(dealt(NEAR_GIN, SCATTERED, "take").view(0))
    assert advice.best == Move(Verb.KNOCK, Card("KC"))
    assert advice.option(parse_move("discard 3C")).grade is Grade.BLUNDER


@pytest.mark.parametrize(
    ("defender", "rules"),
    [
        (DEFENDER, {}),
        ("5S 6S 7S JC QC KC AS 4H 3D 2D", {}),
        (DEFENDER, {"spades_double": True}),
    ],
    ids=["knock", "undercut", "doubled"],
)
@pytest.mark.parametrize("lazy", ["defend", "defend: 5S 6S 7S"])
def test_a_defence_costs_exactly_the_points_that_it_loses(defender, rules, lazy):
    opening = ("pass", "pass", "draw", KNOCK)
    knocked = dealt(KNOCKER, defender, *opening, upcard="QS", stock="7D", **rules)

    def lead(move):
        scores = knocked.apply(move).scores
        return scores[1] - scores[0]

    verdict = review_deal(played(knocked, lazy), 1).verdicts[-1]
    assert verdict.loss == lead(knocked.current.decision.best_defence()) - lead(lazy) > 0
    assert (verdict.played.expected, verdict.kind) == (lead(lazy), Kind.KNOCK)


def test_a_knock_that_wins_the_match_is_not_faulted_for_the_points_that_it_passes_up():
    def grade_of_the_knock(score):
        before = Match(Match.new().sheet.enter(Result(0, Outcome.KNOCK, 0, score)))
        hands = "4S 5S 6S 5H 6H 7H 9C TC JC KD", "2S 9S JH 3H TD QD 2C 6C 4D KH"
        advice = advise(dealt(*hands, "take", upcard="5D", before=before).view(0))
        knock, waiting = (advice.option(Move(verb, Card("KD"))) for verb in (Verb.KNOCK, Verb.DISCARD))
        assert waiting.expected > knock.expected + 3
        return knock.grade

    assert grade_of_the_knock(score=1) > Grade.FINE
    assert grade_of_the_knock(score=99) is Grade.FINE


def test_putting_off_a_knock_that_wins_the_match_is_a_fault():
    before = Match(
        Match.new().sheet.enter(Result(0, Outcome.KNOCK, 1, 90)).enter(Result(0, Outcome.KNOCK, 0, 95))
    )
    hands = "4S 5S 6S 5H 6H 7H 9C TC JC KD", "2S 9S JH 3H TD QD 2C 6C 4D KH"
    advice = advise(dealt(*hands, "take", upcard="5D", before=before).view(0))
    waiting = advice.option(parse_move("discard KD"))
    assert (advice.best.verb, waiting.expected > advice.options[0].expected) == (Verb.KNOCK, True)
    assert waiting.grade > Grade.FINE
    assert re.match(r"This knock wins the match at once about 9\d%", plain(reason(advice, "X")))


def test_a_knock_loses_by_the_melds_that_it_shows():
    match = dealt("AS 2S 3S 4S 9H 9D 9C 5H 5D KC", "2H 7S JH 3H TD QD 2C 6C 4D KH", "take", upcard="5C")
    advice = advise(match.view(0))
    best, lazy = (parse_move(f"knock KC: {run} / 9H 9D 9C / 5H 5D 5C") for run in ("AS 2S 3S 4S", "AS 2S 3S"))
    assert advice.option(best) == advice.options[0]
    # It gives up the gin bonus, and four points of deadwood.
    assert (29 <= advice.option(lazy).cost < 36, advice.option(lazy).grade) == (True, Grade.BLUNDER)
    assert plain(reason(advice, "X", lazy)) == "The best melds knock with 0, not 4."


def test_the_odds_of_a_knock_count_the_layoffs():
    view = dealt(KNOCKER, DEFENDER, "take").view(0)
    shown = view.decision.shown(parse_move(KNOCK))
    always_twelve = {11: 0.0, 12: 1.0}
    without, with_a_nine = (
        knock_odds(view, shown, always_twelve, {Card("9C"): chance}) for chance in (0, 0.25)
    )
    assert (shown.deadwood, without) == (8, (4, 0, 0))
    assert with_a_nine == pytest.approx((0.75 * 4 - 0.25 * 30, 0.25, 0))


def test_the_odds_of_a_knock_count_two_layoffs_together():
    view = dealt(KNOCKER, DEFENDER, "take").view(0)
    shown = view.decision.shown(parse_move(KNOCK))
    odds = knock_odds(view, shown, {20: 0.0, 21: 1.0}, {Card("9C"): 0.5, Card("8D"): 0.5})
    # Either card alone leaves more than the knocker's 8.
    assert odds.undercut == pytest.approx(0.25)


def test_a_deals_parts_sum_to_its_result_for_either_seat():
    for number, result in enumerate(SIX_DEALS.sheet.results, 1):
        review = review_deal(SIX_DEALS, number)
        for seat in (0, 1):
            assert sum(review.parts(seat)) == pytest.approx(
                result.points * (1 if result.winner == seat else -1)
            )
        assert review.parts(0).my_errors == -review.parts(1).their_errors == -round(review.totals(0).loss, 1)


@pytest.mark.parametrize("first", [0, 1])
def test_the_luck_of_a_draw_sums_to_zero_over_the_stock(first):
    match = dealt(NEAR_GIN, SCATTERED, "pass", "pass", upcard="KH", dealer=1 - first)
    stock = match.current.stock
    lucks = {
        card: luck_of_a_draw(
            replace(match, current=match.current._replace(stock=stock[place:] + stock[:place]))
        )
        for place, card in enumerate(stock)
    }
    points = [luck.points for luck in lucks.values()]
    assert sum(points) == pytest.approx(0, abs=1e-6)
    assert [luck.variance for luck in lucks.values()] == pytest.approx(
        [fmean(p**2 for p in points)] * len(stock)
    )
    assert lucks[Card("7D")].points * (-1 if first else 1) > 20


def test_swapping_the_hands_reverses_the_luck_of_the_deal():
    good, bad = (
        luck_of_the_deal(dealt(*hands, upcard="KH"))
        for hands in ((NEAR_GIN, SCATTERED), (SCATTERED, NEAR_GIN))
    )
    assert good.points == -bad.points > 20


def test_a_practice_match_skips_the_moves_and_the_cards_that_it_copied():
    whole, practised = review_deal(SIX_DEALS, 2), review_deal(SIX_DEALS, 2, Moment(2, 6))
    assert practised.verdicts == tuple(verdict for verdict in whole.verdicts if verdict.move > 6)
    assert 0 < len(practised.verdicts) < len(whole.verdicts)
    steps, moves = positions(SIX_DEALS, 2), SIX_DEALS.deals[1].moves
    draws = [luck_of_a_draw(steps[index]).points for index in range(6) if moves[index].verb is Verb.DRAW]
    assert whole.luck - practised.luck == pytest.approx(luck_of_the_deal(steps[0]).points + sum(draws))
    assert review_deal(SIX_DEALS, 3, Moment(2, 6)) == review_deal(SIX_DEALS, 3)

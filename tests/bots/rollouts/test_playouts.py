"""Playouts as plain Python, against `master` in the engine."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gintui import Match, Rules
from gintui.bots.levels import LEVELS
from gintui.bots.masks import ALL_CARDS, places
from gintui.bots.network import evaluator
from gintui.bots.network.evaluator import Choice, Evaluator
from gintui.bots.network.stakes import stakes_for_points
from gintui.bots.network.weights import shipped_network
from gintui.bots.rollouts.estimates import Ending, estimate
from gintui.bots.rollouts.playouts import TO_THE_END, Playout, play_out, start_from
from gintui.bots.simulation.records import records
from gintui.bots.simulation.turns import Refine, Turns
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import Verb
from gintui.engine.rules import PRESETS
from gintui.engine.scoring import Outcome
from tests.bots.network.test_analysis import decisions, legal_choices
from tests.support.matches import NEAR_GIN, SCATTERED, dealt, played
from tests.support.simulation import CARD_AT, plain

WINS = {Outcome.KNOCK: Ending.KNOCK, Outcome.UNDERCUT: Ending.UNDERCUT}


@pytest.fixture(autouse=True)
def master_plays_for_points(monkeypatch):
    monkeypatch.setattr(evaluator, "stakes_for_the_match", stakes_for_points)


def on_the_true_hand(match, moves, horizon, samples=1):
    view, hands = match.view(match.turn), np.full(samples, sum(match.current.hands[1 - match.turn]))
    start, turns = start_from(view, Evaluator.of(view), moves), Turns(samples * len(moves), plain)
    rng = np.random.default_rng(1)
    return play_out(turns, shipped_network(), Refine.ALWAYS, start, hands, rng, horizon, plays_on=True)


def with_stock(match, stock):
    return replace(
        match, current=match.current._replace(stock=(*stock, *filter(None, [match.current.bottom_card])))
    )


def in_the_engine(match, choice):
    """Each position, on the stock of the first sample. A take moves the top of the stock to the bottom."""
    (order,) = np.random.default_rng(1).permuted([places(ALL_CARDS)], axis=1)
    match = with_stock(
        match, (CARD_AT[card] for card in order[::-1] if CARD_AT[card] in match.current.hidden_stock)
    )
    move = choice.as_move(match.current.decision)
    while True:
        if move.verb is Verb.TAKE:
            match = with_stock(match, match.current.hidden_stock[1:] + match.current.stock[:1])
        yield (match := match.apply(move))
        if match.turn is None:
            return
        move = LEVELS["master"].choose(match.view(match.turn), Random(0))


def check_against_the_engine(match, moves):
    playouts = on_the_true_hand(match, moves, TO_THE_END, samples=1)
    rollout = estimate(match.rules, moves, np.concatenate([playouts] * 2, axis=1))
    for choice, (playout,) in zip(moves, playouts, strict=True):
        *_, end = in_the_engine(match, choice)
        result, has_won = end.current.result, end.current.result.winner == match.turn
        assert playout["value"] == pytest.approx(result.points if has_won else -result.points)
        lost = Ending.DRAWN if result.winner is None else Ending.LOST
        assert rollout.moves[choice].outcomes[WINS.get(result.outcome, Ending.GIN) if has_won else lost] == 1


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_a_playout_scores_what_master_scores_in_the_engine(preset):
    rng = Random(preset)
    every = list(decisions(Rules(preset), rng, most_deals=1))
    for match in (every[-1], every[-2], rng.choice(every)):
        check_against_the_engine(match, rng.sample(sorted(legal_choices(match.current.decision), key=str), 1))


@pytest.mark.parametrize("before", [(), ("pass",), ("pass", "pass")], ids=["offer", "second", "stock_only"])
def test_so_does_every_first_move(before):
    match = dealt(NEAR_GIN, SCATTERED, *before, upcard="KH")
    check_against_the_engine(match, sorted(legal_choices(match.current.decision), key=str))


@pytest.mark.parametrize("preset", ["standard", "oklahoma", "straight"])
@pytest.mark.slow
def test_so_does_an_eleven_card_deal_with_layoffs_on_gin(preset):
    every = list(decisions(Rules(preset, eleven_card_deal=True, layoff_on_gin=True), Random(1), most_deals=1))
    for match in (*every[:2], every[-1]):
        check_against_the_engine(match, sorted(legal_choices(match.current.decision), key=str)[-1:])


def test_so_does_a_big_gin():
    match = dealt(NEAR_GIN.replace("KC", "4D"), SCATTERED, "take", big_gin_bonus=31)
    check_against_the_engine(match, [Choice(Verb.BIG_GIN)])


def test_a_short_playout_ends_with_the_networks_value_two_turns_on():
    match = played(Match.new(Rules("straight")).deal(Random(1).sample(DECK, len(DECK)), 1), "pass", "pass")
    ((playout,),) = on_the_true_hand(match, [Choice(Verb.DRAW)], horizon=2)
    later = (each for each in in_the_engine(match, Choice(Verb.DRAW)) if each.turn == 0)
    view = [each for each in later if each.current.phase is Phase.DRAW][1].view(0)
    best = max(Evaluator.of(view).plausible_moves(view.decision).values())
    assert playout["value"] == pytest.approx(stakes_for_points(view).unit * best, abs=1e-3)


def test_luck_is_taken_off_and_the_error_is_that_of_the_difference():
    rng, playouts, moves = (
        np.random.default_rng(1),
        records(Playout, 2, 2500),
        [Choice(Verb.TAKE), Choice(Verb.DRAW)],
    )
    playouts["luck"], shared = rng.normal(size=playouts["luck"].shape), rng.normal(0, 30, 2500)
    playouts["value"] = [[1], [4]] + shared + 20 * playouts["luck"][..., 0] + rng.normal(0, 5, (2, 2500))
    rollout = estimate(Rules(), moves, playouts)
    assert rollout.best == moves[1]
    assert rollout.error(moves[0]) == pytest.approx(50**0.5 / 50, rel=0.05)
    assert rollout.loss(moves[0]) == pytest.approx(3, abs=0.4)

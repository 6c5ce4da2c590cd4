"""The simulator's own copy of the rules, run as plain Python and checked against the engine."""

import random
from random import Random

from gintui import Match, Rules
from gintui.bots.masks import lowest, solve
from gintui.bots.network.evaluator import seen_after
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import ending_points, stakes_of
from gintui.bots.simulation import simulator
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import TAKE, Move, Verb
from gintui.engine.solver import best_melds
from tests.support.matches import random_move
from tests.support.simulation import CARD_AT

RULES = (
    Rules(),
    Rules("modern", knock_limit=0, fiftieth_card=True),
    Rules("oklahoma", undercut_on_tie=False, fiftieth_card=True),
    Rules("classic", knock_limit=2),
    Rules("straight", layoff_on_gin=True),
)


def replayed(rules, choose):
    """Plays one deal in both, comparing them at every move. Returns the engine's."""
    deal, seats = simulator.Deal([0] * 52, 0, 0, True, 0), [Seen(), Seen()]
    simulator.shuffle(deal)
    simulator.start_deal(deal, seats)
    match = Match.new(rules).deal([CARD_AT[place] for place in deal.deck], dealer=1)
    stakes = stakes_of(rules, match.current.knock_limit, match.current.doubled, ())
    while not deal.over:
        view, seen = match.view(deal.turn), seats[deal.turn]
        assert match.turn == deal.turn
        assert [each.hand for each in seats] == list(map(sum, match.current.hands))
        if view.phase is Phase.DISCARD:
            assert simulator.must_knock(seen) == view.decision.must_knock
        else:
            assert seen == seen_after(view, view.events)
            assert simulator.is_last_offer(seen) == (view.phase is Phase.LAST_OFFER)
            assert simulator.may_take(seen) == (view.phase is not Phase.STOCK_ONLY)
        move = choose(view)
        if move.verb in (Verb.KNOCK, Verb.BIG_GIN):
            return scored(match, move, seen.hand, seats[1 - deal.turn].hand)
        match = match.apply(move)
        if move.verb is Verb.DISCARD:
            simulator.discard(deal, seats, stakes, lowest(move.card))
        elif move.verb is Verb.TAKE:
            simulator.take(deal, seats)
        else:
            assert simulator.pass_or_draw(deal, seats) == (move.verb is Verb.DRAW)
    assert match.current.result.winner is None
    return match.current


def melds_as_simulated(hand):
    """Of two arrangements with equal deadwood, the simulator may show either."""
    sets = solve(hand, 0)[1]
    by_rank = (tuple(card for card in DECK if card & sets and card.rank == rank) for rank in range(1, 14))
    rest = [card for card in DECK if card & hand & ~sets]
    return (*filter(None, by_rank), *best_melds(rest).melds)


def scored(match, move, eleven, defender):
    knocker, ending = match.turn, simulator.big_gin_ending(eleven, defender, match.rules.layoff_on_gin)
    if move.card:
        move = Move(Verb.KNOCK, move.card, melds_as_simulated(eleven ^ move.card))
        ending = simulator.knock_ending(eleven ^ move.card, defender, match.rules.layoff_on_gin)
    match = match.apply(move)
    deal = match.apply(match.current.decision.best_defence()).current
    points = deal.result.points if deal.result.winner == knocker else -deal.result.points
    assert ending_points(match.rules, deal.doubled)[ending] == points
    return deal


def test_its_deals_replay_through_the_engine_with_the_same_result():
    random.seed(1)
    rng = Random(1)
    deals = [replayed(rules, lambda view: random_move(view, rng)) for rules in RULES for _ in range(40)]
    assert {deal.result.outcome.value for deal in deals} == {"knock", "gin", "big_gin", "undercut", "draw"}
    assert any(deal.defence and deal.defence.laid_off for deal in deals)
    assert any(deal.moves[-1].verb is Verb.PASS for deal in deals)


def test_the_last_discard_is_taken_for_a_knock_as_in_the_engine():
    random.seed(1)
    rng = Random(1)

    def never_knocks_before_the_end(view):
        if view.decision.allows(Verb.DISCARD):
            left = view.decision.discards()
            return Move(Verb.DISCARD, min(left, key=left.get))
        return TAKE if not view.draws_left and view.decision.allows(Verb.TAKE) else random_move(view, rng)

    deals = [replayed(Rules(fiftieth_card=True), never_knocks_before_the_end) for _ in range(8)]
    assert any(deal.knock and deal.moves[-3] == TAKE for deal in deals)


def test_a_deal_of_nothing_but_takes_ends_as_in_the_engine():
    def choose(view):
        return Move(Verb.DISCARD, view.hand[0]) if view.phase is Phase.DISCARD else TAKE

    assert len(replayed(Rules(), choose).moves) == 100

"""What must hold in every position of random legal matches, under random rules."""

from collections import Counter
from random import Random

from hypothesis import given, settings

from gintui import Match, Rules
from gintui.engine.cards import DECK
from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import Outcome
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from tests.support.matches import (
    any_rules,
    any_seed,
    random_positions,
    saved,
    with_hidden_cards_moved,
)

# 29 stock draws, each after at most 49 takes, two moves a turn, and three passes.
LONGEST_DEAL = 29 * 50 * 2 + 3


def test_random_play_reaches_every_outcome_and_the_end_of_a_match():
    ends = [
        list(random_positions(Rules("modern", knock_limit=seed % 11), Random(seed)))[-1] for seed in range(33)
    ]
    outcomes = Counter(result.outcome for match in ends for result in match.sheet.results)
    assert set(outcomes) == set(Outcome)
    assert all(match.winner is not None for match in ends)


@settings(max_examples=40)
@given(any_rules, any_seed)
def test_all_52_cards_are_always_accounted_for(rules, seed):
    for match in random_positions(rules, Random(seed), most_deals=8):
        deal = match.current
        face_down = [deal.face_down] if deal.face_down else []
        assert sorted([*deal.hands[0], *deal.hands[1], *deal.stock, *deal.pile, *face_down]) == sorted(DECK)
        scored = sum(result.points for result in match.sheet.results)
        assert scored <= sum(match.scores) <= scored * len(match.sheet.games)


@settings(max_examples=15)
@given(any_rules, any_seed)
def test_saving_and_loading_at_any_move_changes_nothing(rules, seed):
    for match in random_positions(rules, Random(seed), most_deals=4):
        # Loading replays the whole match, so the middle of each later deal is only sampled.
        deal = match.current
        if not match.earlier or deal.knock or deal.result or len(deal.moves) % 7 == 0:
            assert decode(encode(saved(match))) == saved(match)


@settings(max_examples=25)
@given(any_rules, any_seed)
def test_every_deal_ends_even_between_players_who_stall(rules, seed):
    rng = Random(seed)
    match, takes = Match.new(rules).deal(rng.sample(DECK, 52)), rng.choice([0.5, 0.9, 0.98, 1.0])
    for _ in range(LONGEST_DEAL):
        if match.turn is None:
            break
        decision = match.view(match.turn).decision
        if decision.allows(Verb.DISCARD):
            move = Move(Verb.DISCARD, rng.choice(list(decision.discards())))
        else:
            order = (
                (Verb.TAKE, Verb.DRAW)
                if rng.random() < takes and match.current.draws_left
                else (Verb.PASS, Verb.DRAW)
            )
            move = Move(next(filter(decision.allows, order)))
        match = match.apply(move)
    assert match.current.result.outcome is Outcome.DRAW


@settings(max_examples=15)
@given(any_rules, any_seed)
def test_a_view_is_the_same_wherever_the_hidden_cards_are(rules, seed):
    rng, differed = Random(seed), 0
    for match in random_positions(rules, rng, most_deals=2):
        for seat in (0, 1):
            other = with_hidden_cards_moved(match, seat, rng)
            assert other.view(seat) == match.view(seat)
            differed += other.view(1 - seat) != match.view(1 - seat)
    assert differed

"""The simulator's players, against the levels that they stand for."""

from random import Random

import numpy as np
import pytest

from gintui import Match, Rules
from gintui.bots import casual
from gintui.bots.known_cards import known_cards
from gintui.bots.levels import ARENA_LEVELS
from gintui.bots.network.heads import BIG_GIN, KEEP, KNOCK
from gintui.bots.network.weights import shipped_network
from gintui.bots.simulation.luck import MEASURES, measure_luck
from gintui.bots.simulation.simulator import bury_top_card
from gintui.bots.simulation.turns import Refine, Turns
from gintui.engine.cards import DECK
from gintui.engine.moves import TAKE, Move, Verb
from gintui.engine.rules import PRESETS
from tests.support.matches import NEAR_GIN, SCATTERED, dealt
from tests.support.simulation import CARD_AT, plain, slots_and_scenarios
from tools.benchmarks.strength.casual import choose_casually

HOUSE = Rules("modern", knock_limit=4, target=40, fiftieth_card=True)
VERBS = {KEEP: Verb.DISCARD, KNOCK: Verb.KNOCK, BIG_GIN: Verb.BIG_GIN}


def new_deal(rules, seed):
    return Match.new(rules).deal(Random(seed).sample(DECK, len(DECK)), dealer=1)


def simulated_moves(match, is_simple=False, override=lambda _batch: None):
    """Each view of one deal with the move that the simulator made in it, which the engine then plays."""
    (slots, scenarios), turns = slots_and_scenarios([match]), Turns(1, plain)
    slots["styles"]["is_simple"], batch, (slot,) = is_simple, turns.batch(slots, scenarios), slots
    while not slot.deal.over:
        for _step in turns.steps(batch, shipped_network(), Refine.ALWAYS):
            override(batch)
            if not slot.is_deciding:
                continue
            chosen, decision = slot.decision, match.current.decision
            if chosen.discard not in CARD_AT:
                moves = [Move(Verb.PASS if decision.allows(Verb.PASS) else Verb.DRAW)]
            else:
                card = None if chosen.head == BIG_GIN else CARD_AT[chosen.discard]
                moves = [TAKE] * bool(chosen.takes) + [Move(VERBS[chosen.head], card)]
            for move in moves:
                yield match.view(match.turn), move
                if move.verb not in (Verb.KNOCK, Verb.BIG_GIN):
                    match = match.apply(move)


@pytest.mark.parametrize("rules", [*map(Rules, PRESETS), HOUSE], ids=[*PRESETS, "house"])
def test_the_default_style_makes_masters_moves(rules):
    moves = list(simulated_moves(new_deal(rules, repr(rules))))
    masters = [ARENA_LEVELS["master"].choose(view, Random(0)) for view, _ in moves]
    assert [move for _, move in moves] == [Move(move.verb, move.card) for move in masters]


def test_the_simple_style_moves_as_baseline_does_but_for_ties():
    for seed in range(6):
        for view, move in simulated_moves(new_deal(Rules(), seed), is_simple=True):
            real, left = (
                ARENA_LEVELS["baseline"].choose(view, Random(0)),
                view.new_card and view.decision.discards(),
            )
            assert move.verb is real.verb
            assert not left or left[move.card] == min(left.values())


def test_the_benchmarks_casual_moves_as_casual_does_but_for_ties():
    for seed in range(6):
        for view, move in simulated_moves(new_deal(Rules(), seed), is_simple=True, override=choose_casually):
            assert move.verb is casual.choose(view, Random(0)).verb
            if move.verb is Verb.DISCARD:
                costs = casual._discard_costs(view.decision, known_cards(view))
                assert costs[move.card] == pytest.approx(min(costs.values()))


def test_every_measure_of_luck_sums_to_zero_over_the_stock():
    (slot,), _ = slots_and_scenarios([dealt(NEAR_GIN, SCATTERED, upcard="KH", dealer=1)])
    lucks = np.zeros((31, MEASURES))
    for luck in lucks:
        measure_luck(slot.deal, slot.seats, 30, luck)
        bury_top_card(slot.deal, slot.seats)
    assert np.allclose(lucks.sum(axis=0), 0)
    assert lucks.any(axis=0).all()


@pytest.mark.deep
def test_the_compiled_inputs_are_the_plain_ones():
    from gintui.bots.simulation.compiler import compiled

    def inputs(prepare):
        slots, scenarios = slots_and_scenarios(
            [new_deal(rules, 1) for rules in (*map(Rules, PRESETS), HOUSE)]
        )
        turns, found = Turns(len(slots), prepare), []
        batch = turns.batch(slots, scenarios)
        for _ in range(16):
            for step in turns.steps(batch, shipped_network(), Refine.ALWAYS):
                grids = turns.grids(batch, turns.deciding(batch), step.first_stage)
                found += [each.flatten() for each in (step.histories, grids, batch.rows[: len(step.values)])]
        return np.concatenate(found)

    assert np.allclose(inputs(compiled), inputs(plain), atol=1e-3)

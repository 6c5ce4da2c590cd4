"""Are sampled hands like the true ones? The deals are new, so training never saw them."""

from random import Random

import numpy as np

from gintui import Rules
from gintui.bots.masks import ALL_CARDS, least_deadwood, places
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes, ending_points, stakes_of
from gintui.bots.network.weights import shipped_network
from gintui.bots.rollouts.sampler import sample_pool
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.records import as_record, records, select
from gintui.bots.simulation.simulator import knock_ending
from gintui.bots.simulation.turns import Refine, Turns
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure
from tools.benchmarks.strength.matches import start_deals

_RULES = Rules()
_POINTS = ending_points(_RULES, False)


def sampler_bias(seed, positions):
    """`positions` at random, and twice as many in which a knock is legal."""
    anywhere, knocks = _decisions(seed, positions)
    deadwood = [(deal, _expected(seed, *rest)[0], 1) for deal, *rest in anywhere]
    yield _figure("deadwood", deadwood, "pts", 1)
    misses = [(deal, _expected(seed, *rest)) for deal, *rest in knocks]
    yield _figure("deadwood at a knock", [(deal, miss[0], 1) for deal, miss in misses], "pts", 1)
    yield _figure("a knock's value", [(deal, miss[1], 1) for deal, miss in misses], "pts", 1)
    yield _figure("undercuts", [(deal, 100 * miss[2], 1) for deal, miss in misses], "%", 3)


def _figure(name, misses, unit, at_most):
    bias = ratio(misses)
    detail = f"{bias.mean:+.2f} ± {bias.margin:.2f}, {len(misses)} positions"
    return Figure(f"Sampler's bias in {name}", abs(bias.mean), unit, at_most, detail)


def _expected(seed, seen, belief, truth, kept):
    """The mean over the pool, less the true hand's: deadwood, a knock's points, and an undercut."""
    pool = sample_pool(seen, belief, seed + truth % 2**31, compiled)
    hands = np.append(pool.hands, truth)
    deadwoods, endings = np.zeros((2, len(hands)), np.int64)
    compiled(_score)(kept, hands, deadwoods, endings)
    facts = np.array([deadwoods, _POINTS[endings], _POINTS[endings] < 0])
    return facts[:, :-1] @ pool.chances - facts[:, -1]


def _score(kept, hands, deadwoods, endings):
    for index, hand in enumerate(hands):
        deadwoods[index] = least_deadwood(hand, 0)
        endings[index] = knock_ending(kept, hand) if kept else 0


def _decisions(seed, wanted):
    """Of `master` against itself: the deal, what the mover saw, its belief, the true hand, and a knock."""
    rng, anywhere, knocks, size = np.random.default_rng(seed), [], [], 256
    turns, scenarios, first = Turns(size, compiled), records(Stakes, 1, 2), 0
    scenarios[:] = as_record(stakes_of(_RULES, _RULES.knock_limit, False, ()))
    while first < 2 * wanted:
        slots, numbers, first = records(Slot, size), np.arange(first, first + size), first + size
        slots["deal"]["deck"] = rng.permuted(np.tile(places(ALL_CARDS), (size, 1)), axis=1)
        compiled(start_deals)(slots)
        while len(slots):
            for step in turns.steps(turns.batch(slots, scenarios), shipped_network(), Refine.ALWAYS):
                for index in np.flatnonzero(slots["is_deciding"]):
                    seats, turn = slots["seats"][index], slots["deal"]["turn"][index]
                    hand = int(seats["hand"][turn])
                    may_knock = hand.bit_count() > 10 and 0 < least_deadwood(hand, 1) <= _RULES.knock_limit
                    is_picked = rng.random() < 0.05
                    if may_knock or is_picked:
                        *counts, turn_of = seats[turn].tolist()
                        seen, truth = Seen(*counts, turn_of.tolist()), int(seats["hand"][1 - turn])
                        found = numbers[index], seen, step.beliefs[index].copy(), truth
                        anywhere += [(*found, 0)] * is_picked
                        knocks += [(*found, _best_ten(hand))] if may_knock else []
            going = ~slots["deal"]["over"]
            slots, numbers = select(slots, going), numbers[going]
    picker = Random(seed)
    return picker.sample(anywhere, wanted), picker.sample(knocks, 2 * wanted)


def _best_ten(eleven):
    return min((eleven ^ 1 << card for card in places(eleven)), key=lambda ten: least_deadwood(ten, 0))

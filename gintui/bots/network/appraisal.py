"""What a coach needs, each from one seat's view alone. Every function may raise `WeightsError`."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from gintui.bots.masks import least_deadwood, lowest, outs
from gintui.bots.network import belief, features
from gintui.bots.network.context import describe_context
from gintui.bots.network.features import KEEP, KNOCK
from gintui.bots.network.position import Choice, Position, seen_at_the_deal
from gintui.bots.network.stakes import Stakes, chance_of_match, stakes_of
from gintui.bots.network.weights import shipped_network
from gintui.engine.cards import DECK, Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.view import View

_STEPS_OF_DANGER = 10


class Worth(NamedTuple):
    points: float
    """The deal points to expect, less the opponent's, if both played for points alone."""
    for_match: float
    """The change in the chance of winning the match, scaled to the size of deal points. Master's measure."""
    chance: float
    """Of winning the match against an equal. Under Hollywood rules, the mean over the three games."""


class Belief(NamedTuple):
    """Chances about the opponent's hand."""

    holds: Mapping[Card, float]
    """For each card that is neither in the seat's hand nor in the pile."""
    holds_loose: Mapping[Card, float]
    wants: Mapping[Card, float]
    """For each of the seat's cards, and the upcard: that it would improve the opponent's melds."""
    goes_gin_with: Mapping[Card, float]
    deadwood_at_most: Mapping[int, float]


class Appraisal(NamedTuple):
    moves: Mapping[Choice, Worth]
    belief: Belief

    @property
    def best(self) -> Choice:
        """The move that `master` makes."""
        return max(self.moves, key=lambda choice: self.moves[choice].for_match)


def appraise(view: View) -> Appraisal:
    """Every legal move of the seat to move. Not for a defence, which the solver settles exactly."""
    decision = view.decision
    assert decision, "only the seat to move has moves"
    assert decision.phase is not Phase.DEFEND, "a defence needs no appraisal"
    position, plain = Position.of(view), _for_points(view)
    payoffs, points = position.every_move(decision), position.with_stakes(plain).every_move(decision)
    before, step = chance_of_match(view.sheet, view.seat), position.stakes.swing / len(view.sheet.games)
    moves = {
        choice: Worth(
            plain.unit * points[choice], plain.unit * payoff, min(1.0, max(0.0, before + step * payoff))
        )
        for choice, payoff in payoffs.items()
    }
    return Appraisal(moves, _belief(position))


def worth_of_the_deal(view: View) -> float:
    """The points to expect from the seat's first ten cards and the upcard, were it the first to play.

    Any view of the deal will do. One seat's figure less the other's is its luck, and averages zero.
    """
    seen, stakes = seen_at_the_deal(view), _for_points(view)
    hand = tuple(card for card in DECK if card & seen.hand)
    offer = Decision(view.rules, Phase.OFFER, hand, view.knock_limit, view.first_upcard)
    return stakes.unit * max(Position(seen, stakes).plausible_moves(offer).values())


def worth_of_draws(view: View, cards: Iterable[Card]) -> dict[Card, float]:
    """The points to expect after drawing each of these cards, for a seat that is about to draw.

    The drawn card's figure less the mean over the true stock is the luck of the draw, and averages zero. For
    speed each card is only thrown back or swapped for the least deadwood, so `appraise` is finer.
    """
    assert view.phase in (Phase.DRAW, Phase.STOCK_ONLY), "only for a seat that may draw"
    stakes = _for_points(view)
    position = Position.of(view).with_stakes(stakes)
    hand = position.seen.hand
    position.seen.draws_left -= 1
    # Sorted, so that no figure depends on which card is on top.
    spares = _spares(hand, sorted(cards))
    # Throwing back leaves the same hand, so one card stands for all that are about as dangerous.
    by_danger: dict[int, Card] = {}
    choices = {}
    for card, spare in spares.items():
        danger = round(_STEPS_OF_DANGER * position.odds[belief.IS_WANTED + lowest(card)])
        alike = by_danger.setdefault(danger, card)
        choices[card] = [(alike, alike)] if spare == card else [(alike, alike), (card, spare)]
    turns = list(dict.fromkeys(chain(*choices.values())))
    payoffs = dict(zip(turns, _payoffs_of_turns(position, turns), strict=True))
    return {card: stakes.unit * max(payoffs[turn] for turn in own) for card, own in choices.items()}


def _spares(hand: int, draws: list[Card]) -> dict[Card, Card]:
    """For each draw, the discard that leaves the least deadwood."""
    held, melding, spares = [card for card in DECK if card & hand], outs(hand), {}
    worst = min(held, key=lambda card: least_deadwood(hand ^ card, 0))
    for drawn in draws:
        candidates = held if drawn & melding else [worst]
        left = {card: least_deadwood((hand | drawn) ^ card, 0) for card in (*candidates, drawn)}
        spares[drawn] = min(sorted(left), key=left.__getitem__)
    return spares


def _payoffs_of_turns(position: Position, turns: list[tuple[Card, Card]]) -> list[float]:
    """Each turn is a draw and a discard. They are valued together, which saves most of the network's time."""
    seen, stakes, odds = position.seen, position.stakes, position.odds
    hand, rows, deadwoods = seen.hand, [[0.0] * features.WIDTH for _ in turns], []
    for (drawn, discard), row in zip(turns, rows, strict=True):
        seen.hand = hand | drawn
        describe_context(seen, stakes, odds, row)
        deadwoods.append(
            features.describe_option(seen, stakes, odds, seen.hand ^ discard, lowest(discard), row)
        )
    values = shipped_network().value(np.array(rows, np.float32)).tolist()
    return [
        max(heads[KEEP], heads[KNOCK]) if deadwood <= stakes.knock_limit else heads[KEEP]
        for deadwood, heads in zip(deadwoods, values, strict=True)
    ]


def _for_points(view: View) -> Stakes:
    return stakes_of(view.rules, view.knock_limit, view.doubled, ())


def _belief(position: Position) -> Belief:
    def chances(fact: int, cards: int) -> dict[Card, float]:
        return {card: position.odds[fact + lowest(card)] for card in DECK if card & cards}

    seen = position.seen
    hidden, mine = belief.unseen_cards(seen) | seen.their_takes, seen.hand | 1 << seen.upcard
    holds, loose = chances(belief.IS_HELD, hidden), chances(belief.IS_LOOSE, hidden)
    steps = np.maximum.accumulate(position.odds[belief.THEIR_HAND :][: len(belief.DEADWOOD_STEPS)])
    return Belief(
        holds=holds,
        holds_loose={card: min(holds[card], chance) for card, chance in loose.items()},
        wants=chances(belief.IS_WANTED, mine),
        goes_gin_with=chances(belief.IS_GIN_CARD, mine),
        deadwood_at_most=dict(zip(belief.DEADWOOD_STEPS, steps.tolist(), strict=True)),
    )

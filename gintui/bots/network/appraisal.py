"""What a coach needs, each from one seat's view alone. Every function may raise `WeightsError`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from gintui.bots.masks import least_deadwood, lowest
from gintui.bots.network import belief
from gintui.bots.network.features import KEEP, KNOCK
from gintui.bots.network.position import Choice, Position, seen_at_the_deal
from gintui.bots.network.stakes import Stakes, chance_of_match, stakes_of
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
    hand, worths = position.seen.hand, {}
    position.seen.draws_left -= 1
    thrown_back: dict[int, float] = {}

    def worth(drawn: Card, discard: Card) -> float:
        position.seen.hand = hand | drawn
        ((deadwood, heads),) = position.appraised([((hand | drawn) ^ discard, lowest(discard))])
        return stakes.unit * (max(heads[KEEP], heads[KNOCK]) if deadwood <= view.knock_limit else heads[KEEP])

    # Sorted, so that no figure depends on which card is on top.
    for card in sorted(cards):
        # Throwing back leaves the same hand, so it is valued once for all cards of about the same danger.
        danger = round(_STEPS_OF_DANGER * position.odds[belief.IS_WANTED + lowest(card)])
        if danger not in thrown_back:
            thrown_back[danger] = worth(card, card)
        worths[card], spare = thrown_back[danger], _spare(hand, card)
        if spare != card:
            worths[card] = max(worths[card], worth(card, spare))
    return worths


def _spare(hand: int, drawn: Card) -> Card:
    eleven = hand | drawn
    return min((card for card in DECK if card & eleven), key=lambda card: least_deadwood(eleven ^ card, 0))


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

"""The expected points of a dealt hand or a drawn card, from which the coach measures luck."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from gintui.bots.masks import least_deadwood, lowest, outs
from gintui.bots.network import belief, features
from gintui.bots.network.context import describe_context, describe_threat
from gintui.bots.network.evaluator import Evaluator, seen_after, seen_before_the_eleventh
from gintui.bots.network.heads import KEEP, KNOCK
from gintui.bots.network.stakes import Stakes, stakes_for_points
from gintui.bots.network.weights import matrix_of, shipped_network
from gintui.engine.cards import DECK, Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.view import View

_DANGER_BUCKETS = 10


def dealt_hand_value(view: View) -> float:
    """The points to expect from the seat's first ten cards and the upcard, were it the first to play.

    One seat's figure less the other's is its luck, and averages zero. Any view of the deal will do, but in an
    eleven-card deal only one from before the first move tells which card was the eleventh.
    """
    is_eleven, stakes = view.rules.eleven_card_deal, stakes_for_points(view)
    seen = seen_before_the_eleventh(view, view.new_card) if is_eleven else seen_after(view, ())
    hand = tuple(card for card in DECK if card & seen.hand)
    phase, upcard = (Phase.STOCK_ONLY, None) if is_eleven else (Phase.OFFER, view.first_upcard)
    offer = Decision(view.rules, phase, hand, view.knock_limit, upcard)
    return stakes.unit * max(Evaluator(seen, stakes).plausible_moves(offer).values())


def draw_values(view: View, cards: Iterable[Card], evaluator: Evaluator | None = None) -> dict[Card, float]:
    """The points to expect after drawing each of these cards, for a seat that is about to draw.

    The drawn card's figure less the mean over the true stock is the luck of the draw, and averages zero. For
    speed each card is only thrown back or swapped for the least deadwood, so `analyse` is more exact.
    """
    assert view.phase in (Phase.DRAW, Phase.STOCK_ONLY), "only for a seat that may draw"
    return _draw_values(evaluator or Evaluator.of(view), stakes_for_points(view), cards)


def eleventh_card_values(view: View, cards: Iterable[Card]) -> dict[Card, float]:
    """As `draw_values`, had each of these been dealt in place of the seat's eleventh card."""
    stakes = stakes_for_points(view)
    return _draw_values(Evaluator(seen_before_the_eleventh(view, view.new_card), stakes), stakes, cards)


def _draw_values(evaluator: Evaluator, stakes: Stakes, cards: Iterable[Card]) -> dict[Card, float]:
    hand = evaluator.seen.hand
    # Sorted, so that no figure depends on which card is on top.
    discards = _best_discards(hand, sorted(cards))
    # Throwing back leaves the same hand, so one card stands for all that are about as dangerous.
    by_danger: dict[int, Card] = {}
    choices = {}
    for card, discard in discards.items():
        danger = round(_DANGER_BUCKETS * evaluator.odds[belief.IS_WANTED + lowest(card)])
        alike = by_danger.setdefault(danger, card)
        choices[card] = [(alike, alike)] if discard == card else [(alike, alike), (card, discard)]
    turns = list(dict.fromkeys(chain(*choices.values())))
    payoffs = dict(zip(turns, _payoffs_of_turns(evaluator, stakes, turns), strict=True))
    return {card: stakes.unit * max(payoffs[turn] for turn in own) for card, own in choices.items()}


def _best_discards(hand: int, draws: list[Card]) -> dict[Card, Card]:
    """For each draw, the discard that leaves the least deadwood."""
    held, melding, discards = [card for card in DECK if card & hand], outs(hand), {}
    worst = min(held, key=lambda card: least_deadwood(hand ^ card, 0))
    for drawn in draws:
        candidates = held if drawn & melding else [worst]
        left = {card: least_deadwood((hand | drawn) ^ card, 0) for card in (*candidates, drawn)}
        discards[drawn] = min(sorted(left), key=left.__getitem__)
    return discards


def _payoffs_of_turns(evaluator: Evaluator, stakes: Stakes, turns: list[tuple[Card, Card]]) -> list[float]:
    """Each turn is a draw and a discard. They are valued together, which saves most of the network's time."""
    seen, odds = replace(evaluator.seen, draws_left=evaluator.seen.draws_left - 1), evaluator.odds
    context = [0.0] * features.WIDTH
    describe_context(seen, stakes, odds, context)
    hand, rows, deadwoods = seen.hand, [context.copy() for _ in turns], []
    for (drawn, discard), row in zip(turns, rows, strict=True):
        seen.hand = hand | drawn
        describe_threat(seen, odds, row)
        deadwoods.append(
            features.describe_option(seen, stakes, odds, seen.hand ^ discard, lowest(discard), row)
        )
    values = shipped_network().value(matrix_of(rows)).tolist()
    return [
        max(heads[KEEP], heads[KNOCK]) if deadwood <= stakes.knock_limit else heads[KEEP]
        for deadwood, heads in zip(deadwoods, values, strict=True)
    ]

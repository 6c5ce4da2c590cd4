"""Measures luck: the value of the cards received, minus the mean value of the cards possible."""

from statistics import fmean, pvariance
from typing import NamedTuple

from gintui.bots.network.card_values import dealt_hand_value, draw_values, eleventh_card_values
from gintui.bots.network.evaluator import Evaluator
from gintui.engine.cards import Card
from gintui.engine.match import Match


class Luck(NamedTuple):
    points: float
    """For seat 0."""
    variance: float


def luck_of_the_deal(position: Match) -> Luck:
    """The difference between the hands' values. Swapping them was equally likely, so its mean is zero."""
    difference = dealt_hand_value(position.view(0)) - dealt_hand_value(position.view(1))
    deal = position.current
    assert deal
    if not deal.rules.eleven_card_deal:
        return Luck(difference, difference**2)
    card = deal.hands[deal.turn][-1]
    worths = eleventh_card_values(position.view(deal.turn), (card, *deal.hidden_stock))
    eleventh = _luck_of(card, worths, deal.turn)
    return Luck(difference + eleventh.points, difference**2 + eleventh.variance)


def luck_of_a_draw(position: Match, evaluator: Evaluator | None = None) -> Luck:
    """The luck of the next card in the stock."""
    deal = position.current
    assert deal
    worths = draw_values(position.view(deal.turn), deal.hidden_stock, evaluator)
    return _luck_of(deal.stock[0], worths, deal.turn)


def _luck_of(card: Card, worths: dict[Card, float], seat: int) -> Luck:
    above_mean = worths[card] - fmean(worths.values())
    return Luck(-above_mean if seat else above_mean, pvariance(worths.values()))

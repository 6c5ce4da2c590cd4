"""Measures luck: the value of the cards received, minus the mean value of the cards possible."""

from statistics import fmean, pvariance
from typing import NamedTuple

from gintui.bots.network.card_values import dealt_hand_value, draw_values
from gintui.bots.network.evaluator import Evaluator
from gintui.engine.match import Match


class Luck(NamedTuple):
    points: float
    """For seat 0."""
    variance: float


def luck_of_the_deal(position: Match) -> Luck:
    """The difference between the hands' values. Swapping them was equally likely, so its mean is zero."""
    difference = dealt_hand_value(position.view(0)) - dealt_hand_value(position.view(1))
    return Luck(difference, difference**2)


def luck_of_a_draw(position: Match, evaluator: Evaluator | None = None) -> Luck:
    """The luck of the next card in the stock."""
    deal = position.current
    assert deal
    worths = draw_values(position.view(deal.turn), deal.stock, evaluator)
    above_mean = worths[deal.stock[0]] - fmean(worths.values())
    return Luck(-above_mean if deal.turn else above_mean, pvariance(worths.values()))

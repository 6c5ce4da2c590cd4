"""What a knock is likely to score, from the belief about the opponent's deadwood and loose cards."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gintui.engine.cards import Card
from gintui.engine.decision import may_lay_off
from gintui.engine.melds import Arrangement, layable
from gintui.engine.scoring import Outcome, by_seat, score_knock
from gintui.engine.view import View

# Few hands have more.
_MOST_DEADWOOD = 70


class KnockOdds(NamedTuple):
    points: float
    undercut: float
    wins_match: float
    """Zero under Hollywood rules, where one game does not decide the match."""


def knock_odds(
    view: View, shown: Arrangement, deadwood_at_most: Mapping[int, float], loose: Mapping[Card, float]
) -> KnockOdds:
    """It supposes that the opponent's loose cards are independent, and that none is laid off on another."""
    steps = [(0, 0.0), *deadwood_at_most.items(), (_MOST_DEADWOOD, 1.0)]
    # By the opponent's deadwood.
    chances = [0.0]
    for (low, at_low), (high, at_high) in pairwise(steps):
        chances += (high - low) * [(at_high - at_low) / (high - low)]
    fitting = (card for card in loose if may_lay_off(view.rules, shown) and layable(shown.melds, (card,)))
    for card in sorted(fitting, key=lambda card: -card.points):
        # A loose card is only in a hand with at least its points of deadwood.
        share = min(loose[card] / (sum(chances[card.points :]) + 1e-9), 1.0)
        for deadwood in range(card.points, len(chances)):
            moved = share * chances[deadwood]
            chances[deadwood] -= moved
            chances[deadwood - card.points] += moved
    return _scored(view, shown.deadwood, chances)


def _scored(view: View, own: int, theirs: Sequence[float]) -> KnockOdds:
    (game, *others), points, undercut, wins = view.sheet.games, 0.0, 0.0, 0.0
    for deadwood, chance in enumerate(theirs):
        result = score_knock(
            view.rules, view.dealer, view.seat, by_seat(view.seat, own, deadwood), doubled=view.doubled
        )
        is_undercut = result.outcome is Outcome.UNDERCUT
        points += chance * result.points_for(view.seat)
        undercut += chance * is_undercut
        wins += chance * (not is_undercut and not others and result.points >= game.to_go[view.seat])
    return KnockOdds(points, undercut, wins)

"""What a knock is likely to score, from the belief about the opponent's deadwood and loose cards."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from gintui.engine.cards import Card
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
    """It supposes that the opponent lays off one card at most."""
    steps = [(0, 0.0), *deadwood_at_most.items(), (_MOST_DEADWOOD, 1.0)]
    before = {
        deadwood: (at_high - at_low) / (high - low)
        for (low, at_low), (high, at_high) in pairwise(steps)
        for deadwood in range(low + 1, high + 1)
    }
    layoffs: dict[int, float] = defaultdict(float)
    for card in (card for card in loose if shown.deadwood and layable(shown.melds, (card,))):
        # A loose card is only in a hand with at least its points of deadwood.
        layoffs[card.points] += loose[card] / (
            sum(before[each] for each in before if each >= card.points) + 1e-9
        )
    after: dict[int, float] = defaultdict(float)
    for deadwood, chance in before.items():
        possible = {points: share for points, share in layoffs.items() if points <= deadwood}
        scale = chance / max(sum(possible.values()), 1)
        after[deadwood] += chance - scale * sum(possible.values())
        for points, share in possible.items():
            after[deadwood - points] += scale * share
    return _scored(view, shown.deadwood, after)


def _scored(view: View, own: int, theirs: Mapping[int, float]) -> KnockOdds:
    (game, *others), points, undercut, wins = view.sheet.games, 0.0, 0.0, 0.0
    for deadwood, chance in theirs.items():
        result = score_knock(
            view.rules, view.dealer, view.seat, by_seat(view.seat, own, deadwood), doubled=view.doubled
        )
        is_undercut = result.outcome is Outcome.UNDERCUT
        points += chance * result.points_for(view.seat)
        undercut += chance * is_undercut
        wins += chance * (not is_undercut and not others and result.points >= game.to_go[view.seat])
    return KnockOdds(points, undercut, wins)

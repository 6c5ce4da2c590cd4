"""A rating with its uncertainty, and how a result changes it. docs/members.md gives the method."""

from functools import cache
from math import log, sqrt
from typing import Annotated, Any

from msgspec import Meta, Struct

from gintui.engine.scoring import Pair
from gintui.play.clock import DAY, now
from gintui.play.club.terms import Rating

START, _START_DEVIATION, _PROVISIONAL_ABOVE = 1500, 200, 110
# A lead of 400 points means about ten wins to one, as in chess.
_SCALE = 400 / log(10)
# Skill drifts, so a deviation of 60 is provisional again after a year without a rated match.
_VARIANCE_A_DAY = (_PROVISIONAL_ABOVE**2 - 60**2) / 365
_DRIFT_A_MATCH = 3


class Skill(Struct, frozen=True, array_like=True):
    value: Annotated[float, Meta(ge=-10_000, le=10_000)] = START
    deviation: Annotated[float, Meta(gt=0, le=1000)] = _START_DEVIATION
    updated: Annotated[float, Meta(ge=0, le=1e11)] = 0

    @property
    def deviation_now(self) -> float:
        days = max(now() - self.updated, 0) / DAY
        return min(sqrt(self.deviation**2 + days * _VARIANCE_A_DAY), _START_DEVIATION)

    @property
    def rating(self) -> Rating:
        return Rating(round(self.value), self.deviation_now > _PROVISIONAL_ABOVE)


def after_a_match(winner: Skill, loser: Skill) -> Pair[Skill]:
    model = _model()
    (first,), (second,) = model.rate(
        [[model.rating(each.value, each.deviation_now)] for each in (winner, loser)]
    )
    return Skill(first.mu, first.sigma, now()), Skill(second.mu, second.sigma, now())


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull

    # The default gamma suits games of many players. With 1, the deviation falls as in Glicko.
    return BradleyTerryFull(
        START, _START_DEVIATION, _SCALE / sqrt(2), gamma=lambda *_: 1.0, tau=_DRIFT_A_MATCH
    )

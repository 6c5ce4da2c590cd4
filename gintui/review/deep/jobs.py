"""Which decisions of a deal to roll out, and the review that their results make."""

from collections.abc import Mapping
from dataclasses import replace as with_fields
from typing import Annotated, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from gintui.engine.decision import Phase
from gintui.engine.moves import Move
from gintui.engine.view import View
from gintui.review.grading import corrected, gap
from gintui.review.results import DealReview, Rolled, Verdict

# A move this many errors behind the best may really be the best.
_CLOSE_ERRORS = 1.0
_MOST_RIVALS = 2
# Only endless takes make a longer deal, and its views would not fit a message to the server.
MOST_EVENTS = 500
BATCH_SAMPLES = 256


class Job(Struct, frozen=True):
    view: View
    moves: tuple[Move, ...]
    batch: Annotated[int, Meta(ge=0, le=1000)] | None = None
    """For one short part of a longer rollout, with outcomes. Each number gives other samples."""


class Runner(Protocol):
    """Runs jobs at home, or on the server."""

    async def roll_out(self, job: Job) -> Rolled:
        """May raise a `GinError` to show to the player."""

    async def close(self) -> None:
        """Stops the job that is running. A later one starts anew."""


def jobs_of(deal: DealReview) -> dict[int, Job]:
    """By move number, from the quick review."""
    found = ((verdict.move, _job(verdict)) for verdict in deal.verdicts)
    return {number: job for number, job in found if job}


def deepened(deal: DealReview, results: Mapping[int, Rolled]) -> DealReview:
    def revised(verdict: Verdict) -> Verdict:
        if verdict.move not in results:
            return verdict
        advice = corrected(verdict.advice, results[verdict.move])
        return Verdict(verdict.move, advice.option(verdict.played.move), advice)

    return replace(deal, verdicts=tuple(map(revised, deal.verdicts)))


def _job(verdict: Verdict) -> Job | None:
    """The best move, the one played, and those that are close to the best."""
    view, (best, *others) = verdict.advice.view, verdict.advice.options
    if view.phase is Phase.DEFEND or len(view.events) > MOST_EVENTS:
        return None
    played = verdict.played.move
    close = [each.move for each in others if gap(best, each) < _CLOSE_ERRORS * each.error]
    moves = tuple(dict.fromkeys((best.move, Move(played.verb, played.card), *close[:_MOST_RIVALS])))
    return Job(without_results(view), moves) if moves[1:] else None


def without_results(view: View) -> View:
    """A job needs only the scores, which are in the games."""
    return with_fields(view, sheet=with_fields(view.sheet, results=()))

"""The coach's analysis of a position: every legal move, ranked, and the reason for the best."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from gintui.bots.cores import usable_cores
from gintui.bots.network.evaluator import Choice
from gintui.bots.rollouts.estimates import Ending
from gintui.bots.rollouts.rollout import Plan, roll_out
from gintui.engine.decision import Phase
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match
from gintui.engine.view import View
from gintui.review.deep.worker import as_rolled
from gintui.review.grading import ranked
from gintui.review.move_costs import advise
from gintui.review.reasons import reason
from gintui.review.results import Advice, Rolled
from gintui.study.candidates import Evaluation, candidates, with_rollout
from gintui.study.histories import as_remembered, with_made_up_histories
from gintui.study.notation import parse_position, spell_position
from gintui.study.positions import Described, Recorded
from gintui.text.i18n import _
from gintui.text.phrases import plain

MOST_ROLLOUTS = 100_000
Key = TypeVar("Key")


class AnalysedMove(NamedTuple):
    move: str
    points: float
    loss: float
    error: float | None = None
    outcomes: Mapping[str, float] | None = None


class Analysis(NamedTuple):
    position: str
    moves: tuple[AnalysedMove, ...]
    reason: str


def analyse(position: str | Match, rollouts: int = 0) -> Analysis:
    """Of a position in one line, or of the seat to move in a match."""
    return analysis_of(
        parse_position(position) if isinstance(position, str) else to_move_in(position), rollouts
    )


def to_move_in(match: Match) -> Recorded:
    if match.turn is None:
        raise IllegalMove(Refusal.MATCH_IS_OVER if match.is_over else Refusal.DEAL_IS_OVER)
    return Recorded.of(match.view(match.turn))


def analysis_of(
    position: Described | Recorded, rollouts: int, on_progress: Callable[[int], None] = lambda _samples: None
) -> Analysis:
    if not 0 <= rollouts <= MOST_ROLLOUTS:
        raise GinError(N_("The rollouts must number from 0 to {most}"), most=MOST_ROLLOUTS)
    position, views, advice = evaluate(position)
    rolled = _rolled_out(advice, views, rollouts, on_progress) if rollouts else None
    advice = with_rollout(advice, rolled) if rolled else advice
    moves = (
        AnalysedMove(str(advice.playable(option)), each.points, option.cost, each.error, each.outcomes)
        for option, each in zip(advice.options, candidates(advice, rolled), strict=True)
    )
    return Analysis(spell_position(position), tuple(moves), plain(reason(advice, _("Opponent"))))


def evaluate(position: Described | Recorded) -> Evaluation:
    if isinstance(position, Recorded):
        view = position.view()
        return Evaluation(position, [view], advise(view))
    position, views = with_made_up_histories(position)
    return Evaluation(position, views, _averaged(as_remembered(position, views[0]), list(map(advise, views))))


def _averaged(view: View, advices: Sequence[Advice]) -> Advice:
    def means(tables: Sequence[Mapping[Key, float]]) -> dict[Key, float]:
        """A card that one history buries counts as not held in it."""
        keys = dict.fromkeys(key for table in tables for key in table)
        return {key: fmean(table.get(key, 0.0) for table in tables) for key in keys}

    points = means([{each.move: each.expected for each in advice.options} for advice in advices])
    for_match = means([{each.move: each.for_match for each in advice.options} for advice in advices])
    options = (
        each._replace(expected=points[each.move], for_match=for_match[each.move])
        for each in advices[0].options
    )
    return Advice(
        view,
        ranked(list(options)),
        means([advice.holds for advice in advices]),
        means([advice.wants for advice in advices]),
        means([advice.deadwood_at_most for advice in advices]),
        means([advice.loose for advice in advices]),
        means([advice.dangers for advice in advices]),
    )


def _rolled_out(
    advice: Advice, views: Sequence[View], samples: int, on_progress: Callable[[int], None]
) -> Rolled:
    if advice.view.phase is Phase.DEFEND:
        return _certain_defence(advice)
    choices = [Choice(option.move.verb, option.move.card) for option in advice.options]
    plan = Plan(most_samples=max(samples, 2), error=0, outcome_samples=max(256, samples // 4))
    for rollout, _done in roll_out(views, choices, plan, 0, usable_cores()):
        on_progress(rollout.samples)
    return as_rolled(rollout)


def _certain_defence(advice: Advice) -> Rolled:
    (best,) = advice.options
    name, ending = str(best.move), Ending.UNDERCUT if best.expected > 0 else Ending.LOST
    outcomes = {each.value: float(each is ending) for each in Ending}
    return Rolled({name: best.expected}, 0.0, {name: {name: 0.0}}, {name: outcomes})

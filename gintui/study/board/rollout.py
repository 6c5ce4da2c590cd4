"""The board's rollout of one position. It comes in short batches, so that a server can share its workers."""

from gintui.engine.decision import Phase
from gintui.engine.errors import N_, GinError
from gintui.engine.moves import Move
from gintui.review.deep.jobs import BATCH_SAMPLES, MOST_EVENTS, Job, Runner, without_results
from gintui.review.reasons import natural_rival
from gintui.review.results import Rolled
from gintui.study.candidates import Evaluation, pooled

_BEST_MOVES = 4
_ERROR = 0.3
# The fewest give 256 playouts to the end of the deal, for the outcomes.
_LEAST_BATCHES, _MOST_BATCHES = 4, 32


class BoardRollout:
    def __init__(self, evaluation: Evaluation, chosen: Move, earlier: tuple[Move, ...] = ()) -> None:
        """Of the best few moves, the natural one, the chosen one, and those of an earlier rollout."""
        advice = evaluation.advice
        if advice.view.phase is Phase.DEFEND or not advice.options[1:]:
            raise GinError(N_("There is nothing to roll out: the move is certain"))
        if len(advice.view.events) > MOST_EVENTS:
            raise GinError(N_("Only the first {most} moves of a deal can be rolled out"), most=MOST_EVENTS)
        best = (option.move for option in advice.options[:_BEST_MOVES])
        self.moves = tuple(dict.fromkeys((*best, natural_rival(advice).move, *earlier, chosen)))
        self._views, self._batches = evaluation.views, list[Rolled]()
        self.rolled: Rolled | None = None
        self.done = 0.0
        """An estimate, from 0 to 1. It is 1 only at the end."""

    @property
    def samples(self) -> int:
        return BATCH_SAMPLES * len(self._batches)

    async def add_a_batch(self, runner: Runner) -> None:
        number = len(self._batches)
        view = without_results(self._views[number % len(self._views)])
        self._batches.append(await runner.roll_out(Job(view, self.moves, number)))
        self.rolled, count = pooled(self._batches), number + 1
        # The error falls with the root of the samples.
        needed = min(
            max(count * (self.rolled.error / _ERROR) ** 2, _LEAST_BATCHES, len(self._views)), _MOST_BATCHES
        )
        self.done = max(self.done, min(count / needed, 1.0))

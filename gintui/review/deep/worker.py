"""The process that runs rollouts: a pickled job on standard input, and its result on standard output.

A process of its own can be stopped at once, even while numba compiles, and never holds up a screen.
"""

import pickle
import sys
from contextlib import suppress
from time import process_time

from gintui.bots.cores import lower_priority
from gintui.bots.network.evaluator import Choice
from gintui.bots.network.stakes import size_of_stakes
from gintui.bots.rollouts.estimates import Rollout
from gintui.bots.rollouts.rollout import Plan, roll_out
from gintui.engine.errors import N_, GinError
from gintui.engine.moves import Move
from gintui.review.deep.jobs import BATCH_SAMPLES, Job
from gintui.review.deep.process import LENGTH_BYTES, Answer, framed
from gintui.review.results import Rolled
from gintui.text.phrases import Reason

# A smaller error would be lost in the rollout's own bias.
PLAN = Plan(error=0.5, least_samples=160, most_samples=1600, outcome_samples=0)
_BATCH_PLAN = Plan(error=0, most_samples=BATCH_SAMPLES, outcome_samples=BATCH_SAMPLES // 4)


def run_job(job: Job, threads: int) -> Rolled:
    choices = [Choice(move.verb, move.card) for move in job.moves]
    plan = PLAN._replace(error=PLAN.error * size_of_stakes(job.view)) if job.batch is None else _BATCH_PLAN
    seed = len(job.view.events) if job.batch is None else job.batch
    *_, (rollout, _done) = roll_out([job.view], choices, plan, seed, threads)
    rolled = as_rolled(rollout)
    return Rolled(rolled.points, rolled.error, spreads=rolled.spreads) if job.batch is None else rolled


def as_rolled(rollout: Rollout) -> Rolled:
    names = {choice: str(Move(*choice)) for choice in rollout.moves}
    found = {names[choice]: estimate for choice, estimate in rollout.moves.items()}
    return Rolled(
        {name: each.points for name, each in found.items()},
        max(map(rollout.error, names)),
        {name: {names[other]: error for other, error in each.errors.items()} for name, each in found.items()},
        {name: {end.value: share for end, share in each.outcomes.items()} for name, each in found.items()},
        {name: rollout.spread(choice) for choice, name in names.items()},
    )


def main(threads: int, niceness: int) -> None:
    lower_priority(niceness)
    requests, answers, has_compiled = sys.stdin.buffer, sys.stdout.buffer, False
    while length := int.from_bytes(requests.read(LENGTH_BYTES)):
        job, began = pickle.loads(requests.read(length)), process_time()
        try:
            result: Rolled | Reason = run_job(job, threads)
        except GinError as error:
            result = Reason.of(error)
        except Exception as error:  # noqa: BLE001 (only its kind is told, as its text may name a path)
            result = Reason.of(GinError(N_("The rollouts failed: {cause}"), cause=type(error).__name__))
        # The first job also loads or compiles the code, which no player should pay for.
        seconds, has_compiled = process_time() - began if has_compiled else 1.0, True
        answers.write(framed(Answer(result, seconds)))
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main(*map(int, sys.argv[1:]))

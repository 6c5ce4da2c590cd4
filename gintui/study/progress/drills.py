"""The queue of a player's own mistakes. FSRS decides when each comes back."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

import fsrs
import msgspec

from gintui.study.progress.history import FoundFault
from gintui.study.stored import MAX_STABILITY, Schedule, key_of

AGAIN_AFTER = timedelta(minutes=3)
_SCHEDULER = fsrs.Scheduler(
    learning_steps=(AGAIN_AFTER,), relearning_steps=(AGAIN_AFTER,), maximum_interval=365, enable_fuzzing=False
)


class Queue(NamedTuple):
    due: list[FoundFault]
    """The longest overdue first."""
    new: list[FoundFault]
    """The costliest of the latest match first."""
    failed: list[FoundFault]
    """Just now, so they are not yet due. They are asked early if there is nothing else."""
    next_due: datetime | None

    @property
    def in_order(self) -> list[FoundFault]:
        return [*self.due, *self.new, *self.failed]


def queue_of(faults: Iterable[FoundFault], schedules: Mapping[str, Schedule], now: datetime) -> Queue:
    drills = {key_of(each.fault.position): each for each in faults if each.fault.can_be_drilled}
    new = [each for key, each in drills.items() if key not in schedules]
    new.sort(key=lambda each: (each.match.updated, each.fault.loss), reverse=True)
    times = sorted((schedules[key].due, key) for key in drills if key in schedules)
    # A wait of days ends as its last day begins, so that the hour at which one practises does not matter.
    tomorrow = (now.astimezone() + timedelta(1)).replace(hour=0, minute=0, second=0, microsecond=0)
    due, failed, later = [], [], []
    for time, key in times:
        if now < time <= now + AGAIN_AFTER:
            failed.append(drills[key])
        elif time < tomorrow:
            due.append(drills[key])
        else:
            later.append(time)
    return Queue(due, new, failed, next(iter(later), None))


def rescheduled(before: Schedule | None, passed: bool, now: datetime) -> Schedule:
    card = fsrs.Card(0)
    if before:
        state, last = fsrs.State(before.state), min(before.last_review, now)
        if AGAIN_AFTER < (early := before.due - now) < timedelta(1):
            # FSRS counts whole days, and would take a drill asked earlier on its day for a day younger.
            last = max(last, datetime.min.replace(tzinfo=last.tzinfo) + early) - early
        # There is only one step, and FSRS fails on a card that is being learnt and has none.
        step = None if state is fsrs.State.Review else 0
        card = fsrs.Card(0, state, step, before.stability, before.difficulty, before.due, last)
    after, _log = _SCHEDULER.review_card(card, fsrs.Rating.Good if passed else fsrs.Rating.Again, now)
    after.stability = min(after.stability or 0, MAX_STABILITY)
    return msgspec.convert(after.to_dict(), Schedule)

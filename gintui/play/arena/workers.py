"""Shares an arena's games among processes.

Each process plays its whole share, rather than a task at a time from a pool, so that an external program
starts once in it and is stopped however the arena ends.
"""

import multiprocessing
import signal
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from gintui.engine.errors import N_, GinError
from gintui.play.arena.games import Contest, GameResult, open_player, play_games
from gintui.play.arena.signals import exiting_on_signals
from gintui.storage.errors import from_system


def play_contest(contest: Contest, jobs: int) -> Generator[GameResult, None, None]:
    """Each game as it ends. The games themselves do not depend on the number of jobs."""
    jobs = min(jobs, contest.games)
    if jobs == 1:
        yield from play_games(contest, range(contest.games))
        return
    with ExitStack() as cleanup:
        # A wrong name is refused before any process starts.
        for name in contest.players:
            open_player(name, cleanup)
        shares = (range(job, contest.games, jobs) for job in range(jobs))
        try:
            due = {_start_worker(contest, share, cleanup): len(share) for share in shares}
        except OSError as error:
            raise GinError(
                N_("Cannot start {jobs} jobs: {cause}"), jobs=jobs, cause=from_system(error)
            ) from None
        while busy := [pipe for pipe, games in due.items() if games]:
            for pipe in cast(list[Connection], wait(busy)):
                due[pipe] -= 1
                yield _receive(pipe)
        # Each worker closes its pipe once its programs have had time to exit.
        for pipe in due:
            wait([pipe])


def _start_worker(contest: Contest, numbers: range, cleanup: ExitStack) -> Connection:
    # Not forked: the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(contest, numbers, sender))
    with sender:
        worker.start()
    cleanup.enter_context(receiver)
    cleanup.callback(worker.join)
    cleanup.callback(worker.terminate)
    return receiver


def _receive(pipe: Connection) -> GameResult:
    try:
        message: GameResult | GinError = pipe.recv()
    except EOFError:
        raise GinError(N_("One of the arena's processes stopped before its games were played")) from None
    if isinstance(message, GinError):
        raise message
    return message


def _work(contest: Contest, numbers: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    with exiting_on_signals(), suppress(BrokenPipeError), closing(play_games(contest, numbers)) as games:
        try:
            for game in games:
                pipe.send(game)
        except GinError as error:
            pipe.send(error)

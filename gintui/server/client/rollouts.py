"""The rollout `Runner` of a player on a server."""

from itertools import count

from gintui.engine.errors import GinError
from gintui.review.deep.jobs import Job
from gintui.review.results import Rolled
from gintui.server.client.connection import Connection
from gintui.server.rpc import protocol as calls


class RemoteRollouts:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._numbers = connection, count()

    async def roll_out(self, job: Job) -> Rolled:
        number = next(self._numbers)
        await self._connection.ask(calls.RollOut(number, job))
        # The answer to a cancelled job may still come first.
        while (done := await self._connection.rollouts.get()).number != number:
            pass
        if done.rolled is None:
            assert done.refusal
            raise GinError(done.refusal.template, **done.refusal.values)
        return done.rolled

    async def close(self) -> None:
        self._connection.tell(calls.CancelRollout())

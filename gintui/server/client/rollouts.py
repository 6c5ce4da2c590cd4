"""The rollout `Runner` of a player on a server."""

import asyncio
from itertools import count

from gintui.review.deep.jobs import Job
from gintui.review.results import Rolled
from gintui.server.client.connection import Connection
from gintui.server.rpc import protocol as calls


class RemoteRollouts:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._numbers = connection, count()
        # The server keeps one job for each player.
        self._one_at_a_time = asyncio.Lock()

    async def roll_out(self, job: Job) -> Rolled:
        async with self._one_at_a_time:
            number = next(self._numbers)
            try:
                await self._connection.ask(calls.RollOut(number, job))
                # The answer to a cancelled job may still come first.
                while (done := await self._connection.rollouts.get()).number != number:
                    pass
            except asyncio.CancelledError:
                self._connection.tell(calls.CancelRollout())
                raise
        if done.refusal:
            raise done.refusal.as_error()
        assert done.rolled
        return done.rolled

    async def close(self) -> None:
        """The server's workers stay, for the other players."""

"""Rollouts on a server, with a real worker process."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest

from gintui import GinError
from gintui.bots.rollouts import extra
from gintui.review.deep import process
from gintui.server import rate_limit
from gintui.server.client.rollouts import RemoteRollouts
from tests.review.test_deep import any_job
from tests.support import fake_rollouts
from tests.support.club import Club
from tests.support.matches import dealt


@pytest.fixture
def club_with(tmp_path, monkeypatch, folders, request):
    folders.data.mkdir()
    if not request.node.get_closest_marker("deep"):
        monkeypatch.setattr(process, "WORKER_MODULE", fake_rollouts.__name__)
        monkeypatch.setattr(extra, "is_installed", lambda: True)

    @asynccontextmanager
    async def opened(**limits):
        club = Club(tmp_path / "server", **limits)
        try:
            yield club
        finally:
            await club.close()

    return opened


def roll_out(member):
    return RemoteRollouts(member.connection).roll_out(any_job())


async def test_players_share_one_process_of_the_lowest_priority_and_no_move_waits_for_it(club_with, folders):
    async with club_with() as club:
        ann, bob = await club.enter("ann"), await club.enter("bob")
        chair = await ann.sit(duel := await club.duel(ann, bob, dealt()))
        (folders.data / "hold").touch()
        waiting = asyncio.gather(roll_out(ann), roll_out(bob))
        await chair.play("pass")
        assert (len(club.on_disk(duel).current.moves), waiting.done()) == (1, False)
        (folders.data / "hold").unlink()
        assert await waiting == [fake_rollouts.favouring_the_last(any_job())] * 2
        (worker,) = club.services.rollouts._workers
        assert os.getpriority(os.PRIO_PROCESS, worker._process.pid) == 19


async def test_a_used_quota_refuses_that_player_alone_until_it_refills(club_with, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rate_limit, "monotonic", lambda: now[0])
    # A worker's first job counts as one second.
    async with club_with(rollout_minutes=0.01) as club:
        ann, bob = await club.enter("ann"), await club.enter("bob")
        await roll_out(ann)
        await ann.drop()
        with pytest.raises(GinError, match=r"try again in 240[01] min"):
            await roll_out(ann := await club.enter("ann"))
        assert await roll_out(bob)
        now[0] += 2401 * 60
        assert await roll_out(ann)


async def test_two_jobs_of_one_player_are_both_answered(club_with):
    async with club_with() as club:
        runner = RemoteRollouts((await club.enter("ann")).connection)
        first, second = await asyncio.gather(runner.roll_out(any_job()), runner.roll_out(any_job()))
        assert first == second


async def test_guests_from_one_address_share_a_quota(club_with):
    async with club_with(rollout_minutes=0.01) as club:
        await roll_out(await club.enter("ann", guest=True, network="192.0.2.1"))
        with pytest.raises(GinError, match="used your share"):
            await roll_out(await club.enter("bob", guest=True, network="192.0.2.1"))
        assert await roll_out(await club.enter("eve", guest=True, network="192.0.2.2"))


async def test_a_cancelled_job_is_paid_for_and_a_crash_costs_one_job(club_with, folders):
    async with club_with(rollout_minutes=0.01) as club:
        ann, bob = await club.enter("ann"), await club.enter("bob")
        (folders.data / "hold").touch()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(roll_out(ann), 0.05)
        await ann.caught_up()
        (folders.data / "hold").unlink()
        assert await roll_out(bob)
        with pytest.raises(GinError, match="used your share"):
            await roll_out(ann)
        (folders.data / "crash").touch()
        with pytest.raises(GinError, match="stopped early"):
            await roll_out(bob)
        (folders.data / "crash").unlink()
        assert await roll_out(bob)


@pytest.mark.parametrize("limit", ["rollout_workers", "rollout_minutes"])
async def test_the_operator_can_turn_them_off(club_with, limit):
    async with club_with(**{limit: 0}) as club:
        with pytest.raises(GinError, match="does not run rollouts"):
            await roll_out(await club.enter("ann"))


async def test_without_the_extra_the_player_sees_the_command_and_no_path(club_with, monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    async with club_with() as club:
        with pytest.raises(GinError, match=r'the operator can run pip install "gintui\[deep\]"'):
            await roll_out(await club.enter("ann"))


@pytest.mark.deep
async def test_the_server_finds_what_a_player_at_home_finds(club_with):
    home = process.WorkerProcess(threads=2)
    async with club_with() as club:
        assert await roll_out(await club.enter("ann")) == await home.roll_out(any_job())
    await home.close()

"""The deep review: which decisions it rolls out, how it keeps them, and its process."""

import asyncio
import os
import shlex
import sys

import psutil
import pytest

from gintui import GinError, Match, save
from gintui.bots.rollouts import extra
from gintui.engine.decision import Phase
from gintui.review import deal_review
from gintui.review.coach import MatchReview
from gintui.review.deep import process, store, worker
from gintui.review.deep.jobs import deepened, jobs_of
from tests.support import fake_rollouts
from tests.support.commands import run_here
from tests.support.fake_rollouts import FakeRunner
from tests.support.matches import saved
from tests.support.positions import SIX_DEALS

ONE_DEAL = Match.new(SIX_DEALS.rules).deal(SIX_DEALS.deals[0].deck, SIX_DEALS.deals[0].dealer)
for move in SIX_DEALS.deals[0].moves:
    ONE_DEAL = ONE_DEAL.apply(move)


def any_job():
    return next(iter(jobs_of(deal_review.review_deal(SIX_DEALS, 1)).values()))


@pytest.fixture
def fake_worker(monkeypatch, folders):
    folders.data.mkdir()
    monkeypatch.setattr(process, "WORKER_MODULE", fake_rollouts.__name__)


async def reviewed(match, folder, runner=None):
    review = MatchReview(match, None, folder)
    while not review.is_complete:
        await review.add_a_deal()
    while runner and review.has_rollouts_to_do:
        await review.add_a_rollout(runner)
    return review


def test_every_close_or_faulted_decision_gets_a_job_with_only_the_movers_view():
    kinds = set()
    for number in range(1, 4):
        deal = deal_review.review_deal(SIX_DEALS, number)
        jobs = jobs_of(deal)
        for verdict in (each for each in deal.verdicts if each.advice.view.phase is not Phase.DEFEND):
            best, second, *_ = verdict.advice.options
            is_close, is_other = best.expected - second.expected < second.error, verdict.played != best
            kinds.add((is_close, is_other))
            assert verdict.move in jobs or not (is_close or is_other)
            if job := jobs.get(verdict.move):
                assert {best.move, verdict.played.move} <= set(job.moves)
                assert (job.view.seat, job.view.opponent_hand) == (verdict.seat, None)
        assert len(jobs) < len(deal.verdicts)
    assert len(kinds) == 4


async def test_rollouts_change_the_verdicts_and_are_kept_for_any_match_with_that_deal(folders):
    quick = await reviewed(ONE_DEAL, folders.data)
    deep = await reviewed(ONE_DEAL, folders.data, runner := FakeRunner())
    assert (quick.is_deep, deep.is_deep, deep.rollouts) == (False, True, (len(runner.jobs),) * 2)
    rolled_out = [verdict.advice.best for verdict in deep.deals[1].verdicts if verdict.advice.is_rolled_out]
    assert rolled_out == [job.moves[-1] for job in runner.jobs]
    longer = await reviewed(SIX_DEALS, folders.data)
    assert (longer.deals[1], longer.is_deep) == (deep.deals[1], False)
    assert (await reviewed(ONE_DEAL, None)).deals == quick.deals != deep.deals


@pytest.mark.parametrize("change", ["damage", "method"])
async def test_rollouts_that_are_damaged_or_of_other_weights_are_made_again(folders, monkeypatch, change):
    await reviewed(ONE_DEAL, folders.data, FakeRunner())
    (file,) = (folders.data / "rollouts").iterdir()
    if change == "damage":
        file.write_bytes(file.read_bytes()[:-1])
    else:
        monkeypatch.setattr(store, "METHOD", 0)
    assert (await reviewed(ONE_DEAL, folders.data)).rollouts[0] == 0


def test_only_the_latest_deals_are_kept(folders, monkeypatch):
    monkeypatch.setattr(store, "MOST_DEALS", 2)
    for number in (1, 2, 3):
        kept = store.DealStore(folders.data, SIX_DEALS, number)
        kept.add(1, fake_rollouts.favouring_the_last(any_job()))
        os.utime(kept._path, (number, number))
    assert [bool(store.DealStore(folders.data, SIX_DEALS, each).results) for each in (1, 2, 3)] == [
        False,
        True,
        True,
    ]


@pytest.mark.usefixtures("fake_worker")
async def test_a_crashed_worker_is_reported_and_a_cancelled_one_is_stopped(folders):
    worker, job = process.WorkerProcess(threads=1), any_job()
    (folders.data / "crash").touch()
    with pytest.raises(GinError, match="stopped early"):
        await worker.roll_out(job)
    (folders.data / "crash").rename(folders.data / "fail")
    with pytest.raises(GinError, match=r"failed: ImportError$"):
        await worker.roll_out(job)
    (folders.data / "fail").unlink()
    assert await worker.roll_out(job) == fake_rollouts.favouring_the_last(job)
    (folders.data / "hold").touch()
    number = worker._process.pid
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.roll_out(job), 0.05)
    assert not psutil.pid_exists(number)


@pytest.mark.parametrize("missing", [{"numba"}, {"numba", "pip"}], ids=["pip", "uv"])
def test_without_the_extra_the_command_says_how_to_install_it(capsys, monkeypatch, folders, missing):
    monkeypatch.setattr(extra, "find_spec", lambda name: None if name in missing else name)
    save(saved(ONE_DEAL), folders.save_path("m"))
    python = shlex.quote(sys.executable)
    installer = f"uv pip install --python {python}" if "pip" in missing else f"{python} -m pip install"
    assert run_here(capsys, "review", "m", "--deep").refused_with(f'{installer} "gintui[deep]"')


@pytest.mark.deep
def test_a_job_gives_the_spread_of_each_move_behind_the_best():
    rolled = worker.run_job(any_job(), threads=1)
    best, *others = sorted(rolled.points, key=rolled.points.get, reverse=True)
    assert (rolled.spreads[best], min(map(rolled.spreads.get, others)) > 5 * rolled.error) == (0, True)


@pytest.mark.deep
def test_the_command_rolls_out_a_match_and_keeps_the_result(capsys, folders):
    def decisions(*flags):
        return run_here(capsys, "review", "m", "--json", *flags).objects[0]["decisions"]

    save(saved(ONE_DEAL), folders.save_path("m"))
    quick, deep = decisions(), decisions("--deep")
    changed = [(before, after) for before, after in zip(quick, deep, strict=True) if before != after]
    jobs = jobs_of(review := deal_review.review_deal(ONE_DEAL, 1))
    assert len(changed) == len(jobs) > 3
    expected = deepened(review, {number: worker.run_job(job, threads=1) for number, job in jobs.items()})
    assert [(after["rolled_out"], after["loss"], after["error"]) for _before, after in changed] == [
        (True, round(each.loss, 1), round(each.played.error, 1))
        for each in expected.verdicts
        if each.move in jobs
    ]
    assert decisions() == deep

from asyncio import to_thread
from datetime import timedelta
from random import Random

import pytest

from gintui import GinError
from gintui.bots.levels import LEVELS
from gintui.play.clock import DAY
from gintui.play.club.daily import GetDailyRanking, GetDailySeed, ReportDaily
from gintui.play.seat import Play
from gintui.study import daily
from gintui.study.stored import StudyFiles
from tests.support.club import Club

pytestmark = pytest.mark.usefixtures("time")


class _WithoutChance:
    """`casual` breaks ties at random, but a score of 0 needs the same moves each time, as `master` makes."""

    def choose(self, view, _rng):
        return LEVELS["casual"].choose(view, Random(0))

    def __getattr__(self, name):
        return getattr(LEVELS["casual"], name)


@pytest.fixture(autouse=True)
def a_quick_master(monkeypatch):
    monkeypatch.setitem(LEVELS, "master", _WithoutChance())
    monkeypatch.setattr(daily, "_MASTER", _WithoutChance())


async def play(member, number, level, seed):
    """Returns the player's points."""
    seat = await to_thread(
        daily.open_deal, StudyFiles(member.library.study), member.lobby.today, number, "x", seed
    )
    while not (update := await seat.receive()).view.result:
        if update.view.decision:
            seat.send(Play(update.revision, LEVELS[level].choose(update.view, Random(0))))
    await seat.leave()
    return update.view.result.points_for(0)


async def test_the_seeds_are_the_clubs_own_and_are_given_only_to_members_on_the_day(
    club, pair, time, tmp_path
):
    day, other = pair[0].lobby.today, Club(tmp_path / "other")
    ours, bobs, theirs = [
        await each.lobby.ask(GetDailySeed(day, 1)) for each in (*pair, await other.enter("ann"))
    ]
    await other.close()
    for member, query, refusal in (
        (pair[0], GetDailySeed(day + timedelta(1), 1), "not one of today's"),
        (pair[0], GetDailySeed(day, 4), "not one of today's"),
        (await club.enter("eve", guest=True), GetDailySeed(day, 1), "for members"),
    ):
        with pytest.raises(GinError, match=refusal):
            await member.lobby.ask(query)
    time.now += DAY
    tomorrows = await pair[0].lobby.ask(GetDailySeed(pair[0].lobby.today, 1))
    assert (ours == bobs, len({ours, theirs, tomorrows})) == (True, 3)


async def test_the_ranking_has_each_members_first_attempt_at_the_clubs_deals_and_nothing_else(club, pair):
    (ann, bob), cat, day = pair, await club.enter("cat"), pair[0].lobby.today
    seeds = {number: await ann.lobby.ask(GetDailySeed(day, number)) for number in (1, 2, 3)}
    for number, seed in seeds.items():
        await play(ann, number, "casual", seed)
        await play(cat, number, "casual", None)
    bobs = sum([await play(bob, number, "beginner", seed) for number, seed in seeds.items()])
    for number in seeds:
        for member, masters in ((bob, 0), (bob, -50), (cat, 0)):
            await member.lobby.ask(ReportDaily(day, number, masters))
    async with ann.playing() as user:
        await user.pick_patiently("Study", "Daily deals")
        assert f"{1 + (bobs > 0)} of 2" in user.text
    assert {each.name: each.score for each in await cat.lobby.ask(GetDailyRanking(day))} == {
        "ann": 0,
        "bob": bobs,
    }

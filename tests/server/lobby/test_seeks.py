import pytest

from gintui import GinError
from gintui.play.club.chat import Relation, SetRelation
from gintui.play.lobby import Seek
from tests.support.club_life import LIVE, RATED


async def seeking(club, time, **ratings):
    members = [await club.enter(name) for name in ratings]
    for member, value in zip(members, ratings.values(), strict=True):
        club.sql(
            "INSERT INTO ratings VALUES (:id, :value, 60, :now)",
            id=member.account.id,
            value=value,
            now=time.now,
        )
        await member.lobby.ask(Seek(True))
        time.now += 0.1
    return members


async def test_the_nearest_ratings_are_paired_and_a_wider_gap_is_accepted_with_time(club, time):
    ann, bob, cat, _dan = await seeking(club, time, ann=1800, bob=1400, cat=1750, dan=1100)
    assert [await each.told() for each in (ann, bob, cat)] == [
        ["cat is ready to play"],
        [],
        ["ann is ready to play"],
    ]
    assert [player.name for player in (await ann.room()).players if player.is_seeking] == ["bob", "dan"]
    await club.wait(time, 19)
    assert await bob.told() == []
    await club.wait(time, 1)
    (notice,) = await bob.notices()
    assert (notice.is_urgent, (await (await bob.sit(notice.begun)).look()).table.terms) == (True, RATED)
    with pytest.raises(GinError, match="Your clock is running"):
        await bob.lobby.ask(Seek(True))


async def test_nobody_is_paired_who_has_stopped_left_or_blocked_and_a_guests_match_is_unrated(club, time):
    ann, bob, cat, dan = [await club.enter(name) for name in ("ann", "bob", "cat", "dan")]
    await dan.lobby.ask(SetRelation("cat", Relation.BLOCKED))
    await ann.lobby.ask(Seek(True))
    await ann.lobby.ask(Seek(False))
    await bob.lobby.ask(Seek(True))
    await bob.drop()
    for member in (cat, dan):
        await member.lobby.ask(Seek(True))
        await club.wait(time, 100)
    assert club.sql("SELECT id FROM matches") == []
    await (await club.enter("eve", guest=True)).lobby.ask(Seek(True))
    (notice,) = await cat.notices()
    assert (await (await cat.sit(notice.begun)).look()).table.terms == LIVE

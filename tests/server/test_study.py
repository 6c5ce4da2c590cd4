"""Study on a server."""

from asyncio import to_thread
from datetime import UTC, date, datetime
from random import Random

from gintui.play.seat import Play
from gintui.study import daily
from gintui.study.stored import RECORDS, Bookmark, DailyResult, StudyFiles
from tests.play.test_local_seat import receive
from tests.support.matches import dealt, random_move
from tests.support.positions import SIX_DEALS, TYPED


async def test_each_account_has_its_own_records(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    async with ann.playing() as user:
        await user.paste(TYPED)
        await user.press("b", "escape")
        await user.pick_patiently("Study", "Puzzles", "Take or draw")
        await user.press("d", "escape")
        await user.pick_patiently("Daily deals")
        await user.press("enter")
        assert await user.sees("ann : Master")
    files = [StudyFiles((await club.enter(member.account.name)).library.study) for member in (ann, bob)]
    assert [[len(getattr(each, name).read()) for name in RECORDS] for each in files] == [
        [1, 0, 1, 0],
        [0] * 4,
    ]


async def test_only_the_finished_deals_of_a_match_between_people_can_be_studied(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    async with ann.playing() as user:
        await user.pick_patiently("Study", "Drills")
        assert "No drills yet" in user.text
        await user.press("escape")
        await user.pick("Your turn")
        await user.press("a")
        await user.paste(TYPED)
        assert ("Analysis" in user.text, "Pasted text is ignored" in user.text) == (False, True)
    await club.duel(ann, bob, SIX_DEALS)
    async with bob.playing() as user:
        await user.pick_patiently("Study", "Drills")
        assert "Find the best move" in user.text


async def test_linking_two_accounts_keeps_the_study_of_both(club):
    ann, laptop, now, day = (
        await club.enter("ann"),
        await club.enter("laptop"),
        datetime.now(UTC),
        date(2027, 1, 1),
    )
    ours, theirs = StudyFiles(ann.library.study), StudyFiles(laptop.library.study)
    await to_thread(ours.bookmarks.change, {"both": Bookmark(now, "ann's")})
    await to_thread(
        theirs.bookmarks.change, {"both": Bookmark(now, "laptop's"), "other": Bookmark(now, "other")}
    )
    await to_thread(theirs.daily.change, {"day": DailyResult(1, 2)})
    seat = await to_thread(daily.open_deal, theirs, day, 1, "laptop")
    update = await receive(seat)
    while not update.view.decision:
        update = await receive(seat)
    seat.send(Play(update.revision, random_move(update.view, Random(0))))
    await seat.leave()
    await laptop.lobby.link(await ann.lobby.link_code())
    ours = StudyFiles((await club.enter("ann")).library.study)
    assert [each.name for each in ours.bookmarks.read().values()] == ["ann's", "other"]
    assert len(ours.daily.read()) == 1
    resumed = await receive(seat := await to_thread(daily.open_deal, ours, day, 1, "ann"))
    await seat.leave()
    assert len(resumed.view.events) > len(update.view.events)

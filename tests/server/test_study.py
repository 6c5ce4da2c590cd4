"""Study on a server."""

from datetime import UTC, date, datetime

from gintui.server import account_removal
from gintui.study import daily
from gintui.study.stored import Bookmark, DailyResult, StudyFiles
from tests.play.test_local_seat import receive
from tests.support.matches import dealt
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
    counts = [[len(each.read()) for each in StudyFiles(member.folders).all_records] for member in (ann, bob)]
    assert counts == [[1, 0, 1, 0], [0] * 4]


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
    ours, theirs = StudyFiles(ann.folders), StudyFiles(laptop.folders)
    ours.bookmarks.change({"both": Bookmark(now, "ann's")})
    theirs.bookmarks.change({"both": Bookmark(now, "laptop's"), "other": Bookmark(now, "other")})
    theirs.daily.change({"day": DailyResult(1, 2)})
    await receive(seat := daily.open_deal(theirs, day, 1, "laptop"))
    await seat.leave()
    await laptop.drop()
    account_removal.link_key(club.services, laptop.key, laptop.account.id, ann.account.id)
    await account_removal.purge(club.services, laptop.account.id)
    assert [each.name for each in ours.bookmarks.read().values()] == ["ann's", "other"]
    assert (len(ours.daily.read()), ours.daily_deals.save_path(daily.deal_key(day, 1)).exists()) == (1, True)

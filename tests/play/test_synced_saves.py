"""What sync tools and wrong clocks do to the saves folder."""

import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from gintui import load, save
from gintui.cli.resume import _find_latest
from gintui.engine.match import positions
from gintui.engine.moves import PASS
from gintui.play.library import latest_unfinished
from gintui.play.seat import Play
from gintui.review.statistics import counted_once, records
from gintui.storage import match_actions
from gintui.storage.listing import list_matches
from gintui.storage.sort_matches import latest_first
from gintui.storage.summaries import Summary, summarize
from gintui.study.progress.history import History
from gintui.text.phrases import explain, plain
from tests.play.test_local_seat import receive, seat_for
from tests.support.matches import NORTH, SOUTH, dealt, played, saved
from tests.support.positions import SIX_DEALS
from tests.support.screens import MATCH_ID, playing

NOON, DAY = datetime(2020, 1, 31, 12, tzinfo=UTC), timedelta(days=1)
IN_DEAL_FOUR = positions(SIX_DEALS, 4)[1]


def on_disk(folders):
    return {load(path).match for path in folders.saves.glob("*.json")}


def sound(folders):
    return [match for match in list_matches(folders).matches if isinstance(match, Summary)]


async def test_a_save_put_back_during_play_is_announced_once_and_both_are_kept(folders):
    seat = seat_for(folders, saved(dealt(), (NORTH, SOUTH)))
    earlier, updates = folders.save_path("m").read_bytes(), [await receive(seat)]
    for revision in range(3):
        seat.send(Play(revision, PASS))
        updates.append(await receive(seat))
        folders.save_path("m").write_bytes(earlier)
    await seat.leave()
    assert [bool(update.announcement) for update in updates] == [False, False, True, False]
    assert "replaced this match's save" in plain(explain(updates[2].announcement))
    assert on_disk(folders) == {dealt(), played(dealt(), "pass", "pass")}


async def test_the_table_shows_that_the_save_was_replaced(folders):
    async with playing(folders, saved(dealt())) as user:
        save(saved(dealt(), title="Earlier"), folders.save_path(MATCH_ID))
        await user.press("t")
        await user.sees("Another program replaced this match's save.")


@pytest.mark.parametrize(("synced", "kept"), [(0, {0, 1}), (2, {2})])
async def test_leaving_saves_again_only_if_the_synced_copy_lacks_a_move(folders, synced, kept):
    seat = seat_for(folders, saved(dealt(), (NORTH, SOUTH)))
    await receive(seat)
    seat.send(Play(0, PASS))
    await receive(seat)
    save(saved(played(dealt(), *["pass"] * synced), (NORTH, SOUTH)), folders.save_path("m"))
    assert await seat.leave() is None
    assert {len(match.current.moves) for match in on_disk(folders)} == kept


@pytest.mark.parametrize(
    "copy",
    [saved(SIX_DEALS, created=NOON), saved(IN_DEAL_FOUR, created=NOON), saved(IN_DEAL_FOUR)],
    ids=["conflicted copy", "earlier copy", "earlier copy from before gintui dated it"],
)
def test_a_copy_adds_nothing_to_the_statistics(folders, copy):
    save(saved(SIX_DEALS, created=NOON, updated=NOON), folders.save_path("m"))
    alone = records(sound(folders))
    save(copy, folders.save_path("m (conflicted copy)"))
    (everyone, _) = records(sound(folders))
    assert (everyone.deals, len(everyone.matches), everyone.points_for) == (6, 1, alone[0].points_for)
    assert [match.finished_deals for match in counted_once(sound(folders))] == [6]


def test_an_exact_copy_of_a_file_with_no_dates_adds_nothing(folders):
    save(saved(SIX_DEALS), folders.save_path("m"))
    shutil.copy2(folders.save_path("m"), folders.save_path("m (conflicted copy)"))
    assert records(sound(folders))[0].deals == 6


def test_a_rescued_copy_adds_nothing_once_its_original_is_whole_again(folders):
    save(saved(SIX_DEALS, created=NOON), folders.save_path("m"))
    whole = folders.save_path("m").read_bytes()
    folders.save_path("m").write_bytes(whole[:-400])
    match_actions.rescue(folders, "m")
    assert 0 < records(sound(folders))[0].deals < 6
    folders.save_path("m").write_bytes(whole)
    assert records(sound(folders))[0].deals == 6


def forked():
    """Three deals of `SIX_DEALS`, then a gin of its own."""
    start = positions(SIX_DEALS, 3)[-1]
    gin = "knock KC: AS AH AD AC / 5D 6D 7D / 2C 3C 4C"
    hands = "AS AH AD AC 5D 6D 2C 3C 4C KC", "2S 4S 6S 9S JH 8H TD QD 7C 9C"
    match = dealt(*hands, "take", gin, before=start, dealer=None)
    return match.apply(match.view(match.turn).decision.best_defence())


def test_copies_that_were_both_played_on_each_add_their_own_deals(folders):
    for name, match in (("long", SIX_DEALS), ("fork", forked())):
        save(saved(match, created=NOON), folders.save_path(name))
    everyone, gin = records(sound(folders))[0], forked().sheet.results[-1]
    assert everyone.deals == 7
    assert everyone.points_for + everyone.points_against == sum(SIX_DEALS.scores) + gin.points
    assert {match.id: match.shared_deals for match in counted_once(sound(folders))} == {"long": 0, "fork": 3}


async def test_the_coach_reviews_shared_deals_once(folders):
    for name, match in (("long", SIX_DEALS), ("fork", forked())):
        save(saved(match, created=NOON), folders.save_path(name))
    async with playing(folders) as user:
        await user.pick("Statistics")
        await user.press("c")
        await user.app.workers.wait_for_complete()
    history = History(folders.data)
    assert sorted(history.totals(match).deals for match in counted_once(sound(folders))) == [1, 6]


def test_the_same_cards_played_twice_are_two_matches():
    twice = [summarize("id", saved(SIX_DEALS, created=time), NOON) for time in (NOON, NOON + DAY)]
    assert records(twice)[0].deals == 12


@pytest.mark.parametrize("file_is_ahead_too", [False, True])
def test_saves_stamped_ahead_come_after_the_match_just_played(folders, file_is_ahead_too):
    now = datetime.now(UTC)
    save(saved(dealt(), updated=NOON), folders.save_path("old"))
    save(saved(dealt(), updated=now), folders.save_path("played"))
    ahead = [f"ahead{number}" for number in range(9)]
    for name in ahead:
        save(saved(dealt(), updated=now + 7 * DAY), folders.save_path(name))
        if file_is_ahead_too:
            os.utime(folders.save_path(name), ((now + 7 * DAY).timestamp(),) * 2)
    assert _find_latest(folders)[1].id == "played"
    matches = list_matches(folders).matches
    assert [match.id for match in matches] == ["played", *reversed(ahead), "old"]
    assert latest_unfinished(matches).id == "played"


def test_a_stamp_that_was_ahead_stays_behind_when_its_day_has_passed():
    ahead = summarize("ahead", saved(dealt(), updated=NOON + 7 * DAY), NOON, written=NOON)
    later = summarize("later", saved(dealt(), updated=NOON + DAY), NOON + DAY)
    assert latest_first([ahead, later]) == [later, ahead]

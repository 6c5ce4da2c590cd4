"""Taking a move back in practice, and playing on against any level."""

import pytest

from gintui import GinError, load
from gintui.engine.match import positions
from gintui.play.referee import Referee
from gintui.play.seat import Archive, TakeBack
from gintui.play.transitions import with_move_taken_back
from gintui.storage.saved_match import Moment, Player
from gintui.text.roster import Lineup
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, NORTH, SOUTH, dealt, saved
from tests.support.positions import POSITIONS, SIX_DEALS
from tests.support.screens import playing

OLD = ("Ann", "Bob")


def test_it_goes_back_over_the_reply_a_forced_draw_and_the_practices_own_start():
    match = dealt(KNOCKER, DEFENDER, "pass", "pass", "draw")
    record = saved(match, practice=Moment(1, 3), earlier_players=(Lineup(1, 3, OLD),), hints=(Moment(1, 3),))
    back = with_move_taken_back(record, 0)
    assert (back.match, back.details.hints) == (dealt(), ())
    assert (back.details.practice, back.details.earlier_players) == (Moment(1, 0), (Lineup(1, 0, OLD),))
    with pytest.raises(GinError, match="no move to take back"):
        with_move_taken_back(back, 0)


@pytest.mark.parametrize("record", [saved(dealt()), saved(dealt(), (NORTH, SOUTH), practice=Moment(1, 0))])
async def test_the_referee_allows_it_only_in_practice_against_a_bot(record):
    with pytest.raises(GinError, match="only in practice"):
        await Referee(record).handle(0, TakeBack(0))


async def test_at_the_table_u_takes_back_one_move_and_the_save_follows(folders):
    match = POSITIONS["draw"].match
    async with playing(folders, saved(match, practice=Moment(1, 0))) as user:
        before, moves = user.text, user.moves
        await user.press("d", "0", "enter")
        assert len(user.moves) >= len(moves) + 4
        await user.press("u")
        assert (user.moves, "You drew" in user.text) == ([*moves, "draw"], True)
        await user.click("Undo")
        assert (user.moves, user.text) == (moves, before)


async def test_a_knock_that_ended_the_match_can_be_taken_back(folders):
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, target=5)
    async with playing(folders, saved(match, practice=Moment(1, 0), at_showdown=True)) as user:
        await user.press("u")
        assert (user.moves, user.saved.match.winner, "k Knock" in user.footer) == (["take"], None, True)


async def test_outside_practice_the_key_says_why_not(folders):
    async with playing(folders, POSITIONS["discard"]) as user:
        await user.press("u")
        assert ("only in practice" in user.text, "Undo" in user.footer) == (True, False)


@pytest.mark.parametrize(("keys", "level"), [((), "expert"), (("left", "left"), "beginner")])
async def test_practice_is_against_the_matchs_own_level_unless_another_is_chosen(folders, keys, level):
    archive = Archive.of(saved(positions(SIX_DEALS, 2)[-1], (NORTH, Player("Expert", "expert"))))
    async with playing(folders, replay=(archive, 2)) as user:
        await user.press("p", *keys, "enter")
        await user.sees("practice")
    (path,) = folders.saves.iterdir()
    assert {player.level for player in load(path).players} == {None, level}

from gintui.engine.cards import spell
from gintui.storage.hand_layout import Order
from tests.support.matches import dealt, saved
from tests.support.positions import POSITIONS
from tests.support.screens import FROZEN, playing


async def test_a_grouping_is_marked_as_it_changes_and_kept_by_the_table_and_the_save(folders):
    async with playing(folders, POSITIONS["discard"]) as user:
        await user.press("m")
        assert "Deadwood 17, the least there can be" in user.text
        await user.press("9", "<", "0", "space")
        assert "not a meld" in user.text
        await user.press("5", "down")
        assert "Deadwood 22 · press a for 17" in user.text
        await user.press("enter")
        assert "You drew 8♦" in user.text
        assert "not a meld" in user.text
        assert list(map(spell, user.saved.details.layouts[0].groups)) == ["AS AH AD AC", "6D 7D 8D", "3C 4C"]
        await user.press("m", "a", "enter")
        assert user.saved.details.layouts[0].order is Order.MELDS


async def test_escape_keeps_nothing_and_plays_nothing(folders):
    async with playing(folders, POSITIONS["discard"]) as user:
        before = user.text
        await user.press("m", "1", "down", "escape", "k", "escape")
        assert user.text == before
        assert user.saved.match == POSITIONS["discard"].match


async def test_a_knocker_may_show_less_than_the_best_but_not_more_than_the_limit(folders):
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        await user.press("k", "5", "down", "enter")
        assert "Deadwood of 12 is too much" in user.text
        await user.press("a", "1", "down", "enter")
        assert user.moves[9] == "knock KC: AH AD AC / 5D 6D 7D 8D"


async def test_a_group_that_is_no_meld_cannot_be_shown(folders):
    async with playing(folders, POSITIONS["discard"]) as user:
        await user.press("k", "0", "<", "enter")
        assert "4♣ is not a meld" in user.text
        assert len(user.moves) == 9


async def test_knocking_short_of_a_gin_asks_once(folders):
    async with playing(folders, POSITIONS["gin_in_hand"], pace=FROZEN) as user:
        await user.press("k", "1", "down", "enter")
        assert ("You could do better" in user.text, len(user.moves)) == (True, 1)
        await user.press("enter")
        assert user.moves[1].startswith("knock KC")


async def test_enter_alone_makes_the_best_defence(folders):
    async with playing(folders, POSITIONS["defence"]) as user:
        await user.type_ahead("enter", "enter")
        assert user.moves[-1] == "defend: 5S 6S 7S + 9C 3D 2D"
        assert "28 − 8 = 20 to Casual" in user.text


async def test_a_defence_half_made_is_resumed(folders):
    async with playing(folders, POSITIONS["defence"]) as user:
        await user.press("right", "down")
        assert "Deadwood 37 · press a for 28" in user.text
        record = user.saved
    async with playing(folders, record) as user:
        assert "Deadwood 37 · press a for 28" in user.text
        await user.press("escape")
        assert "You can lay cards off" in user.text
        await user.press("enter", "enter")
        assert user.moves[-1] == "defend: 5S 6S 7S + 3D 2D"


async def test_only_a_card_that_fits_is_laid_off(folders):
    async with playing(folders, POSITIONS["defence"]) as user:
        await user.press("left", "up")
        assert "K♣ fits none of the knocker's melds" in user.text
        await user.press("right", "right", "down", "enter")
        assert "2♦ fits none of the knocker's melds" in user.text
        await user.press("up")
        assert "the least there can be" in user.text


async def test_a_card_that_fits_two_melds_can_go_on_either(folders):
    moves = ("take", "knock QH: 8S 8H 8C / 4D 5D 6D 7D")
    match = dealt("8S 8H 8C 4D 5D 6D 2C 3C 3H QH", "TS JS QS TC JC QC 8D 9D KH 2S", *moves, dealer=0)
    async with playing(folders, saved(match)) as user:
        await user.press("right", "up")
        assert list(map(spell, user.saved.details.layouts[0].laid_off)) == ["8D", "9D"]
        await user.press("up")
        assert list(map(spell, user.saved.details.layouts[0].laid_off)) == ["", "8D 9D"]

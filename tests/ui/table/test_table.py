from dataclasses import replace

import pytest
from rich.cells import cell_len

from gintui import Player
from gintui.engine.cards import spell
from gintui.play.pace import PACES, Pace
from gintui.storage.autosave import MatchFile
from gintui.storage.hand_layout import Order
from tests.support.matches import CASUAL, DEFENDER, dealt, saved
from tests.support.positions import POSITIONS
from tests.support.screens import FROZEN, disk_is_full, playing


def keys_offered(user):
    return [word for word in user.footer.split() if word in ("d", "t", "p", "k", "Enter")]


@pytest.mark.parametrize(
    ("position", "offered"),
    [
        ("first_upcard", ["t", "p"]),
        ("both_passed", ["d"]),
        ("draw", ["d", "t"]),
        ("discard", ["Enter", "k"]),
        ("just_taken", ["k"]),
        ("opponent_to_play", []),
        ("showdown", ["Enter"]),
    ],
)
async def test_the_footer_offers_only_what_is_legal(folders, position, offered):
    async with playing(folders, POSITIONS[position], pace=FROZEN) as user:
        assert keys_offered(user) == offered


@pytest.mark.parametrize(
    ("position", "key", "why"),
    [
        ("first_upcard", "d", "Only the upcard is on offer"),
        ("both_passed", "t", "Both players passed"),
        ("draw", "enter", "Draw or take a card first"),
        ("draw", "k", "Draw or take a card first"),
        ("draw", "p", "Only the first upcard can be passed"),
        ("discard", "d", "You have drawn already"),
        ("just_taken", "enter", "7♦ was just taken: discard another card"),
        ("showdown", "d", "The deal is over"),
        ("draw", "<", "Choose a card first"),
    ],
)
async def test_a_key_that_is_not_legal_says_why_and_changes_nothing(folders, position, key, why):
    async with playing(folders, POSITIONS[position]) as user:
        await user.press(key)
        assert why in user.text
        assert user.saved.match == POSITIONS[position].match


async def test_a_turn_is_three_keys_and_the_opponents_stays_on_screen(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.press("d")
        assert "8 new" in user.text
        assert "took 6♠ and discarded 9♠" in user.text
        await user.press("-")
        assert "Deadwood 17 → 7" in user.text
        await user.press("enter")
        await user.sees("Your turn")
        assert user.moves[8:10] == ["draw", "discard KC"]
        assert "6♠" not in user.text


async def test_the_cursor_moves_both_ways_and_wraps(folders):
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        await user.press("1", "h", "left", "L", "right", "left", "enter")
        assert user.moves[9] == "discard KC"


@pytest.mark.parametrize("keys", ["", "0", "1"])
async def test_k_knocks_with_the_best_discard_when_the_chosen_card_cannot(folders, keys):
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        await user.press(*keys, "k", "enter")
        assert user.moves[9].startswith("knock KC:")


async def test_k_knocks_with_a_chosen_card_that_can_but_not_with_one_the_cursor_landed_on(folders):
    match = dealt(
        "AS AH AD 5D 6D 7D 8D 2C 3S 4H",
        DEFENDER.replace("4H", "8H"),
        "pass",
        "pass",
        "draw",
        upcard="KH",
        stock="2H",
    )
    for keys, face_down in (((), "4H"), (("right", "left"), "2H")):
        async with playing(folders, saved(match), pace=FROZEN) as user:
            await user.press(*keys, "k", "enter")
            assert user.moves[3].startswith(f"knock {face_down}:")


async def test_passing_up_a_gin_asks_once(folders):
    async with playing(folders, POSITIONS["gin_in_hand"]) as user:
        await user.press("-")
        await user.type_ahead("enter", "enter")
        assert "You have gin!" in user.text
        assert user.moves == ["take"]
        await user.press("enter")
        assert user.moves[1] == "discard KC"


async def test_a_key_typed_before_the_card_was_seen_does_not_discard_it(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.type_ahead("d", "enter", "k", "enter")
        assert user.moves[8:] == ["draw"]


async def test_any_key_cuts_the_beat_short_and_plays_nothing(folders):
    async with playing(folders, POSITIONS["opponent_to_play"], pace=FROZEN) as user:
        assert "Casual is playing" in user.text
        await user.press("d")
        await user.sees("Your turn")
        assert len(user.moves) == 12


async def test_the_opponents_draw_and_discard_are_shown_one_after_the_other(folders):
    async with playing(
        folders, POSITIONS["opponent_to_play"], pace=Pace(bot_pause=0.5, showdown_delay=0)
    ) as user:
        await user.sees("Casual drew from the stock ─")
        await user.sees("Casual drew from the stock and discarded")


async def test_keys_typed_ahead_do_not_dismiss_the_showdown(folders):
    async with playing(folders, POSITIONS["just_taken"], pace=Pace(bot_pause=0, showdown_delay=60)) as user:
        await user.type_ahead("k", "enter", "enter", "enter")
        await user.sees("28 − 8 = 20 to North")
        await user.press("enter")
        assert len(user.saved.match.deals) == 1


async def test_enter_at_the_showdown_deals_the_next(folders):
    async with playing(folders, POSITIONS["showdown"]) as user:
        await user.press("enter")
        assert "Deal 2" in user.lines[0]
        assert "North 20 : 0 Casual (dealer)" in user.lines[0]


async def test_with_nothing_to_lay_off_the_defence_plays_itself(folders):
    async with playing(folders, POSITIONS["nothing_to_lay_off"]) as user:
        await user.sees("75 + 25 = 100 to Casual")
        assert user.moves[-1] == "defend"


async def test_the_order_of_the_hand_is_kept_through_a_resume(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.press("o")
        assert user.saved.details.layouts[0].order is Order.SUIT
        await user.press("o", "0", "<", "<")
        before, record = user.lines[14:20], user.saved
        assert spell(record.details.layouts[0].loose) == "AS AH AD AC 3C 4C 5D KC 6D 7D"
    async with playing(folders, record) as user:
        await user.press("8")
        assert user.lines[14:20] == before
        await user.press("d")
        assert spell(user.saved.details.layouts[0].loose).endswith("KC 6D 7D 8D")
        await user.press("o")
        assert "─ run ─" in user.text


async def test_the_save_warning_stays_on_every_screen_until_a_save_succeeds(folders, monkeypatch):
    async with playing(folders, POSITIONS["draw"]) as user:
        with monkeypatch.context() as disk:
            disk.setattr(MatchFile, "write", disk_is_full)
            await user.press("d")
            assert "You drew 8♦" in user.text
            for key in ("right", "s", "escape", "m", "escape"):
                await user.press(key)
                assert "Not saved: No space left on device" in user.lines[1]
        assert len(user.moves) == 8
        await user.press("enter")
        assert "Not saved" not in user.text
        assert len(user.moves) > 9


async def test_resigning_asks_first_and_ends_on_the_score_sheet(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.press("escape", "up", "up", "up", "enter", "enter")
        assert user.saved.match.winner is None
        await user.press("escape", "up", "up", "up", "enter", "down", "enter")
        await user.sees("Casual won: North resigned")
        assert user.saved.match.sheet.resigned == 0


async def test_two_people_never_see_each_others_hand(folders):
    async with playing(folders, POSITIONS["two_people"]) as user:
        assert "North to play" in user.text
        await user.press("m", "p", "1")
        assert not any(suit in user.text for suit in "♠♥♦♣")
        await user.press("enter")
        assert ("Q♥" in user.text, "K♠" in user.text) == (True, False)
        await user.type_ahead("p", "enter")
        assert "South to play" in user.text
        assert not any(suit in user.text for suit in "♠♥♦♣")
        await user.press("enter")
        assert ("Q♥" in user.text, "K♠" in user.text) == (False, True)


async def test_a_small_window_asks_for_room_and_play_goes_on_after_a_resize(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        before = user.text
        await user.resize(39, 24)
        await user.press("d")
        assert user.text.strip() == "Enlarge to 40×16 to play"
        await user.resize(80, 24)
        assert user.text == before


@pytest.mark.parametrize("name", ["[/x][@click=app.quit]", "北風" * 20, "e\u0301" * 20])
async def test_any_name_is_shown_as_text_and_keeps_the_lines_straight(folders, name):
    record = replace(POSITIONS["showdown"], players=(Player(name), CASUAL))
    async with playing(folders, record, size=(120, 30)) as user:
        for key in ("x", "s", "enter", "end"):
            await user.press(key)
            assert name[:4] in user.text
            assert {cell_len(line) for line in user.lines} == {120}


async def test_going_home_with_unsaved_moves_warns_first(folders, monkeypatch):
    async with playing(folders, POSITIONS["draw"]) as user:
        monkeypatch.setattr(MatchFile, "write", disk_is_full)
        await user.press("d", "escape", "up", "up", "enter")
        assert ("leaving loses moves" in user.text, "You drew 8♦" in user.text) == (True, True)
        await user.press("escape", "up", "up", "enter")
        assert ("Continue" in user.text, "Not saved" in user.text) == (True, False)


async def test_a_double_enter_does_not_lift_the_other_persons_cover(folders):
    async with playing(folders, POSITIONS["two_people"], pace=PACES["instant"]) as user:
        await user.press("enter", "t", "1", "enter")
        await user.type_ahead("enter", after=0.1)
        assert "South to play" in user.text


async def test_two_people_are_covered_on_resume_and_no_other_screen_shows_a_hand(folders):
    midturn = replace(POSITIONS["just_taken"], players=POSITIONS["two_people"].players)
    async with playing(folders, midturn, size=(160, 48)) as user:
        for key in ("x", "s", "escape", "escape", "escape", "k", "m"):
            await user.press(key)
            assert not any(suit in user.text for suit in "♠♥♦♣")
        await user.press("enter", "k", "enter")
        assert ("South: " in user.text, "K♠" in user.text, "Q♥" in user.text) == (True, True, False)
        await user.press("enter", "enter")
        assert "North to play" in user.text

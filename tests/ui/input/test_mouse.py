"""Everything by mouse alone."""

import re

import pytest
from textual import events

from gintui.engine.cards import spell
from gintui.text.phrases import card_name
from tests.support.matches import dealt, saved
from tests.support.positions import POSITIONS
from tests.support.screens import FROZEN, playing


async def test_a_click_chooses_a_card_and_a_second_plays_it(folders):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        await user.click("Stock", "8♦")
        assert "Click 8♦ again to discard it" in user.text
        await user.click("K♣")
        assert user.moves[8:] == ["draw"]
        await user.click("K♣")
        assert user.moves[9] == "discard KC"


async def test_the_upcard_is_taken_by_a_click_and_a_card_is_dragged_to_the_pile(folders):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        await user.click("Upcard", "Upcard")
        assert "You have drawn already" in user.text
        await user.drag("K♣", "Upcard")
        assert user.moves[8:10] == ["take", "discard KC"]


async def test_dragging_orders_the_hand(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.drag("K♣", "3♣")
        assert spell(user.saved.details.layouts[0].loose) == "KC 3C 4C"


async def test_melds_are_arranged_by_clicks(folders):
    async with playing(folders, POSITIONS["discard"]) as user:
        await user.click("Melds", "3♣", "New group", "4♣", "4♣", "5♦", " 10 ", "Keep")
        assert list(map(spell, user.saved.details.layouts[0].groups)) == ["AS AH AD AC", "6D 7D 8D", "3C 4C"]


async def test_cards_are_laid_off_and_taken_back_by_mouse(folders):
    async with playing(folders, POSITIONS["defence"]) as user:
        await user.drag(user.find("9♣", row=5), "4♥")
        assert "Deadwood 37" in user.text
        await user.click(user.find("5♦", row=5))
        assert "9♣ does not fit that meld" in user.text
        await user.click(user.find("9♠", row=5), "Show")
        assert user.moves[-1] == "defend: 5S 6S 7S + 9C 3D 2D"


async def test_other_buttons_play_nothing(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        for kind in (events.MouseDown, events.MouseUp):
            user.mouse(kind, *user.find("Stock"), button=3)
        await user.settle()
        assert len(user.moves) == 8


async def test_the_wheel_scrolls_the_help(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.click("Help")
        user.mouse(events.MouseScrollDown, 40, 12, button=0)
        await user.settle()
        assert "The aim" not in user.text
        await user.click("▼")
        assert "Scoring a deal" in user.text
        await user.click(user.find("Keys", row=2))
        assert "At the table" in user.text


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_whole_match_and_its_replay(folders, size):
    async with playing(folders, saved(dealt(target=40)), size=size) as user:
        for _ in range(300):
            footer = " ".join(user.lines[-2:])
            view = user.saved.match.view(0)
            if "Rematch" in footer:
                break
            if offered := [
                word
                for word in ("Next deal", "Final score", "Show", "Knock", "Draw", "Pass")
                if word in footer
            ]:
                await user.click(offered[0])
            elif view.new_card:
                left = view.decision.discards()
                await user.click(card_name(min(left, key=left.get)), "Discard")
        assert "won the match" in user.text
        await user.click(
            "Replay", "→", *(("More", "View") if size[0] < 80 else ("All cards open",)), "Back", "Home"
        )
        assert "New match" in user.text
        await user.click("Matches")
        assert re.search("won|lost", user.text)
        await user.click("Back", "New match", "Standard", "Deal the cards")
        assert "Deal 1" in user.text
        await user.click("Menu", "Score sheet")
        assert "Classic" in user.lines[0] or size == (40, 16)
        await user.click("Quit")
        assert user.app.return_code == 0


async def test_a_double_click_does_not_play_what_moved_under_it(folders):
    async with playing(folders, POSITIONS["draw"], size=(40, 16)) as user:
        point = user.find("Draw")
        await user.click(point)
        await user.drag(point, point, after=0.1)
        assert user.moves[8:] == ["draw"]
        await user.click(point)
        assert "8♦ has just melded" in user.text
        await user.click(point)
        assert user.moves[9] == "discard 8D"

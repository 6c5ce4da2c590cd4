"""Playing on a phone."""

from itertools import pairwise
from random import Random

import pytest

from gintui.engine.cards import DECK
from gintui.ui.cards.groups import meld_group
from gintui.ui.cards.hands import Group, Hand
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour, Look
from gintui.ui.drawing.sizes import STACKED
from gintui.ui.toolkit.menu import Previous
from tests.support.positions import POSITIONS, save_a_season
from tests.support.screens import FROZEN, playing
from tests.support.touch import SHORT, TALL, cells_by_target, tap


async def tap_card(user, name):
    await user.click(min(next(cells for each, cells in cells_by_target(user).items() if str(each) == name)))


@pytest.mark.parametrize("size", [TALL, SHORT])
async def test_a_pile_and_two_taps_on_a_card_play_a_turn(folders, size):
    async with playing(folders, POSITIONS["draw"], size, pace=FROZEN) as user:
        await tap(user, "Stock")
        await tap_card(user, "4C")
        assert user.moves[-1] == "draw"
        await tap_card(user, "4C")
        assert user.moves[8:10] == ["draw", "discard 4C"]


@pytest.mark.parametrize("size", [TALL, SHORT])
async def test_the_buttons_knock(folders, size):
    async with playing(folders, POSITIONS["draw"], size, pace=FROZEN) as user:
        await tap(user, "Draw", "Knock", "Knock")
        assert user.moves[9].startswith("knock KC")


async def test_a_card_goes_to_the_group_whose_bracket_is_tapped(folders):
    async with playing(folders, POSITIONS["discard"], TALL, pace=FROZEN) as user:
        await tap(user, "Melds")
        await tap_card(user, "8D")
        await tap(user, "deadwood 17")
        assert "deadwood 25" in user.text


async def test_more_does_what_has_no_button(folders):
    async with playing(folders, POSITIONS["discard"], TALL, pace=FROZEN) as user:
        await tap_card(user, "KC")
        assert "Move" not in user.text
        await tap(user, "More", "Move ◂")
        assert list(map(str, user.app.top.cursor.row[-2:])) == ["KC", "4C"]


async def test_a_choosers_arrow_stays_under_the_thumb(folders):
    def arrows():
        return [cells for each, cells in cells_by_target(user).items() if isinstance(each, Previous)]

    async with playing(folders, size=TALL) as user:
        await tap(user, "New match")
        before = arrows()
        await user.click(min(before[0]))
        assert "Beginner" in user.text
        assert arrows() == before


@pytest.mark.parametrize("size", [TALL, SHORT])
async def test_the_filter_has_a_caret_only_from_a_tap_on_it_until_one_on_a_match(folders, size):
    save_a_season(folders)
    async with playing(folders, size=size) as user:
        await tap(user, "Matches")
        assert user.cursor is None
        await tap(user, "Tap here to filter")
        # The keyboard takes half of the screen, and its q is a letter like any other.
        await user.resize(*SHORT)
        assert user.cursor
        await user.press("q", "backspace", *"year")
        assert "1 of 17" in user.text
        await tap(user, "New Year")
        assert user.cursor is None
        assert "Filter: year" in user.text


def test_any_grouping_shows_every_card_within_the_screen():
    chance = Random(1)
    for _ in range(150):
        cards, width = tuple(chance.sample(DECK, 11)), chance.randint(40, 64)
        cuts = [0, *sorted(chance.sample(range(1, 11), chance.randint(0, 5))), 11]
        parts = (cards[start:end] for start, end in pairwise(cuts))
        hand = Hand(tuple(chance.choice((Group, meld_group))(part) for part in parts), playable=cards)
        size = next(each for each in STACKED if hand.height(each, width) <= 20)
        hand.draw(canvas := Canvas(width, 20, Colour.FELT, Look()), 0, size)
        assert tuple(card for _slot, card in canvas.targets) == cards
        assert all(slot.x >= 0 and slot.right <= width for slot, _card in canvas.targets)
        assert len({slot.y for slot, _card in canvas.targets}) == 2

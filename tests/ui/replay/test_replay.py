import json
import re

import pytest

from gintui import load
from gintui.play.seat import Archive
from tests.support.matches import SEED
from tests.support.positions import POSITIONS, SIX_DEALS
from tests.support.screens import FROZEN, MATCH_ID, playing


def replaying(folders, deal=1):
    return playing(folders, replay=(Archive(("North", "South"), SIX_DEALS), deal))


def place(user):
    return tuple(map(int, re.search(r"deal (\d+) of 6 · move (\d+)", user.lines[0]).groups()))


async def test_stepping_back_retraces_stepping_on_across_deals(folders):
    async with replaying(folders) as user:
        await user.let_the_coach_finish()
        screens = [user.text]
        while place(user) != (2, 2):
            await user.press_patiently("right")
            screens.append(user.text)
        assert len(set(screens)) == len(SIX_DEALS.deals[0].moves) + 4
        for earlier in reversed(screens[:-1]):
            await user.press("left")
            assert [line[:58] for line in user.lines] == [line[:58] for line in earlier.split("\n")]
        await user.press("left")
        assert place(user) == (1, 0)


async def test_steps_by_turn_and_deal_and_to_either_end(folders):
    async with replaying(folders, deal=3) as user:
        assert list(map(str, SIX_DEALS.deals[2].moves[:3])) == ["pass", "pass", "draw"]
        visited = []
        for key in ("down", "down", "down", "right", "up", "up", "]", "[", "end", "end", "home", "home"):
            await user.press(key)
            visited.append(place(user))
        assert visited == [
            *[(3, 1), (3, 2), (3, 4), (3, 5), (3, 4), (3, 2)],
            *[(4, 0), (3, 0), (3, 64), (6, 4), (6, 0), (1, 0)],
        ]


async def test_a_players_viewpoint_hides_the_other_hand_and_the_stock(folders):
    north, south = ({str(card) for card in hand} for hand in SIX_DEALS.deals[2].rewound().hands)

    def on_the_felt(user):
        letters = "".join(line[:58] for line in user.lines).translate(str.maketrans("♠♥♦♣", "SHDC"))
        return set(re.findall(r"[2-9TJQKA][SHDC]", letters.replace("10", "T")))

    async with replaying(folders, deal=3) as user:
        assert len(on_the_felt(user)) == 50
        for own in (north, south):
            await user.press("v")
            assert on_the_felt(user) == own | {str(SIX_DEALS.deals[2].deck[20])}


async def test_automatic_play_stops_at_the_showdown(folders):
    async with replaying(folders, deal=6) as user:
        await user.press("space")
        assert "Stop" in user.footer
        await user.sees("= 30 to North")
        assert "Stop" not in user.footer
        assert "Auto" in user.footer


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_the_footer_has_help_and_a_menu_of_what_it_leaves_out(folders, size):
    async with replaying(folders) as user:
        await user.resize(*size)
        await user.click("Help")
        assert "Step by one move" in user.text
        await user.click("Back", "More", "Practice")
        assert "Play from here" in user.text


async def test_the_menu_starts_automatic_play(folders):
    async with replaying(folders, deal=6) as user:
        await user.press("x", "enter")
        await user.sees("= 30 to North")


async def test_the_score_sheet_replays_a_finished_deal_but_never_the_open_one(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        table = user.text
        await user.press("s", "up", "enter")
        assert "deal 1 of 2 · move 0" in user.lines[0]
        await user.press("]", "]", "right", "right")
        assert "deal 2 of 2" in user.lines[0]
        await user.press("escape", "escape")
        assert user.text == table


@pytest.mark.parametrize(("seat", "name"), [(0, "North"), (1, "Casual")])
async def test_play_from_here_is_a_practice_match_from_either_seat(folders, seat, name):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        original = folders.save_path(MATCH_ID).read_bytes()
        await user.press("s", "enter", "right", "right", "right", "p")
        await user.pick(f"Take {name}'s cards")
        assert "Deal 2 · practice" in user.lines[0]
    (path,) = set(folders.saves.iterdir()) - {folders.save_path(MATCH_ID)}
    copy, source = load(path), POSITIONS["draw"].match.deals
    assert json.loads(path.read_text())["practice"] == {"deal": 2, "move": 3}
    assert (copy.match.deals[0], copy.match.deals[1].deck) == (source[0], source[1].deck)
    assert copy.match.deals[1].moves[:3] == source[1].moves[:3]
    assert (copy.players[seat].level, copy.players[1 - seat].level) == (None, "casual")
    assert copy.details.seed != SEED
    assert folders.save_path(MATCH_ID).read_bytes() == original


async def test_the_end_of_a_match_cannot_be_played_on_from(folders):
    async with replaying(folders, deal=6) as user:
        await user.press("end", "p")
        assert "The match is over" in user.text

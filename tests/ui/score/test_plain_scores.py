"""Headings, panels and score sheets use names and whole words, at every size."""

import re
from dataclasses import replace

import pytest

from gintui import save
from tests.support.matches import NORTH, SOUTH, saved
from tests.support.positions import POSITIONS, hollywood
from tests.support.screens import FROZEN, playing

CRYPTIC = re.compile(r"\b(DW|Sum|Under|N +C|N \d+ ?:)\b|\d:\d+ \d+:\d")


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("size", "heading"),
    [
        ((40, 16), "knock 10 Game 2 · North 20:0 Casual"),
        ((80, 24), "Deal 3 · knock with 10 North : Casual Game 1 40:20 Game 2 20:0 Game 3 0:0"),
        (
            (160, 48),
            "Deal 3 · to 40 · knock with 10 North (dealer) : Casual"
            " · Game 1 40:20 · Game 2 20:0 · Game 3 0:0",
        ),
    ],
)
async def test_a_hollywood_heading_names_its_games_and_players(folders, size, heading):
    async with playing(folders, POSITIONS["hollywood"], size, pace=FROZEN) as user:
        assert words(user.lines[0]) == heading
        await user.press("s")
        assert (user.text.count("North") >= 3, user.text.count("Casual") >= 3) == (True, True)
        assert CRYPTIC.findall(user.text) == []


async def test_the_hollywood_panel_says_who_won_a_game_and_how_the_next_stands(folders):
    async with playing(folders, POSITIONS["hollywood"], (160, 48), pace=FROZEN) as user:
        panel = words(" ".join(line[-26:] for line in user.lines[1:-1]))
        assert "Game 1 40 20 Game 2 20 0 Game 3 0 0 North won game 1 Game 2 To go 20 40" in panel


@pytest.mark.parametrize("size", [(40, 16), (80, 24)])
async def test_the_hollywood_sheet_explains_itself_and_keeps_long_names_apart(folders, size):
    players = (replace(NORTH, name="Alexandra Smith"), replace(SOUTH, name="Alexandra Jones"))
    async with playing(folders, saved(hollywood(0), players), size, pace=FROZEN) as user:
        await user.press("s")
        assert [(line.count("Smith"), line.count("Jones")) for line in user.lines if "Smith" in line] == [
            (3, 0)
        ]
        assert max(line.count("Jones") for line in user.lines) == 3
        assert "Your first win counts in game 1" in user.text


async def test_a_small_screen_spells_out_the_usual_heading_and_sheet(folders):
    async with playing(folders, POSITIONS["undercut"], (40, 16), pace=FROZEN) as user:
        assert words(user.lines[0]) == "Deal 1 · knock 10 North 0:28 Casual"
        await user.press("s")
        assert "# Ended Deadwood│Won Total│Won Total" in words(user.text)
        assert "1 Undercut 8–5│ · 0│ +28 28" in words(user.text)


async def test_the_panel_spells_out_an_undercut(folders):
    async with playing(folders, POSITIONS["undercut"], (160, 48), pace=FROZEN) as user:
        assert "1 Undercut · 28" in words(user.text)


@pytest.mark.parametrize(
    ("size", "standing"),
    [((40, 16), "Games 40:20, 20:0, 0:0"), ((80, 24), "North : Casual Game 1 40:20 Game 2 20:0 Game 3 0:0")],
)
async def test_continue_shows_every_hollywood_game(folders, size, standing):
    save(POSITIONS["hollywood"], folders.save_path("5eed0001"))
    async with playing(folders, size=size) as user:
        assert f"Continue {standing}" in words(user.text)

import ast
from random import Random

import pytest
from textual import events
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from gintui import load, save
from gintui.text.phrases import card_name
from tests.support.matches import ROOT
from tests.support.positions import POSITIONS
from tests.support.screens import playing

KEYS = (
    "d d t p k k enter enter enter enter m o < > left right up down 1 5 0 - space a s ? escape"
    " v [ ] end r delete ctrl+z i c c n ctrl+r"
)
SIZES = [(80, 24), (40, 16), (39, 10), (64, 20), (101, 27), (160, 48)]


@pytest.mark.parametrize(
    "position", ["discard", "defence", "match_over", "two_people", "hollywood", "last_offer", None]
)
async def test_a_monkey_breaks_nothing(folders, position, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, seen = Random(str(position)), set()
    save(POSITIONS["hollywood"], folders.save_path("other"))
    async with playing(folders, POSITIONS.get(position)) as user:
        # The menus' Quit would end the run early.
        user.app.action_quit = lambda: None
        for _ in range(120):
            width, height = user.app.size
            spots = [(chance.randrange(width), chance.randrange(height)) for _ in range(2)]
            roll = chance.random()
            if roll < 0.7:
                await user.type_ahead(*chance.choices(KEYS.split(), k=chance.choice([1, 1, 4])))
            elif roll < 0.96:
                await user.drag(spots[0], chance.choice(spots))
            else:
                await user.resize(*chance.choice(SIZES))
            seen.add(user.text)
    assert len(seen) > 15
    assert all(load(path).match.deals for path in folders.saves.glob("*.json"))


@pytest.mark.parametrize("position", ["discard", "just_taken", "defence", "showdown", "drawn"])
async def test_every_card_is_on_screen_at_every_size(folders, position):
    view = POSITIONS[position].match.view(0)
    async with playing(folders, POSITIONS[position]) as user:
        for size in [
            (40, 16),
            (41, 40),
            (57, 17),
            (58, 20),
            (79, 24),
            (80, 16),
            (100, 24),
            (120, 30),
            (250, 70),
        ]:
            await user.resize(*size)
            missing = [
                card for card in view.hand + (view.opponent_hand or ()) if card_name(card) not in user.text
            ]
            assert not missing, user.text
            assert "Deadwood" in user.text or view.result
            assert "Esc" in user.footer


async def test_a_paste_plays_nothing(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        user.app.post_message(events.Paste("d\rd\r"))
        await user.settle()
        assert user.saved.match == POSITIONS["draw"].match


async def test_no_name_of_ours_shadows_one_of_textuals():
    """Textual's classes have hundreds of attributes, and setting one by accident breaks it quietly."""
    app = App()
    async with app.run_test():
        theirs = {"app.py": set(dir(app)), "screens": set(dir(Screen())), "widgets": set(dir(Widget()))}
    meant = {"__init__", "compose", "on_event", "render_lines", "action_quit"}
    for place, taken in theirs.items():
        path = ROOT / "gintui" / "ui" / place
        for source in [path] if path.is_file() else path.glob("*.py"):
            for owner in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
                if isinstance(owner, ast.ClassDef) and owner.bases:
                    assert not (names_defined_by(owner) - meant) & taken, f"{source.name}: {owner.name}"


def names_defined_by(owner):
    methods = {node.name for node in owner.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    stored = (
        node
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    )
    return methods | {node.attr for node in stored if getattr(node.value, "id", "") == "self"}

import ast
import inspect
import os
import pkgutil
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest
from textual import events
from textual.app import App
from textual.screen import Screen

from gintui import save
from gintui.play.local_library import LocalLibrary
from gintui.text.phrases import card_name
from gintui.ui import navigation, routes
from gintui.ui.toolkit.app_base import BaseApp
from gintui.ui.toolkit.screen import BaseScreen
from tests.support.matches import ROOT
from tests.support.positions import POSITIONS
from tests.support.screens import playing
from tools.monkey.probe import family_of, sandboxed

on_unix = pytest.mark.skipif(os.name != "posix", reason="the monkey needs a pseudo-terminal")


@on_unix
@pytest.mark.slow
def test_a_monkey_breaks_nothing():
    """One short episode headless, one as a server's player and one on a terminal."""
    command = [sys.executable, "-m", "tools.monkey", "--events", "240", "--length", "80", "--bound", "60"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "stages: headless 80, served 80, terminal 80" in done.stdout


@on_unix
@pytest.mark.parametrize("typed", ["{outside}/out.json", "../../out.json", "~/out.json"])
async def test_the_monkeys_exports_cannot_leave_its_folder(folders, tmp_path, monkeypatch, typed):
    root = tmp_path / "root"
    (root / "files").mkdir(parents=True)
    monkeypatch.chdir(root / "files")
    monkeypatch.setenv("HOME", str(tmp_path))
    save(POSITIONS["draw"], folders.save_path("m"))
    (root / "files" / tmp_path.relative_to(tmp_path.anchor)).mkdir(parents=True)
    with sandboxed(root, 1):
        await LocalLibrary(folders).export("m", typed.format(outside=tmp_path))
    (exported,) = tmp_path.rglob("out.json")
    assert root in exported.parents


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
        await user.send([events.Paste("d\rd\r")])
        assert user.saved.match == POSITIONS["draw"].match


async def test_no_name_of_ours_shadows_one_of_textuals():
    """Textual's classes have hundreds of attributes, and setting one by accident breaks it quietly."""
    routes.import_all()
    meant = {"__init__", "on_event", "action_quit"}
    app = App()
    async with app.run_test():
        for base, taken in ((BaseApp, dir(app)), (BaseScreen, dir(Screen()))):
            for kind in family_of(base):
                (owner,) = ast.parse(inspect.getsource(kind)).body
                assert not (names_defined_by(owner) - meant) & set(taken), kind


def test_each_routed_screen_takes_its_request_and_each_request_has_a_screen():
    assert set(routes.SCREENS) == set(get_args(navigation.Request))
    for request, name in routes.SCREENS.items():
        hints = get_type_hints(pkgutil.resolve_name(f"gintui.ui.{name}").__init__)
        assert list(hints.values()) == [request, type(None)], name


def names_defined_by(owner):
    methods = {node.name for node in owner.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    stored = (
        node
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    )
    return methods | {node.attr for node in stored if getattr(node.value, "id", "") == "self"}


async def test_a_key_typed_after_quitting_plays_nothing(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.type_ahead("q", "d")
    assert user.saved.match == POSITIONS["draw"].match


async def test_a_huge_number_pasted_on_a_rule_is_refused(folders):
    async with playing(folders) as user:
        await user.press("enter", "up", "enter")
        await user.send([events.Paste("7" * 5000)])
        await user.press("enter")
        assert "Target must be" in user.text


async def test_the_arrow_on_a_full_score_panel_opens_the_sheet(folders):
    async with playing(folders, POSITIONS["match_over"], size=(110, 16)) as user:
        await user.click("▲")
        assert "Final total" in user.text


@pytest.mark.parametrize("keys", ["enter up enter enter", "enter up enter", "enter enter", "enter enter ?"])
async def test_no_scene_is_drawn_on_a_tiny_screen(folders, keys, monkeypatch):
    async with playing(folders) as user:
        await user.press(*keys.split())
        before, widths = user.text, set()
        body = user.app.screen.body
        monkeypatch.setattr(user.app.screen, "body", lambda area: widths.add(area.width) or body(area))
        for size in ((2, 2), (1, 30), (39, 16), (80, 1), (81, 24), (80, 24)):
            await user.resize(*size)
            assert ("Enlarge" in user.text) == (size in ((39, 16), (80, 1)))
        assert (user.text, widths) == (before, {80, 81})


async def test_the_stated_sizes_from_both_sides(folders):
    async with playing(folders, POSITIONS["draw"]) as user:
        for size, words, shown in [
            ((40, 16), "Deadwood", True),
            ((39, 16), "Deadwood", False),
            ((40, 15), "Deadwood", False),
            ((100, 24), "Score sheet", True),
            ((99, 24), "Score sheet", False),
        ]:
            await user.resize(*size)
            assert (words in user.text) == shown, size

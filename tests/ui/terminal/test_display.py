"""What is sent to the terminal, read back by an emulator."""

import pyte
import pytest
from rich.cells import cell_len

from tests.support.positions import POSITIONS
from tests.support.screens import FROZEN, playing


def emulated(output):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output)
    return screen


def cells_of(screen):
    cells = (screen.buffer[y][x] for y in range(24) for x in range(80))
    return [cell if cell.data.strip() or cell.reverse else cell.bg for cell in cells if cell.data]


def by_rich(app):
    strips = app.screen.render_lines(app.size.region)
    assert all(cell_len(strip.text) == 80 for strip in strips)
    return "".join(f"\x1b[{y};1H{strip.render(app.console)}" for y, strip in enumerate(strips, 1))


@pytest.mark.parametrize(
    ("variables", "language"), [({}, "en"), ({}, "ja"), ({"TERM": "xterm"}, "en"), ({"NO_COLOR": "1"}, "ja")]
)
async def test_the_terminal_shows_what_was_drawn(folders, monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    async with playing(folders, POSITIONS["discard"], pace=FROZEN, language=language) as user:
        for key in ["s", "up", "escape", "right", "o", "t", "m", "left", "escape", "k", "enter"]:
            await user.press(key)
            assert cells_of(screen := emulated("".join(user.sent))) == cells_of(
                emulated(by_rich(user.app))
            ), key
            assert screen.display == user.lines


async def test_a_new_screen_is_sent_once_and_a_cursor_move_costs_little(folders):
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        for key, most in (("s", 5000), ("escape", 7000), ("right", 800), ("x", 800), ("x", 0)):
            before = len(user.sent)
            await user.press(key)
            await user.pause(0.03)
            sent = user.sent[before:]
            assert (len(sent), len("".join(sent)) <= most) == (most > 0, True), key

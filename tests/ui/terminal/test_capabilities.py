"""The colours and characters that each terminal is sent."""

import re

import pytest
from textual.app import App

from gintui.storage.settings import Settings
from gintui.ui.terminal.capabilities import look_for
from tests.snapshots.test_screens import SCREENS, SCREENS_WITH_MATCHES
from tests.support.positions import POSITIONS, save_a_season
from tests.support.screens import FROZEN, playing

COLOURS = {
    256: "xterm-ghostty ghostty alacritty xterm-kitty wezterm foot foot-extra contour rio xterm-direct "
    "tmux-direct xterm-direct256 putty mintty st st-256color konsole vte vte-2018 iTerm2.app ms-terminal "
    "screen.xterm-256color rxvt-unicode-256color tmux",
    16: "xterm xterm-color xterm-16color konsole-16color screen rxvt stupid-new-thing",
    8: "linux linux-16color screen.linux ansi cons25",
    0: "dumb vt100 vt220 xterm-mono linux-m putty-m1 wy60",
}
# Beyond ASCII, what the Unicode tables of Debian's Lat15-Fixed16 and Uni2-Fixed16 share with code page 437.
IN_CONSOLE_FONTS = (
    "¡¢£¥§ª«¬°±²µ¶·º»¼½¿ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôö÷ùúûüÿƒπ•‼ⁿ₧←↑→↓∞∩≈≡≤≥"
    "─│┌┐└┘├┤┬┴┼═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡╢╣╤╥╦╧╨╩╪╫╬█░▒■▲▼♦"
)
TABLES = {name: (name, "", "") for name in ("draw", "showdown", "oklahoma", "match_over", "two_people")}
ALSO_LARGE = {*TABLES, "home", "review", "statistics", "progress", "mistake"}
EVERY_SCREEN = TABLES | SCREENS | SCREENS_WITH_MATCHES


def colours_with(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return look_for(App(), Settings(), ascii_only=False).colours


@pytest.mark.parametrize("count", COLOURS)
def test_the_name_alone_tells_the_colours(monkeypatch, count):
    found = {term: colours_with(monkeypatch, TERM=term) for term in COLOURS[count].split()}
    assert found == dict.fromkeys(found, count)


@pytest.mark.parametrize(
    ("variables", "count"),
    [
        ({"NO_COLOR": ""}, 256),
        ({"NO_COLOR": "0"}, 0),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, 256),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, 8),
    ],
)
def test_no_color_and_colorterm(monkeypatch, variables, count):
    assert colours_with(monkeypatch, **variables) == count


@pytest.mark.parametrize("name", EVERY_SCREEN)
async def test_the_linux_console_is_sent_only_what_it_can_show(folders, monkeypatch, name):
    monkeypatch.setenv("TERM", "linux")
    if name in SCREENS_WITH_MATCHES:
        save_a_season(folders)
    position, keys, _ = EVERY_SCREEN[name]
    async with playing(folders, POSITIONS.get(position), pace=FROZEN) as user:
        await user.press_patiently(*keys.split())
        if name in ALSO_LARGE:
            await user.resize(160, 48)
        drawn = "".join(row[::2] for row in user.app.on_terminal.rows)
        assert user.text.count("?") == drawn.count("?"), "a character has no likeness"
    output = "".join(user.sent)
    assert {char for char in output if not char.isascii()} <= set(IN_CONSOLE_FONTS)
    codes = {int(code) for each in re.findall(r"\x1b\[([\d;]+)m", output) for code in each.split(";")}
    assert set() < codes <= {0, 1, 22, *range(30, 38), *range(40, 48)}


async def test_the_linux_console_gets_english(folders, monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    async with playing(folders, language="ja") as user:
        assert "New match" in user.text

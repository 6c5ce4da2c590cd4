import pytest
from rich.color import Color

from gintui.storage.settings import Settings, read_settings
from gintui.ui.drawing.themes import THEMES, Colour
from tests.support.positions import POSITIONS
from tests.support.screens import FROZEN, playing, write_settings

C = Colour
INKS = (C.RED_INK, C.BLACK_INK, C.BLUE_INK, C.GREEN_INK)
WRITTEN_ON = {
    C.FELT: (C.TEXT, C.DIM, C.ACCENT, C.GOOD, C.BAD),
    C.BAR: (C.TEXT, C.BAR_DIM, C.ACCENT),
    C.PANEL: (C.TEXT, C.BAR_DIM, C.ACCENT),
    C.PAPER: (*INKS, C.PAPER_DIM, C.PAPER_ACCENT),
    C.HIGHLIGHT: (C.BLACK_INK, C.PAPER_ACCENT),
    C.ALARM: (C.FACE,),
    C.GOLD: (C.BLACK_INK,),
    **dict.fromkeys((C.FACE, C.CHOSEN_FACE, C.LAID_FACE), INKS),
}


def luminance(number):
    parts = (part / 255 for part in Color.from_ansi(number).get_truecolor())
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(("theme", "least"), [("felt", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_all_text_has_the_contrast_that_wcag_asks_for(theme, least):
    for ground, colours in WRITTEN_ON.items():
        for colour in colours:
            dark, light = sorted(luminance(THEMES[theme][each][0]) for each in (ground, colour))
            assert (light + 0.05) / (dark + 0.05) >= least, (ground, colour)
            assert THEMES[theme][ground][1] != THEMES[theme][colour][1], (ground, colour)


def style_of(user, words):
    style = user.app.screen.get_style_at(*user.find(words))
    return style.color.number, style.bgcolor.number


async def test_each_change_shows_at_once_and_is_kept(folders):
    async with playing(folders) as user:
        await user.pick("Settings")
        assert style_of(user, "Q♦")[0] == style_of(user, "7♥")[0]
        await user.press("down", "right", "down", "enter")
        assert len({style_of(user, card)[0] for card in ("A♠", "7♥", "Q♦", "10♣")}) == 4
        await user.click("Normal", "Your name")
        await user.write("Quill")
        await user.press("enter", "escape")
        assert style_of(user, "New match")[1] == THEMES["light"][C.FELT][0]
        assert user.app.pace.bot_pause > 1
        await user.pick("New match")
        await user.press("enter")
        assert "Quill" in user.lines[0]
    assert read_settings(folders) == (Settings("Quill", theme="light", four_colours=True, pace="slow"), [])


async def test_language_and_ascii_change_at_once(folders):
    async with playing(folders) as user:
        await user.pick("Settings")
        await user.press("left")
        assert "設定" in user.lines[0]
        await user.press("down", "down", "down", "right")
        assert ("Settings" in user.lines[0], user.text.isascii()) == (True, True)


async def test_a_changed_key_works_and_is_shown_wherever_it_is_named(folders):
    async with playing(folders) as user:
        await user.pick("Settings")
        await user.pick("Keys")
        await user.press("down", "down", "down", "enter", "d")
        assert '"d" cannot be both draw and knock' in user.text
        await user.press("enter", "q")
        assert '"q" cannot be both knock and quit' in user.text
        await user.press("enter", "N")
    async with playing(folders, POSITIONS["gin_in_hand"], pace=FROZEN) as user:
        assert ("Press n to show it" in user.text, "n Knock" in user.footer) == (True, True)
        await user.press("?", "right")
        assert any(line.split()[:2] == ["n", "Knock,"] for line in user.lines)
        await user.press("escape", "k", "enter")
        assert user.moves == ["take"]
        await user.press("n", "enter")
        assert user.moves[1].startswith("knock")


async def test_a_mistake_in_the_file_is_named_and_the_game_still_starts(folders):
    write_settings(folders, 'theme = "plaid"\npace = 1\n[keys]\ndraw = "x"\n')
    async with playing(folders, POSITIONS["draw"]) as user:
        assert "settings.toml, first of 2 mistakes: theme must be one of" in user.text
        await user.press("x")
        assert ("You drew 8♦" in user.text, "settings.toml" in user.text) == (True, False)


async def test_a_change_that_cannot_be_saved_still_holds_and_says_so(folders):
    path = write_settings(folders, "theme = \n")
    async with playing(folders) as user:
        await user.pick("Settings")
        await user.press("down", "right")
        assert ("Light" in user.text, "Changed for now, but not saved: Line 1" in user.text) == (True, True)
    assert path.read_text() == "theme = \n"

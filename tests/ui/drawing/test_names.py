"""Names in any script stay whole, and leave the rest of their line in place."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gintui.storage.load_match import checked_name
from gintui.text.graphemes import graphemes, has_certain_width
from gintui.text.i18n import CATALOGUES
from gintui.text.phrases import plain, printable
from gintui.ui.drawing.canvas import Canvas, runs_of
from gintui.ui.drawing.cells import shorten, text_of, text_width
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.text import wrap
from gintui.ui.terminal.display import encode_changes

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NAMES = [
    *("👩\u200d🔬", "🏳\ufe0f\u200d🌈", "👍🏽", "🇯🇵", SCOTLAND, "❤\ufe0f", "1\ufe0f\u20e3"),
    *("राहुल", "கார்த்திக்", "น้ำฝน", "ශ්\u200dරී", "e\u0301\u0323", "שָׂרָה", "علی\u200cرضا"),
]
INK = CellStyle(Colour.TEXT, Colour.FELT)
WIDTH = 24


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_is_stored_shortened_and_wrapped_whole(name):
    assert checked_name(f" {name}\u202e\x1b") == name
    parts = graphemes(name * 6)
    for width in range(4, 9):
        start, end = shorten(name * 9, width), shorten(name * 9, width, keep_end=True)
        assert max(text_width(start), text_width(end)) <= width
        assert set(graphemes(start) + graphemes(end)) <= {*parts, "…"}
        assert [each for line in wrap((name * 6,), width) for each in graphemes(plain(line))] == parts


@given(st.text("a👩🏴र\u200c\u200d\u200e\u202e\u2066\u061c\x1b\x9b\U000e0067\U000e007f"))
def test_only_joiners_that_spell_something_are_printable(text):
    shown = printable(text)
    assert printable(shown) == shown
    assert not re.search("[\u200e\u202e\u2066\u061c\x1b\x9b]|(^|[a\u200d])[\u200c\u200d\U000e0067]", shown)


def test_the_games_own_words_need_no_table_of_widths():
    """Loading it would delay the first frame."""
    words = printable((CATALOGUES / "ja/LC_MESSAGES/gintui.po").read_text(encoding="utf-8"))
    assert [char for char in set(words) if not has_certain_width(char)] == []


def on_a_terminal(output, width_of_the_rest):
    """Three rows of a terminal that wraps until told not to, and gives one width to all but ASCII."""
    rows, x, y, wraps = [[" "] * WIDTH for _ in range(3)], 0, 0, True
    for numbers, command, char in re.findall(r"\x1b\[([?\d;]*)(\w)|(.)", output):
        if command == "H":
            y, x = (int(number) - 1 for number in numbers.split(";"))
        elif numbers == "?7":
            wraps = command == "h"
        for _ in range(char.isascii() or width_of_the_rest(char)) if char else ():
            if x == WIDTH:
                x, y = (0, y + 1) if wraps else (x - 1, y)
            rows[y][x], x = char if char.isascii() else "#", x + 1
    return list(map("".join, rows))


@pytest.mark.parametrize("name", NAMES, ids=ascii)
@pytest.mark.parametrize(
    "width",
    [lambda _: 0, lambda char: unicodedata.category(char)[0] != "M", lambda _: 2],
    ids=["0", "1", "2"],
)
def test_the_rest_of_the_screen_stays_in_place_whatever_width_a_terminal_gives_a_name(name, width):
    output, old, room = "", None, text_width(name)
    for x, text in ((0, "x" * room), (0, name), (WIDTH - room, name), (2, name), (2, "ab")):
        canvas = Canvas(WIDTH, 3, Colour.FELT, old.look if old else Look())
        for y in (0, 1):
            canvas.put(0, y, "." * WIDTH, INK)
        canvas.put(x, 0, text, INK)
        output += encode_changes(old, canvas)
        old, end = canvas, x + text_width(text)
        first, second, _ = on_a_terminal(output, width)
        assert (first[:x] + first[end:], second) == ("." * (WIDTH - end + x), "." * WIDTH)
        assert "x" not in first or text != name
    assert name in output


@given(st.lists(st.tuples(st.integers(-4, 9), st.sampled_from(["a", "花子", "क्षत्रि", "👍🏽x"]))))
def test_writing_over_or_clipping_a_wide_character_leaves_no_part_of_it(writes):
    canvas = Canvas(8, 1, Colour.FELT, Look())
    for x, text in writes:
        canvas.put(x, 0, text, INK)
    runs = [cells for cells, _style in runs_of(canvas.span(0, 0, 8))]
    assert [text_width(text_of(cells)) for cells in runs] == list(map(len, runs))
    assert len(canvas.rows[0]) == 2 * 8

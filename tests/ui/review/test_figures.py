"""The ribbon, the review's sheet, and the charts and numerals on them."""

import re

import pytest
from textual.geometry import Region

from gintui import Player, load
from gintui.review import deal_review
from gintui.review.messages import signed
from gintui.ui.drawing import numerals
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.text import width_of, wrap, wrap_evenly
from gintui.ui.input.controls import TRY_AGAIN
from gintui.ui.review.chart import AXIS, Bar, draw_chart
from gintui.ui.review.scene import stops
from gintui.ui.terminal.display import segments_of
from tests.support.matches import DEFENDER, KNOCK, KNOCKER, ROOT, dealt, saved
from tests.support.positions import POSITIONS
from tests.support.screens import playing

STANDARD = load(ROOT / "saves" / "standard.json")


def rows_of(canvas):
    return ["".join(segment.text for segment in segments_of(canvas, y)) for y in range(canvas.height)]


def charted(*values):
    canvas = Canvas(AXIS + 2 * len(values) + 1, 5, Colour.PAPER, Look())
    draw_chart(canvas, Region(0, 0, canvas.width, 5), [Bar(value) for value in values])
    rows = rows_of(canvas)[:-1]
    columns = ["".join(row[AXIS + 2 * index] for row in rows) for index in range(len(values))]
    return [row[: AXIS - 1].strip() for row in (rows[0], rows[-1])], columns


@pytest.mark.parametrize(
    ("values", "ends", "columns"),
    [
        ((40, 15, 0.1), ["+40", "0"], ["████", "  ▄█", "   ▁"]),
        ((-40, -15), ["0", "−40"], ["████", "█▀  "]),
        ((10, -30), ["+10", "−30"], ["█   ", "▁███"]),
        ((0, 0), ["+4", "0"], ["   ▁", "   ▁"]),
    ],
)
def test_bars_are_to_the_scale_that_the_axis_states(values, ends, columns):
    assert charted(*values) == (ends, columns)


@pytest.mark.parametrize(("score", "gone"), [(0, 0), (1, 1), (50, 5), (99, 9), (100, 10), (180, 10)])
def test_any_score_shows_on_the_bar_and_only_the_target_fills_it(score, gone):
    assert tuple(map(len, numerals.bar(score, 100, 10))) == (gone, 10 - gone)


def test_no_two_large_signs_look_alike():
    def drawn(sign):
        canvas = Canvas(3, numerals.ROWS, Colour.PANEL, Look())
        numerals.draw_large(canvas, 0, 0, sign, CellStyle(Colour.TEXT, Colour.PANEL))
        return tuple(rows_of(canvas))

    assert len(set(map(drawn, "0123456789+−."))) == 13


def test_centred_text_leaves_no_stray_word():
    words = ("The finished deals, to send to anyone. End the name with .txt for a transcript.",)
    assert [list(map(width_of, each(words, 78, 2))) for each in (wrap, wrap_evenly)] == [[67, 11], [42, 36]]


@pytest.mark.parametrize("size", [(80, 24), (60, 24), (40, 16), (160, 48)])
@pytest.mark.parametrize(
    "names", [("Al", "Bo"), ("Wolfgang Amadeus", "Maria Anna Thekla"), ("山田太郎左衛門尉", "花子")]
)
async def test_the_showdown_always_has_the_ending_the_sum_and_the_way_on(folders, size, names):
    record = saved(POSITIONS["undercut"].match, (Player(names[0]), Player(names[1], "casual")))
    async with playing(folders, record, size) as user:
        for words in ("UNDERCUT", "8 − 5 + 25 = 28 to", "for the next deal"):
            assert words in user.text, user.text


def faults_of(number, seat):
    return [each for each in deal_review.review_deal(STANDARD.match, number).of_seat(seat) if each.grade]


async def test_a_deals_review_opens_on_its_costliest_fault_and_the_mouse_reaches_the_others(folders):
    number, listed = next(
        (number, listed)
        for number in range(8, 0, -1)
        if (listed := faults_of(number, 1))[1:] and listed[0].loss < max(each.loss for each in listed)
    )
    async with playing(folders, STANDARD, size=(110, 30)) as user:
        await user.press_patiently("c")
        await user.click("points given", f" {number}: ")
        assert (f"deal {number} of" in user.lines[0], "as Casual played" in user.lines[0]) == (True, True)
        await user.press("enter")
        assert f"move {max(listed, key=lambda each: each.loss).move} " in user.lines[0]
        await user.press("escape")
        row = next(y for y, line in enumerate(user.lines) if "Played" in line) + 1
        await user.click(user.find("→", row), user.find("→", row))
        assert f"deal {number}, move {listed[0].move} " in user.lines[0]


async def test_a_bad_defence_is_told_by_its_deadwood_and_is_not_offered_again(folders):
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK, "defend", dealer=0)
    async with playing(folders, saved(match)) as user:
        await user.press_patiently("c")
        assert "leave 60 → leave 28" in " ".join(user.text.split())
        assert TRY_AGAIN.name not in user.footer


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_the_tabs_keep_their_marks_and_the_footer_its_keys(folders, size):
    async with playing(folders, STANDARD, size) as user:
        await user.press_patiently("c", *["left"] * 4)
        assert ("4 ??" in user.text, "◂" in user.text) == (True, size[0] == 40)
        assert all(words in user.text for words in ("← → Deal", "v View", "r Retry"))


async def test_two_people_with_like_names_stay_apart_and_in_the_headings_order(folders):
    players = Player("Maximiliana Wolf"), Player("Maximiliana West")
    async with playing(folders, saved(POSITIONS["showdown"].match, players), (100, 24)) as user:
        assert re.search(r"Wolf ━+─+ 20 +…\S* ?\S*West ─+ 0", user.text), user.text
        await user.press_patiently("c")
        await user.resize(72, 24)
        assert re.search(r"errors −?\d+\.\d and", user.text), user.text


def test_what_a_fault_lost_is_drawn_above_its_bar():
    canvas = Canvas(AXIS + 5, 5, Colour.PAPER, Look())
    draw_chart(canvas, Region(0, 0, canvas.width, 5), [Bar(10, lost=20), Bar(-10, lost=3)])
    columns = ["".join(row[AXIS + 2 * index] for row in rows_of(canvas)[:-1]) for index in range(2)]
    assert columns == ["╳╳█ ", "  ▁╳"]


async def test_the_arrows_step_along_every_turn_and_enter_opens_the_replay_there(folders):
    deal = deal_review.review_deal(STANDARD.match, 8)
    fine = next(each for each in stops(deal, 0) if not each.grade)
    async with playing(folders, STANDARD) as user:
        await user.press_patiently("c")
        assert re.search(rf"{deal.result:+} = cards".replace("+", r"\+").replace("-", "−"), user.text)
        await user.press(*["up"] * 20, *["down"] * stops(deal, 0).index(fine), "enter")
        assert f"move {fine.move} of" in user.lines[0]
        assert await user.sees(f"North expects {signed(fine.played.expected)}")


def test_marks_under_close_bars_do_not_run_together():
    canvas = Canvas(AXIS + 7, 5, Colour.PAPER, Look())
    draw_chart(canvas, Region(0, 0, canvas.width, 5), [Bar(1, mark) for mark in ("??", "?!", "??")])
    assert rows_of(canvas)[-1].split() == ["?", "?", "?"]


async def test_a_long_name_on_a_mistake_keeps_its_beginning(folders):
    players = Player("Wolfgang Amadeus"), Player("Maria Anna")
    async with playing(folders, saved(POSITIONS["match_over"].match, players, at_showdown=True)) as user:
        await user.press_patiently("c", *["left"] * 5, "enter")
        assert "Wolfgang…: discard" in user.text, user.text


async def test_news_is_shown_while_a_tried_move_has_its_answer(folders):
    async with playing(folders, POSITIONS["match_over"]) as user:
        await user.press_patiently("c", "v", "r", "-", "enter")
        assert "Find the best move" not in user.text
        user.app.screen.show_message(("Ann has joined your table",))
        user.app.redraw()
        assert await user.sees("Ann has joined")
        await user.press("x")
        assert "Ann has joined" not in user.text

"""The showdown says what the opponent drew last, and marks it."""

import pytest
from rich.cells import cell_len

from gintui import parse_cards
from gintui.play.seat import Archive
from gintui.text.phrases import plain
from gintui.ui.cards.hands import Hand
from gintui.ui.showdown.caption import Caption
from gintui.ui.showdown.scene import showdown_scene
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, NORTH, SOUTH, dealt, saved
from tests.support.screens import FROZEN, playing

NAMES = ("North", "Casual")
SIZES = [(40, 16), (80, 24), (160, 48)]
FIRST_UPCARD = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, dealer=0)
# Seat 1 knocks with the 7D: in one deal seat 0 discarded it, and in the other it came from the stock.
_OPENING = ("pass", "take", "discard 7D", "take", KNOCK, DEFENCE)
YOUR_DISCARD = dealt(KNOCKER, DEFENDER.replace("KC", "7D"), *_OPENING, dealer=0, upcard="KC")
FROM_THE_STOCK = dealt(
    KNOCKER, DEFENDER, "pass", "pass", "draw", KNOCK, DEFENCE, dealer=0, upcard="QS", stock="7D"
)


def captions(scene):
    return [plain(block.second) for block in scene if isinstance(block, Caption)]


def marked(scene):
    hands = [block for block in scene if isinstance(block, Hand)]
    return tuple(card for hand in hands for card, forms in (hand.captions or {}).items() if "▲" in forms[0])


def card_over_the_mark(user):
    """The name of the nearest card above the first mark."""
    row = next(y for y, line in enumerate(user.lines) if "▲" in line)
    column = cell_len(user.lines[row].partition("▲")[0])
    above = (line[max(column - 3, 0) : column + 4] for line in reversed(user.lines[:row]))
    return next((text for text in above if "7♦" in text), "")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("match", "words"), [(YOUR_DISCARD, "took your 7♦"), (FIRST_UPCARD, "took the first upcard, 7♦")]
)
async def test_a_taken_card_is_named_and_marked_without_colour(folders, monkeypatch, match, words, size):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(folders, saved(match), size, pace=FROZEN) as user:
        assert f"Last draw: {words}" in user.text
        assert (user.text.count("▲"), "7♦" in card_over_the_mark(user)) == (1, True)
        assert "North laid off 2♦ 3♦ 9♣, leaving 28" in user.text


@pytest.mark.parametrize("size", SIZES)
async def test_the_replay_tells_both_last_draws(folders, size):
    async with playing(folders, size=size, pace=FROZEN, replay=(Archive(NAMES, YOUR_DISCARD), 1)) as user:
        await user.press("end")
        assert "took North's 7♦" in user.text
        assert "took the first upcard, K♣" in user.text


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("shared", [False, True])
def test_a_stock_card_is_named_to_nobody_at_the_table(seat, shared):
    scene = showdown_scene(FROM_THE_STOCK.view(seat), NAMES, shared)
    told = ["Last draw: from the stock"] if shared or seat == 0 else []
    assert (list(filter(None, captions(scene))), marked(scene)) == (told, ())


async def test_two_at_one_keyboard_are_both_called_by_name(folders):
    async with playing(folders, saved(YOUR_DISCARD, (NORTH, SOUTH)), pace=FROZEN) as user:
        assert ("took North's 7♦" in user.text, "your" in user.text) == (True, False)


def test_open_events_name_and_mark_a_stock_card():
    scene = showdown_scene(FROM_THE_STOCK.view(0), NAMES, True, events=FROM_THE_STOCK.current.events)
    assert (captions(scene), marked(scene)) == (["Last draw: 7♦ from the stock", ""], parse_cards("7D"))


def test_a_last_draw_that_was_laid_off_is_marked_on_the_knockers_meld():
    moves = ("take", "discard QS", "draw", KNOCK, DEFENCE)
    match = dealt(DEFENDER.replace("9C", "QS"), KNOCKER, *moves, upcard="9C", stock="7D")
    scene = showdown_scene(match.view(1), NAMES, False)
    far, near = (block for block in scene if isinstance(block, Hand))
    assert (far.captions, near.captions[parse_cards("9C")[0]][-1]) == (None, "▲+")


@pytest.mark.parametrize("size", SIZES)
async def test_the_defence_names_and_marks_it_too(folders, size):
    async with playing(folders, saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, dealer=0)), size) as user:
        await user.sees("Deadwood 28")
        assert ("took the first upcard, 7♦" in user.text, "7♦" in card_over_the_mark(user)) == (True, True)


async def test_a_replay_names_a_stock_card_only_with_all_cards_open(folders):
    async with playing(folders, pace=FROZEN, replay=(Archive(NAMES, FROM_THE_STOCK), 1)) as user:
        await user.press("end")
        assert ("Last draw: 7♦ from the stock" in user.text, "7♦" in card_over_the_mark(user)) == (True, True)
        await user.press("v")
        assert ("Last draw: from the stock" in user.text, "▲" in user.text) == (True, False)

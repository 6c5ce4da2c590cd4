"""The Japanese translation uses the terms of card rule books, and Japanese word order."""

import re

import pytest

from gintui.engine.moves import Event, Verb
from gintui.review.messages import summary
from gintui.review.results import Totals
from gintui.text import game
from gintui.text.i18n import using_language
from gintui.text.phrases import plain
from gintui.ui.review.totals import match_figures
from tests.support.positions import POSITIONS
from tools import catalogue

# Mahjong and shogi terms, and literal translations of "a deal". 入れ子 and 調子 are unrelated words.
BANNED = re.compile(
    "親|(?<![れ調])子|流局|卓|牌|和了|あがり|ツモ|聴|テンパイ|面子|順子|刻子|対局|棋譜|投了|毎ディール|ディール毎"
)
NAMES = ("North", "Casual")


def translations():
    for message in catalogue.read("ja"):
        if message.id:
            english, japanese = message.id, message.string
            yield (english, japanese) if isinstance(english, str) else (english[0], japanese[0])


def test_no_message_has_a_word_of_another_game():
    assert [japanese for _, japanese in translations() if BANNED.search(japanese)] == []


@pytest.mark.parametrize(
    ("term", "wanted"),
    [
        ("non-dealer", "ノンディーラー"),
        ("dealer", "ディーラー"),
        ("^drawn|drawn deal|draws the deal", "引き分け"),
    ],
)
def test_a_term_is_always_the_rule_books(term, wanted):
    found = [japanese for english, japanese in translations() if re.search(term, english.lower())]
    assert found
    assert [japanese for japanese in found if wanted not in japanese] == []


def test_a_turn_is_one_sentence():
    taken, thrown = POSITIONS["draw"].match.current.events[-2:]
    turns = ([taken, thrown], [Event(1, Verb.DRAW), thrown], [Event(1, Verb.PASS)])
    with using_language("ja"):
        assert [plain(game.turn_report("Casual", turn)) for turn in turns] == [
            "Casualは 6♠ を取り、9♠ を捨てた",
            "Casualは山札から引き、9♠ を捨てた",
            "Casualはパスした",
        ]


def test_the_score_of_a_deal_names_its_winner_first():
    result = POSITIONS["showdown"].match.current.result
    with using_language("ja"):
        assert plain(game.score_formula(NAMES, result)) == "Northの得点: 28 − 8 = 20"


@pytest.mark.parametrize(
    ("deals", "luck", "name", "wanted"),
    [
        (1, 8, "花子", "花子はカード運で8.0点得をし、判断ミスで6.0点損をしました。"),
        (1, -8, "Casual", "Casualはカード運で8.0点、判断ミスで6.0点損をしました。"),
        (2, 8, "Casual", "Casualは1ディールあたり、カード運で4.0点得をし、判断ミスで3.0点損をしました。"),
    ],
)
def test_the_coachs_summary_is_one_sentence(deals, luck, name, wanted):
    with using_language("ja"):
        assert plain(summary(Totals(deals=deals, luck=luck, losses=(1, 2, 3)), name)) == wanted


def test_the_titles_of_the_large_figures_read_from_top_to_bottom():
    with using_language("ja"):
        tiles = match_figures(NAMES, (Totals(), Totals()), 0, 80, 22).tiles
    titles = [plain(tile.rows[0] + tile.rows[1]) for tile in tiles[:2]]
    assert titles == ["1ディールの平均損失", "1ディールの平均の運"]

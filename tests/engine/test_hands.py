"""Hands as people write them."""

import re
import unicodedata
from itertools import groupby
from random import Random

import pytest

from gintui import Card, GinError, best_melds, load, parse_cards
from gintui.cli.solve import solve
from gintui.engine import cards as strict
from gintui.engine.cards import DECK, spell
from gintui.engine.errors import NotationError
from gintui.engine.hands import parse_shown
from gintui.engine.moves import parse_move
from gintui.text.i18n import using_language
from gintui.text.transcript import transcript
from tests.support.commands import run_here
from tests.support.matches import CASES, DEFENDER, KNOCKER, ROOT

STYLES = {
    "4S 5S 6S": """4♠-5♠-6♠ ¶ 4♠–5♠—6♠ ¶ 4♠ − 5♠ − 6♠ ¶ 4♠ー5♠ー6♠ ¶ ♠4・♠5・♠6 ¶ ♠4･5･6 ¶ 4-5-6♠ ¶ ♠4-5-6
        ¶ 456s ¶ S456 ¶ 4 5 6♠ ¶ 4 5 6 ♠ ¶ ♠ 4 5 6 ¶ 4,5,6♠ ¶ 4/5/6♠ ¶ ♠(4 5 6) ¶ (4-5-6)♠ ¶ 4 ♠ 5 ♠ 6 ♠
        ¶ ４－５－６♠ ¶ 4♠\ufe0f-5♠\ufe0f-6♠\ufe0f ¶ ♤4、5、6 ¶ 🂤🂥🂦 ¶ 4\ufe0f\u20e3♠ 5♠+6♠
        ¶ 4s|5s|6s ¶ 4S.5S.6S.
        ¶ ["4S", "5S", "6S"] ¶ [('4', 'S'), ('5', 'S'), ('6', 'S')] ¶ {"spades": [4, 5, 6]} ¶ [4s][5s][6s]
        ¶ 4, 5 and 6 of spades ¶ the four, five, and six of Spades ¶ Spades: 4, 5, 6 ¶ スペードの4・5・6
        ¶ ｽﾍﾟｰﾄﾞの4,5,6 ¶ 4♠..6♠ ¶ 4..6♠ ¶ ♠4〜6 ¶ 4♠…6♠ ¶ four to six of spades ¶ スペードの4から6まで
        ¶ 4:spades: 5:spades: 6:spades: ¶ 4&spades; 5&spades; 6&spades; ¶ !S456 ¶ 456... ¶ **4♠** `5♠` “6♠”
        ¶ My hand: 4♠ 5♠ 6♠ ¶ - Sasha: [4♠ 5♠ 6♠] (deadwood 0) ¶ 手札：「♠4」「♠5」「♠6」
        ¶ 4♠ 5♠ 6♠ (15 points)""",
    "7S 7H 7C": """7♠♥♣ ¶ ♠♥♣7 ¶ 7shc ¶ 7 ♠ ♥ ♣ ¶ 7♠-♥-♣ ¶ 7♠/♥/♣ ¶ 7(♠,♥,♣) ¶ 7♠-♥7-7♣ ¶ 7: ♠♥♣
        ¶ seven of spades, hearts and clubs ¶ スペードとハートとクラブの7""",
    "AS KD TH": """AsKd10h ¶ ace of spades, king of diamonds and a ten of hearts ¶ 🂡 🃎 🂺 ¶ A♠ // K♦ 10♥
        ¶ ACE_OF_SPADES KING_OF_DIAMONDS TEN_OF_HEARTS ¶ AceOfSpades KingDiamonds TenHearts
        ¶ スペードの1、ダイヤの13、ハートの10 ¶ [Card('As'), Card('Kd'), Card('Th')] ¶ A-S K-D 10-H
        ¶ [{"rank": "A", "suit": "S"}, {"suit": "D", "rank": "K"}, {"rank": 10, "suit": "H"}]""",
    "AS KS QS JH TH 2C": """♠AKQ ♥J10 ♣2 ¶ ♠ A K Q ♥ J 10 ♦ — ♣ 2 ¶ AKQ.JT..2 ¶ S:AKQ.J10.-.2 ¶ SAKQHJTC2
        ¶ S: AKQ H: JT D: void C: 2 ¶ ♠A, K, Q ♥J, 10 ♣2 ¶ A K Q♠ J 10♥ 2♣ ¶ ♠ AKQ\n♥ JT\n♦ -\n♣ 2
        ¶ AKQs JTh 2c ¶ ♠A K Q / J-10♥ 2♣ ¶ A-K-Q♠ J-10♥ // 2♣ ¶ ♠A・K・Q♥J・10♣2""",
    "7S 7H 7C 4D 5D 6D": "7♠♥♣456♦ ¶ 7♠ ♥ ♣ 4 5 6♦ ¶ Set: 7♠♥♣; run: ♦4-5-6",
    "AC 2C 3C KS 9S": "A-2-3♣ K-9♠ ¶ A♣-2♣-3♣ // K♠-9♠ ¶ A-2-3♣ (deadwood: K♠ 9♠)",
    "4S 7S 5S": "4♠-7♠ 5♠ ¶ 4♠-7♠-5♠",
    "4S 7S AH 2H 3H 9C 9D 9H KC QD": "4♠-7♠ A♥ 2♥ 3♥ 9♣ 9♦ 9♥ K♣ Q♦",
    "KS 9S 4H 2H 7S 7H 7D 5C 5D 5S": "K♠-9♠ / 4♥-2♥ / 7♠-7♥-7♦ / 5♣-5♦-5♠",
    "AS KS JS TS 5S QH": "♠AKJ 10 5 ♥Q",
    "AS KS QS 9S JD 5C 4C 3C 2C AC": "♠A K Q 9 ♥ ♦J ♣5 4 3 2 A ¶ ♠AKQ9 ♥— ♦J ♣5432A",
    "": "[] ¶ ,",
}


@pytest.mark.parametrize("meant", STYLES)
def test_styles(meant):
    for text in STYLES[meant].split("¶"):
        assert spell(parse_cards(text)) == meant, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4♠-7♠", "4S-7S could be two cards or a run: write 4S 7S or 4S..7S"),
        ("4–7♠ 9♠-9♥-9♦", "two cards or a run"),
        ("4♠-6♠ A♥ 2♥ 3♥ 9♣ 9♦ 9♥ K♣ Q♦", "two cards or a run"),
        ("♠A K Q♥", '"K" could belong with the cards before it or after it'),
        ("♠456♥", '"♠456♥" is not a card: give each suit a rank'),
        ("7-7-7", '"7-7-7" is not a card: give each rank a suit'),
        ("7-7-7♠", "7S twice"),
        ("K Q 4-5-6♠", '"K" is not a card'),
        ("4-5-6♠ 7 KC 2D", '"7" is not a card'),
        ("AS,2H,7,KC", '"7" is not a card'),
        ("AS 7 KC 3D 9 5H", '"7" is not a card'),
        ("♠4 ♠5 6 ♥7", '"6" is not a card'),
        ("AS H KC", '"H" is not a card: give each suit a rank'),
        ("K / 4♠", '"K" is not a card'),
        ("♦2 (8)", "is not a card"),
        ("4♠..7♥", "not the two ends of a run"),
        ("Q♠..A♠", "the ace is low"),
        ("4♠ 5♠ ...", "only one end"),
        ("AKQ.JT9.87", "give each rank a suit"),
        ("♠AKx", '"♠AKx" is not a card'),
        ("three sevens", '"sevens" is not a card'),
        ("🂡 🂬", '"🂬" is not a card'),
        ("🃏", "is not a card"),
        ("of", "is not a card"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError) as refusal:
        parse_cards(text)
    assert cause in str(refusal.value)


def test_every_playing_card_character_is_the_card_that_unicode_names():
    names = {chr(code): unicodedata.name(chr(code), "") for code in range(0x1F0A0, 0x1F0E0)}
    glyphs = [glyph for glyph, name in names.items() if " OF " in name and "KNIGHT" not in name]
    assert parse_cards("".join(glyphs[1:])) == DECK[1:]
    assert parse_cards(", ".join(names[glyph].removeprefix("PLAYING CARD") for glyph in glyphs)) == DECK


SUIT_STYLES = ["SHDC", "shdc", "♠♥♦♣", "♤♡♢♧", "ＳＨＤＣ", [suit + "\ufe0f" for suit in "♠♥♦♣"]]


def written(rng, groups):
    """One writer's habits, chosen at random, applied to groups of cards."""
    suits = dict(zip("SHDC", rng.choice(SUIT_STYLES), strict=True))
    ten, order = rng.choice(["T", "10", "１０"]), rng.choice([1, -1])
    within = rng.choice(["", " ", ",", ", ", "-", "–", "－", "・", "、", "\u3000"])
    between = rng.choice([" / ", " // ", " | ", " + ", "; ", "\n", "／／"])
    opening, closing = rng.choice(["  ", "[]", "()", "「」"])
    shares = rng.random() < 0.6

    def group_text(cards):
        ranks, marks = (
            [str(card)[0].replace("T", ten) for card in cards],
            [suits[card.suit] for card in cards],
        )
        inner = ", " if len(cards) == 2 and within in "-–－" else within
        if shares and 1 in (len(set(ranks)), len(set(marks))):
            return "".join([inner.join(dict.fromkeys(ranks)), inner.join(dict.fromkeys(marks))][::order])
        return inner.join("".join(pair[::order]) for pair in zip(ranks, marks, strict=True))

    return between.join(opening + group_text(cards) + closing for cards in groups if cards)


def test_random_hands_in_random_styles():
    rng = Random(11)
    for _ in range(400):
        hand = rng.sample([card for card in DECK if card.rank > rng.choice([0, 7])], 10)
        best = best_melds(hand)
        by_suit = [tuple(cards) for _, cards in groupby(sorted(hand), lambda card: card.suit)]
        groups = rng.choice([[*best.melds, best.loose], by_suit])
        text = written(rng, groups)
        assert parse_cards(text) == tuple(card for cards in groups for card in cards), text
        assert parse_shown(text := written(rng, best.melds)) == (best.melds, ()), text


@pytest.mark.parametrize("options", [["--lang", "en"], ["--lang", "ja"], ["--json"]])
@pytest.mark.parametrize("question", [KNOCKER, DEFENDER, f"{DEFENDER} vs 9S 9H 9D / 4D 5D 6D 7D"])
def test_what_solve_prints_can_be_read(capsys, question, options):
    printed = run_here(capsys, "solve", question, *options).out
    assert sorted(parse_cards(printed)) == sorted(parse_cards(question.partition("vs")[0]))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_hands_of_a_transcript_can_be_read(language):
    match = load(CASES / "matches" / "layoff-chain-scores-20.json").match
    with using_language(language):
        lines = [
            line
            for line in transcript(match, ("Jack", "Ada 2"), 1)
            if line.startswith(("- Jack:", "- Ada 2:"))
        ]
    deal = match.deals[0]
    assert {frozenset(parse_cards(line)) for line in lines[:2]} == set(map(frozenset, deal.rewound().hands))
    assert [len(set(parse_cards(line))) for line in lines] == [10] * 4


@pytest.mark.parametrize(
    "melds",
    [
        "9S 9H 9D // 4D 5D 6D 7D",
        "9♠-9♥-9♦ 4-5-6-7♦",
        "9S 9H 9D, 4D 5D 6D 7D",
        "9♠♥♦ / 4..7♦ // 2♣ 3♣ 3♥",
        "[9♠ 9♥ 9♦] [4♦ 5♦ 6♦ 7♦] 2♣ 3♣ 3♥ (deadwood 8)",
        '[["9S", "9H", "9D"], ["4D", "5D", "6D", "7D"]]',
        "deadwood 8; melds 9S 9H 9D / 4D 5D 6D 7D; loose 2C 3H 3C",
    ],
)
def test_the_knockers_melds(melds):
    assert solve(f"{DEFENDER} vs {melds}") == solve(f"{DEFENDER} vs 9S 9H 9D / 4D 5D 6D 7D")


@pytest.mark.parametrize(
    ("melds", "cause"),
    [("[9S 9H 9D] [4D 5D]", "4D 5D is not a meld"), ("9♠♥♦ // K♣", "KC is there twice")],
)
def test_a_fault_in_the_knockers_melds_is_named(melds, cause):
    with pytest.raises(GinError, match=cause):
        solve(f"{DEFENDER} vs {melds}")


def test_every_example_in_the_manual():
    rows = re.findall(
        r"^\| (`.*`) \| (.*) \|$", (ROOT / "docs" / "hands.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(rows) > 10
    for examples, meaning in rows:
        for text in re.findall("`(.+?)`", examples.replace("\\|", "|")):
            if re.fullmatch("[2-9ATJQKSHDC ]+", meaning):
                assert spell(parse_cards(text)) == meaning
            else:
                with pytest.raises(NotationError):
                    parse_cards(text)


@pytest.mark.parametrize("text", ["4♠-5♠-6♠", "456S", "🂡", "ace of spades", "[AS]"])
def test_saves_and_moves_stay_strict(text):
    for read in (strict.parse_cards, Card, lambda cards: parse_move(f"defend: {cards}")):
        with pytest.raises(NotationError):
            read(text)


def test_a_hand_over_the_limit_is_refused_unless_it_is_written_as_in_a_save():
    assert spell(parse_cards("4-5-6S".ljust(2000))) == spell(parse_cards("4S 5S 6S".ljust(9000)))
    with pytest.raises(NotationError, match="2000 characters at most"):
        parse_cards("4-5-6S".ljust(2001))

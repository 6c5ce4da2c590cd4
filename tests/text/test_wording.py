import pytest

from gintui import Rules
from gintui.engine.rules import PRESETS, RULE_KEYS, OrNone
from gintui.engine.scoring import score_knock
from gintui.text.game import closing_lines, deal_sum
from gintui.text.phrases import in_ascii, plain, say
from gintui.text.rule_names import key_effect, preset_summary, rules_label
from gintui.text.rules_help import rules_explained
from tests.support.positions import POSITIONS


def explained(**rules):
    return " ".join(plain(text) for _, text in rules_explained(Rules(**rules)))


@pytest.mark.parametrize(
    ("deadwood", "expected"),
    [
        ((8, 28), "28 − 8 = 20 to North"),
        ((8, 5), "Undercut: 8 − 5 + 25 = 28 to Casual"),
        ((0, 31), "Gin: 31 + 25 = 56 to North"),
    ],
)
def test_the_sum_is_spelled_out(deadwood, expected):
    assert plain(deal_sum(("North", "Casual"), score_knock(Rules(), 1, 0, deadwood))) == expected


def test_a_value_is_never_read_as_a_template():
    assert plain(say("{name} won", name="{name}\x1b[b]")) == "{name}[b] won"


def test_the_lines_of_the_score_sheet_add_up_with_extra_boxes():
    lines = {line.label: line.amounts[0][1] for line in closing_lines(POSITIONS["extra_boxes"].match.sheet)}
    assert (lines["Boxes × 25"], lines["Extras × 25"]) == (50, 75)
    del lines["Margin"]
    assert lines.pop("Final total") == sum(lines.values())


def test_the_help_speaks_of_the_bottom_card_where_there_is_no_first_upcard():
    text = explained(preset="oklahoma", eleven_card_deal=True)
    assert "begins by discarding" in text
    assert ("bottom card is shown" in text, "first upcard" in text) == (True, False)


def test_the_help_describes_the_rules_in_force():
    assert "leaves 7 or less" in explained(knock_limit=7)
    assert "only with gin" in explained(preset="straight")
    assert "Equal deadwood is the knocker's" in explained(undercut_on_tie=False)
    assert "deal points are doubled" in explained(shutout="points")
    assert "first upcard's value" in explained(preset="oklahoma")
    assert "leaves 10 or less" not in explained(preset="oklahoma")
    assert "doubles the deal's points" in explained(preset="oklahoma")
    assert "its bonus is 31" in explained(preset="modern")
    assert "Three games" in explained(preset="hollywood")
    assert "last discard may be taken" in explained(fiftieth_card=True)
    assert "may look through" in explained(open_discards=True)
    assert not any(words in explained() for words in ("Big Gin", "spade", "Three games", "last discard"))
    assert "bonus" not in explained(preset="eaai")


def test_every_preset_is_described_and_changes_are_named():
    assert len({preset_summary(preset) for preset in PRESETS}) == len(PRESETS)
    assert rules_label(Rules("classic", target=50)) == "Classic (Target: 50)"


def test_ascii_keeps_the_meaning():
    assert in_ascii("Zoë: 10♥ − 7♠ → 北") == "Zoe: 10H - 7S > ?"


def test_a_doubled_sum_shows_the_doubling():
    result = score_knock(Rules("modern"), 1, 0, (0, 9), big_gin=True, doubled=True)
    assert plain(deal_sum(("North", "Casual"), result)) == "Big Gin: (9 + 31) × 2 = 80 to North"


@pytest.mark.parametrize("key", RULE_KEYS)
def test_each_value_of_a_key_has_its_own_description(key):
    allowed = RULE_KEYS[key][1]
    values = {bool: (True, False), tuple: allowed, range: (1, 2), OrNone: (None, 2)}[
        allowed if allowed is bool else type(allowed)
    ]
    assert len({key_effect(Rules(**{key: value}), key) for value in values}) == len(values)

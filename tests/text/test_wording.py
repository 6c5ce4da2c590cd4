import pytest

from gintui import Rules
from gintui.engine.rules import PRESETS
from gintui.engine.scoring import score_knock
from gintui.text.game import deal_sum
from gintui.text.phrases import in_ascii, plain, say
from gintui.text.rules import preset_summary, rules_explained, rules_label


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


def test_the_help_describes_the_rules_in_force():
    assert "leaves 7 or less" in explained(knock_limit=7)
    assert "only with gin" in explained(preset="straight")
    assert "A tie is the knocker's" in explained(undercut_on_tie=False)
    assert "deal points are doubled" in explained(shutout="points")
    assert "bonus" not in explained(preset="eaai")


def test_every_preset_is_described_and_changes_are_named():
    assert len({preset_summary(preset) for preset in PRESETS}) == len(PRESETS)
    assert rules_label(Rules("classic", target=50)) == "Classic (target=50)"


def test_ascii_keeps_the_meaning():
    assert in_ascii("Zoë: 10♥ − 7♠ → 北") == "Zoe: 10H - 7S > ?"

"""The coach, the board and the screens, in a deal that has no first upcard."""

from random import Random

import pytest

from gintui import GinError, Match, Rules, analyse
from gintui.bots.network.card_values import eleventh_card_values
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.review.deal_review import review_deal
from gintui.review.luck import luck_of_the_deal
from gintui.study.board.variations import node_of_position
from gintui.study.notation import parse_position, spell_position
from gintui.study.positions import Described, Recorded
from tests.support.matches import dealt, random_positions

each_preset = pytest.mark.parametrize("preset", ["standard", "oklahoma"])
HAND = "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H"


def one_deal(preset):
    return list(random_positions(Rules(preset, eleven_card_deal=True), Random(3), most_deals=1))


@each_preset
@pytest.mark.parametrize("kind", [Described, Recorded])
def test_each_early_position_is_written_read_and_played_on(preset, kind):
    for match in one_deal(preset)[:5]:
        view = match.view(match.turn)
        node = node_of_position(parse_position(spell_position(kind.of(view))))
        seen = [
            (set(each.hand), each.phase, each.upcard, each.stock_count, each.bottom_card)
            for each in (view, node.view)
        ]
        assert seen[0] == seen[1]
    assert node.play(node.view.decision.legal_moves()[0]).view.bottom_card == view.bottom_card


@each_preset
@pytest.mark.parametrize(
    "rest", [" QC", " QC; stock 31", "; upcard 7D", "; upcard 7D; theirs KD 7D; mine KS"]
)
def test_a_typed_position_is_analysed(preset, rest):
    moves = analyse(f"{HAND}{rest}; rules {preset} eleven_card_deal=true").moves
    assert moves[0].move == "take" if "upcard" in rest else moves[0].move.startswith("discard")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{HAND} QC; first QC; rules oklahoma", "twice"),
        (f"{HAND} QC; stock 31; dealer me; rules standard", "No deal leads"),
        (f"dealt {HAND[5:]}; dealer them; rules standard", "the 11 cards dealt"),
        (f"dealt {HAND[5:]} QC; first KD; dealer them; rules standard", "no first card"),
    ],
)
def test_an_impossible_one_is_refused(line, words):
    with pytest.raises(GinError, match=words):
        analyse(f"{line} eleven_card_deal=true")


@each_preset
def test_every_decision_is_reviewed(preset):
    steps = one_deal(preset)
    review = review_deal(steps[-1], 1)
    assert len(review.verdicts) == len(steps) - 1
    assert review.verdicts[0].advice.view.phase is Phase.DISCARD


def test_the_eleventh_card_counts_as_luck_and_the_order_of_dealing_changes_no_advice():
    good, bad = (dealt(upcard=card, eleven_card_deal=True) for card in ("7D", "JC"))
    assert luck_of_the_deal(good).points > luck_of_the_deal(bad).points + 3
    assert len(eleventh_card_values(good.view(0), good.current.stock)) == 31
    swapped = (DECK[20], *DECK[1:20], DECK[0], *DECK[21:])
    first, second = (analyse(Match.new(good.rules).deal(deck)).moves for deck in (DECK, swapped))
    assert first == second

from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from gintui import GinError, Rules
from gintui.engine.cards import DECK
from gintui.engine.rules import PRESETS
from gintui.study.analysis import analysis_of
from gintui.study.histories import with_made_up_histories
from gintui.study.notation import parse_position, spell_position
from gintui.study.positions import Described, Recorded
from tests.fuzz.damage import edited, retyped, reworded, scraps
from tests.fuzz.outcomes import attempt, fuzz
from tests.support.matches import random_positions

RULES = Rules("hollywood"), Rules("oklahoma", eleven_card_deal=True), Rules("modern", fiftieth_card=True)
MATCHES = [match for rules in RULES for match in random_positions(rules, Random(2), 2)]
VIEWS = [match.view(match.turn) for match in MATCHES if match.turn is not None]
RECORDED = [spell_position(Recorded.of(view)) for view in VIEWS if view.knock or len(view.events) % 5 < 2]
DESCRIBED = [spell_position(Described.of(view)) for view in VIEWS[:60:3] if not view.knock]
WORDS = """hand upcard took taken theirs mine stock first dealer score rules dealt moves knock
    ; ; ; me them none - + / p t 0 1 2 30 31 32 99-99 100-0 target=1 knock_limit=0 hollywood=on
    eleven_card_deal=true layoff_on_gin=true fiftieth_card=true"""
words = st.sampled_from([*WORDS.split(), *PRESETS]) | st.builds(
    "{}{}{}".format, st.sampled_from(["", "", "+", "-"]), st.sampled_from(DECK), st.sampled_from(["", ";"])
)


@st.composite
def with_parts_left_out(draw, line):
    return "; ".join(part for part in line.split("; ") if draw(st.sampled_from(range(6))) < 5)


def spoiled(lines):
    return st.sampled_from(lines).flatmap(
        lambda line: reworded(line, words) | with_parts_left_out(line) | edited(line, scraps | words)
    )


@fuzz(100)
@given(spoiled(RECORDED) | spoiled(DESCRIBED) | st.text())
@example("hand")
@example("dealt none; first 9D; dealer me")
def test_a_line_is_written_back_the_same_or_clearly_refused(line):
    if position := attempt(parse_position, line, refusal=GinError):
        again = parse_position(spelled := spell_position(position))
        assert spell_position(again) == spelled


@fuzz(25)
@given(spoiled(RECORDED) | spoiled(DESCRIBED))
def test_a_position_gets_legal_moves_or_a_clear_refusal(line):
    position = attempt(parse_position, line, refusal=GinError)
    if position and (analysis := attempt(analysis_of, position, 0, refusal=GinError)):
        whole = parse_position(analysis.position)
        match = (
            whole if isinstance(whole, Recorded) else Recorded.of(with_made_up_histories(whole)[1][0])
        ).any_match()
        assert all(match.apply(each.move) for each in analysis.moves)
        assert analysis.moves[0].loss == 0


@fuzz(60)
@given(st.sampled_from(RECORDED + DESCRIBED), st.data())
def test_a_line_means_the_same_however_it_is_typed(line, data):
    between = data.draw(st.sampled_from(["; ", ";", " ; ", "\n", "\r\n", "\r", ";\r\n"]))
    assert spell_position(parse_position(data.draw(retyped(line.replace("; ", between))))) == line

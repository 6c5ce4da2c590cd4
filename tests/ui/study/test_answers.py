import pytest
from textual.geometry import Size

from gintui.engine.moves import parse_move
from gintui.review.grading import corrected
from gintui.review.move_costs import advise
from gintui.study.notation import parse_position
from gintui.study.puzzles.collection import shipped_puzzles
from gintui.text.i18n import LANGUAGES, using_language
from gintui.ui.common.advice import answer_scene
from gintui.ui.drawing.blocks import Words
from gintui.ui.drawing.text import wrap
from gintui.ui.toolkit.frame import MIN_WIDTH


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_narrowest_screen_has_room_for_an_answers_loss_and_its_reason(language):
    for puzzle in shipped_puzzles()[::25]:
        advice = corrected(advise(parse_position(puzzle.position).view()), puzzle.rolled)
        played = advice.option(parse_move(puzzle.natural))
        with using_language(language):
            scene = answer_scene(advice, played, "Master", ("The loss.",), Size(MIN_WIDTH, 16))
        band = next(block for block in scene if isinstance(block, Words))
        assert sum(len(wrap(phrase, MIN_WIDTH - 2)) for phrase in band.phrases) <= band.rows, puzzle.position

import pytest

from gintui import Match, Rules
from gintui.play import lesson
from gintui.review.deal_review import review_deal
from gintui.review.results import Grade
from gintui.text.i18n import LANGUAGES, set_language
from gintui.text.lesson import advice
from gintui.ui.drawing.look import Look
from gintui.ui.drawing.text import wrap
from tests.support.matches import played
from tests.support.screens import playing

# What the tutor says, and the keys that it asks for.
STEPS = [
    ("The aim is melds", "t"),
    ("deadwood, and", "- enter"),
    ("no use to you", "d"),
    ("No luck", "enter"),
    ("Every turn", "d"),
    ("A third meld", "k enter"),
    ("34 − 3 = 31", "enter"),
    ("may be refused", "p"),
    ("Now you defend", "9 up 9 up enter"),
    ("8 − 3 + 25 = 30", "enter"),
]


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_doing_as_the_tutor_says_wins_by_a_knock_and_an_undercut_and_saves_nothing(folders, size):
    async with playing(folders, size=size) as user:
        await user.pick("How to play")
        for said, keys in STEPS:
            assert said in " ".join(user.text.split())
            await user.press(*keys.split())
        assert "Pupil won the match" in user.text
        await user.press("escape")
        assert "New match" in user.text
    assert not folders.saves.exists()


async def test_another_move_is_turned_down_and_the_advice_stays(folders):
    async with playing(folders) as user:
        await user.pick("How to play")
        await user.press("p")
        assert ("follow the tutor" in user.text, "The aim is melds" in user.text) == (True, True)
        for _, keys in STEPS[:-2]:
            await user.press(*keys.split())
        await user.press("9", "up", "enter")
        assert (user.text.count("follow the tutor"), "Enter Show" in user.footer) == (1, True)
        await user.press("9", "up", "enter")
        assert "UNDERCUT" in user.text


async def test_the_other_knock_is_accepted_and_the_lesson_still_ends(folders):
    async with playing(folders) as user:
        await user.pick("How to play")
        for said, keys in STEPS:
            await user.press(*(["0"] if said == "A third meld" else []), *keys.split())
        assert ("+29" in user.text, "Pupil won the match" in user.text, "Rematch" in user.footer) == (
            True,
            True,
            False,
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_piece_of_advice_fits(language):
    set_language(language)
    for step in {step for deal in lesson._SCRIPT for _, step in deal if step}:
        said = Look().with_keys(advice(step))
        assert (len(wrap(said, 38)) <= 4, len(wrap(said, 78)) <= 2) == (True, True), step


def test_the_coach_faults_nothing_that_the_tutor_teaches():
    match = Match.new(Rules(target=lesson._TARGET))
    for number, script in enumerate(lesson._SCRIPT, 1):
        match = played(match.deal(lesson._deck(number), lesson._TUTOR), *(move for move, _ in script[:-1]))
        taught = review_deal(match, number).of_seat(lesson._PUPIL)
        assert ({verdict.grade for verdict in taught}, len(taught) > 1) == ({Grade.FINE}, True)

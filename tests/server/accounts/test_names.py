"""Names that look alike, and names that are reserved."""

from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gintui.bots.levels import LEVELS
from gintui.engine.errors import GinError
from gintui.server.accounts.names import candidates, checked, folded, skeleton
from gintui.text.i18n import LANGUAGES, _, using_language


@pytest.mark.parametrize(
    ("name", "imitation"),
    [
        ("bo", "b\N{GREEK SMALL LETTER OMICRON}"),
        ("bo", "B0"),
        ("Bo", "\N{GREEK CAPITAL LETTER BETA}o"),
        ("Nick", "\N{GREEK CAPITAL LETTER NU}ick"),
        ("TOM", "ТОМ"),
        ("pace", "расе"),
        ("Bill", "BiII"),
        ("al", "a1"),
        ("al", "a\N{HEBREW LETTER VAV}"),
        ("amy", "arny"),
        ("zoë", "zo\N{CYRILLIC SMALL LETTER IO}"),
        ("タロー", "夕口一"),
        ("علی", "عل\N{ARABIC LETTER ALEF MAKSURA}"),
    ],
    ids=ascii,
)
def test_names_that_look_alike_have_one_skeleton(name, imitation):
    assert folded(name) != folded(imitation)
    assert skeleton(name) == skeleton(imitation)


def test_names_that_look_different_have_different_skeletons():
    names = (
        "jon",
        "joy",
        "dan",
        "dav",
        "dah",
        "jose",
        "josé",
        "ann",
        "ann2",
        "ann😀",
        "ann😁",
        "ハナ",
        "バナ",
    )
    assert len({skeleton(name) for name in (*names, "Иван", "Инна", "Νίκος", "Νίκη")}) == len(names) + 4


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text(st.characters(), max_size=8))
@example("Straße ΝυςİǅＡ\udc80")
def test_names_that_fold_alike_have_one_skeleton_that_can_be_stored(name):
    for other in (name.upper(), name.lower(), name.swapcase(), f" {name}\u200d\ufe0f"):
        if folded(other) == folded(name):
            assert skeleton(other).encode() == skeleton(name).encode()


@pytest.mark.parametrize(
    ("typed", "name"), [("eνe", "eve"), ("sυe", "sue"), ("Ελένη", "Ελένη"), ("b0", "b0")]
)
def test_among_latin_letters_one_that_the_skeleton_would_miss_is_made_latin(typed, name):
    assert (checked(typed), next(candidates(typed, ""))) == (name, name)


@pytest.mark.parametrize(
    "name", ["operator", "OPERAT0R", "οperator", "_operator_", "Master", "rnaster", "admin", "yoυ", "管理者"]
)
def test_a_reserved_name_is_refused_however_it_is_written(name):
    with pytest.raises(GinError, match="is reserved"):
        checked(name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_levels_name_is_reserved_in_every_language(language):
    with using_language(language):
        names = [_(level.name) for level in LEVELS.values()]
    assert [next(candidates(name, "")) for name in names] == [f"{name}2" for name in names]


@pytest.mark.parametrize(
    ("user_name", "suffix", "first"),
    [
        ("operator", "", ["operator2", "operator3"]),
        ("operator", " (guest)", ["operato2 (guest)", "operato3 (guest)"]),
        ("operators", " (guest)", ["operato2 (guest)", "operato3 (guest)"]),
        ("guest", " (guest)", ["guest (guest)", "guest2 (guest)"]),
        ("masterson", "", ["masterson", "masterson2"]),
        ("ann😀", "", ["ann😀", "ann😀2"]),
    ],
)
def test_candidates_skip_a_reserved_name_and_no_other(user_name, suffix, first):
    assert list(islice(candidates(user_name, suffix), 2)) == first

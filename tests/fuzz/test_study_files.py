import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gintui import SaveError
from gintui.play.study_store import StudyFolder
from gintui.study.progress.drills import rescheduled
from gintui.study.puzzles.solver import rating_of
from gintui.study.stored import MAX_STABILITY, Schedule, StudyFiles
from tests.fuzz.damage import any_json, edited_bytes
from tests.fuzz.outcomes import assert_clear, fuzz
from tests.support.matches import TESTS

NOW = datetime(2027, 1, 1, tzinfo=UTC)
USES = {
    "bookmarks": lambda entries: sorted(each.added for each in entries),
    "drills": lambda entries: [
        rescheduled(each, passed, NOW) for each in entries for passed in (False, True)
    ],
    "puzzles": lambda entries: [str(rating_of(entries))],
    "daily": lambda entries: [each.points - each.master for each in entries],
}
ODD = st.sampled_from(
    [0, 1, 2, 3, None, 0.001, 1e6, "0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"]
)


@st.composite
def with_a_field_changed(draw, sample):
    raw = json.loads(sample)
    entry = draw(st.sampled_from(list(raw["entries"].values())))
    entry[draw(st.sampled_from(sorted(entry)))] = draw(ODD | any_json)
    return json.dumps(raw).encode()


@pytest.mark.parametrize("name", USES)
@fuzz(40)
@given(data=st.data())
def test_a_file_is_usable_or_clearly_refused(folders, name, data):
    file, sample = (
        getattr(StudyFiles(StudyFolder(folders)), name),
        TESTS / "samples" / "study-1" / "study" / f"{name}.json",
    )
    file.path.parent.mkdir(parents=True, exist_ok=True)
    file.path.write_bytes(
        data.draw(edited_bytes(sample.read_bytes()) | with_a_field_changed(sample.read_bytes()))
    )
    try:
        entries = file.read()
    except SaveError as error:
        assert_clear(error)
    else:
        assert len(USES[name](entries.values())) >= min(len(entries), 1)


@pytest.mark.parametrize("state", [1, 2, 3])
def test_a_drill_is_rescheduled_the_same_with_or_without_its_step(state):
    with_step, without = (rescheduled(Schedule(NOW, NOW, state, step, 2, 5), True, NOW) for step in (0, None))
    assert with_step == without


def test_a_drills_stability_stops_at_the_most_that_the_file_holds():
    before = Schedule(NOW, NOW.replace(year=2026), 2, None, MAX_STABILITY, 5)
    assert rescheduled(before, True, NOW).stability == MAX_STABILITY

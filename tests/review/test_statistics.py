from datetime import UTC, datetime

import pytest

from gintui.review.statistics import Against, records
from gintui.storage.saved_match import Moment
from gintui.storage.summaries import summarize
from tests.support.matches import CASUAL, NORTH, SOUTH, dealt, saved
from tests.support.positions import POSITIONS, SIX_DEALS, hollywood


def records_of(*matches):
    days = (datetime(2026, 1, day, tzinfo=UTC) for day in range(1, 32))
    return records(reversed([summarize("id", match, day) for match, day in zip(matches, days, strict=False)]))


def test_deals_points_and_rates():
    (everyone, *_) = records_of(
        saved(SIX_DEALS), POSITIONS["gin"], saved(POSITIONS["undercut"].match, (CASUAL, NORTH))
    )
    assert (everyone.deals, everyone.deals_won, everyone.deals_lost) == (8, 5, 2)
    assert (everyone.points_for, everyone.points_against) == (100 + 100 + 28, 38)
    assert (everyone.per_deal(everyone.gins), everyone.per_deal(everyone.undercuts)) == (1 / 8, 1 / 8)
    assert (len(everyone.matches), everyone.matches_won) == (1, 1)


def test_a_hollywood_deal_counts_once():
    assert records_of(saved(hollywood(0, 1, 0, 0, 0)))[0].points_for == 80


def test_by_opponent_and_rules():
    found = records_of(saved(SIX_DEALS), saved(SIX_DEALS), saved(SIX_DEALS, (NORTH, SOUTH)), POSITIONS["gin"])
    assert [(record.against, record.deals) for record in found] == [
        (None, 19),
        (Against("casual", "standard", house_rules=False), 12),
        (Against(None, "standard", house_rules=False), 6),
        (Against("casual", "standard", house_rules=True), 1),
    ]


def test_streaks_and_form_follow_the_dates_and_a_resignation_is_a_loss():
    won, lost = saved(SIX_DEALS), saved(dealt().resign(0))
    (record, _) = records_of(lost, lost, *[won] * 9, lost, won)
    assert record.streaks == [-2, 9, -1, 1]
    assert record.form[:4] == pytest.approx([0, 0, 1 / 3, 1 / 2])
    assert record.form[-4:] == pytest.approx([0.8, 0.9, 0.9, 0.9])


def test_practice_bots_and_unplayed_matches_do_not_count():
    assert (
        records_of(
            saved(SIX_DEALS, practice=Moment(1, 0)), saved(SIX_DEALS, (CASUAL, CASUAL)), saved(dealt())
        )
        == []
    )

"""Matches that are stopped, and matches of a fixed number of deals."""

import json

import pytest

from gintui import IllegalMove, Match, Rules, SaveError
from gintui.engine.match import positions
from gintui.engine.sheet import EndReason, Sheet
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from gintui.storage.salvage import valid_beginning
from gintui.text.transcript import transcript
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved

WON_BY_THE_NON_DEALER = (KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)


@pytest.mark.parametrize(
    ("reason", "loser", "verdict"),
    [
        (EndReason.RESIGNED, 0, "B won: A resigned"),
        (EndReason.OUT_OF_TIME, 1, "A won: B ran out of time"),
        (EndReason.ABANDONED, 0, "B won: A abandoned it"),
        (EndReason.SETTLED, 0, "B won: the operator settled it"),
        (EndReason.SETTLED, None, "The operator annulled the match"),
        (EndReason.ABORTED, None, "Aborted: no first move was made"),
    ],
)
def test_a_stop_ends_the_match_and_is_saved_and_told(reason, loser, verdict):
    match = dealt(*WON_BY_THE_NON_DEALER).stop(reason, loser)
    data = encode(saved(match))
    assert (decode(data).match, valid_beginning(data[:-3]).match, match.is_over) == (match, match, True)
    assert (json.loads(data).get("resigned"), b"stopped_by" in data) == (
        loser,
        reason is not EndReason.RESIGNED,
    )
    assert verdict in transcript(match, ("A", "B"))
    with pytest.raises(IllegalMove, match="match is over"):
        match.deal(match.current.deck)


def test_a_fixed_number_of_deals_has_no_target_and_each_is_played_from_nothing():
    first = dealt(*WON_BY_THE_NON_DEALER, before=Match(Sheet.blank(Rules(target=1, next_dealer="loser"), 2)))
    assert (first.scores, first.is_over, first.sheet.games[0].scores, first.sheet.next_dealer) == (
        (20, 0),
        False,
        (0, 0),
        0,
    )
    tied = dealt(*WON_BY_THE_NON_DEALER, before=first, dealer=0)
    assert (tied.scores, tied.sheet.end_reason, tied.winner) == ((20, 20), EndReason.PLAYED_OUT, None)
    assert (decode(encode(saved(tied))).match, positions(tied, 2)[-1]) == (tied, tied)
    assert dealt(KNOCKER, DEFENDER, "take", KNOCK, "defend", before=first, dealer=0).winner == 1


@pytest.mark.parametrize(
    "rules", [{"fixed_deals": 0}, {"fixed_deals": "2"}, {"fixed_deals": 2, "hollywood": True}]
)
def test_a_bad_number_of_deals_is_refused(rules):
    with pytest.raises(SaveError, match="fixed_deals must be"):
        decode(json.dumps(json.loads(encode(saved(dealt()))) | {"rules": rules}).encode())

"""Saved matches, stopped at each phase of the table."""

import json
import os
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from gintui import Match, Rules, parse_cards
from gintui.engine.cards import without
from gintui.storage.atomic_write import write_atomically
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from gintui.storage.saved_match import Moment
from tests.support.matches import (
    DEFENCE,
    DEFENDER,
    KNOCK,
    KNOCKER,
    NEAR_GIN,
    NORTH,
    SCATTERED,
    SOUTH,
    case,
    dealt,
    drawing_on,
    played,
    saved,
    stacked_deck,
)

_RECORD = case("match-to-exactly-100")
SIX_DEALS = decode(json.dumps(_RECORD).encode()).match
_TWO_DEALS = decode(json.dumps(_RECORD | {"deals": _RECORD["deals"][:2]}).encode()).match
_THIRD_DEAL = dealt(
    "9S 4S 5S JH QH 2D 8C TC TD 7H",
    "AS AH AD 5D 6D 7D 3C 4C KC 6S",
    *("pass", "pass", "draw", "discard TD", "draw", "discard 6S", "take", "discard 9S"),
    upcard="KH",
    stock="KS AC 8D",
    dealer=0,
    before=_TWO_DEALS,
)
_PASSED = dealt(KNOCKER, DEFENDER, "pass", "pass")
_GIN = "knock KC: AS AH AD AC / 5D 6D 7D / 2C 3C 4C"

BIG_GIN = "biggin: AS AH AD AC / 2C 3C 4C / 5D 6D 7D 8D"
_ELEVEN_MELDED = dealt(NEAR_GIN.replace("KC", "8D"), SCATTERED, "take", preset="modern")


def last_offer(discard, **rules):
    """Seat 1 has drawn the last card, and seat 0, which needs only 7D to knock, is offered its discard."""
    hands = DEFENDER.replace("KC", "7D"), KNOCKER
    match = dealt(*hands, "pass", "pass", dealer=0, upcard="KC", fiftieth_card=True, **rules)
    return played(drawing_on(match, until_stock=3), "draw", f"discard {discard}")


def hollywood(*winners):
    """Each deal is won by 20 points, and a game by two deals."""
    match = Match.new(Rules("hollywood", target=40))
    for winner in winners:
        dealer = 1 if match.sheet.next_dealer is None else match.sheet.next_dealer
        hands, first = ((DEFENDER, KNOCKER), ["pass"]) if winner == dealer else ((KNOCKER, DEFENDER), [])
        match = dealt(*hands, *first, "take", KNOCK, DEFENCE, dealer=dealer, before=match)
    return match


def _with_a_bottom_card():
    deck = (*without(stacked_deck(KNOCKER, DEFENDER), *parse_cards("8S")), *parse_cards("8S"))
    return Match.new(Rules("oklahoma", eleven_card_deal=True)).deal(deck, 1)


_UNDERCUT = "5S 6S 7S JC QC KC AS 4H 3D 2D", "take", KNOCK, "defend: 5S 6S 7S / JC QC KC + 2D 3D"
_ONE_EXTRA_BOX = dealt(KNOCKER, *_UNDERCUT, target=80, gin_boxes=2, undercut_boxes=1)

POSITIONS = {
    "eleven_cards": saved(_with_a_bottom_card()),
    "layoff_on_gin": saved(
        dealt(NEAR_GIN, "2S 6S JH KH 3D 4D 8D 9D 5C 6C", "take", _GIN, dealer=0, layoff_on_gin=True)
    ),
    "extra_boxes": saved(
        dealt(NEAR_GIN, SCATTERED, "take", _GIN, "defend", dealer=0, before=_ONE_EXTRA_BOX), at_showdown=True
    ),
    "oklahoma": saved(dealt(KNOCKER, DEFENDER, upcard="4S", preset="oklahoma")),
    "big_gin_in_hand": saved(_ELEVEN_MELDED),
    "big_gin": saved(played(_ELEVEN_MELDED, BIG_GIN, "defend")),
    "last_offer": saved(last_offer("7D")),
    "must_knock": saved(played(last_offer("7D"), "take")),
    "open_discards": saved(
        drawing_on(dealt(KNOCKER, DEFENDER, "pass", "pass", open_discards=True), until_stock=19)
    ),
    "hollywood": saved(hollywood(0, 1, 0)),
    "hollywood_over": saved(hollywood(0, 1, 0, 0, 0), at_showdown=True),
    "first_upcard": saved(dealt(), cut=parse_cards("4D KS")),
    "both_passed": saved(_PASSED),
    "draw": saved(_THIRD_DEAL),
    "discard": saved(played(_THIRD_DEAL, "draw")),
    "just_taken": saved(dealt(KNOCKER, DEFENDER, "take")),
    "gin_in_hand": saved(dealt(NEAR_GIN, SCATTERED, "take")),
    "opponent_to_play": saved(played(_THIRD_DEAL, "draw", "discard KC")),
    "last_draws": saved(drawing_on(_PASSED, until_stock=5)),
    "knocked": saved(dealt(KNOCKER, DEFENDER, "take", KNOCK)),
    "defence": saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, dealer=0)),
    "nothing_to_lay_off": saved(dealt(NEAR_GIN, SCATTERED, "take", _GIN, dealer=0)),
    "showdown": saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)),
    "undercut": saved(dealt(KNOCKER, *_UNDERCUT)),
    "gin": saved(dealt(NEAR_GIN, SCATTERED, "take", _GIN, "defend", target=150)),
    "drawn": saved(drawing_on(_PASSED, until_stock=2)),
    "match_over": saved(SIX_DEALS, at_showdown=True),
    "two_people": saved(dealt(), (NORTH, SOUTH)),
}


TYPED = (
    "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC; taken QD 5C; theirs KS 9H TS 3D; mine KD JC;"
    " stock 12; score 27-46"
)


@cache
def damaged_save():
    return encode(saved(SIX_DEALS))[:1500]


@cache
def _season():
    won, lost = (dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, dealer=seat, target=20) for seat in (1, 0))
    by_letter = {"W": won, "L": lost, "S": SIX_DEALS, "H": hollywood(0, 1, 0, 0, 0)}
    records = [saved(by_letter[letter]) for letter in "LLSLLLSSHSLSWS"]
    records[8] = saved(by_letter["H"], (NORTH, SOUTH), title="New Year")
    records += [saved(won, practice=Moment(1, 0)), POSITIONS["draw"]]
    files = {}
    for day, record in enumerate(records, 1):
        details = replace(record.details, updated=datetime(2026, 3, day, 20, 15, tzinfo=UTC))
        files[f"5eed00{day + 10}"] = encode(replace(record, details=details))
    return files | {"from-a-friend": damaged_save()}


def save_a_season(folders):
    """Fourteen finished matches over as many days, then one in play, a practice match and a damaged file."""
    for match_id, data in _season().items():
        write_atomically(folders.save_path(match_id), data)
    os.utime(folders.save_path("from-a-friend"), (datetime(2026, 3, 15, 21, tzinfo=UTC).timestamp(),) * 2)

"""Saved matches, stopped at each phase of the table."""

import json

from gintui import parse_cards
from gintui.storage.reading import decode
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

POSITIONS = {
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
    "undercut": saved(
        dealt(KNOCKER, "5S 6S 7S JC QC KC AS 4H 3D 2D", "take", KNOCK, "defend: 5S 6S 7S / JC QC KC + 2D 3D")
    ),
    "gin": saved(dealt(NEAR_GIN, SCATTERED, "take", _GIN, "defend", target=150)),
    "drawn": saved(drawing_on(_PASSED, until_stock=2)),
    "match_over": saved(SIX_DEALS, at_showdown=True),
    "two_people": saved(dealt(), (NORTH, SOUTH)),
}

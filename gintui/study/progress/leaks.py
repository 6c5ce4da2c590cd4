"""Names the habit behind a fault."""

from enum import Enum

from gintui.engine.errors import N_
from gintui.engine.moves import Verb
from gintui.review.reasons.discards import is_less_safe
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.results import Verdict


class Leak(Enum):
    KNOCKS_EARLY = N_("Knocks too early")
    KNOCKS_LATE = N_("Waits too long to knock")
    FEEDS_A_PICKUP = N_("Feeds a known pickup")
    RISKY_DISCARD = N_("Discards a risky card")
    WRONG_CARDS_KEPT = N_("Keeps the wrong cards")
    TAKES_TOO_MUCH = N_("Takes a weak upcard")
    TAKES_TOO_LITTLE = N_("Leaves a good upcard")
    WRONG_MELDS = N_("Shows the wrong melds")


def leak_of(verdict: Verdict) -> Leak:
    advice, played, best = verdict.advice, verdict.played.move, verdict.advice.best
    if played.verb is Verb.TAKE:
        return Leak.TAKES_TOO_MUCH
    if played.verb in (Verb.DRAW, Verb.PASS):
        return Leak.TAKES_TOO_LITTLE
    if played.verb is not Verb.DISCARD:
        return Leak.KNOCKS_EARLY if best.verb is Verb.DISCARD else Leak.WRONG_MELDS
    if best.verb is not Verb.DISCARD:
        return Leak.KNOCKS_LATE
    assert played.card
    facts = HandFacts(advice.view)
    if not is_less_safe(advice, facts, verdict.played):
        return Leak.WRONG_CARDS_KEPT
    return Leak.FEEDS_A_PICKUP if facts.taken_near(played.card) else Leak.RISKY_DISCARD

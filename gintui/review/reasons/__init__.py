"""Explains why the best move beats the one that a person would make, in terms that the player can check."""

from msgspec.structs import replace

from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.view import View
from gintui.review.grading import ranked
from gintui.review.messages import move_name
from gintui.review.reasons import discards, knocks, takes
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

# Two moves closer than this many points are called equal.
EQUAL = 0.25


def reason(advice: Advice, opponent: str, rival: Move | None = None) -> Phrase:
    first, *others = sentences(advice, opponent, rival)
    return (*first, *(part for other in others for part in (" ", *other)))


def sentences(advice: Advice, opponent: str, rival: Move | None = None) -> list[Phrase]:
    """The main cause first. With no `rival`, it compares the best move with the most natural other."""
    view, best = advice.view, advice.options[0]
    if best.move.verb is Verb.DEFEND:
        return [_for_a_defence(advice)]
    if not advice.options[1:]:
        return [(_("It is the only legal move."),)]
    facts = HandFacts(view)
    other = advice.option(rival) if rival and rival != best.move else natural_rival(advice, facts)
    first, *lesser = _compared(advice, facts, other, opponent)
    found = [first]
    if best.move.verb is Verb.KNOCK and other.move.verb is Verb.DISCARD:
        # A discard may also be the wrong one to play on with.
        playing_on = replace(
            advice, options=ranked([each for each in advice.options if each.move.verb is Verb.DISCARD])
        )
        if (among_discards := playing_on.option(other.move)).grade:
            found.insert(0, _compared(playing_on, facts, among_discards, opponent)[0])
    elif view.phase is Phase.DISCARD and best.move.verb is Verb.DISCARD and view.draws_left:
        # A legal knock is always priced, and so is the usual discard if that was not the question.
        usual = _usual_discard(advice, facts)
        if (knock := advice.best_of(Verb.KNOCK)) and other.move.verb is not Verb.KNOCK:
            found.append(_compared(advice, facts, knock, opponent)[0])
        elif other.move.verb is Verb.KNOCK and usual and usual.grade and _leaves_less(facts, usual, best):
            found.append(_compared(advice, facts, usual, opponent)[0])
    return found + lesser


def natural_rival(advice: Advice, facts: HandFacts | None = None) -> Option:
    """The move other than the best that a person is likeliest to make: a knock, or the least deadwood."""
    best, second, *_rest = advice.options
    if advice.view.phase is not Phase.DISCARD:
        return second
    if best.move.verb is not Verb.DISCARD:
        return advice.best_of(Verb.DISCARD) or second
    return advice.best_of(Verb.KNOCK) or _usual_discard(advice, facts or HandFacts(advice.view)) or second


def _usual_discard(advice: Advice, facts: HandFacts) -> Option | None:
    """The other that leaves the least deadwood, and of several the cheapest. It breaks no meld."""
    left = {
        option: facts.deadwood_without(option.move.card)
        for option in advice.options
        if option.move.verb is Verb.DISCARD and option.move.card
    }
    least = min(left.values())
    others = (
        each
        for each in left
        if each.move != advice.best and (left[each] == least or each.move.card in facts.loose)
    )
    return min(others, key=left.__getitem__, default=None)


def _leaves_less(facts: HandFacts, one: Option, other: Option) -> bool:
    assert one.move.card
    assert other.move.card
    return facts.deadwood_without(one.move.card) <= facts.deadwood_without(other.move.card)


def _compared(advice: Advice, facts: HandFacts, rival: Option, opponent: str) -> list[Phrase]:
    best, view = advice.options[0], advice.view
    if best.move.verb is Verb.BIG_GIN:
        return [(_("All eleven cards meld, and Big Gin pays the most."),)]
    if rival.move.melds:
        return [knocks.against_other_melds(advice, rival)]
    if rival.cost < EQUAL and not (view.is_last_discard and rival.move.verb is best.move.verb):
        return [_for_equals(view, best, rival, opponent)]
    if view.phase is not Phase.DISCARD:
        return [takes.for_a_pick_up(advice, facts, opponent)]
    if best.move.verb is Verb.KNOCK:
        return [knocks.for_a_knock(advice, facts, rival)]
    if rival.move.verb is not Verb.DISCARD:
        return [knocks.for_playing_on(advice, facts, rival)]
    return discards.for_a_discard(advice, facts, rival, opponent)


def _for_equals(view: View, best: Option, rival: Option, opponent: str) -> Phrase:
    if best.move.verb is rival.move.verb is Verb.DISCARD:
        names: dict[str, object] = {"best": best.move.card, "rival": rival.move.card}
    else:
        names = {"best": move_name(best.move), "rival": move_name(rival.move)}
    if rival.expected > best.expected + 1:
        to_go = view.sheet.games[view.sheet.current_game].to_go
        if to_go[view.opponent] < to_go[view.seat]:
            sentence = _(
                "More points: {rival}. But {name} needs only {count} more, so this suits the score: {best}."
            )
        else:
            sentence = _(
                "More points: {rival}. But you need only {count} more, so this suits the score: {best}."
            )
        return say(sentence, name=opponent, count=min(to_go), **names)
    if best.expected > rival.expected + 1:
        return say(_("Equally good for winning the match at this score: {best}, or {rival}."), **names)
    return say(_("Equally good: {best}, or {rival}."), **names)


def _for_a_defence(advice: Advice) -> Phrase:
    assert advice.view.decision
    left, laid = advice.view.decision.shown(advice.best).deadwood, advice.best.laid_off
    if laid:
        return say(_("Laying off {cards} leaves the least deadwood: {left}."), cards=laid, left=left)
    return say(_("The best melds leave deadwood {left}."), left=left)

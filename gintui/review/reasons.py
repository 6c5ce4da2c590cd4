"""Explains in one sentence why the best move beats another, with numbers that the player can check."""

from collections.abc import Iterator
from operator import itemgetter

from gintui.engine.cards import Card
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import deadwood
from gintui.review.hand_facts import HandFacts
from gintui.review.results import Advice
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, say

# The approximate worth in points of each, used to choose the most important fact.
_DEADWOOD_WEIGHT, _LIVE_CARD_WEIGHT, _DANGER_WEIGHT = 0.3, 0.8, 8.0
_MIN_UNDERCUT_RISK = 0.1


def reason(advice: Advice, opponent: str, rival: Move | None = None) -> Phrase:
    """Compares the best move with `rival`, by default the second best."""
    view, best = advice.view, advice.best
    if best.verb is Verb.DEFEND:
        return _for_a_defence(advice)
    if not advice.options[1:]:
        return (_("It is the only legal move."),)
    rival, facts = rival or advice.options[1].move, HandFacts(view)
    if view.phase is not Phase.DISCARD:
        return _for_a_take(advice, facts) if best.verb is Verb.TAKE else _against_a_take(advice, facts)
    if not best.card:
        return (_("All eleven cards meld, and Big Gin pays the most."),)
    if best.verb is Verb.KNOCK:
        return _for_a_knock(advice, facts, best.card, rival, opponent)
    if rival.verb is not Verb.DISCARD or not rival.card:
        return _for_playing_on(advice, facts, best.card, rival, opponent)
    return max(_for_a_discard(advice, facts, best.card, rival.card, opponent), key=itemgetter(0))[1]


def _for_a_discard(
    advice: Advice, facts: HandFacts, best: Card, rival: Card, opponent: str
) -> Iterator[tuple[float, Phrase]]:
    """Each fact that favours `best`, with its weight."""
    cards = {"best": best, "rival": rival}
    low, high = facts.deadwood_without(best), facts.deadwood_without(rival)
    if low < high:
        sentence = _("{best} leaves deadwood {low}; {rival} leaves {high}.")
        if best in facts.loose and rival not in facts.loose:
            sentence = _("{rival} is in a meld: without it the deadwood is {high}, not {low}.")
        yield _DEADWOOD_WEIGHT * (high - low), say(sentence, low=low, high=high, **cards)
    few, many = facts.live_for(best), facts.live_for(rival)
    if few < many and {best, rival} <= {*facts.loose}:
        sentence = ngettext(
            "{best} has {few} live card left; {rival} has {many}.",
            "{best} has {few} live cards left; {rival} has {many}.",
            few,
        )
        yield _LIVE_CARD_WEIGHT * (many - few), say(sentence, few=few, many=many, **cards)
    few, many = facts.live_for_gin(rival), facts.live_for_gin(best)
    if few < many:
        sentence = _("Live cards for gin: {many} if {best} goes, {few} if {rival} does.")
        yield 2 * _LIVE_CARD_WEIGHT * (many - few), say(sentence, few=few, many=many, **cards)
    if (danger := advice.wants[rival] - advice.wants[best]) > 0:
        yield _DANGER_WEIGHT * danger, _danger(advice, facts, best, rival, opponent)
    yield 0, say(_("No one count decides it: {rival} is a little more use to the hand."), **cards)


def _danger(advice: Advice, facts: HandFacts, best: Card, rival: Card, opponent: str) -> Phrase:
    if (taken := facts.taken_near(rival)) and not facts.taken_near(best):
        return say(
            _("{name} took {taken}, so {rival} is dangerous."), name=opponent, taken=taken, rival=rival
        )
    few, many = facts.uses_for_opponent(best), facts.uses_for_opponent(rival)
    if few < many:
        sentence = _("Melds that {name} could make: {few} with {best}, {many} with {rival}.")
        return say(sentence, name=opponent, few=few, many=many, best=best, rival=rival)
    return say(_("{name} is likelier to want {rival} than {best}."), name=opponent, best=best, rival=rival)


def _for_a_knock(advice: Advice, facts: HandFacts, card: Card, rival: Move, opponent: str) -> Phrase:
    left = facts.deadwood_without(card)
    if not left:
        return (_("That is gin, which cannot be undercut."),)
    if rival.verb is Verb.KNOCK and rival.card and left < (other := facts.deadwood_without(rival.card)):
        return say(_("It knocks with {left} rather than {other}."), left=left, other=other)
    if rival.verb is Verb.KNOCK:
        return say(_("{name} is less likely to gain from the cards that it shows."), name=opponent)
    if not advice.view.draws_left:
        return (_("The stock has run out, so it is now or never."),)
    count, risk = facts.live_for_gin(rival.card or card), _risk(advice, left, opponent)
    waiting = ngettext("{count} live card gives gin", "{count} live cards give gin", count)
    return say(_("{risk}; {waiting}."), risk=risk, waiting=say(waiting, count=count))


def _for_playing_on(advice: Advice, facts: HandFacts, card: Card, rival: Move, opponent: str) -> Phrase:
    left = facts.deadwood_without(rival.card) if rival.card else 0
    if count := facts.live_for_gin(card):
        sentence = ngettext(
            "Playing on, {count} live card gives gin. Draws left: {draws}.",
            "Playing on, {count} live cards give gin. Draws left: {draws}.",
            count,
        )
        return say(sentence, count=count, draws=advice.view.draws_left)
    if advice.deadwood_at_most.get(left, 0) >= _MIN_UNDERCUT_RISK:
        return say(_("An undercut threatens. {risk}."), risk=_risk(advice, left, opponent))
    sentence = _("A knock with {left} wins little, and the hand can improve. Draws left: {draws}.")
    return say(sentence, left=left, draws=advice.view.draws_left)


def _risk(advice: Advice, left: int, opponent: str) -> Phrase:
    step = min(step for step in advice.deadwood_at_most if step >= left)
    percent = f"{max(advice.deadwood_at_most[step], 0.01):.0%}"
    sentence = _("The chance that {name} has {step} or less is about {percent}")
    return say(sentence, name=opponent, step=step, percent=percent)


def _for_a_take(advice: Advice, facts: HandFacts) -> Phrase:
    upcard, now = advice.view.upcard, deadwood(advice.view.hand)
    assert upcard
    after = facts.deadwood_with(upcard)
    if after < now:
        sentence = (
            _("{card} melds, and takes the deadwood from {now} to {after}.")
            if facts.melds(upcard)
            else _("{card} takes the deadwood from {now} to {after}.")
        )
        return say(sentence, card=upcard, now=now, after=after)
    if count := facts.live_for(upcard):
        sentence = ngettext("{card} has {count} live card.", "{card} has {count} live cards.", count)
        return say(sentence, card=upcard, count=count)
    return say(_("No one count decides it: {card} is a little better than the other choice."), card=upcard)


def _against_a_take(advice: Advice, facts: HandFacts) -> Phrase:
    upcard = advice.view.upcard
    assert upcard
    after, count = facts.deadwood_with(upcard), facts.live_that_meld()
    if advice.view.phase is Phase.LAST_OFFER:
        return say(_("Passing scores nothing, but a knock with {after} risks more."), after=after)
    gain = _("{card} would leave deadwood {after}") if facts.melds(upcard) else _("{card} makes no meld")
    better = ngettext("{count} live card would meld", "{count} live cards would meld", count)
    return say(
        _("{gain}; {better}."), gain=say(gain, card=upcard, after=after), better=say(better, count=count)
    )


def _for_a_defence(advice: Advice) -> Phrase:
    assert advice.view.decision
    left, laid = advice.view.decision.shown(advice.best).deadwood, advice.best.laid_off
    if laid:
        return say(_("Laying off {cards} leaves the least deadwood: {left}."), cards=laid, left=left)
    return say(_("The best melds leave deadwood {left}."), left=left)

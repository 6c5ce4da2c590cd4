"""Why to take the upcard, or why not."""

from gintui.engine.decision import Phase
from gintui.engine.moves import Verb
from gintui.engine.solver import deadwood
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.reasons.wording import named
from gintui.review.results import Advice
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

_A_SMALL_GAIN = 5


def for_a_pick_up(advice: Advice, facts: HandFacts, opponent: str) -> Phrase:
    view, upcard = advice.view, advice.view.upcard
    assert upcard
    now, after, meld = deadwood(view.hand), facts.deadwood_with(upcard), facts.meld_with(upcard)
    values = {"card": upcard, "now": now, "after": after, "meld": meld, "name": opponent}
    if advice.best.verb is Verb.TAKE:
        is_small = not meld and after > max(view.knock_limit, now - _A_SMALL_GAIN)
        if is_small and (draws_with_it := facts.draws_that_meld_with(upcard)):
            return say(
                _("{card} makes no meld yet, but a draw of {cards} then would."),
                cards=named(draws_with_it),
                **values,
            )
        return say(_for_a_take(now, after, bool(meld), view.knock_limit), **values)
    if view.phase is Phase.LAST_OFFER:
        return say(_("Passing scores nothing, but a knock with {after} risks more."), after=after)
    draws, gins = named(tuple(facts.melding_draws())), facts.gin_draws()
    if gins:
        chance = say(_("A draw of {cards} would give gin."), cards=named(gins))
    elif facts.melding_draws():
        chance = say(_("A draw of {cards} would meld."), cards=draws)
    else:
        chance = say(_("A card from the stock may do more, and shows {name} nothing."), name=opponent)
    if after >= now:
        gain = _("{card} does not lower the deadwood.")
    elif meld:
        gain = _("{card} melds, but only takes the deadwood from {now} to {after}.")
    elif after <= view.knock_limit < now:
        gain = _("{card} allows a knock with {after}, but makes no meld.")
    else:
        gain = _("{card} makes no meld.")
    return (*say(gain, **values), " ", *chance)


def _for_a_take(now: int, after: int, melds: bool, limit: int) -> str:
    if not after:
        return _("{card} gives gin.")
    if melds:
        return _("{card} melds with {meld}: deadwood {after}, from {now}.")
    if after <= limit < now:
        return _("{card} takes the deadwood from {now} to {after}, enough to knock.")
    if after < now:
        return _("{card} takes the deadwood from {now} to {after}.")
    return _("{card} melds with nothing yet, but is more use than an unknown card.")

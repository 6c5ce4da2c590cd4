"""Why to knock, or why to play on."""

from gintui.engine.melds import layable
from gintui.engine.moves import Verb
from gintui.review.grading import shown_points
from gintui.review.messages import signed
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.reasons.wording import named, percent, points, turns
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

# A chance of an undercut under this is no reason to wait.
_SMALL_RISK = 0.2
_FEW_CARDS = 2


def for_a_knock(advice: Advice, facts: HandFacts, rival: Option) -> Phrase:
    best, view = advice.options[0], advice.view
    assert best.move.card
    left, odds = facts.deadwood_without(best.move.card), advice.odds(best.move)
    if not left:
        return (_("That is gin, which cannot be undercut."),)
    if rival.move.verb is Verb.KNOCK and rival.move.card:
        if left < (other := facts.deadwood_without(rival.move.card)):
            return say(_("It knocks with {left} rather than {other}."), left=left, other=other)
        return (_("The melds that it shows are harder to lay off on."),)
    if best.wins_match:
        return say(
            _("This knock wins the match at once about {chance} of the time."),
            chance=percent(odds.wins_match),
        )
    values = {"left": left, "risk": percent(odds.undercut), "worth": signed(best.expected, 0)}
    if view.is_last_discard:
        return say(
            _("Any discard ends the deal in a tie. A knock with {left} is worth about {worth}."), **values
        )
    # The alternative to knocking is the best way to play on, whichever discard was asked about.
    rival = advice.best_of(Verb.DISCARD) or rival
    gins = facts.gin_draws_after_any_discard() if facts.turns_left else ()
    if odds.undercut < _SMALL_RISK and len(gins) <= _FEW_CARDS:
        knock = _("A knock with {left} is worth about {worth}, with a {risk} chance of an undercut.")
    else:
        knock = _("A knock with {left} is worth about {worth}, and playing on {waiting}.")
    if not facts.turns_left:
        waiting: Phrase = (" ", _("You have no draw left."))
    elif len(gins) <= _FEW_CARDS:
        waiting = (
            " ",
            *say(_("Only {cards} would give gin.") if gins else _("No live card gives gin."), cards=gins),
        )
    else:
        waiting = ()
    return (*say(knock, waiting=signed(shown_points(best, rival), 0), **values), *waiting)


def for_playing_on(advice: Advice, facts: HandFacts, knock: Option) -> Phrase:
    kept, view = advice.best.card, advice.view
    left = facts.deadwood_without(knock.move.card) if knock.move.card else 0
    risk, gins = advice.odds(knock.move).undercut, facts.gin_draws(kept)
    values = {
        "left": left,
        "cost": points(knock.cost),
        "risk": percent(risk),
        "turns": turns(facts.turns_left),
    }
    if view.is_last_discard:
        sentence = _(
            "Any discard ends the deal in a tie."
            " Knocking with {left} costs {cost}: {risk} chance of an undercut."
        )
        return say(sentence, **values)
    # Few deals last more than five turns of waiting.
    gin_chance = 1 - (1 - len(gins) / len(facts.live)) ** min(facts.turns_left, 5)
    if risk >= _SMALL_RISK and risk >= 0.7 * gin_chance:
        return say(
            _("Knocking with {left} costs {cost}: the chance of an undercut is about {risk}."), **values
        )
    if gin_chance:
        sentence = _("Knocking with {left} costs {cost}: {cards} would give gin, with {turns}.")
        return say(sentence, cards=named(gins), **values)
    if facts.turns_left and (draws := tuple(facts.melding_draws(kept))):
        sentence = _("Knocking with {left} costs {cost}: {cards} would meld, with {turns}.")
        return say(sentence, cards=named(draws), **values)
    sentence = _("Knocking with {left} costs {cost}: it wins only about {worth}.")
    return say(sentence, worth=signed(shown_points(advice.options[0], knock), 0), **values)


def against_other_melds(advice: Advice, played: Option) -> Phrase:
    decision = advice.view.decision
    assert decision
    shown, best = decision.shown(played.move), decision.shown(decision.best_knock(played.move.card))
    if best.deadwood < shown.deadwood:
        sentence = _("The best melds knock with {left}, not {other}.")
        return say(sentence, left=best.deadwood, other=shown.deadwood)
    exposed = (
        card for card in advice.loose if layable(shown.melds, (card,)) and not layable(best.melds, (card,))
    )
    return say(_("Those melds let {cards} be laid off, and others would not."), cards=tuple(exposed))

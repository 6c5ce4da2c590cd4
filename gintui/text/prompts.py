"""What a player is told during a deal: what has just happened, and what to do next."""

from gintui.engine.cards import Card, Cards
from gintui.engine.decision import Decision, Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import Pair
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Key, Phrase, Strong, say

_ENTER = Strong("Enter")


def news(view: View, names: Pair[str], cut: Pair[Card] | None) -> tuple[Phrase, Phrase]:
    """An older and a newer line: the cut until the player's first move, and the opponent's last turn."""
    is_fresh = view.deal_number == 1 and not any(event.seat == view.seat for event in view.events)
    first = game.cut_report(names, cut, view.dealer) if cut and is_fresh else ()
    # The opponent's last turn and the player's own have at most two moves each.
    theirs = [turn for turn in game.turns(view.events[-4:]) if turn[0].seat == view.opponent]
    return (first, game.turn_report(names[view.opponent], theirs[-1])) if theirs else ((), first)


def absence(name: str, is_elsewhere: bool) -> Phrase:
    words = _("{name} is on another screen.") if is_elsewhere else _("{name} is away.")
    return (Strong(words.format(name=name)),)


def waiting_prompt(
    view: View, names: Pair[str], away: Phrase, claim_after_days: int | None, has_clock: bool = False
) -> Phrase:
    """When the player has no move to make. `away` is the opponent's `absence`, if any."""
    if view.sheet.is_over:
        return game.verdict(names, view.sheet)
    if view.result:
        return (*away, *" " * bool(away), *say(_("{key} for the next deal."), key=_ENTER))
    if claim_after_days:
        claim = _("No move for {days} days: claim the match in the menu ({key}).")
        return say(claim, days=claim_after_days, key=Strong("Esc"))
    waiting = _("It is {name}'s turn.") if has_clock else _("It is {name}'s turn. The match will wait.")
    waiting = waiting if away else _("{name} is playing…")
    return say(waiting, name=names[view.opponent])


def decision_prompt(view: View, decision: Decision, knock_discard: Card | None) -> Phrase:
    match view.phase:
        case Phase.OFFER:
            return say(_("The first upcard: take {card}, or pass?"), card=view.upcard)
        case Phase.STOCK_ONLY:
            return say(_("You both passed. Draw from the stock."))
        case Phase.DRAW:
            return say(_("Your turn. Draw from the stock, or take {card}."), card=view.upcard)
        case Phase.LAST_OFFER if decision.allows(Verb.TAKE):
            return say(_("The last discard: take {card} and knock, or pass?"), card=view.upcard)
        case Phase.LAST_OFFER:
            return say(_("The last discard, {card}, gives you no knock. Pass."), card=view.upcard)
        case Phase.DEFEND if decision.possible_layoffs():
            return say(_("You can lay cards off. Press {key} to defend."), key=_ENTER)
        case Phase.DEFEND:
            return say(_("You have nothing to lay off."))
        case _:
            return _discard_prompt(view, decision, knock_discard)


def discard_question(decision: Decision, card: Card | None, is_chosen: bool) -> Phrase:
    """What to ask before a discard that is probably a slip; empty for any other."""
    keys = {"enter": _ENTER, "knock": Key("knock"), "card": card}
    if decision.has_gin():
        return say(_("You have gin! {knock} shows it; {enter} again discards anyway."), **keys)
    if not is_chosen and card not in best_melds(decision.hand).loose:
        return say(_("{card} has just melded. {enter} again discards it anyway."), **keys)
    return ()


def deadwood_line(view: View, chosen: Card | None, grouped_deadwood: int) -> Phrase:
    """Now and after the chosen discard. It says "at best" if the player's own grouping leaves more."""
    now = deadwood(view.hand)
    label = _("Deadwood at best") if grouped_deadwood > now else _("Deadwood")
    if not (chosen and view.decision and view.new_card):
        return (f"{label} ", Strong(str(now)))
    left = view.decision.discards()
    if chosen not in left:
        return (f"{label} {now} · ", _("just taken"))
    return (f"{label} {now} → ", Strong(str(left[chosen])))


def knock_prompt(knock: Move, is_gin: bool, passed_up: str | None, better: Move | None) -> Phrase:
    """`passed_up` names a gin or Big Gin that this knock would forgo."""
    if passed_up:
        return say(_("You could have {gin} instead: press {key}."), gin=Strong(passed_up), key=Key("best"))
    if better:
        words = _("{card} down is a better knock: press {best}. {key} knocks as shown.")
        return say(words, card=better.card, best=Key("best"), key=_ENTER)
    if is_gin:
        gin = Strong(_("Gin!") if knock.card else _("Big Gin!"))
        return say(_("{gin} Press {key} to show your hand."), gin=gin, key=_ENTER)
    return say(_("{key} knocks, showing these melds."), key=_ENTER)


def defence_prompt(laid_off: Cards) -> Phrase:
    if laid_off:
        return say(_("{cards} laid off, so not counted. {key} shows your hand."), cards=laid_off, key=_ENTER)
    return say(_("Nothing laid off. {key} shows your hand."), key=_ENTER)


def new_card_report(view: View, decision: Decision) -> Phrase:
    if not view.events:
        return say(_("Your eleventh card is {card}."), card=view.new_card)
    return say(_("You took {card}.") if decision.just_taken else _("You drew {card}."), card=view.new_card)


def _discard_prompt(view: View, decision: Decision, knock_discard: Card | None) -> Phrase:
    got = new_card_report(view, decision)
    if not decision.allows(Verb.KNOCK):
        usual = _("Choose another to discard.") if decision.just_taken else _("Discard a card.")
        return (*got, " ", _("Your discard ends the deal.") if view.is_last_discard else usual)
    gin_hint = _("{gin} Press {key} to show it.")
    if decision.big_gin_pays() and knock_discard:
        return (*got, " ", *say(_("With no discard you have {gin}."), gin=Strong(_("Big Gin"))))
    if decision.big_gin_pays():
        return (*got, " ", *say(gin_hint, gin=Strong(_("Big Gin!")), key=Key("knock")))
    left = decision.discards()
    shown = left[knock_discard] if knock_discard else min(left.values())
    if shown and decision.has_gin():
        return (*got, " ", *say(_("Another discard gives you {gin}."), gin=Strong(_("gin"))))
    if shown == 0:
        return (*got, " ", *say(gin_hint, gin=Strong(_("Gin!")), key=Key("knock")))
    knock = Strong(_("knock with {deadwood}").format(deadwood=shown))
    choice = _("Now {knock}.") if decision.must_knock else _("Discard a card, or {knock}.")
    return (*got, " ", *say(choice, knock=knock))

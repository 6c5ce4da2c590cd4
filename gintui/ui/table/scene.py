"""The table during a deal."""

from msgspec.structs import replace

from gintui.engine.cards import Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.melds import meld_kind
from gintui.engine.moves import Verb
from gintui.engine.scoring import Pair, by_seat
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View
from gintui.play.lobby import CLAIM_AFTER_DAYS
from gintui.play.seat import Update
from gintui.storage.layout import Layout, Order
from gintui.text import game
from gintui.text.i18n import N_, _
from gintui.text.phrases import Key, Phrase, Strong, say
from gintui.ui.cards import grouping
from gintui.ui.cards.hands import Group, Hand, HiddenHand
from gintui.ui.cards.parts import discard_pile, key_captions, meld_group, short_names, stock_pile
from gintui.ui.cards.piles import Inlay, Piles
from gintui.ui.common.hints import Hint, has_hints
from gintui.ui.drawing.blocks import NARROW, Plaque, Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.melds.scene import draft_deadwood
from gintui.ui.showdown.scene import showdown_scene

DISCARD_PILE = "pile"
"""The action of a click on the upcard, which depends on the phase."""


def table_scene(
    update: Update, layout: Layout, chosen: Card | None, prompt: Words, hint: Hint | None, width: int
) -> Scene:
    view = update.view
    decision, hand = view.decision, _own_hand(view, layout, chosen)
    hand = replace(hand, captions=hint.captions) if hint and hint.captions else hand
    backs = HiddenHand(view.opponent_count, at_edge=True)
    piles = Piles(
        stock_pile(view, bool(decision and decision.allows(Verb.DRAW)), "draw"),
        discard_pile(view, bool(decision and decision.allows(Verb.TAKE)), DISCARD_PILE),
    )
    (earlier, latest), count = _news(update), _deadwood_line(view, layout, chosen)
    if width < NARROW:
        news, foot = Words((earlier, latest), Colour.DIM, rows=2), Words((count,), Colour.DIM)
        return (backs, Space(), news, Space(4), piles, Space(5), prompt, Space(2), hand, foot, Space(2))
    # The coach's and the tutor's words need the row of the older news.
    older = () if prompt.ground else (Words((earlier,), Colour.DIM),)
    return (backs, Space(2), *older, Inlay(piles, latest, count), Space(4), prompt, Space(2), hand, Space(3))


def open_hands_scene(update: Update, prompt: Phrase, advice: Words | None) -> Scene:
    names = short_names(update.last_to_move)
    return showdown_scene(update.view, names, update.shared, prompt, "confirm", advice)


def needs_cover(update: Update) -> bool:
    return update.shared and update.view.opponent_hand is None and update.view.sheet.winner is None


def cover_scene(update: Update) -> Scene:
    """Between the turns of two people at one keyboard: no hand shows."""
    view = update.view
    name = short_names(update.names)[view.seat]
    return (
        HiddenHand(view.opponent_count, at_edge=True),
        Space(),
        Words(_news(update), Colour.DIM, rows=2),
        Space(),
        Plaque(_("{name} to play").format(name=name), target="confirm"),
        Words(
            (say(_("Press {key} when only {name} can see"), key=Strong("Enter"), name=name),), narrow_rows=2
        ),
        Space(2),
        HiddenHand(len(view.hand)),
        Space(),
    )


def spoken_names(update: Update) -> Pair[str]:
    """The names for sentences: "You" for the one at the keyboard, unless two people share it."""
    names, seat = short_names(update.last_to_move), update.view.seat
    return names if update.shared else by_seat(seat, _("You"), names[1 - seat])


def table_prompt(update: Update, knock_discard: Card | None) -> Phrase:
    view = update.view
    opponent = short_names(update.names)[view.opponent]
    if view.decision is None:
        if view.sheet.winner is not None:
            return game.verdict(short_names(update.names), view.sheet)
        if view.result:
            going_on = say(_("{key} for the next deal."), key=Strong("Enter"))
            return going_on if update.opponent_present else (*_absence(update), " ", *going_on)
        if update.claimable:
            claim = _("No move for {days} days: claim the match in the menu ({key}).")
            return say(claim, days=CLAIM_AFTER_DAYS, key=Strong("Esc"))
        waiting = (
            _("{name} is playing…")
            if update.opponent_present
            else _("It is {name}'s turn. The match will wait.")
        )
        return say(waiting, name=opponent)
    match view.phase:
        case Phase.OFFER:
            return say(_("The first upcard: take {card}, or pass?"), card=view.upcard)
        case Phase.STOCK_ONLY:
            return say(_("You both passed. Draw from the stock."))
        case Phase.DRAW:
            return say(_("Your turn. Draw from the stock, or take {card}."), card=view.upcard)
        case Phase.LAST_OFFER if view.decision.allows(Verb.TAKE):
            return say(_("The last discard: take {card} and knock, or pass?"), card=view.upcard)
        case Phase.LAST_OFFER:
            return say(_("The last discard, {card}, gives you no knock. Pass."), card=view.upcard)
        case Phase.DEFEND if view.decision.possible_layoffs():
            return say(_("You can lay cards off. Press {key} to defend."), key=Strong("Enter"))
        case Phase.DEFEND:
            return say(_("You have nothing to lay off."))
        case _:
            return _discard_prompt(view, view.decision, knock_discard)


def table_footer_keys(update: Update, covered: bool, chosen: Card | None) -> tuple[Control, ...]:
    always = (controls.SCORE, controls.HELP, controls.MENU, controls.QUIT)
    view = update.view
    decision = view.decision
    review = [controls.REVIEW] if view.result and not update.advice else []
    if covered:
        return (controls.CONFIRM.with_label(N_("Show my hand")), *always)
    if view.sheet.winner is not None:
        return (
            controls.CONFIRM.with_label(N_("Final score")),
            *review,
            controls.HELP,
            controls.MENU,
            controls.QUIT,
        )
    if view.result:
        return (controls.CONFIRM.with_label(N_("Next deal")), *review, *always)
    if view.knock:
        can_choose = decision and (decision.possible_layoffs() or update.refusal)
        return (controls.CONFIRM.with_label(N_("Defend")), *always) if can_choose else always
    moves = [control for verb, control in controls.MOVES.items() if decision and decision.allows(verb)]
    moves += [controls.DISCARDS] if view.pile is not None else []
    moves += [controls.HINT] if decision and has_hints(update) else []
    if decision and decision.just_taken and decision.just_taken == chosen:
        moves = [control for control in moves if control is not controls.DISCARD]
        return (replace(controls.CHOOSE, spare=0), *moves, controls.MELDS, controls.ORDER, *always)
    choose = [controls.CHOOSE] if view.new_card else []
    return (*choose, *moves, controls.MELDS, controls.ORDER, *([controls.SHIFT] if chosen else []), *always)


def discard_question(decision: Decision, card: Card | None, is_chosen: bool) -> Phrase:
    """What to ask before a discard that is probably a slip; empty for any other."""
    keys = {"enter": Strong("Enter"), "knock": Key("knock"), "card": card}
    if decision.has_gin():
        return say(_("You have gin! {knock} shows it; {enter} again discards anyway."), **keys)
    if not is_chosen and card not in best_melds(decision.hand).loose:
        return say(_("{card} has just melded. {enter} again discards it anyway."), **keys)
    return ()


def order_report(order: Order) -> Phrase:
    reports = {Order.SUIT: _("In order of suit."), Order.RANK: _("In order of rank.")}
    return (reports.get(order, _("Grouped into the best melds.")),)


def _discard_prompt(view: View, decision: Decision, knock_discard: Card | None) -> Phrase:
    got = say(_("You took {card}.") if decision.just_taken else _("You drew {card}."), card=view.new_card)
    if not decision.allows(Verb.KNOCK):
        last = view.draws_left == 0 and not view.rules.fiftieth_card
        usual = _("Choose another to discard.") if decision.just_taken else _("Discard a card.")
        return (*got, " ", _("Your discard ends the deal.") if last else usual)
    if decision.big_gin_pays():
        if knock_discard:
            return (*got, " ", *say(_("With no discard you have {gin}."), gin=Strong(_("Big Gin"))))
        return (
            *got,
            " ",
            *say(_("{gin} Press {key} to show it."), gin=Strong(_("Big Gin!")), key=Key("knock")),
        )
    left = decision.discards()
    shown = left[knock_discard] if knock_discard else min(left.values())
    if shown and decision.has_gin():
        return (*got, " ", *say(_("Another discard gives you {gin}."), gin=Strong(_("gin"))))
    if shown == 0:
        return (*got, " ", *say(_("{gin} Press {key} to show it."), gin=Strong(_("Gin!")), key=Key("knock")))
    knock = Strong(_("knock with {deadwood}").format(deadwood=shown))
    choice = _("Now {knock}.") if decision.must_knock else _("Discard a card, or {knock}.")
    return (*got, " ", *say(choice, knock=knock))


def _news(update: Update) -> tuple[Phrase, Phrase]:
    """The cut until the player's first move, and the opponent's last turn but none before it."""
    view, names = update.view, spoken_names(update)
    fresh = view.deal_number == 1 and not any(event.seat == view.seat for event in view.events)
    cut = game.cut_report(names, update.cut, view.dealer) if update.cut and fresh else ()
    theirs = [turn for turn in game.turns(view.events) if turn[0].seat == view.opponent]
    earlier, latest = (cut, game.turn_report(names[view.opponent], theirs[-1])) if theirs else ((), cut)
    return earlier if update.opponent_present else _absence(update), latest


def _absence(update: Update) -> Phrase:
    words = _("{name} is on another screen.") if update.opponent_elsewhere else _("{name} is away.")
    return (Strong(words.format(name=short_names(update.names)[update.view.opponent])),)


def _own_hand(view: View, layout: Layout, chosen: Card | None) -> Hand:
    row = grouping.in_row(layout)
    captions = key_captions(row)
    if view.new_card:
        key = captions[view.new_card][0]
        captions[view.new_card] = (_("{key} new").format(key=key), f"{key}*")
    loose = (
        meld_group(part) if meld_kind(part) else Group(part) for part in grouping.stretches(layout.loose)
    )
    return Hand((*map(meld_group, layout.groups), *loose), chosen, row, lifts=True, captions=captions)


def _deadwood_line(view: View, layout: Layout, chosen: Card | None) -> Phrase:
    now = deadwood(view.hand)
    grouped_worse = layout.order is Order.OWN and layout.groups and draft_deadwood(layout, view) > now
    label = _("Deadwood at best") if grouped_worse else _("Deadwood")
    if not (chosen and view.decision and view.new_card):
        return (f"{label} ", Strong(str(now)))
    left = view.decision.discards()
    if chosen not in left:
        return (f"{label} {now} · ", _("just taken"))
    return (f"{label} {now} → ", Strong(str(left[chosen])))

"""The table during a deal."""

from msgspec.structs import replace
from textual.geometry import Size

from gintui.engine.cards import Card
from gintui.engine.melds import meld_kind
from gintui.engine.moves import Verb
from gintui.engine.scoring import by_seat
from gintui.engine.view import View
from gintui.play.lobby import CLAIM_AFTER_DAYS
from gintui.play.seat import Update
from gintui.storage.hand_layout import Layout, Order
from gintui.text import prompts
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, card_name, say
from gintui.ui.cards import grouping
from gintui.ui.cards.groups import key_captions, meld_group
from gintui.ui.cards.hands import Group, Hand, HiddenHand
from gintui.ui.cards.piles import Piles, discard_pile, in_a_border, stock_pile
from gintui.ui.common.hints import has_hints
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import NARROW, Badge, Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, Control
from gintui.ui.table.hint import Hint

DISCARD_PILE = Action("pile")
"""The action of a click on the upcard, which depends on the phase."""
_ROWS_FOR_OLDER_NEWS = 16


def table_scene(
    update: Update,
    layout: Layout,
    chosen: Card | None,
    prompt: Words,
    hint: Hint | None,
    size: Size,
    shape: Shape,
) -> Scene:
    view = update.view
    decision, hand = view.decision, _own_hand(view, layout, chosen)
    hand = replace(hand, captions=hint.captions) if hint and hint.captions else hand
    backs = HiddenHand(view.opponent_count, at_edge=True)
    piles = Piles(
        stock_pile(view, bool(decision and decision.allows(Verb.DRAW)), Action("draw")),
        discard_pile(view, bool(decision and decision.allows(Verb.TAKE)), DISCARD_PILE),
    )
    grouped = grouping.draft_deadwood(layout, view) if layout.order is Order.OWN and layout.groups else 0
    (earlier, latest), count = _news(update), prompts.deadwood_line(view, chosen, grouped)
    if shape is Shape.SHORT_PHONE:
        # The rows go to the player's own cards, before the opponent's backs and the older news.
        rows = 2 if size.height >= _ROWS_FOR_OLDER_NEWS and not prompt.ground else 1
        told = Words(tuple(filter(None, (earlier, latest))), Colour.DIM, rows=rows)
        below = () if prompt.ground else (Words((count,), Colour.DIM),)
        return (Space(), told, Space(), piles, Space(), prompt, Space(), hand, *below, Space())
    if size.width < NARROW and shape is Shape.DESKTOP:
        news, foot = Words((earlier, latest), Colour.DIM, rows=2), Words((count,), Colour.DIM)
        return (backs, Space(), news, Space(4), piles, Space(5), prompt, Space(2), hand, foot, Space(2))
    # The coach's and the tutor's words need the row of the older news.
    older = () if prompt.ground else (Words((earlier,), Colour.DIM),)
    return (
        backs,
        Space(2),
        *older,
        *in_a_border(piles, latest, count),
        Space(4),
        prompt,
        Space(2),
        hand,
        Space(3),
    )


def open_hands_scene(update: Update, prompt: Phrase, advice: Words | None) -> Scene:
    from gintui.ui.showdown.scene import showdown_scene

    names = short_names(update.last_to_move)
    return showdown_scene(update.view, names, update.shared, prompt, controls.ENTER, advice)


def needs_cover(update: Update) -> bool:
    return update.shared and update.view.opponent_hand is None and not update.view.sheet.is_over


def cover_scene(update: Update) -> Scene:
    """Between the turns of two people at one keyboard: no hand shows."""
    view = update.view
    name = short_names(update.names)[view.seat]
    return (
        HiddenHand(view.opponent_count, at_edge=True),
        Space(),
        Words(_news(update), Colour.DIM, rows=2),
        Space(),
        Badge(_("{name} to play").format(name=name), target=controls.ENTER),
        Words(
            (say(_("Press {key} when only {name} can see"), key=Strong("Enter"), name=name),), narrow_rows=2
        ),
        Space(2),
        HiddenHand(len(view.hand)),
        Space(),
    )


def table_prompt(update: Update, knock_discard: Card | None) -> Phrase:
    if decision := update.view.decision:
        return prompts.decision_prompt(update.view, decision, knock_discard)
    if update.daily and update.view.result:
        return say(_("{key} to compare it with Master's."), key=Strong("Enter"))
    days = CLAIM_AFTER_DAYS if update.claimable else None
    return prompts.waiting_prompt(
        update.view,
        short_names(update.names),
        _absence(update),
        days,
        bool(update.table and update.table.terms.clock),
    )


def table_footer_keys(
    update: Update, covered: bool, chosen: Card | None, hint: Hint | None
) -> tuple[Control, ...]:
    always: tuple[Control, ...] = (controls.SCORE, controls.HELP, controls.MENU, controls.QUIT)
    view, table = update.view, update.table
    decision = view.decision
    if table:
        is_next = not (table.terms.is_live or decision or view.result)
        always = (*[controls.NEXT_MATCH] * is_next, controls.TALK, *always)
    review = [controls.REVIEW] if view.result and not (update.advice or (table and table.is_closed)) else []
    review += [controls.UNDO_MOVE] if update.practice and view.result else []
    but_the_score = [control for control in always if control is not controls.SCORE]
    if update.daily and view.result:
        return (controls.CONFIRM.with_label(N_("Your score")), *review, *but_the_score)
    if covered:
        return (controls.CONFIRM.with_label(N_("Show my hand")), *always)
    if view.sheet.is_over:
        return (controls.CONFIRM.with_label(N_("Final score")), *review, *but_the_score)
    if view.result:
        return (controls.CONFIRM.with_label(N_("Next deal")), *review, *always)
    if view.knock:
        can_choose = decision and (decision.possible_layoffs() or update.refusal)
        return (controls.CONFIRM.with_label(N_("Defend")), *always) if can_choose else always
    moves = [control for verb, control in controls.MOVES.items() if decision and decision.allows(verb)]
    moves += [controls.DISCARDS] if view.pile is not None else []
    moves += [controls.HINT] if decision and has_hints(update) else []
    moves += [controls.UNDO_MOVE] if decision and update.practice else []
    if decision and decision.just_taken and decision.just_taken == chosen:
        moves = [control for control in moves if control is not controls.DISCARD]
        return (replace(controls.CHOOSE, drop_priority=0), *moves, controls.MELDS, controls.ORDER, *always)
    if hint and chosen and controls.DISCARD in moves:
        # The hint may advise a knock, or another card, so the label says just what Enter does.
        label = _("Discard {card}").format(card=card_name(chosen))
        moves[moves.index(controls.DISCARD)] = controls.DISCARD.with_label(label)
    choose = [controls.CHOOSE] if view.new_card else []
    return (*choose, *moves, controls.MELDS, controls.ORDER, *([controls.SHIFT] if chosen else []), *always)


def order_report(order: Order) -> Phrase:
    reports = {Order.SUIT: _("In order of suit."), Order.RANK: _("In order of rank.")}
    return (reports.get(order, _("Grouped into the best melds.")),)


def _news(update: Update) -> tuple[Phrase, Phrase]:
    names, seat = short_names(update.last_to_move), update.view.seat
    spoken = names if update.shared else by_seat(seat, _("You"), names[1 - seat])
    earlier, latest = prompts.news(update.view, spoken, update.cut)
    return _absence(update) or earlier, latest


def _absence(update: Update) -> Phrase:
    if update.opponent_present:
        return ()
    return prompts.absence(short_names(update.names)[update.view.opponent], update.opponent_elsewhere)


def _own_hand(view: View, layout: Layout, chosen: Card | None) -> Hand:
    row = grouping.in_row(layout)
    captions = key_captions(row, view.new_card)
    loose = (
        meld_group(part) if meld_kind(part) else Group(part) for part in grouping.split_at_melds(layout.loose)
    )
    return Hand((*map(meld_group, layout.groups), *loose), chosen, row, lifts=True, captions=captions)

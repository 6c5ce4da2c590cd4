"""What is said during a deal: hands, moves, the showdown, and what to do next."""

from collections.abc import Iterator
from typing import TypeAlias

from gintui.engine.cards import SUITS, by_rank
from gintui.engine.decision import Decision, Phase
from gintui.engine.melds import Arrangement, meld_kind
from gintui.engine.moves import Event, Verb
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View
from gintui.plain.speech import card_words
from gintui.play.seat import Update
from gintui.text import game, prompts
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, say
from gintui.text.rule_names import deal_terms

Lines: TypeAlias = Iterator[Phrase | str]

_FEW_DRAWS = 4


def hand_lines(hand: Arrangement) -> Lines:
    for meld in hand.melds:
        kind = game.meld_name(meld_kind(meld))
        yield say(_("A {kind}: {cards}"), kind=kind, cards=card_words(meld))
    if hand.laid_off:
        yield say(_("Laid off: {cards}"), cards=card_words(tuple(sorted(hand.laid_off))))
    if hand.loose:
        yield say(_("Loose: {cards}"), cards=card_words(tuple(sorted(hand.loose))))
    yield say(_("Deadwood {points}"), points=hand.deadwood)


def shown_lines(name: str, hand: Arrangement) -> Lines:
    yield say(_("{name}'s hand"), name=name)
    yield from hand_lines(hand)


def own_hand_lines(view: View) -> Lines:
    yield _("Your hand")
    yield from hand_lines(
        (view.knock if view.knocker == view.seat else view.defence) or best_melds(view.hand)
    )


def suit_lines(view: View) -> Lines:
    suits = (by_rank(card for card in view.hand if card.suit == suit) for suit in SUITS)
    return (card_words(cards) for cards in suits if cards)


def table_lines(view: View) -> Lines:
    yield say(_("Upcard: {card}"), card=view.upcard) if view.upcard else _("The discard pile is empty")
    if view.pile and view.pile[1:]:
        yield say(_("Under it, from the top: {cards}"), cards=card_words(view.pile[-2::-1]))
    yield _draws_left(view)
    yield game.first_card_report(view.bottom_card, view.bottom_card)
    yield say(_("This deal: {terms}"), terms=deal_terms(view.knock_limit, view.doubled))


def opening_lines(update: Update) -> Lines:
    """As a deal begins, or as the player comes back to it."""
    view, names = update.view, update.names
    if update.cut and view.deal_number == 1 and not any(event.seat == view.seat for event in view.events):
        yield say(
            _("{name} won the cut with {high} against {low}"),
            name=names[view.dealer],
            high=update.cut[view.dealer],
            low=update.cut[1 - view.dealer],
        )
    yield say(_("Deal {number}, dealt by {name}"), number=view.deal_number, name=names[view.dealer])
    if view.rules.oklahoma or view.doubled:
        yield say(_("This deal: {terms}"), terms=deal_terms(view.knock_limit, view.doubled))
    yield game.first_card_report(view.bottom_card, view.bottom_card)
    # Two people at one keyboard hear the same lines, so each asks for their hand.
    if not (update.shared or view.result or view.sheet.is_over):
        yield from own_hand_lines(view)


def last_turn_begins(view: View) -> int:
    """The first move that a returning player is told: the opponent's last turn, or the knock."""
    turns = game.turns([event for event in view.events if event.verb is not Verb.DEFEND])
    told = 1 if view.knock or (turns and turns[-1][0].seat == view.opponent) else 2
    return sum(map(len, turns[:-told]))


def move_lines(update: Update, first: int) -> Lines:
    """The moves from this one on, and the showdown if they end the deal."""
    view, names = update.view, update.last_to_move
    for turn in game.turns([event for event in view.events[first:] if event.verb is not Verb.DEFEND]):
        seat, knocks = turn[0].seat, turn[-1].verb in (Verb.KNOCK, Verb.BIG_GIN)
        moves = turn[:-1] if knocks else turn
        if moves and seat == view.seat:
            yield _own_move(view, moves[-1])
        elif moves:
            yield game.turn_report(names[seat], moves)
        if knocks and view.knock:
            yield game.knock_report(names[seat], view.knock)
            yield from hand_lines(view.knock)
    if view.result and view.events[first:]:
        if view.defence and view.knocker is not None:
            yield from shown_lines(names[1 - view.knocker], view.defence)
        else:
            yield game.why_drawn(view.draws_left == 0)
            yield from shown_lines(names[view.opponent], best_melds(view.opponent_hand or ()))
        yield game.deal_sum(names, view.result) if view.knock else ()


def prompt_lines(update: Update) -> Lines:
    view, opponent = update.view, update.names[update.view.opponent]
    if view.sheet.is_over:
        yield _("Type rematch, score, replay, review or home")
    elif view.result:
        yield _("Type next for the next deal")
    elif not view.decision:
        yield say(_("It is {name}'s turn."), name=opponent)
        yield _("There has been no move for a long time: type claim to win the match") * update.claimable
    else:
        if update.shared and view.phase is not Phase.DISCARD:
            yield say(_("It is {name}'s turn."), name=update.names[view.seat])
        if view.phase is Phase.DRAW and view.draws_left <= _FEW_DRAWS:
            yield _draws_left(view)
        yield from _decision_lines(view, view.decision)


def _own_move(view: View, event: Event) -> Phrase:
    """The prompt for a discard names the card that was drawn."""
    if event.verb is Verb.DISCARD:
        words = _("You discarded {card}, leaving deadwood {points}")
        return say(words, card=event.card, points=deadwood(view.hand))
    return (_("You passed"),) if event.verb is Verb.PASS else ()


def _draws_left(view: View) -> Phrase:
    count = view.draws_left
    return say(
        ngettext("{count} card can still be drawn", "{count} cards can still be drawn", count), count=count
    )


def _decision_lines(view: View, decision: Decision) -> Lines:
    if view.phase is Phase.DISCARD:
        yield prompts.new_card_report(view, decision)
        for meld in best_melds(view.hand).melds:
            yield say(_("It melds: {cards}"), cards=card_words(meld)) if view.new_card in meld else ()
        yield _discard_prompt(view, decision)
    elif fitting := decision.possible_layoffs():
        yield say(_("You can lay off {cards}. Your best defence follows"), cards=tuple(sorted(fitting)))
        yield from hand_lines(decision.shown(decision.best_defence()))
        yield _("Type defend to show that, or layoff and the cards of your choice")
    else:
        yield prompts.decision_prompt(view, decision, None)


def _discard_prompt(view: View, decision: Decision) -> Phrase | str:
    if not decision.allows(Verb.KNOCK):
        return _("Your discard ends the deal.") if view.is_last_discard else _("Discard a card.")
    if decision.has_gin():
        gin = _("Big Gin!") if decision.big_gin_pays() else _("Gin!")
        return say(_("{gin} Type knock to show it."), gin=gin)
    best = decision.best_knock()
    words = (
        _("Now knock, with deadwood {points} and {card} face down")
        if decision.must_knock
        else _("Discard a card, or knock, with deadwood {points} and {card} face down")
    )
    return say(words, points=decision.shown(best).deadwood, card=best.card)

"""Draws the coach's advice on a hand and the piles."""

from collections.abc import Mapping

from msgspec.structs import replace

from gintui.engine.cards import Card, by_rank, without
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.review.messages import move_name, signed, to_digits
from gintui.review.reasons import natural_rival, sentences
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.groups import key_captions, open_hand
from gintui.ui.cards.hands import Hand, HiddenHand
from gintui.ui.cards.piles import Pile, Piles, discard_pile, stock_pile
from gintui.ui.drawing.blocks import NARROW, Scene, Space, Words, advice_band
from gintui.ui.drawing.cells import shorten
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.text import wrap
from gintui.ui.input.controls import Action
from gintui.ui.toolkit.frame import MIN_WIDTH

_LIKELY = 0.3


def hint_band(advice: Advice, opponent: str, chosen: Card | None, width: int) -> Words:
    """It says why the best move beats the chosen discard or, with none, the most natural move."""
    rival = discard_of(advice, chosen)
    rival = None if chosen == advice.best.card else rival
    first, *more = sentences(advice, shorten(opponent, 12), rival)
    priced = [advice.option(rival) if rival else natural_rival(advice)] if advice.options[1:] else []
    # A legal knock is always priced.
    priced += filter(None, [advice.best_of(Verb.KNOCK), *advice.options[1:2]])
    others = [
        (*move_name(option.move), " ", Strong(signed(-option.cost)))
        for option in dict.fromkeys(priced)
        if option.move != advice.best
    ]
    best = _best_line(advice)
    if width >= NARROW:
        in_a_line = (*best, *(part for other in others[:2] for part in ("   ", *other)))
        both = (*first, " ", *more[0]) if more else first
        return advice_band(in_a_line, both if len(wrap(both, NARROW - 2)) < 4 else first)
    knock = next((option for option in priced if option.move.verb is Verb.KNOCK and option.cost), None)
    price = ("  ", _("knock"), " ", Strong(signed(-knock.cost))) if knock else ()
    has_room = len(wrap(first, MIN_WIDTH - 2)) < 3 and not knock
    return advice_band((*best, *price), *others[:has_room], first)


def discard_of(advice: Advice, card: Card | None) -> Move | None:
    """None unless discarding it is legal."""
    return next(
        (each.move for each in advice.options if card and each.move == Move(Verb.DISCARD, card)), None
    )


def _best_line(advice: Advice) -> Phrase:
    return say(_("Best: {move}."), move=move_name(advice.best))


def cost_captions(advice: Advice) -> dict[Card, tuple[str, ...]]:
    """Under each card, what discarding it would cost. A caption of several forms is drawn stressed."""
    captions: dict[Card, tuple[str, ...]] = {
        option.move.card: (to_digits(-option.cost, 2),)
        for option in reversed(advice.options)
        if option.move.card
    }
    if advice.best.card:
        captions[advice.best.card] = (_("knock") if advice.best.verb is Verb.KNOCK else _("best"), "*")
    return captions


def judged_hand(advice: Advice, played: Option) -> Hand:
    """With the best discard lifted, the one that was played tinted, and the cost of each."""
    captions, faces = cost_captions(advice), {}
    if (card := played.move.card) and card != advice.best.card:
        captions[card], faces[card] = (signed(-played.cost), signed(-played.cost, 0)), Colour.LAID_FACE
    return replace(_grouped(advice.view), chosen=advice.best.card, lifts=True, captions=captions, faces=faces)


def answer_scene(advice: Advice, played: Option, opponent: str, lead: Phrase, width: int) -> Scene:
    """A position from its player's side, with the cost of every choice, and why."""
    view, hand = advice.view, judged_hand(advice, played)
    why = sentences(advice, opponent, played.move)[0]
    piles = Piles(
        _with_cost(stock_pile(view), advice, Verb.DRAW), _with_cost(discard_pile(view), advice, Verb.TAKE)
    )
    best = () if played.move == advice.best else _best_line(advice)
    band = advice_band(
        *filter(None, (lead, best) if width < NARROW else [(*lead, *(best and ("   ", *best)))]), why
    )
    return _position(view, _likely_cards(advice.holds, opponent, width), piles, band, hand)


def question_scene(view: View, opponent: str, chosen: Card | None, words: Phrase) -> Scene:
    """A position without its answer. It lists the discards, which the player no longer remembers."""
    hand = _grouped(view)
    row = tuple(card for group in hand.groups for card in group.cards)
    hand = replace(hand, chosen=chosen, playable=row, lifts=True, captions=key_captions(row))
    piles = Piles(stock_pile(view, target=Action("draw")), discard_pile(view, target=Action("take")))
    taken = tuple(
        event.card for event in view.events if event.card and event[:2] == (view.opponent, Verb.TAKE)
    )
    thrown = (view.first_upcard, *(event.card for event in view.events if event.verb is Verb.DISCARD))
    gone = by_rank(without(tuple({card for card in thrown if card}), *taken, *view.hand))
    took = say(_("{name} took {cards}."), name=opponent, cards=taken) if taken else ()
    drew = say(_("Your new card is {card}."), card=view.new_card) if view.new_card else ()
    band = advice_band(words, *filter(None, [(*took, *" " * bool(took and drew), *drew)]))
    return _position(view, (say(_("Discarded: {cards}"), cards=gone),) if gone else (), piles, band, hand)


def _position(view: View, context: tuple[Phrase, ...], piles: Piles, band: Words, hand: Hand) -> Scene:
    far: HiddenHand | Hand = HiddenHand(view.opponent_count, at_edge=True)
    middle: Scene = (Words(context, Colour.DIM, rows=2), Space(), piles)
    if view.phase is Phase.DEFEND and view.knock:
        far, middle = open_hand(view.knock), ()
    return (far, Space(), *middle, Space(2), band, Space(), hand, Space())


def _grouped(view: View) -> Hand:
    return open_hand(best_melds(view.hand))


def _with_cost(pile: Pile, advice: Advice, verb: Verb) -> Pile:
    option = next((option for option in advice.options if option.move == Move(verb)), None)
    if option is None:
        return pile
    return replace(pile, note=(Strong(_("best") if option.move == advice.best else signed(-option.cost)),))


def _likely_cards(holds: Mapping[Card, float], opponent: str, width: int) -> tuple[Phrase, ...]:
    ranked = sorted(holds, key=lambda card: -holds[card])[: 4 if width < NARROW else 6]
    cards: Phrase = tuple(
        part for card in ranked if holds[card] >= _LIKELY for part in (" ", card, f" {holds[card]:.0%} ")
    )
    if not cards:
        return (say(_("Nothing yet showed what {name} held."), name=opponent),)
    lead = say(_("{name} likely held"), name=opponent)
    return (lead, cards) if width < NARROW else ((*lead, *cards),)

"""What a seat knows from a deal's events: the unseen cards, and the opponent's takes and discards."""

import msgspec

from gintui.engine.cards import DECK, Cards, without
from gintui.engine.moves import Verb
from gintui.engine.view import View


class Memory(msgspec.Struct, frozen=True):
    live: Cards
    """Cards never seen, so that any of them may still be drawn."""
    opponent_holds: Cards
    opponent_discarded: Cards


def recall(view: View) -> Memory:
    holds: Cards = ()
    discarded: Cards = ()
    for event in view.events:
        if event.seat == view.opponent and event.card:
            if event.verb is Verb.TAKE:
                holds += (event.card,)
            else:
                holds = without(holds, event.card)
                discarded += (event.card,)
    seen = [view.first_upcard, *view.hand, *(event.card for event in view.events if event.card)]
    return Memory(without(DECK, *seen), holds, discarded)


def dealt_hand(view: View) -> Cards:
    """The seat's first ten cards, found by undoing its moves."""
    hand = view.hand
    for event in reversed(view.events):
        if event.seat == view.seat and event.card:
            picked_up = event.verb in (Verb.DRAW, Verb.TAKE)
            hand = without(hand, event.card) if picked_up else (*hand, event.card)
    return hand

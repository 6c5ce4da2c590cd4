"""What a seat knows from a deal's events: the unseen cards, and the opponent's takes and discards."""

import msgspec

from gintui.engine.cards import DECK, Cards, without
from gintui.engine.moves import Verb
from gintui.engine.view import View, opponent_takes


class KnownCards(msgspec.Struct, frozen=True):
    live: Cards
    """Cards never seen, so that any of them may still be drawn."""
    opponent_holds: Cards
    opponent_discarded: Cards


def known_cards(view: View) -> KnownCards:
    shown = [(seat, verb, card) for seat, verb, card in view.events if card]
    discarded = tuple(card for seat, verb, card in shown if seat == view.opponent and verb is Verb.DISCARD)
    live = without(DECK, *filter(None, [view.first_upcard]), *view.hand, *(card for *_, card in shown))
    return KnownCards(live, opponent_takes(view), discarded)

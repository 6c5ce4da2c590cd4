"""What a player drew last, in words and as a mark in their open hand."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gintui.engine.cards import Card
from gintui.engine.moves import Event, Verb
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say
from gintui.ui.cards.hands import Hand
from gintui.ui.drawing.look import Colour

_MARK = "▲"


class LastDraw(NamedTuple):
    """Empty for a player who has not drawn in this deal."""

    words: Phrase = ()
    card: Card | None = None

    def mark(self, hand: Hand) -> Hand:
        """With a caption under the card, if this hand shows it."""
        card, captions = self.card, hand.captions or {}
        if card is None or not any(card in group.cards for group in hand.groups):
            return hand
        if card in captions:
            return replace(hand, captions={**captions, card: tuple(_MARK + form for form in captions[card])})
        forms = (f"{_MARK} " + _("last draw"), f"{_MARK} " + _("last"), _MARK)
        # In a hand that has a cursor, this tint means the cursor.
        faces = hand.faces if hand.lifts else {**hand.faces, card: Colour.CHOSEN_FACE}
        return replace(hand, captions={**captions, card: forms}, faces=faces)


def last_draw(events: Sequence[Event], seat: int, discarder: str | None = None) -> LastDraw:
    """It names only a card that `events` name. `discarder` is the other player, or None for the reader."""
    draws = [at for at, event in enumerate(events) if event.verb in (Verb.TAKE, Verb.DRAW)]
    own = [at for at in draws if events[at].seat == seat]
    if not own:
        return LastDraw()
    event = events[own[-1]]
    if event.verb is Verb.DRAW:
        words = _("Last draw: {card} from the stock") if event.card else _("Last draw: from the stock")
    elif not any(each.verb is Verb.DISCARD for each in events[: own[-1]]):
        words = _("Last draw: took the first upcard, {card}")
    elif discarder is None:
        words = _("Last draw: took your {card}")
    else:
        words = _("Last draw: took {name}'s {card}")
    return LastDraw(say(words, card=event.card, name=discarder), event.card)

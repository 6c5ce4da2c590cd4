"""The numbers and lists of cards in a reason."""

from gintui.engine.cards import Cards
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, say

_MOST_NAMED = 6


def percent(chance: float) -> str:
    """An estimate, so it is never 0 or 100."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def points(amount: float) -> str:
    return f"{amount:.0f}" if amount >= 9.95 else f"{amount:.1f}"


def named(cards: Cards) -> Phrase:
    """Live cards, by name if they are few."""
    if len(cards) > _MOST_NAMED:
        return say(_("any of {count} live cards"), count=len(cards))
    return say("{cards}", cards=cards)


def turns(count: int) -> Phrase:
    return say(ngettext("{count} turn left", "{count} turns left", count), count=count)

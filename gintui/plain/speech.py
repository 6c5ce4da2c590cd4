"""Turns phrases into words that a speech synthesiser reads well."""

import re
from functools import reduce
from itertools import groupby
from math import ceil

from gintui.engine.cards import Card, Cards, parse_cards
from gintui.play.clock import DAY, HOUR, MINUTE
from gintui.text.i18n import N_, _, ngettext
from gintui.text.phrases import Phrase, plain

_RANKS = {1: N_("ace"), 11: N_("jack"), 12: N_("queen"), 13: N_("king")}
_SUITS = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
# Found in the text, because a refusal from a server has its cards as text already.
_CARD = "(?:10|[2-9AJQK])[♠♥♦♣]"
_CARDS = re.compile(f"{_CARD}(?: {_CARD})*")
# A screen reader skips these signs at its usual level of punctuation, or names them by their shape.
_SIGNS = {"−": N_("minus"), "×": N_("times"), " + ": N_("plus"), " = ": N_("equals")}
# Japanese messages set a card's symbols off with spaces, at which a synthesiser would pause.
_JAPANESE = "\u3001-\u30ff\u4e00-\u9fff"
_SPACE_IN_JAPANESE = re.compile(f"(?<=[{_JAPANESE}]) (?=[0-9{_JAPANESE}])|(?<=[0-9]) (?=[{_JAPANESE}])")
_STOPS = tuple(".!?…。！？")


def spoken(words: Phrase | str) -> str:
    """A whole sentence. Without its full stop, a synthesiser runs on into the next line."""
    text = _CARDS.sub(_in_a_sentence, words if isinstance(words, str) else plain(words))
    for sign, name in _SIGNS.items():
        text = text.replace(sign, f" {_(name)} ")
    # Without the dots, it is read as a word.
    text = text.replace("EAAI", "E.A.A.I")
    text = " ".join(listed(*text.split(" · ")).split())
    text = _SPACE_IN_JAPANESE.sub("", text)
    return text if text.endswith(_STOPS) else _("{cause}.").format(cause=text)


def listed(*items: str) -> str:
    first, *others = items
    return _("{first}, {second}").format(first=first, second=listed(*others)) if others else first


def card_words(cards: Cards) -> str:
    """The pause between two suits is longer than that between two ranks."""
    return reduce(
        lambda first, second: _("{first}; {second}").format(first=first, second=second), _groups(cards)
    )


def spelt(code: str) -> str:
    """Otherwise its letters are read as a word, and its digits as one number."""
    return listed(*filter(str.isalnum, code))


def duration(seconds: float) -> str:
    """In its two largest units. "0:30" would be read as a time of day, and "30 s" as a letter."""
    whole = max(ceil(seconds), 0)
    days, hours, minutes = whole // DAY, whole % DAY // HOUR, whole % HOUR // MINUTE
    units = [
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (whole % MINUTE, ngettext("{count} second", "{count} seconds", whole % MINUTE)),
    ]
    largest = [unit for unit in units if unit[0]][:2] or units[-1:]
    return " ".join(words.format(count=count) for count, words in largest)


def _in_a_sentence(found: re.Match[str]) -> str:
    words = listed(*(_("the {card}").format(card=group) for group in _groups(parse_cards(found[0]))))
    begins_sentence = not found.start() or found.string.endswith((". ", "! ", "? "), 0, found.start())
    return words[0].upper() + words[1:] if begins_sentence else words


def _groups(cards: Cards) -> list[str]:
    """Neighbours share the word for their suit, and a set the word for its rank."""
    if cards[2:] and len({card.rank for card in cards}) == 1:
        return [_of(_rank(cards[0]), _with_and(*(_(_SUITS[card.suit]) for card in cards)))]
    suits = groupby(cards, key=lambda card: card.suit)
    return [_of(_with_and(*map(_rank, same)), _(_SUITS[suit])) for suit, same in suits]


def _with_and(*items: str) -> str:
    """The last word tells a listener where one group of cards ends."""
    return (
        _("{others} and {last}").format(others=listed(*items[:-1]), last=items[-1]) if items[1:] else items[0]
    )


def _of(rank: str, suit: str) -> str:
    return _("{rank} of {suit}").format(rank=rank, suit=suit)


def _rank(card: Card) -> str:
    return _(_RANKS[card.rank]) if card.rank in _RANKS else str(card.rank)

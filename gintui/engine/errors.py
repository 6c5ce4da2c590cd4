"""Errors that carry a message template and its values, so that they can be translated."""

from enum import Enum


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message


class GinError(Exception):
    """Bad input of any kind. `str()` gives the cause in English."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**{name: _spell(value) for name, value in self.values.items()})


class NotationError(GinError):
    """Text that is not a card, a hand, a deck or a move."""


class RulesError(GinError):
    """An unknown preset or rule key, or a value out of range."""


class Refusal(Enum):
    """Why a move is not allowed, in a player's words."""

    UPCARD_ON_OFFER = N_("Only the upcard is on offer: take it or pass")
    MUST_DRAW_STOCK = N_("Both players passed the upcard: draw from the stock")
    PASSING_IS_OVER = N_("Only the first upcard can be passed: draw or take")
    DRAW_FIRST = N_("Draw or take a card first")
    ALREADY_DREW = N_("You have drawn already: now discard")
    NOBODY_KNOCKED = N_("Nobody has knocked, so there is nothing to defend")
    MUST_DEFEND = N_("After a knock, only the defence is left to play")
    NOT_HELD = N_("{card} is not in the hand")
    JUST_TAKEN = N_("{card} was just taken: discard another card")
    DISCARD_IN_MELD = N_("{card} is the discard, so it cannot be in a meld")
    USED_TWICE = N_("{card} is used twice")
    MELD_TOO_SHORT = N_("{cards} is not a meld: it takes three cards or more")
    ACE_IS_LOW = N_("{cards} is not a run: the ace is low")
    NOT_A_MELD = N_("{cards} is neither a set nor a run")
    OVER_LIMIT = N_("Deadwood of {deadwood} is too much: a knock needs {limit} or less")
    NEEDS_GIN = N_("Deadwood of {deadwood} is too much: only gin can end this deal")
    NO_BIG_GIN = N_("These rules have no Big Gin")
    BIG_GIN_NEEDS_ALL = N_("Big Gin needs all eleven cards in melds")
    LAST_CARD_ON_OFFER = N_("The stock is finished: take the last discard to knock, or pass")
    LAST_CARD_NEEDS_KNOCK = N_("{card} can be taken only to knock, and it does not let you")
    MUST_KNOCK = N_("You took the last discard, so you must knock")
    PILE_IS_CLOSED = N_("These rules let nobody look under the upcard")
    LAYOFF_ON_GIN = N_("Nothing can be laid off against gin")
    LAYOFF_DOES_NOT_FIT = N_("{card} fits none of the knocker's melds")
    DOES_NOT_EXTEND = N_("{card} does not fit that meld")
    NO_DEAL = N_("No cards have been dealt yet")
    DEAL_IS_OVER = N_("The deal is over")
    DEAL_IS_OPEN = N_("The deal before this one is not finished")
    WRONG_DEALER = N_("Seat {seat} must deal this one")
    NO_SUCH_SEAT = N_("There is no seat {seat}: the seats are 0 and 1")
    MATCH_IS_OVER = N_("The match is over")


class IllegalMove(GinError):
    """A well-formed move that the rules do not allow now."""

    def __init__(self, code: Refusal, /, **values: object) -> None:
        super().__init__(code.value, **values)
        self.code = code
        # What pickle and copy pass back to this constructor.
        self.args = (code,)


def excerpt(text: object, length: int = 40) -> str:
    """The start of some bad input, to quote in a message."""
    try:
        whole = str(text)
    except (ValueError, RecursionError):
        # Python will not print a huge number, nor a list that is nested very deeply.
        return "..."
    return whole if len(whole) <= length else whole[:length] + "..."


def _spell(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)

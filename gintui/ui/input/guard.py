"""The one rule for input: a move is played only if the player named it or plainly saw it.

The app reports each key or click and what is on the screen. A screen asks before it plays a move.
A check that fails raises a `GinError`, so that the screen says why nothing happened.
"""

from math import inf
from time import monotonic
from typing import NamedTuple

from gintui.engine.errors import N_, GinError
from gintui.text.phrases import Phrase, Strong

SAME_BURST = 0.05
"""Keys this soon after a frame were sent together with the key that caused it."""
REACTION = 0.25
"""Nobody reads a screen and answers it faster than this."""
NEW_SCREEN = 0.4
"""After a change of screen, an Enter this soon was meant for the old one."""
FIRST_REPEAT = 0.7
"""A second Enter this soon may be a double press, or the first repeat of a held key."""
_LATER_REPEAT = 0.2

_ENTER = Strong("Enter")


def clock() -> float:
    return monotonic()


class ShownCards(NamedTuple):
    """What a screen has in front of the player."""

    cards: object = None
    """Any value that changes whenever something appears that the player could not have predicted."""
    seconds: float = 0
    """How long that must be on the screen before Enter acts on it."""


class InputGuard:
    def __init__(self) -> None:
        self.input_time = 0.0
        """When the key or click that is being handled came from the terminal."""
        self._input_name: Phrase = ()
        self._is_enter = False
        self._screen: object = None
        self._asked_for: object = None
        self._cards: object = None
        self._cards_since = self._keys_from = self._enter_from = self._dropped_at = -inf
        self._dropped: Phrase | None = None
        self._asked: set[Phrase] = set()

    def begin(self, input_time: float, name: Phrase, is_enter: bool = False) -> None:
        """`name` is what to call this input if it is dropped."""
        self.input_time, self._input_name, self._is_enter = input_time, name, is_enter

    def drop(self) -> None:
        """This input did nothing, so an Enter that follows cannot mean what the player thought."""
        self._dropped, self._dropped_at = None if self._is_enter else self._input_name, clock()

    def note_shown(self, screen: object, shown: ShownCards | None) -> None:
        """After every frame. `shown` is None on a screen that shows no cards of its own."""
        now = clock()
        if shown and shown.cards != self._cards:
            self._cards, self._cards_since, self._enter_from = shown.cards, now, now + shown.seconds
            self._dropped, self._asked = None, set()
        if screen is not self._screen:
            self._screen = screen
            if screen is not self._asked_for:
                self.delay_enter(FIRST_REPEAT if self._is_enter else NEW_SCREEN)
            self._asked_for = None

    def named_screen(self, screen: object) -> None:
        """The player's key named the move that this screen confirms, so Enter need not wait for it."""
        self._asked_for, self._enter_from = screen, -inf

    def delay_enter(self, seconds: float) -> None:
        """Something that Enter acts on has changed without the player's doing."""
        self._enter_from = max(self._enter_from, clock() + seconds)

    def delay_keys(self) -> None:
        """A table has opened unasked, so the next keys may be meant for the screen before it."""
        self._keys_from = clock() + FIRST_REPEAT

    def saw_cards(self, seconds: float = 0) -> bool:
        """Whether the cards had been on the screen this long when the input came."""
        return self.input_time >= self._cards_since + seconds

    def chose(self, by_name: bool) -> None:
        """The player chose a card: by its number or a click, or else by stepping from another card."""
        self._enter_from = -inf if by_name else self._cards_since + SAME_BURST
        if self.input_time >= self._dropped_at:
            self._dropped = None

    def check_key(self) -> None:
        """Before a key that names its move, such as draw or knock."""
        if is_held := self.input_time < self._keys_from:
            self._keys_from = max(self._keys_from, self.input_time + _LATER_REPEAT)
        if is_held or not self.saw_cards():
            raise GinError(N_("{key} came before the cards were on the screen"), key=self._input_name)

    def check_go_on(self) -> None:
        """Before an Enter that plays no move, but takes something off the screen."""
        self._is_enter = True
        if self._is_too_soon():
            raise GinError(N_("That was too soon: press {enter} again to go on"), enter=_ENTER)

    def check_enter(self, again: Phrase, question: Phrase = ()) -> None:
        """Before an Enter that plays a move.

        `again` says what another Enter would do. A `question` about the move is asked once.
        """
        self._is_enter = True
        if question and question not in self._asked:
            self._asked.add(question)
            refusal = GinError("{question}", question=question)
        elif self._dropped:
            template = N_("{key} did nothing, so {enter} was ignored too. {again}")
            refusal = GinError(template, key=self._dropped, enter=_ENTER, again=again)
        elif not self._is_too_soon():
            return
        elif question:
            raise GinError("{question}", question=question)
        else:
            raise GinError(N_("{enter} came too soon, and was ignored. {again}"), enter=_ENTER, again=again)
        self.delay_enter(FIRST_REPEAT)
        raise refusal

    def _is_too_soon(self) -> bool:
        if self.input_time >= self._enter_from:
            return False
        # A held key never counts, however long it repeats.
        self._enter_from = max(self._enter_from, self.input_time + _LATER_REPEAT)
        return True

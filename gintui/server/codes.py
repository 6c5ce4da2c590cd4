"""Short codes that people read out to each other, and the limit on guessing them."""

import secrets
from collections import deque
from collections.abc import Collection
from time import monotonic

from gintui.engine.cards import narrow
from gintui.engine.errors import N_, GinError
from gintui.play.lobby import LINK_CODE_MINUTES

# None that looks like another.
_SIGNS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MOST_WRONG_GUESSES, GUESS_MINUTES = 5, 10


def new_code(half: int) -> str:
    return as_code("".join(secrets.choice(_SIGNS) for _ in range(2 * half)))


def as_code(typed: str) -> str:
    """In capitals with a dash in the middle, however it was typed."""
    signs = "".join(char for char in narrow(typed).upper() if char.isascii() and char.isalnum())
    return f"{signs[: len(signs) // 2]}-{signs[len(signs) // 2 :]}"


class Guesses:
    """A guesser goes by several marks, such as an account and an address, and each has its own count."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, Collection[object]]] = deque()

    def check(self, marks: Collection[object]) -> None:
        while self._wrong and self._wrong[0][0] < monotonic() - 60 * GUESS_MINUTES:
            self._wrong.popleft()
        if any(sum(mark in past for _, past in self._wrong) >= MOST_WRONG_GUESSES for mark in marks):
            raise GinError(N_("Too many wrong codes: wait {minutes} minutes"), minutes=GUESS_MINUTES)

    def wrong(self, marks: Collection[object]) -> GinError:
        self._wrong.append((monotonic(), marks))
        return GinError(N_("That code is wrong, used or out of date"))


class LinkCodes:
    """Each works once, and an account has one at a time. They are never stored."""

    def __init__(self) -> None:
        self._codes: dict[int, tuple[str, float]] = {}

    def issue(self, account: int) -> str:
        self._codes = {owner: issued for owner, issued in self._codes.items() if issued[1] > monotonic()}
        self._codes[account] = new_code(4), monotonic() + 60 * LINK_CODE_MINUTES
        return self._codes[account][0]

    def owner_of(self, typed: str) -> int | None:
        wanted = as_code(typed)
        live = ((owner, code) for owner, (code, expires) in self._codes.items() if expires > monotonic())
        return next((owner for owner, code in live if secrets.compare_digest(code, wanted)), None)

    def revoke(self, account: int) -> None:
        self._codes.pop(account, None)

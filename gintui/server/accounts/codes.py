"""Short codes for linking a key or joining a table, and the limit on guessing them."""

import secrets
from collections import deque
from collections.abc import Callable, Collection
from time import monotonic

from gintui.engine.cards import normalize_width
from gintui.engine.errors import N_, GinError
from gintui.play.lobby import LINK_CODE_MINUTES
from gintui.server.accounts.model import Account, State
from gintui.server.log import log, quoted

# Without characters that look alike.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MAX_WRONG_GUESSES, GUESS_MINUTES = 5, 10


def new_code(half: int) -> str:
    return as_code("".join(secrets.choice(_ALPHABET) for _ in range(2 * half)))


def as_code(typed: str) -> str:
    """In capitals with a dash in the middle, however it was typed."""
    characters = "".join(char for char in normalize_width(typed).upper() if char.isascii() and char.isalnum())
    return f"{characters[: len(characters) // 2]}-{characters[len(characters) // 2 :]}"


class WrongGuesses:
    """The server's recent wrong codes, each counted against an account and against an address."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Collection[int | str]]] = deque()

    def count_against(self, source: int | str) -> int:
        while self._recent and self._recent[0][0] < monotonic() - 60 * GUESS_MINUTES:
            self._recent.popleft()
        return sum(source in sources for _, sources in self._recent)

    def add(self, sources: Collection[int | str]) -> None:
        self._recent.append((monotonic(), sources))


class GuessLimiter:
    def __init__(self, wrong: WrongGuesses, account: Account, network: str | None) -> None:
        # A guest is a new account each time, so for guests even loopback counts as an address.
        address = network or ("loopback" if account.state is State.GUEST else None)
        self._sources: list[int | str] = [account.id, address] if address else [account.id]
        self._wrong, self._name = wrong, account.name

    def guess(self, code: str, look_up: Callable[[str], int | None]) -> int:
        if max(map(self._wrong.count_against, self._sources)) >= MAX_WRONG_GUESSES:
            raise GinError(N_("Too many wrong codes: wait {minutes} minutes"), minutes=GUESS_MINUTES)
        found = look_up(code)
        if found is None:
            log.info("%s typed a wrong code", quoted(self._name))
            self._wrong.add(self._sources)
            raise GinError(N_("That code is wrong, used or out of date"))
        return found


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

"""Short codes for linking a key or joining a table, and the limit on guessing them."""

import re
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from time import monotonic
from typing import TypeVar

from gintui.engine.cards import normalize_width
from gintui.engine.errors import N_, GinError
from gintui.server.accounts.model import Account, State
from gintui.server.log import log, quoted

# Without characters that look alike.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MAX_WRONG_GUESSES, GUESS_MINUTES = 5, 10
WRONG_CODE = N_("That code is wrong, used or out of date")
_WITH_CODE = re.compile(f"(.*)[+]([{_ALPHABET}]{{4}}-[{_ALPHABET}]{{4}})", re.IGNORECASE | re.DOTALL)

Found = TypeVar("Found")


def new_code(half: int) -> str:
    return as_code("".join(secrets.choice(_ALPHABET) for _ in range(2 * half)))


def as_code(typed: str) -> str:
    """In capitals with a dash in the middle, however it was typed."""
    characters = "".join(char for char in normalize_width(typed).upper() if char.isascii() and char.isalnum())
    return f"{characters[: len(characters) // 2]}-{characters[len(characters) // 2 :]}"


def split_user_name(user_name: str) -> tuple[str, str | None]:
    """The name and the code in NAME+CODE."""
    found = _WITH_CODE.fullmatch(user_name)
    return (found[1], found[2]) if found else (user_name, None)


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
    def __init__(self, wrong: WrongGuesses, sources: Collection[int | str], name: str) -> None:
        self._wrong, self._sources, self._name = wrong, sources, name

    @classmethod
    def of_player(cls, wrong: WrongGuesses, account: Account, network: str | None) -> "GuessLimiter":
        # Any but a member may be a new account each time, so for them even loopback counts as an address.
        address = network or (None if account.state is State.MEMBER else "loopback")
        return cls(wrong, [account.id, address] if address else [account.id], account.name)

    @classmethod
    def of_address(cls, wrong: WrongGuesses, address: str, network: str | None) -> "GuessLimiter":
        return cls(wrong, [network or "loopback"], address)

    async def guess(self, look_up: Callable[[], Awaitable[Found | None]]) -> Found:
        if max(map(self._wrong.count_against, self._sources)) >= MAX_WRONG_GUESSES:
            raise GinError(N_("Too many wrong codes: wait {minutes} minutes"), minutes=GUESS_MINUTES)
        found = await look_up()
        if found is None:
            log.info("%s typed a wrong code", quoted(self._name))
            self._wrong.add(self._sources)
            raise GinError(WRONG_CODE)
        return found

"""The configurable keys: their defaults and their validation."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError, excerpt

Keymap: TypeAlias = Mapping[str, tuple[str, ...]]

DEFAULT_KEYS: Keymap = {
    "draw": ("d",),
    "take": ("t",),
    "pass": ("p",),
    "knock": ("k",),
    "left": ("left", "h"),
    "right": ("right", "l"),
    "melds": ("m",),
    "order": ("o",),
    "move_left": ("<", ","),
    "move_right": (">", "."),
    "place": ("space",),
    "best": ("a",),
    "discards": ("v",),
    "hint": ("i",),
    "review": ("c",),
    "score": ("s",),
    "help": ("?", "f1"),
    "quit": ("q",),
}
CARD_KEYS = "1234567890-"

# Not configurable, so that no keymap can leave a player unable to move or quit.
_FIXED = ("enter", "escape", "up", "down", "ctrl+c", *CARD_KEYS)
# Help, quit and review work on other screens too, so they cannot use the keys of those screens.
_ON_OTHER_SCREENS = (
    *"hjklnprv[]",
    *("left", "right", "home", "end", "pageup", "pagedown", "tab", "shift+tab", "space"),
    *("delete", "backspace", "ctrl+r", "ctrl+u", "ctrl+z"),
)
_KEY_NAME_PATTERN = (
    r"((ctrl|shift)\+)?(left|right|home|end|pageup|pagedown|tab|insert|delete|f[1-9]|f1[0-2])"
    r"|space|backspace|ctrl\+[a-bd-gk-ln-z]"
)


def as_typed(value: object) -> str:
    """A value from a settings file as text. Lists, tables and huge numbers become "[...]"."""
    if isinstance(value, str):
        return value
    is_plain = isinstance(value, float) or (isinstance(value, int) and value.bit_length() < 64)
    return str(value).lower() if is_plain else "[...]"


def checked_keys(action: str, written: object) -> tuple[str, ...]:
    """One key or a list of them, as a settings file gives it."""
    if action not in DEFAULT_KEYS:
        known = ", ".join(DEFAULT_KEYS)
        raise GinError(
            N_('There is no action "{action}": the actions are {known}'), action=excerpt(action), known=known
        )
    keys = written if isinstance(written, list | tuple) and written else [written]
    spelled = tuple("space" if key == " " else normalize_word(as_typed(key)) for key in keys)
    for key in spelled:
        if key in _FIXED or (action in ("help", "quit", "review") and key in _ON_OTHER_SCREENS):
            raise GinError(
                N_('"{key}" always has its own meaning, so it cannot be {action}'), key=key, action=action
            )
        if not (re.fullmatch(_KEY_NAME_PATTERN, key) or (len(key) == 1 and key.isprintable())):
            raise GinError(N_('"{key}" is not a key that {action} can have'), key=excerpt(key), action=action)
    return spelled


def first_clash(keymap: Keymap) -> tuple[str, str, str] | None:
    """The first key that is bound to two actions, and those actions."""
    owners: dict[str, str] = {}
    for action, keys in keymap.items():
        for key in keys:
            if owners.setdefault(key, action) != action:
                return key, owners[key], action
    return None


def clash_error(key: str, first: str, second: str) -> GinError:
    return GinError(N_('"{key}" cannot be both {first} and {second}'), key=key, first=first, second=second)

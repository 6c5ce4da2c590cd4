"""A line of text being typed."""

from gintui.text.phrases import printable

_LONGEST = 1000


def edited(text: str, key: str, typed: str) -> str | None:
    """The text after a key, or after `typed` is entered or pasted. None if the key does not edit."""
    if typed:
        return (text + printable(typed))[:_LONGEST]
    if key == "backspace":
        return text[:-1]
    return "" if key == "ctrl+u" else None

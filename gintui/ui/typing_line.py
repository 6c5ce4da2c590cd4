"""A line of text being typed."""

from gintui.text.phrases import printable

_LONGEST = 1000


def as_line(text: str) -> str:
    return printable(text)[:_LONGEST]


def edited(text: str, key: str, typed: str) -> str | None:
    """The text after a key, or after `typed` is entered or pasted. None if the key does not edit."""
    if typed:
        return (text + as_line(typed))[:_LONGEST]
    if key == "backspace":
        return text[:-1]
    return "" if key == "ctrl+u" else None

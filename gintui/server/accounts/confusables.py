"""Maps characters that look alike to one of them, by Unicode's table of confusables (UTS #39)."""

from collections import defaultdict
from functools import cache
from unicodedata import normalize

# The table wraps right-to-left text in this mark.
_LEFT_TO_RIGHT_MARK = "\u200e"
# A prototype in lower case may have one of its own: Greek mu, then m, then rn.
_ROUNDS = 3


def without_confusables(text: str) -> str:
    """For text that is already case-folded. The result is for comparing, and is not to be shown."""
    for _round in range(_ROUNDS):
        text = "".join(map(_prototype_in_either_case, normalize("NFD", text))).casefold()
    return normalize("NFD", text)


def with_latin_for_ambiguous(text: str) -> str:
    """Among Latin letters, replaces one that looks like a different Latin letter in each of its cases.

    Greek ν looks like v and its capital like N, and `without_confusables` can take it for only one of them.
    """
    if not any(char.isascii() and char.isalpha() for char in text):
        return text
    return "".join(map(_latin_if_ambiguous, text))


def _latin_if_ambiguous(char: str) -> str:
    latin = _prototypes().get(char, char)
    is_missed = without_confusables(latin.casefold()) != without_confusables(char.casefold())
    return latin if is_missed and latin.isascii() and latin.isalnum() else char


def _prototype_in_either_case(char: str) -> str:
    """Folding has lost the case. Cyrillic в looks like no Latin letter, but its capital is just like B."""
    prototypes = _prototypes()
    upper, lower = prototypes.get(char.upper()), prototypes.get(char)
    return upper if upper and upper.isascii() else lower or upper or char


@cache
def _prototypes() -> dict[str, str]:
    # It reads a megabyte of tables, which most commands do not need.
    from confusable_homoglyphs.confusables import confusables_data

    alike: defaultdict[str, set[str]] = defaultdict(set)
    for text, entries in confusables_data.items():
        alike[text.strip(_LEFT_TO_RIGHT_MARK)] |= {each["c"].strip(_LEFT_TO_RIGHT_MARK) for each in entries}

    def rank(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    # The library lists each pair both ways. The prototype is the one that all the others are paired with.
    chosen = {char: min(char, *others, key=rank) for char, others in alike.items() if len(char) == 1}
    return {char: prototype for char, prototype in chosen.items() if prototype != char}

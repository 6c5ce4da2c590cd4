"""Which account names are allowed, and which count as the same."""

import gettext
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import count

from gintui.bots.levels import ARENA_LEVELS
from gintui.engine.errors import N_, GinError
from gintui.server.accounts.confusables import with_latin_for_ambiguous, without_confusables
from gintui.text.graphemes import JOINER, cut, graphemes, is_emoji
from gintui.text.i18n import CATALOGUES, LANGUAGES
from gintui.text.phrases import printable

_MAX_LENGTH, _MAX_INPUT_LENGTH = 16, 256
# Letters and marks that are invisible, with which one name could pass for another.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"
# With the levels' names, these would pass for the game itself or for whoever runs the server.
_RESERVED = (
    *(N_("You"), N_("Opponent"), N_("Coach"), N_("Anyone")),
    *(N_("Operator"), N_("Moderator"), N_("Computer"), N_("Server"), N_("System")),
    *("admin", "administrator", "root", "sysop", "gintui"),
)


def checked(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed).strip()
    if not name or name != _name_from(name):
        raise GinError(
            N_("A name here has 1 to {most} letters, digits, dots, dashes or underscores"), most=_MAX_LENGTH
        )
    name = _unambiguous(name)
    if _is_reserved(name):
        raise GinError(N_('The name "{name}" is reserved'), name=name)
    return name


def candidates(user_name: str, suffix: str) -> Iterator[str]:
    """Names for a new account, in order of preference: ann, ann2, ann3..."""
    stem = _unambiguous(_name_from(user_name)) or "player"
    for number in count(1):
        ending = str(number) if number > 1 else ""
        name = cut(stem, _MAX_LENGTH - len(ending + suffix)) + ending
        if not _is_reserved(name):
            yield name + suffix


def _unambiguous(name: str) -> str:
    return _name_from(with_latin_for_ambiguous(name))


def _is_reserved(name: str) -> bool:
    return _bare_skeleton(name) in _reserved_skeletons()


@cache
def _reserved_skeletons() -> frozenset[str]:
    words = (*_RESERVED, *(level.name for level in ARENA_LEVELS.values()))
    catalogues = (gettext.translation("gintui", CATALOGUES, [each], fallback=True) for each in LANGUAGES)
    return frozenset(_bare_skeleton(catalogue.gettext(word)) for catalogue in catalogues for word in words)


def _bare_skeleton(name: str) -> str:
    """Signs do not disguise a reserved name: _operator_ is as misleading as operator."""
    return skeleton(re.sub("[._-]", "", name))


def _name_from(text: str) -> str:
    """Letters of any script with their marks, digits, emoji and a few signs. It cannot begin with "-"."""
    parts = graphemes(printable(unicodedata.normalize("NFKC", text[:_MAX_INPUT_LENGTH])))
    kept = "".join(part.rstrip(JOINER) if is_emoji(part) else _letters_of(part) for part in parts)
    name = cut(printable(unicodedata.normalize("NFKC", kept)).lstrip("-"), _MAX_LENGTH)
    return name if any(map(str.isalnum, name)) or any(map(is_emoji, graphemes(name))) else ""


def _letters_of(text: str) -> str:
    letters = _INVISIBLE.sub("", text)
    return "".join(
        char for char in letters if unicodedata.category(char)[0] in "LMN" or char in f"._-{_JOINERS}"
    )


def folded(name: str) -> str:
    """Names that differ only in case or in invisible characters are the same name."""
    seen = "".join(char for char in _INVISIBLE.sub("", name) if char not in _JOINERS)
    # An argument that is not UTF-8 arrives with surrogates, which SQLite refuses.
    return unicodedata.normalize("NFKC", seen).strip().casefold().encode(errors="replace").decode()


def skeleton(name: str) -> str:
    """Equal for names that look alike, such as bo with a Greek omicron, and whenever `folded` is equal."""
    return without_confusables(folded(name))

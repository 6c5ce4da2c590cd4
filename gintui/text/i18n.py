"""The gettext functions, and the choice of language. A process has one language at a time."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from gintui.engine.errors import N_ as N_

# Each name is in its own language.
LANGUAGES = {"en": "English", "ja": "日本語"}
# Text that tests whether an encoding supports the language.
_SAMPLES = {"ja": "日本語の対戦ルール"}
CATALOGUES = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("gintui", CATALOGUES, [language], fallback=True)


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Switch language temporarily. Do not await inside, as the language is global."""
    global _catalogue
    previous = _catalogue
    set_language(language)
    try:
        yield
    finally:
        _catalogue = previous


def language_of_locale(environment: Mapping[str, str] = os.environ) -> str:
    names = (environment.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = (name[:2].lower() for name in (next(filter(None, names), "") or _system_locale()).split(":"))
    return next((language for language in wanted if language in LANGUAGES), "en")


def _system_locale() -> str:
    """Windows keeps the user's language in its own settings, not in the environment."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def _(message: str) -> str:
    # gettext keeps a catalogue's header under the empty message.
    return message and _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def can_print(language: str) -> bool:
    """Whether standard output can encode a language, as cp932 and EUC-JP can Japanese."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if encoding.lower().startswith("utf"):
        return locale_is_utf8()
    sample = _SAMPLES.get(language, "")
    return sample.encode(encoding, "ignore").decode(encoding) == sample


def locale_is_utf8() -> bool:
    """Python treats the C locale and any missing locale as UTF-8, so the locale's name is checked too."""
    names = (os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG"))
    # C.UTF-8 in LC_CTYPE is usually set by Python's locale coercion.
    name = next((name for index, name in enumerate(names) if name and (index, name) != (1, "C.UTF-8")), "")
    encoding = "ascii" if name in ("C", "POSIX") else name.partition(".")[2] or "utf"
    return all(each.lower().startswith("utf") for each in (encoding, getattr(sys.stdout, "encoding", "utf")))

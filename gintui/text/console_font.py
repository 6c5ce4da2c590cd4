"""Limits text to the Linux console's font: 256 or 512 characters, with no suits and no Japanese."""

import os
import unicodedata
from collections.abc import Mapping

from gintui.text.phrases import in_ascii

# Besides ASCII. Debian's Lat15 and Uni2 fonts and the kernel's own all have these.
_IN_THE_FONT = frozenset("·←↑→↓▲▼─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬█░▒■•¡¿£°±«»ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôöùúûüÿ")
_SUBSTITUTES = str.maketrans("╭╮╰╯━▄▀╳", "┌┐└┘■▒▒▒")


def is_linux_console(environment: Mapping[str, str] = os.environ) -> bool:
    """Also under GNU screen, which then sets TERM to `screen.linux`."""
    return environment.get("TERM", "").removeprefix("screen.").startswith("linux")


def in_console_font(text: str) -> str:
    substituted = unicodedata.normalize("NFC", text.translate(_SUBSTITUTES))
    return "".join(char if char in _IN_THE_FONT else in_ascii(char) for char in substituted)

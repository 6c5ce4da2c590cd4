"""Reads a key typed on a non-Latin layout, or through an input method, as the Latin key in its place."""

import unicodedata

from gintui.engine.cards import normalize_word

_ROWS = "qwertyuiop[]", "asdfghjkl", "zxcvbnm,."
# The same three rows on each layout. A space stands for a key that types an ASCII character there.
_LAYOUTS = {
    "Russian": ("йцукенгшщзхъ", "фывапролд", "ячсмитьбю"),
    "Ukrainian and Belarusian": ("        ў  ї", " і", ""),
    "Greek": (" ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    "Hebrew": ("  קראטוןםפ", "שדגכעיחלך", "זסבהנמצתץ"),
    "Arabic": ("ضصثقفغعهخحجد", "شسيبلاتنم", "ئءؤر ىةوز"),
    "Persian": ("           چ", "  ی", ""),
    "Thai": ("ๆไำพะัีรนยบล", "ฟหกดเ้่าส", "ผปแอิืทมใ"),
    "Korean": ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"),
    "Japanese, typed in romaji": ("  え   ういお 「」", "あ", "     ん 、。"),
}
_LATIN = {
    typed: latin
    for layout in _LAYOUTS.values()
    for row, latin_row in zip(layout, _ROWS, strict=True)
    for typed, latin in zip(row, latin_row, strict=False)
    if typed != " "
} | {"ー": "-", "−": "-", "؟": "?"}


def latin_key(key: str) -> str:
    """Any other key is returned as it is. Modifiers are kept, as in `ctrl+с`."""
    modifiers, plus, character = key.rpartition("+")
    if len(character) != 1 or character.isascii():
        return key
    digit = str(unicodedata.decimal(character, ""))
    return modifiers + plus + (_LATIN.get(character) or digit or normalize_word(character) or "space")

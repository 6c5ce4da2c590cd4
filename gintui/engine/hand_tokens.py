"""Splits a written hand into ranks and suits, and records the separators between them."""

import re
import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, NOT_A_CARD, RANKS, SUITS, normalize_typed
from gintui.engine.errors import N_, NotationError, excerpt


class Gap(IntEnum):
    """How far apart two tokens are, the closest first."""

    NONE = 0
    DASH = 1
    """Also any small mark with no space beside it, and "of"."""
    SPACE = 2
    COMMA = 3
    SLASH = 4
    """With no space beside it, as in 4/5/6♠."""
    BRACKET = 5
    DIVIDER = 6
    """No rank or suit is shared across it."""


class Token(NamedTuple):
    letter: str
    """One of RANKS or SUITS."""
    gap: Gap
    before: str
    """The text since the last token."""
    word: str
    """The text around it, to quote in an error."""

    @property
    def is_suit(self) -> bool:
        return self.letter in SUITS


DASH = r"[-\u2010-\u2015\u2212\u2043\u2500\u2501\u2796ー]"
RANGE = r"\.{2,}|[~〜]|\b(?:to|through|thru)\b|から"
OF = r"of|の"
DEADWOOD = r"deadwood|loose|unmatched|デッドウッド|残り"

_SPELLINGS = {
    "A": "a ace エース",
    "2": "2 two deuce",
    "3": "3 three trey",
    "4": "4 four",
    "5": "5 five",
    "6": "6 six",
    "7": "7 seven",
    "8": "8 eight",
    "9": "9 nine",
    "T": "t 10 ten",
    "J": "j jack knave ジャック",
    "Q": "q queen クイーン クィーン",
    "K": "k king キング",
    "S": "s ♠ ♤ spade spades &spades; スペード",
    "H": "h ♥ ♡ ❤ heart hearts &hearts; ハート",
    "D": "d ♦ ♢ ◆ ◇ diamond diamonds &diams; ダイヤ ダイア ダイヤモンド",
    "C": "c ♣ ♧ club clubs &clubs; クラブ クローバー",
}
_LETTERS = {name: letter for letter, names in _SPELLINGS.items() for name in names.split()}
# Japanese numbers the ace and the pictures, as in ハートの13. Elsewhere 1 or 11 is more likely a typo.
_NUMBERED = {"1": "A", "11": "J", "12": "Q", "13": "K"}
# Each suit's row in Unicode's Playing Cards block, which has a knight before the queen.
_GLYPH_ROW, _FIRST_GLYPH = "-A23456789TJ-QK-", 0x1F0A0
# Enough for a whole deck in words.
MAX_LENGTH = 2000

_LABEL = (
    rf"{DEADWOOD}|(?:melds?|sets?|runs?|sequences?|discard|hand|arrangement|null|none|la(?:y|id)[ _]?offs?)"
    r"(?![a-z])|メルド|捨て札|を?レイオフ|付け札|手札|セット|ラン|シーケンス|シークエンス|グループ"
)
_COUNT = (
    rf"(?:deadwood|デッドウッド)[\"':= ]{{0,4}}\d+(?= ?(?:[;)}}\n]|$|,? ?[\"']?(?:{_LABEL})))"
    r"|(?<!\d)\d{1,3} ?(?:points?\b|pts\b|点)|= \d+$"
)
_GAPS = {
    Gap.DIVIDER: rf"{_COUNT}|{_LABEL}|//|\s/|/\s|[|+;\n\r。‖¦]",
    Gap.BRACKET: r"[][(){}<>「」『』【】〈〉《》〔〕]",
    Gap.SLASH: r"/",
    Gap.COMMA: r"and|&|と",
    # "a" is the article in "a seven of clubs".
    Gap.DASH: rf"{RANGE}|{OF}|{DASH}|[,、・·•‧∙.:=_!]|まで|void|\b(?:(?:the|an|cards?|rank|suit|value)\b"
    r"|(?-i:a)(?= \w+ of\b)|a(?= [a-z]{3,} of\b))",
    Gap.NONE: r"[\s\"'`‘’“”*]",
}


def tokenize(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise NotationError(N_("A hand may have {most} characters at most"), most=MAX_LENGTH)
    lines = _composed(normalize_typed(text)).replace("🔟", "10").splitlines()
    text = "\n".join(_dotted_as_suits(_without_name(" ".join(line.split()))) for line in lines).strip()
    tokens: list[Token] = []
    gap, end = Gap.NONE, 0
    for found in _pattern().finditer(text):
        if found.lastgroup in Gap.__members__:
            gap = max(gap, Gap[str(found.lastgroup)])
            continue
        before, word = text[end : found.start()], _word_at(text, found.start())
        for letter in _letters(found, word):
            tokens.append(Token(letter, _with_spaces(gap, before), before, word))
            gap, before = Gap.NONE, ""
        end = found.end()
    if tokens and re.search(RANGE, f"{tokens[0].before} {text[end:]}", re.IGNORECASE):
        raise NotationError(N_('"{text}" has a run with only one end'), text=excerpt(text))
    if text and not tokens and not re.fullmatch(r"[][(){}\s]*", text):
        raise NotationError(NOT_A_CARD, text=excerpt(text))
    return _without_voids(tokens, text[end:])


@cache
def _pattern() -> re.Pattern[str]:
    """Compiled on first use, as starting the game does not need it."""
    names = sorted((name for name in _LETTERS if len(name) > 1), key=len, reverse=True)
    # A plural is kept whole, so that "three sevens" is refused and not read as 3S 7S.
    words = "|".join(name + (r"(?:s\b)?" if name.isalpha() else "") for name in names)
    gaps = "|".join(f"(?P<{gap.name}>{pattern})" for gap, pattern in _GAPS.items())
    return re.compile(rf"(?!{_COUNT})(?:{words}|(?<=の)1[123]?)|{gaps}|.", re.IGNORECASE)


def _composed(text: str) -> str:
    """Half-width katakana is widened a character at a time, which leaves its voicing marks apart."""
    return re.sub(".[\u3099\u309a]", lambda found: unicodedata.normalize("NFC", found[0]), text)


def _letters(found: re.Match[str], word: str) -> str:
    name = found[0].lower()
    if letter := _LETTERS.get(name):
        return letter
    if name in _NUMBERED and found.string.endswith("の", 0, found.start()):
        return _NUMBERED[name]
    row, column = divmod(ord(found[0][0]) - _FIRST_GLYPH, len(_GLYPH_ROW))
    if 0 <= row < len(SUITS) and _GLYPH_ROW[column] in RANKS:
        return _GLYPH_ROW[column] + SUITS[row]
    raise NotationError(NOT_A_CARD, text=excerpt(word))


def _word_at(text: str, index: int) -> str:
    """Looks only a little way to each side, so that one long word does not take quadratic time."""
    left, right = text[max(index - 30, 0) : index], text[index : index + 60]
    return re.split(r"[\s,、]", left)[-1] + re.split(r"[\s,、]", right)[0]


def _with_spaces(gap: Gap, before: str) -> Gap:
    if gap > Gap.DASH or " " not in before:
        return gap
    if re.search(rf"{OF}|{RANGE}|:$|^: ", before, re.IGNORECASE) and "," not in before:
        return Gap.DASH
    return Gap.COMMA if gap is Gap.DASH else Gap.SPACE


def _without_name(line: str) -> str:
    """Drops "North:" or "My hand:" from the start of a line, unless it could be cards, a suit or a rank."""
    found = re.match(r"([^][(){}\":]{1,80}):", line)
    if not found or re.fullmatch(r"[\W\dAKQJT]*|\W*(?:deadwood|デッドウッド)", found[1], re.IGNORECASE):
        return line
    for word in re.findall(r"[A-Za-z\d]+|[ァ-ヴー]+|\S", found[1]):
        is_name = len(word) > 2 and word.isalpha() and (word.istitle() or word.islower())
        is_cards = re.fullmatch(r"(?=.*[SHDC])[\dAKQJTSHDC]+|[🂡-🃞]", word, re.IGNORECASE)
        if _LETTERS.get(word.lower(), "-") in SUITS or (is_cards and not is_name):
            return line
    return line[found.end() :]


def _dotted_as_suits(line: str) -> str:
    """Bridge programs write AKQ.JT9.87.65 for spades, hearts, diamonds and clubs, after the seat's letter."""
    ranks = r"((?:10|[2-9AKQJT])*|-)"
    found = re.fullmatch(rf"[\s\"'\[]*(?:[NESW]: ?)?{ranks}\.{ranks}\.{ranks}\.{ranks}[\s\"'\]]*", line, re.I)
    if not found or not line.strip(".- "):
        return line
    return " / ".join(
        suit + held for suit, held in zip("♠♥♦♣", found.groups(), strict=True) if held.strip("-")
    )


def _without_voids(tokens: list[Token], ending: str) -> list[Token]:
    """A hand listed suit by suit marks an empty one with a dash, or with a blank if it is a whole hand."""
    suits = sorted(token.letter for token in tokens if token.is_suit)
    if suits != sorted(SUITS) or not tokens[0].is_suit:
        return tokens
    void = r"\s" if len(tokens) >= HAND_SIZE + len(SUITS) else rf"(?i)void|{DASH}[\s,;/|]"
    following = [*tokens[1:], Token(SUITS[0], Gap.DIVIDER, ending + " ", "")]
    return [
        token
        for token, after in zip(tokens, following, strict=True)
        if not (token.is_suit and after.is_suit and re.search(void, after.before))
    ]

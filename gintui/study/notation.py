"""A position in one line, as docs/analysis.md describes it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from gintui.engine.cards import Card, Cards, by_rank, normalize_typed, spell, split_words
from gintui.engine.errors import N_, GinError, NotationError, excerpt
from gintui.engine.hand_tokens import DASH
from gintui.engine.hands import parse_hand, parse_shown
from gintui.engine.history import History, SeenMove
from gintui.engine.moves import Verb
from gintui.engine.position import sheet_with_scores
from gintui.engine.rule_text import parse_rules
from gintui.engine.rules import Rules, house_rules, turns_up_a_card
from gintui.engine.sheet import Sheet
from gintui.study.positions import Described, Recorded

MAX_LENGTH = 20_000
_MAX_PART = 500

_SHARED = ("first", "dealer", "score", "rules")
_DESCRIBED = ("hand", "upcard", "took", "taken", "theirs", "mine", "stock")
_RECORDED = ("dealt", "moves", "knock")
_PARTS = (*_DESCRIBED, *_SHARED, *_RECORDED)
_LETTERS = {"p": Verb.PASS, "t": Verb.TAKE, "+": Verb.DRAW, "-": Verb.DISCARD}
_SIGNS = {verb: letter for letter, verb in _LETTERS.items()}
_DEALERS = {"me": True, "them": False}
_PART = re.compile(r"([a-z]*)\s*[:=]?\s*(.*)", re.IGNORECASE | re.DOTALL)
# A line that was copied from a screen may be broken inside a part.
_BETWEEN_PARTS = re.compile(rf";|(?:,\s*|[\r\n][ \t]*)(?=(?:{'|'.join(_PARTS)})\b)", re.I)
_SCORE = rf"([0-9]{{1,7}}) ?(?:{DASH}|:) ?([0-9]{{1,7}})"


def parse_position(line: str) -> Described | Recorded:
    if len(line) > MAX_LENGTH:
        raise NotationError(N_("A line may have {most} characters at most"), most=MAX_LENGTH)
    parts = _parts(line)
    sheet, is_dealer = _sheet(parts), _dealer(parts)
    if parts.keys() & _RECORDED:
        if clash := next((name for name in _DESCRIBED if name in parts), None):
            raise NotationError(N_('"{part}" cannot go with "dealt" and "moves", which imply it'), part=clash)
        dealt, first = _cards(parts, "dealt"), _card(parts, "first")
        if not dealt or (not first and turns_up_a_card(sheet.rules)) or is_dealer is None:
            raise NotationError(N_('A whole history needs the parts "dealt", "first" and "dealer"'))
        moves = tuple(map(_move, split_words(re.sub(DASH, "-", parts.get("moves", "")))))
        knock = parse_shown(parts["knock"].replace("+", "//")) if "knock" in parts else None
        return Recorded(sheet, is_dealer, History(dealt, first, moves), knock)
    if not (hand := _cards(parts, "hand")):
        raise NotationError(N_('A position needs a hand, as in "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC"'))
    taken, theirs, mine = (_cards(parts, name) for name in ("taken", "theirs", "mine"))
    upcard, took, first = (_card(parts, name) for name in ("upcard", "took", "first"))
    return Described(sheet, hand, upcard, took, taken, theirs, mine, _stock(parts), first, is_dealer)


def spell_position(position: Described | Recorded) -> str:
    games, rules = position.sheet.games, position.sheet.rules
    keys = (f"{key}={json.dumps(value)}".replace('"', "") for key, value in house_rules(rules).items())
    parts = {
        **dict(_recorded_parts(position) if isinstance(position, Recorded) else _described_parts(position)),
        "score": " ".join("{}-{}".format(*game.scores) for game in games),
        "rules": " ".join((rules.preset, *keys)),
    }
    return "; ".join(f"{name} {text}" for name, text in parts.items() if text)


def _described_parts(position: Described) -> Iterator[tuple[str, object]]:
    yield from (("hand", spell(by_rank(position.hand))), ("upcard", position.upcard), ("took", position.took))
    yield "taken", spell(by_rank(position.taken))
    yield from (("theirs", spell(position.theirs)), ("mine", spell(position.mine)))
    yield from (("stock", position.stock), ("first", position.first), ("dealer", _dealer_word(position)))


def _recorded_parts(position: Recorded) -> Iterator[tuple[str, object]]:
    hand, first, moves = position.history
    yield from (("dealt", spell(by_rank(hand))), ("first", first), ("dealer", _dealer_word(position)))
    yield "moves", " ".join(f"{_SIGNS[move.verb]}{move.card or ''}" for move in moves)
    if position.knock:
        melds, loose = position.knock
        yield "knock", " + ".join(filter(None, (" / ".join(map(spell, melds)), spell(loose))))


def _dealer_word(position: Described | Recorded) -> str | None:
    return next((word for word, is_dealer in _DEALERS.items() if is_dealer is position.is_dealer), None)


def _parts(line: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in filter(None, map(str.strip, _BETWEEN_PARTS.split(normalize_typed(line)))):
        found = _PART.fullmatch(part)
        assert found
        name, text = found[1].lower(), " ".join(found[2].split())
        if name not in _PARTS and not parts and bare_cards(part):
            name, text = "hand", part
        if name not in _PARTS:
            raise NotationError(
                N_('"{text}" is not a part of a position: each begins with one of {known}'),
                text=excerpt(part),
                known=", ".join((*_DESCRIBED, *_SHARED)),
            )
        if name in parts:
            raise NotationError(N_('The part "{part}" is there twice'), part=name)
        if len(text) > _MAX_PART and name != "moves":
            raise NotationError(N_("A part may have {most} characters at most"), most=_MAX_PART)
        parts[name] = text
    return parts


def bare_cards(text: str) -> Cards:
    """Its cards, if it has nothing else and names no part."""
    found = _PART.fullmatch(normalize_typed(text[: _MAX_PART + 1]).strip())
    if found and found[1].lower() not in _PARTS and len(text) <= _MAX_PART:
        with suppress(GinError):
            return parse_hand(text)
    return ()


def _cards(parts: dict[str, str], name: str) -> Cards:
    text = parts.get(name, "")
    return () if re.fullmatch(f"(?i)|{DASH}|none", text) else parse_hand(text)


def _card(parts: dict[str, str], name: str) -> Card | None:
    cards = _cards(parts, name)
    if cards[1:]:
        raise NotationError(N_('"{part}" takes one card, not {count}'), part=name, count=len(cards))
    return cards[0] if cards else None


def _stock(parts: dict[str, str]) -> int | None:
    if "stock" not in parts:
        return None
    if not re.fullmatch(r"[0-9]{1,7}", parts["stock"]):
        raise NotationError(N_('"stock" takes a number of cards, not "{text}"'), text=excerpt(parts["stock"]))
    return int(parts["stock"])


def _dealer(parts: dict[str, str]) -> bool | None:
    if "dealer" in parts and parts["dealer"].lower() not in _DEALERS:
        raise NotationError(N_('"dealer" takes me or them, not "{text}"'), text=excerpt(parts["dealer"]))
    return _DEALERS.get(parts.get("dealer", "").lower())


def _sheet(parts: dict[str, str]) -> Sheet:
    words = split_words(re.sub(" ?= ?", "=", parts.get("rules", "").lower()))
    has_preset = bool(words) and "=" not in words[0]
    rules = parse_rules(words[0] if has_preset else Rules().preset, words[has_preset:])
    text = parts.get("score", "0-0")
    scores = [(int(mine), int(theirs)) for mine, theirs in re.findall(_SCORE, text)]
    if split_words(re.sub(_SCORE, "", text)) or len(scores) not in (1, len(Sheet.blank(rules).games)):
        raise NotationError(
            N_('"score" takes yours and then theirs, as in 27-46, not "{text}"'), text=excerpt(text)
        )
    return sheet_with_scores(rules, *scores)


def _move(word: str) -> SeenMove:
    verb, card = _LETTERS.get(word[0].lower()), word[1:]
    if not verb or (verb is not Verb.DRAW and bool(card) != (verb is Verb.DISCARD)):
        raise NotationError(N_('"{text}" is not a move: write p, t, +, +7H or -7H'), text=excerpt(word))
    return SeenMove(verb, Card(card) if card else None)

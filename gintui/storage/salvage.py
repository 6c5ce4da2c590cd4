"""The valid beginning of a damaged save."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from gintui.engine.cards import parse_cards
from gintui.engine.errors import GinError
from gintui.engine.match import Match
from gintui.storage.json_text import parse_json
from gintui.storage.reading import decode
from gintui.storage.record import MAX_DEALS, SavedMatch

_ESSENTIAL = ("format", "version", "rules", "players")
# Each is kept if it is sound. The rest belong to the end that was lost.
_WORTH_KEEPING = ("seed", "cut", "created", "title", "practice")
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[][{},]')
_CLOSERS = {"{": "}", "[": "]"}
_CUTS_TO_TRY = 5


def valid_beginning(data: bytes) -> SavedMatch | None:
    """The match up to the first thing wrong with it; None if not even one deal is left."""
    for raw in _readings(data):
        if isinstance(raw, dict) and isinstance(raw.get("deals"), list) and (saved := _without_deals(raw)):
            match = _played_as_far_as_legal(saved.match, raw["deals"][:MAX_DEALS])
            return replace(saved, match=match) if match.deals else None
    return None


def _readings(data: bytes) -> Iterator[Any]:
    """The JSON or, if it is broken, what comes before the break with its brackets closed."""
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip("\ufeff")
    end = len(text)
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        end = error.pos
    except (ValueError, RecursionError):
        return
    for candidate in (text, *reversed(_closed_at_last_values(text[:end]))):
        with suppress(GinError):
            yield parse_json(candidate.encode(errors="replace"))


def _closed_at_last_values(text: str) -> list[str]:
    closers, cuts = "", []
    for token in _TOKEN.finditer(text):
        if token[0] in _CLOSERS:
            closers = _CLOSERS[token[0]] + closers
        elif token[0] in "]}":
            closers = closers[1:]
        cuts.append((token.start() if token[0] == "," else token.end(), closers))
    return [text[:position] + closing for position, closing in cuts[-_CUTS_TO_TRY:]]


def _without_deals(raw: dict[str, Any]) -> SavedMatch | None:
    fields: dict[str, Any] = {**{key: raw.get(key) for key in _ESSENTIAL}, "deals": []}
    saved = None
    for extra in ({}, *({key: raw[key]} for key in _WORTH_KEEPING if key in raw)):
        with suppress(GinError):
            saved = decode(json.dumps(fields | extra).encode())
            fields |= extra
    return saved


def _played_as_far_as_legal(match: Match, deals: list[Any]) -> Match:
    with suppress(GinError):
        for deal in takewhile(lambda deal: isinstance(deal, dict), deals):
            match = match.deal(parse_cards(str(deal.get("deck"))), deal.get("dealer"))
            for move in deal["moves"] if isinstance(deal.get("moves"), list) else ():
                match = match.apply(str(move))
    return match

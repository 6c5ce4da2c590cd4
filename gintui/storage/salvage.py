"""Recovers the valid beginning of a damaged save."""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from gintui.engine.cards import parse_cards
from gintui.engine.errors import GinError
from gintui.engine.match import Match
from gintui.storage.json_parser import parse_json
from gintui.storage.load_match import decode
from gintui.storage.saved_match import FORMAT, MAX_DEALS, MAX_NAME, VERSION, SavedMatch

_ESSENTIAL = ("format", "version", "rules", "players")
# Never copied as they are, because the end of the match may be lost. Any other valid field is kept.
_NOT_COPIED = ("deals", "resigned", "stopped_by", "layouts", "at_showdown", "id")
_MAX_FIELDS = 50
# Each field is validated alone in this match, so that a huge field is parsed only once.
_MINIMAL_MATCH = {
    "format": FORMAT,
    "version": VERSION,
    "rules": {},
    "players": [{"name": "", "kind": "human"}] * 2,
    "deals": [],
}
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[][{},]')
_CLOSERS = {"{": "}", "[": "]"}
_CUTS_TO_TRY = 5


def valid_beginning(data: bytes) -> SavedMatch | None:
    """The match up to its first error; None if not even one deal is left."""
    for raw in _json_candidates(data):
        if isinstance(raw, dict) and isinstance(raw.get("deals"), list) and (saved := _without_deals(raw)):
            match = _with_legal_moves(saved.match, raw["deals"][:MAX_DEALS])
            if _has_every_move(match, raw["deals"]):
                match = _with_its_stop(match, raw)
            return replace(saved, match=match) if match.deals else None
    return None


def _json_candidates(data: bytes) -> Iterator[Any]:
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
    closers, cuts = "", deque[tuple[int, str]](maxlen=_CUTS_TO_TRY)
    for token in _TOKEN.finditer(text):
        if token[0] in _CLOSERS:
            closers = _CLOSERS[token[0]] + closers
        elif token[0] in "]}":
            closers = closers[1:]
        cuts.append((token.start() if token[0] == "," else token.end(), closers))
    return [text[:position] + closing for position, closing in cuts]


def _without_deals(raw: dict[str, Any]) -> SavedMatch | None:
    fields: dict[str, Any] = {**{key: raw.get(key) for key in _ESSENTIAL}, "deals": []}
    if isinstance(fields["players"], list):
        fields["players"] = list(map(_with_short_name, fields["players"]))
    others = [key for key in raw if key not in (*_ESSENTIAL, *_NOT_COPIED)][:_MAX_FIELDS]
    valid = {key: raw[key] for key in others if _decoded(_MINIMAL_MATCH | {key: raw[key]})}
    return _decoded(fields | valid) or _decoded(fields)


def _decoded(fields: dict[str, Any]) -> SavedMatch | None:
    try:
        return decode(json.dumps(fields).encode())
    except GinError:
        return None


def _with_short_name(player: Any) -> Any:
    return {**player, "name": str(player.get("name"))[:MAX_NAME]} if isinstance(player, dict) else player


def _with_its_stop(match: Match, raw: dict[str, Any]) -> Match:
    for keys in (("resigned", "stopped_by"), ("resigned",)):
        stopped = _decoded(_MINIMAL_MATCH | {key: raw.get(key) for key in keys})
        if stopped and (reason := stopped.match.sheet.stopped) and not match.is_over:
            return match.stop(reason, stopped.match.sheet.resigned)
    return match


def _has_every_move(match: Match, deals: list[Any]) -> bool:
    if not deals or len(match.deals) != len(deals):
        return False
    moves = deals[-1].get("moves", [])
    return isinstance(moves, list) and len(moves) == len(match.deals[-1].moves)


def _with_legal_moves(match: Match, deals: list[Any]) -> Match:
    with suppress(GinError):
        for deal in takewhile(lambda deal: isinstance(deal, dict), deals):
            match = match.deal(parse_cards(str(deal.get("deck"))), deal.get("dealer"))
            for move in deal["moves"] if isinstance(deal.get("moves"), list) else ():
                match = match.apply(str(move))
    return match

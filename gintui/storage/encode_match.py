"""Encodes a match as JSON, with a line for each turn, and writes it to a file."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from gintui.engine.cards import spell
from gintui.engine.deal import Deal
from gintui.engine.rules import Rules, written_rules
from gintui.engine.sheet import EndReason
from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.hand_layout import Layout
from gintui.storage.load_match import decode
from gintui.storage.saved_match import (
    FORMAT,
    VERSION,
    Player,
    SavedMatch,
    check_deal_count,
    check_name,
    check_size,
)

_Unknown: TypeAlias = Mapping[str, Mapping[str, object]]

_json = json.JSONEncoder(ensure_ascii=False).encode
# The deck, the earlier moves and the rules are the same in every save of a deal, so their text is cached.
_deck_text, _move_text = lru_cache(maxsize=128)(spell), lru_cache(maxsize=256)('"{}"'.format)


def save(saved: SavedMatch, path: os.PathLike[str] | str) -> None:
    """Write a save file, atomically. Raises `SaveError`, which names the file and the cause."""
    try:
        data = encode(saved)
        # Refuse to write what could not be loaded.
        decode(data)
        write_atomically(Path(path), data)
    except (OSError, ValueError) as error:
        raise in_file(path, from_system(error)) from None
    except SaveError as error:
        raise in_file(path, error) from None


def encode(saved: SavedMatch) -> bytes:
    return Encoder().encode(saved)


class Encoder:
    """Encodes one match after each move. It caches the text of finished deals."""

    def __init__(self) -> None:
        self._deals: tuple[Deal, ...] = ()
        self._unknown: _Unknown = {}
        self._text = b""

    def encode(self, saved: SavedMatch) -> bytes:
        """Refuses a match over the limits, so that a valid save is never replaced by an invalid one."""
        match, unknown = saved.match, saved.details.unknown
        check_deal_count(len(match.earlier) + bool(match.current))
        deals = [b"[]"]
        if match.current:
            last = _deal(match.current, len(match.earlier), unknown)
            deals = [b"[", self._earlier(match.earlier, unknown), last, b"\n  ]"]
        opening = _utf8(_block("{", [*_fields_before_deals(saved), '"deals": '], "").rstrip("\n"))
        data = b"".join([opening, *deals, b"\n}\n"])
        check_size(len(data))
        return data

    def _earlier(self, deals: tuple[Deal, ...], unknown: _Unknown) -> bytes:
        # Tuples compare their items by identity first, so this does not look inside the deals.
        if deals[: len(self._deals)] != self._deals or unknown is not self._unknown:
            self._deals, self._unknown, self._text = (), unknown, b""
        added = range(len(self._deals), len(deals))
        self._text += b"".join(_deal(deals[index], index, unknown) + b"," for index in added)
        self._deals = deals
        return self._text


def _fields_before_deals(saved: SavedMatch) -> list[str]:
    match, details, stopped = saved.match, saved.details, saved.match.sheet.stopped

    def unknown(place: str) -> dict[str, object]:
        return dict(details.unknown.get(place, {}))

    def listed(key: str, items: Sequence[Struct]) -> list[dict[str, object]] | None:
        fields: list[dict[str, object]] = to_builtins(list(items))
        if any(place.startswith(key) for place in details.unknown):
            fields = [each | unknown(f"{key}/{index}") for index, each in enumerate(fields)]
        return fields or None

    optional = {
        "id": details.id,
        "title": details.title,
        "practice": details.practice and asdict(details.practice) | unknown("practice"),
        "earlier_players": listed("earlier_players", details.earlier_players),
        "hints": listed("hints", details.hints),
        "created": _time(details.created),
        "updated": _time(details.updated),
        "seed": details.seed and details.seed.hex(),
        "cut": details.cut and spell(details.cut),
        "resigned": match.sheet.resigned,
        "stopped_by": stopped.value if stopped and stopped is not EndReason.RESIGNED else None,
        "at_showdown": details.at_showdown or None,
    }
    simple = {
        "format": FORMAT,
        "version": VERSION,
        **{key: value for key, value in optional.items() if value is not None},
        **unknown(""),
    }
    players = (_player(player) | unknown(f"players/{seat}") for seat, player in enumerate(saved.players))
    layouts = (_layout(layout) | unknown(f"layouts/{seat}") for seat, layout in enumerate(details.layouts))
    return [
        *_fields(simple),
        _rules_text(match.rules, match.sheet.fixed_deals),
        _block('"players": [', map(_json, players), "]"),
        _block('"layouts": [', map(_json, layouts), "]"),
    ]


@lru_cache(maxsize=16)
def _rules_text(rules: Rules, fixed_deals: int | None) -> str:
    # Among the rules, because a release that does not know it must refuse the match.
    length = {"fixed_deals": fixed_deals} if fixed_deals else {}
    return _block('"rules": {', _fields(written_rules(rules) | length), "}")


def _player(player: Player) -> dict[str, object]:
    check_name(player.name)
    if player.level is None:
        return {"name": player.name, "kind": "human"}
    return {"name": player.name, "kind": "bot", "level": player.level}


def _layout(layout: Layout) -> dict[str, object]:
    fields: dict[str, object] = {"order": layout.order.value}
    if layout.lists_cards:
        fields |= {"groups": list(map(spell, layout.groups)), "loose": spell(layout.loose)}
    if layout.laid_off:
        fields["laid_off"] = list(map(spell, layout.laid_off))
    return fields


def _deal(deal: Deal, index: int, unknown: _Unknown) -> bytes:
    """Indented for its place in the file."""
    turns = groupby(zip(deal.events, deal.moves, strict=True), key=lambda played: played[0].seat)
    lines = (", ".join(_move_text(move) for _, move in turn) for _, turn in turns)
    fields = _fields(
        {"dealer": deal.dealer, "deck": _deck_text(deal.deck), **unknown.get(f"deals/{index}", {})}
    )
    text = _block("\n{", [*fields, _block('"moves": [', lines, "]")], "}")
    return _utf8(text.replace("\n", "\n    "))


def _utf8(text: str) -> bytes:
    # A lone surrogate in an unknown field is written back as the same JSON escape.
    return text.encode("utf-8", "backslashreplace")


def _time(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z") if time else None


def _fields(fields: Mapping[str, object]) -> list[str]:
    return [f"{_json(key)}: {_json(value)}" for key, value in fields.items()]


def _block(opening: str, items: Iterable[str], closing: str) -> str:
    body = ",\n".join(items).replace("\n", "\n  ")
    return f"{opening}\n  {body}\n{closing}" if body else opening + closing

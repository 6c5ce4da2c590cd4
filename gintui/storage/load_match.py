"""Loads a save file: validates its fields and replays its moves through the engine."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gintui.engine.cards import Card, parse_cards, spell
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.scoring import Pair
from gintui.engine.sheet import EndReason, Sheet
from gintui.engine.shuffle import SEED_BYTES, seed_from_number
from gintui.storage.errors import SaveError, at_move, from_system, in_file
from gintui.storage.hand_layout import Layout
from gintui.storage.json_parser import parse_json
from gintui.storage.saved_match import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    Details,
    Player,
    SavedMatch,
    check_deal_count,
    check_name,
    check_size,
)
from gintui.storage.schema import (
    WrittenLayout,
    WrittenLineup,
    WrittenMatch,
    WrittenPlayer,
    known_fields,
    unknown_fields,
)
from gintui.text.phrases import printable
from gintui.text.roster import Lineup

_FIRST_READ = 64 * 1024


def load(path: os.PathLike[str] | str) -> SavedMatch:
    """Read a save file. Raises `SaveError`, which names the file and the cause."""
    try:
        return decode(read_bytes(Path(path)))
    except SaveError as error:
        raise in_file(path, error) from None


def read_bytes(path: Path) -> bytes:
    """At most `MAX_BYTES` + 1, so that the caller can detect a file over the limit."""
    try:
        with path.open("rb") as file:
            # `read` allocates the size that it is asked for, so an ordinary file is read with a small one.
            data = file.read(_FIRST_READ)
            return data + file.read(MAX_BYTES + 1 - _FIRST_READ) if len(data) == _FIRST_READ else data
    except (OSError, ValueError) as error:
        raise from_system(error) from None


def decode(data: bytes, known: Match | None = None) -> SavedMatch:
    """If the save continues `known`, an earlier state of the same match, only the later moves are played."""
    check_size(len(data))
    raw = parse_json(data)
    _check_header(raw)
    file = known_fields(raw)
    check_deal_count(len(file.deals))
    players = _player(file.players[0]), _player(file.players[1])
    try:
        return SavedMatch(_match(file, known), players, details=_details(file, raw))
    except SaveError:
        raise
    except GinError as error:
        raise SaveError("{cause}", cause=error) from None


def checked_name(typed: str) -> str:
    name = printable(typed).strip()
    check_name(name)
    return name


def _check_header(raw: Any) -> None:
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise SaveError(N_('Not a gintui match: "format" must be "{format}"'), format=FORMAT)
    version = raw.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(N_('"version" must be a whole number, 1 or more'))
    check_version(version, VERSION)


def check_version(version: int, known: int) -> None:
    if version > known:
        raise SaveError(
            N_("The file is format version {version}, and this gintui reads up to {known}: upgrade it"),
            version=excerpt(version),
            known=known,
        )


def _player(player: WrittenPlayer) -> Player:
    level = (checked_name(player.level or "") or "casual") if player.kind == "bot" else None
    return Player(checked_name(player.name) or "?", level)


def _lineup(lineup: WrittenLineup) -> Lineup:
    first, second = (checked_name(name) or "?" for name in lineup.names)
    return Lineup(lineup.deal, lineup.move, (first, second))


def _match(file: WrittenMatch, known: Match | None) -> Match:
    match = known if known and _continues(file, known) else _unplayed(file)
    begun = len(match.deals)
    for deal_number, deal in list(enumerate(file.deals, 1))[max(begun - 1, 0) :]:
        move_number = None
        try:
            if deal_number > begun:
                match = match.deal(parse_cards(deal.deck), deal.dealer)
            played = len(match.deals[-1].moves) if deal_number == begun else 0
            for move_number, move in enumerate(deal.moves[played:], played + 1):  # noqa: B007
                match = match.apply(move)
        except GinError as error:
            raise at_move(error, deal_number, move_number) from None
    if file.resigned is None and not file.stopped_by:
        return match
    if match.is_over:
        key = "stopped_by" if file.resigned is None else "resigned"
        raise SaveError(N_('"{key}" is set, but the match had already been won'), key=key)
    return match.stop(EndReason(file.stopped_by or EndReason.RESIGNED), file.resigned)


def _unplayed(file: WrittenMatch) -> Match:
    keys = dict(file.rules)
    fixed_deals = keys.pop("fixed_deals", None)
    return Match(Sheet.blank(Rules(**keys), fixed_deals))


def _continues(file: WrittenMatch, known: Match) -> bool:
    if not known.current or known.is_over or len(file.deals) < len(known.deals):
        return False
    written, moves = file.deals[len(known.earlier)], list(map(str, known.current.moves))
    return written.deck == spell(known.current.deck) and list(written.moves[: len(moves)]) == moves


def _details(file: WrittenMatch, raw: dict[str, Any]) -> Details:
    first, second = map(_layout, file.layouts or (WrittenLayout(), WrittenLayout()))
    return Details(
        id=file.id,
        title=file.title and checked_name(file.title),
        practice=file.practice,
        earlier_players=tuple(map(_lineup, file.earlier_players)),
        hints=file.hints,
        created=_time("created", file.created),
        updated=_time("updated", file.updated),
        seed=_seed(file.seed),
        cut=_cut(file.cut),
        layouts=(first, second),
        at_showdown=file.at_showdown,
        unknown={place: fields for place, fields in unknown_fields(raw) if fields},
    )


def _time(key: str, text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text.strip())
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise SaveError(N_('"{key}" must be a time like 2026-01-31T20:15:00Z'), key=key) from None


def _seed(seed: str | int | None) -> bytes | None:
    if seed is None:
        return None
    if isinstance(seed, int):
        return seed_from_number(seed)
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", seed.strip()):
        raise SaveError(N_('"seed" must be 64 hexadecimal digits, or a number'))
    return bytes.fromhex(seed.strip())


def _cut(text: str | None) -> Pair[Card] | None:
    if text is None:
        return None
    cards = parse_cards(text)
    if len(cards) != 2:
        raise SaveError(N_('"cut" must be two cards'))
    return cards[0], cards[1]


def _layout(layout: WrittenLayout) -> Layout:
    groups, laid_off = tuple(map(parse_cards, layout.groups)), tuple(map(parse_cards, layout.laid_off))
    return Layout(layout.order, groups, parse_cards(layout.loose), laid_off)

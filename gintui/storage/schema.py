"""The JSON schema of a save file: its fields and their types."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec

from gintui.engine.errors import N_
from gintui.storage.errors import SaveError
from gintui.storage.hand_layout import Order
from gintui.storage.saved_match import Moment

_Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]


class WrittenPlayer(msgspec.Struct):
    name: str
    kind: Literal["human", "bot"]
    level: str | None = None


class WrittenDeal(msgspec.Struct):
    dealer: int
    deck: str
    moves: list[str] = []


class WrittenLayout(msgspec.Struct):
    order: Order = Order.MELDS
    groups: list[str] = []
    loose: str = ""
    laid_off: list[str] = []


class WrittenLineup(Moment, frozen=True):
    names: tuple[str, str]


class WrittenMatch(msgspec.Struct):
    format: str
    version: int
    rules: dict[str, Any]
    players: tuple[WrittenPlayer, WrittenPlayer]
    deals: list[WrittenDeal]
    resigned: _Seat | None = None
    stopped_by: Literal["out_of_time", "abandoned", "aborted", "settled"] | None = None
    id: str | None = None
    title: str | None = None
    practice: Moment | None = None
    earlier_players: tuple[WrittenLineup, ...] = ()
    hints: tuple[Moment, ...] = ()
    created: str | None = None
    updated: str | None = None
    seed: str | int | None = None
    cut: str | None = None
    layouts: tuple[WrittenLayout, WrittenLayout] | None = None
    at_showdown: bool = False


def known_fields(raw: dict[str, Any]) -> WrittenMatch:
    try:
        return msgspec.convert(raw, WrittenMatch)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _wrong_field(str(error)) from None


def unknown_fields(raw: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with the path of its object, such as "players/0"."""

    def extra(known: type[msgspec.Struct], fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if key not in known.__struct_fields__}

    yield "", extra(WrittenMatch, raw)
    yield "practice", extra(Moment, raw.get("practice") or {})
    for key, known in (
        ("earlier_players", WrittenLineup),
        ("hints", Moment),
        ("players", WrittenPlayer),
        ("deals", WrittenDeal),
        ("layouts", WrittenLayout),
    ):
        for index, fields in enumerate(raw.get(key) or ()):
            yield f"{key}/{index}", extra(known, fields)


def _wrong_field(message: str) -> SaveError:
    """Convert msgspec's error message to a translatable one."""
    place = re.search(r"at `\$\.?(.*)`$", message)
    missing = re.match(r"Object missing required field `(\w+)`", message)
    field = ".".join(found[1] for found in (place, missing) if found)
    if missing:
        return SaveError(N_('The field "{field}" is missing'), field=field)
    return SaveError(N_('The field "{field}" has a value that it cannot have'), field=field or "?")

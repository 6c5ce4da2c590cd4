"""Sorting a hand and moving its cards between groups. None of this is a move in the game."""

from enum import Enum, auto
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from gintui.engine.cards import Card, Cards, by_rank, points, without
from gintui.engine.errors import N_, GinError
from gintui.engine.melds import Melds, extends, layable, meld_kind
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.storage.hand_layout import MAX_GROUPS, Layout, Order

# Black and red in turn, so that neighbouring suits look different.
_SUIT_ORDER = "SHCD"
_NEXT_ORDER = {
    Order.MELDS: Order.SUIT,
    Order.SUIT: Order.RANK,
    Order.RANK: Order.MELDS,
    Order.OWN: Order.MELDS,
}


class Area(Enum):
    GROUP = auto()
    LOOSE = auto()
    LAID_OFF = auto()


class Place(Struct, frozen=True):
    """Where a card can go. The group one past the last is a new one."""

    area: Area
    index: int = 0


LOOSE = Place(Area.LOOSE)


def laid_out(layout: Layout, hand: Cards) -> Layout:
    """The layout with every card in its place, whichever order it follows."""
    if layout.lists_cards:
        return layout.holding(hand)
    if layout.order is Order.MELDS:
        best = best_melds(hand)
        return Layout(layout.order, best.melds, best.loose)
    cards = by_rank(hand)
    if layout.order is Order.SUIT:
        cards = tuple(sorted(cards, key=lambda card: _SUIT_ORDER.index(card.suit)))
    return Layout(layout.order, loose=cards)


def next_order(layout: Layout) -> Layout:
    return Layout(_NEXT_ORDER[layout.order])


def in_row(layout: Layout) -> Cards:
    """The player's own row, from left to right."""
    return (*chain(*layout.groups), *layout.loose)


def neighbour(cards: Cards, card: Card | None, step: int) -> Card:
    if card is None or card not in cards:
        return cards[0 if step > 0 else -1]
    return cards[(cards.index(card) + step) % len(cards)]


def numbered(cards: Cards, index: int) -> Card:
    if index >= len(cards):
        raise GinError(N_("No card has that key"))
    return cards[index]


def place_of(layout: Layout, card: Card) -> Place:
    for area, groups in ((Area.GROUP, layout.groups), (Area.LAID_OFF, layout.laid_off)):
        for index, group in enumerate(groups):
            if card in group:
                return Place(area, index)
    return LOOSE


def new_group(layout: Layout) -> Place | None:
    return Place(Area.GROUP, len(layout.groups)) if len(layout.groups) < MAX_GROUPS else None


def moved(layout: Layout, card: Card, place: Place, position: int | None = None) -> Layout:
    """With the card at a position in that place or, by default, sorted into it."""

    def settled(cards: Cards, here: Place) -> Cards:
        rest = without(cards, card)
        if here != place:
            return rest
        return by_rank((*rest, card)) if position is None else (*rest[:position], card, *rest[position:])

    groups = (settled(cards, Place(Area.GROUP, index)) for index, cards in enumerate((*layout.groups, ())))
    laid_off = (settled(cards, Place(Area.LAID_OFF, index)) for index, cards in enumerate(layout.laid_off))
    return Layout(Order.OWN, tuple(filter(None, groups)), settled(layout.loose, LOOSE), tuple(laid_off))


def dropped_on(layout: Layout, card: Card, other: Card) -> Layout:
    """With the card where the other one is, in the player's own row."""
    place = place_of(layout, other)
    cards = layout.loose if place == LOOSE else layout.groups[place.index]
    return moved(layout, card, place, cards.index(other))


def nudged(layout: Layout, card: Card, step: int) -> Layout:
    """With the card one place along the row. At the edge of its group it crosses into the next."""
    parts = (*layout.groups, layout.loose)
    index = next(index for index, cards in enumerate(parts) if card in cards)
    position = parts[index].index(card) + step
    if not 0 <= position < len(parts[index]):
        index += step
        if not 0 <= index < len(parts):
            return layout
        position = 0 if step > 0 else len(parts[index])
    return moved(layout, card, LOOSE if index == len(layout.groups) else Place(Area.GROUP, index), position)


def regrouped(layout: Layout, card: Card, step: int) -> Layout:
    """With the card in the next group. A new one lies between the last group and the loose cards."""
    here, fresh = place_of(layout, card), new_group(layout)
    places = [Place(Area.GROUP, index) for index in range(len(layout.groups))]
    if fresh and not (here.area is Area.GROUP and layout.groups[here.index] == (card,)):
        places.append(fresh)
    places.append(LOOSE)
    return moved(layout, card, places[(places.index(here) + step) % len(places)] if here in places else LOOSE)


def layoff_places(layout: Layout, card: Card, melds: Melds) -> list[Place]:
    built = (meld + without(laid, card) for meld, laid in zip(melds, layout.laid_off, strict=True))
    return [Place(Area.LAID_OFF, index) for index, meld in enumerate(built) if extends(meld, card)]


def natural_place(layout: Layout, card: Card, melds: Melds) -> Place:
    """Out of its group or, for a loose card: on a meld, in an unfinished group, or in a new one."""
    if card not in layout.loose:
        return LOOSE
    groups = list(enumerate(layout.groups))
    places = [
        *(Place(Area.GROUP, index) for index, group in groups if extends(group, card)),
        *layoff_places(layout, card, melds),
        *(Place(Area.GROUP, index) for index, group in reversed(groups) if not meld_kind(group)),
    ]
    return places[0] if places else new_group(layout) or LOOSE


@lru_cache(maxsize=8)
def split_at_melds(cards: Cards) -> tuple[Cards, ...]:
    """Splits a row around any melds in it, so that a sorted hand shows its melds too."""
    parts: list[Cards] = []
    while cards:
        length = next((length for length in range(len(cards), 2, -1) if meld_kind(cards[:length])), 1)
        if length == 1 and parts and not meld_kind(parts[-1]):
            parts[-1] += cards[:1]
        else:
            parts.append(cards[:length])
        cards = cards[length:]
    return tuple(parts)


def draft_deadwood(draft: Layout, view: View) -> int:
    """A group that is no meld counts, and so does a layoff that does not fit."""
    laid = tuple(chain(*draft.laid_off))
    fitting = layable(view.knock.melds, laid) if view.knock else ()
    unmelded = chain(*(group for group in draft.groups if not meld_kind(group)))
    return points((*draft.loose, *unmelded, *laid)) - points(fitting)

"""The pieces that the table, the meld arrangement and the replay have in common."""

from collections.abc import Iterable

from gintui.engine.cards import Card, Cards, by_rank, points
from gintui.engine.melds import Arrangement, Melds, meld_kind
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.view import View
from gintui.text.game import meld_name
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.controls import CARD_KEYS
from gintui.ui.draw.canvas import shorten
from gintui.ui.draw.hands import Group, Hand
from gintui.ui.draw.piles import Pile
from gintui.ui.look import Colour
from gintui.ui.widgets.bars import Heading

LONGEST_NAME = 16
_FEW_DRAWS = 6


def short_names(names: Pair[str], width: int = LONGEST_NAME) -> Pair[str]:
    return shorten(names[0], width), shorten(names[1], width)


def meld_group(cards: Cards, target: object = None) -> Group:
    kind = meld_kind(cards)
    if kind:
        return Group(cards, (meld_name(kind),), target=target)
    return Group(cards, (meld_name(None), _("no meld"), "×"), Colour.BAD, target)


def deadwood_group(cards: Cards, target: object = None) -> Group:
    total = points(cards)
    return Group(cards, (_("deadwood {points}").format(points=total), str(total)), Colour.DIM, target)


def with_layoffs(melds: Melds, laid_off: Melds) -> Melds:
    """Each meld with the cards that joined it. A set's new card comes last."""
    joined = (meld + laid for meld, laid in zip(melds, laid_off, strict=True))
    return tuple(tuple(sorted(meld, key=lambda card: card.rank)) for meld in joined)


def open_hand(shown: Arrangement, laid_off: Melds | None = None) -> Hand:
    """A hand on the table, with any cards that the defender laid on it."""
    melds = with_layoffs(shown.melds, laid_off) if laid_off else shown.melds
    guests = [card for cards in laid_off or () for card in cards]
    return Hand(
        (*map(meld_group, melds), deadwood_group(by_rank(shown.loose))),
        captions=laid_off_captions(guests) if guests else None,
        faces=dict.fromkeys(guests, Colour.LAID_FACE),
    )


def laid_off_captions(cards: Iterable[Card]) -> dict[Card, tuple[str, ...]]:
    return dict.fromkeys(cards, (_("laid off"), _("laid"), "+"))


def key_captions(row: Cards) -> dict[Card, tuple[str, ...]]:
    return {card: (key,) for card, key in zip(row, CARD_KEYS, strict=False)}


def stock_pile(view: View, on_offer: bool = False, target: object = None) -> Pile:
    if view.draws_left <= _FEW_DRAWS:
        left = ngettext("{count} draw left", "{count} draws left", view.draws_left)
        note: Phrase = (Strong(left.format(count=view.draws_left)),)
    else:
        note = say(_("{count} cards"), count=view.stock_count)
    return Pile(_label(_("Stock"), on_offer), note, face_down=True, target=target)


def discard_pile(view: View, on_offer: bool = False, target: object = None) -> Pile:
    return Pile(_label(_("Upcard"), on_offer), top=view.upcard, target=target)


def match_heading(view: View, names: Pair[str], in_seat_order: bool = False) -> Heading:
    """The deal, the rules that bear on it and the score, the viewer's first."""
    left, right = SEATS if in_seat_order else (view.seat, view.opponent)
    deal = Strong(_("Deal {number}").format(number=view.deal_number))
    limit = _("knock with {limit}").format(limit=view.knock_limit) if view.knock_limit else _("gin only")
    target = _("to {target}").format(target=view.rules.target)
    score = Strong(f"{view.sheet.scores[left]} : {view.sheet.scores[right]}")

    def players(width: int, mark: str) -> Phrase:
        shown = [name + mark * (seat == view.dealer) for seat, name in enumerate(short_names(names, width))]
        return (shown[left], " ", score, " ", shown[right])

    dealer = _(" (dealer)")
    return (
        ((deal, f" · {target} · {limit}"), players(LONGEST_NAME, dealer)),
        ((deal, f" · {target} · {limit}"), players(9, dealer)),
        ((deal, f" · {limit}"), players(9, "")),
        ((deal, f" · {limit}"), (names[left][0], " ", score, " ", names[right][0])),
        ((deal, f" · {limit}"), (score,)),
    )


def _label(name: str, on_offer: bool) -> Phrase:
    return (Strong(name) if on_offer else name,)

"""Builds the groups of a `Hand`: melds, deadwood, layoffs and the captions under cards."""

from collections.abc import Iterable

from gintui.engine.cards import Card, Cards, by_rank, points
from gintui.engine.melds import Arrangement, MeldKind, Melds, meld_kind
from gintui.storage.keymap import CARD_KEYS
from gintui.text.game import meld_name
from gintui.text.i18n import _
from gintui.ui.cards.hands import Group, Hand
from gintui.ui.drawing.look import Colour


def meld_group(cards: Cards, target: object = None) -> Group:
    kind = meld_kind(cards)
    if kind:
        labels = meld_name(kind), _("seq") if kind is MeldKind.RUN else "="
        return Group(cards, labels, target=target, overlapped=True)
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
    layoffs = [card for cards in laid_off or () for card in cards]
    return Hand(
        (*map(meld_group, melds), deadwood_group(by_rank(shown.loose))),
        captions=laid_off_captions(layoffs) if layoffs else None,
        faces=dict.fromkeys(layoffs, Colour.LAID_FACE),
    )


def laid_off_captions(cards: Iterable[Card]) -> dict[Card, tuple[str, ...]]:
    return dict.fromkeys(cards, (_("laid off"), _("laid"), "+"))


def key_captions(row: Cards, new_card: Card | None = None) -> dict[Card, tuple[str, ...]]:
    return {
        card: (_("{key} new").format(key=key), f"{key}*") if card == new_card else (key,)
        for card, key in zip(row, CARD_KEYS, strict=False)
    }

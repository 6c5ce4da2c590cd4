"""The pieces that the table, the meld arrangement and the replay have in common."""

from collections.abc import Iterable

from gintui.bots.levels import LEVELS
from gintui.engine.cards import Card, Cards, by_rank, points
from gintui.engine.melds import Arrangement, MeldKind, Melds, meld_kind
from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.engine.view import View
from gintui.play.seat import HUMAN
from gintui.storage.keymap import CARD_KEYS
from gintui.text.game import each_game, game_name, meld_name
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, printable, say
from gintui.text.rules import deal_terms
from gintui.ui.cards.hands import Group, Hand
from gintui.ui.cards.piles import Pile
from gintui.ui.drawing.blocks import Words
from gintui.ui.drawing.canvas import shorten
from gintui.ui.drawing.look import Colour
from gintui.ui.toolkit.bars import Heading

LONGEST_NAME = 16
_FEW_DRAWS = 6


def short_names(names: Pair[str], width: int = LONGEST_NAME) -> Pair[str]:
    """Two that begin alike keep their ends."""
    first, second = (shorten(name, width) for name in names)
    if first == second:
        first, second = (shorten(name, width, keep_end=True) for name in names)
    return first, second


def advice_band(*phrases: Phrase) -> Words:
    """For the coach's words, or the tutor's."""
    return Words(phrases, Colour.BLACK_INK, rows=4, ground=Colour.PAPER)


def meld_group(cards: Cards, target: object = None) -> Group:
    kind = meld_kind(cards)
    if kind:
        labels = meld_name(kind), _("seq") if kind is MeldKind.RUN else "="
        return Group(cards, labels, target=target, fanned=True)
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
    note = say(_("{count} in the pile"), count=len(view.pile)) if view.pile else ()
    return Pile(_label(_("Upcard"), on_offer), note, top=view.upcard, target=target)


def opponent_name(level: str | None) -> str:
    if level in (None, HUMAN):
        return _("A friend")
    return _(LEVELS[level].name) if level in LEVELS else printable(str(level))


def match_heading(
    view: View, names: Pair[str], in_seat_order: bool = False, practice: bool = False
) -> Heading:
    """However narrow the terminal, it keeps the limit and any doubling."""
    deal = Strong(_("Deal {number}").format(number=view.deal_number))
    target = _("practice") if practice else _("to {target}").format(target=view.rules.target)
    terms, brief = (deal_terms(view.knock_limit, view.doubled, brief) for brief in (False, True))
    fullest, usual, briefest = ((deal, f" · {words}") for words in (f"{target} · {terms}", terms, brief))
    seats = _seats(view, in_seat_order)
    every = _every_game(view, names, seats)
    full, short, plain, tight, tightest, bare = _one_game(view, names, seats)
    return (
        *((left, score) for score in every for left in (fullest, usual)),
        *((briefest, score) for score in every[-1:]),
        *((fullest, score) for score in (full, short)),
        *((usual, score) for score in (short, plain, tight)),
        *((briefest, score) for score in (tight, tightest)),
        *(((left,), score) for left in (terms, brief) for score in (tight, tightest)),
        (briefest, bare),
        ((brief,), bare),
    )


def score_forms(view: View, names: Pair[str], in_seat_order: bool) -> list[Phrase]:
    """The score with the players' names, ever shorter. The viewer's comes first, unless in seat order."""
    seats = _seats(view, in_seat_order)
    return [*_every_game(view, names, seats), *_one_game(view, names, seats)]


def _seats(view: View, in_seat_order: bool) -> Pair[int]:
    return SEATS if in_seat_order else (view.seat, view.opponent)


def _every_game(view: View, names: Pair[str], seats: Pair[int]) -> list[Phrase]:
    """Only Hollywood has these forms."""
    if not view.rules.hollywood:
        return []
    games = [(game.scores[seats[0]], game.scores[seats[1]]) for game in view.sheet.games]
    forms = ((_with_dealer(view, short_names(names)), " · "), (short_names(names, 8), "  "))
    return [(f"{shown[seats[0]]} : {shown[seats[1]]}{gap}", *each_game(games, gap)) for shown, gap in forms]


def _one_game(view: View, names: Pair[str], seats: Pair[int]) -> list[Phrase]:
    """In Hollywood it is the first game still open, and says which."""
    (left, right), index = seats, view.sheet.current_game
    scores = view.sheet.games[index].scores
    label = (f"{game_name(index)} · ",) if view.rules.hollywood else ()
    wide, tight = (Strong(f"{scores[left]}{colon}{scores[right]}") for colon in (" : ", ":"))
    forms = (
        (_with_dealer(view, short_names(names)), wide),
        (_with_dealer(view, short_names(names, 9)), wide),
        (short_names(names, 9), wide),
        (short_names(names, 8), tight),
        (short_names(names, 6), tight),
    )
    return [*((*label, shown[left], " ", score, " ", shown[right]) for shown, score in forms), (*label, wide)]


def _with_dealer(view: View, names: Pair[str]) -> Pair[str]:
    return by_seat(view.dealer, _("{name} (dealer)").format(name=names[view.dealer]), names[1 - view.dealer])


def _label(name: str, on_offer: bool) -> Phrase:
    return (Strong(name) if on_offer else name,)

"""The title bar of a screen that shows a deal: its terms and the score."""

from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.engine.view import TableView, View
from gintui.text.game import each_game, game_name, match_length
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.text.rule_names import deal_terms
from gintui.ui.common.names import short_names
from gintui.ui.toolkit.frame import Heading


def match_heading(
    view: TableView, names: Pair[str], in_seat_order: bool = False, practice: bool = False
) -> Heading:
    """However narrow the terminal, it keeps the limit and any doubling."""
    deal = Strong(_("Deal {number}").format(number=view.deal_number))
    target = _("practice") if practice else match_length(view.sheet)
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


def daily_heading(view: TableView, names: Pair[str], number: int, deals: int) -> Heading:
    title = Strong(_("Daily deal {number} of {deals}").format(number=number, deals=deals))
    left = title, f" · {deal_terms(view.knock_limit, view.doubled)}"
    return [(left, (" : ".join(short_names(names)),)), (left, ()), ((title,), ())]


def score_forms(
    view: TableView, names: Pair[str], in_seat_order: bool, knows_dealer: bool = True
) -> list[Phrase]:
    """The score with names, longest form first. The viewer's name comes first, unless in seat order."""
    seats = _seats(view, in_seat_order)
    every, one = _every_game(view, names, seats), _one_game(view, names, seats)
    return [*every, *one] if knows_dealer else [*every[1:], *one[2:]]


def _seats(view: TableView, in_seat_order: bool) -> Pair[int]:
    return (view.seat, view.opponent) if isinstance(view, View) and not in_seat_order else SEATS


def _every_game(view: TableView, names: Pair[str], seats: Pair[int]) -> list[Phrase]:
    """Only Hollywood has these forms."""
    if not view.rules.hollywood:
        return []
    games = [(game.scores[seats[0]], game.scores[seats[1]]) for game in view.sheet.games]
    forms = ((_with_dealer(view, short_names(names)), " · "), (short_names(names, 8), "  "))
    return [(f"{shown[seats[0]]} : {shown[seats[1]]}{gap}", *each_game(games, gap)) for shown, gap in forms]


def _one_game(view: TableView, names: Pair[str], seats: Pair[int]) -> list[Phrase]:
    """In Hollywood it is the first game still open, and says which."""
    (left, right), index = seats, view.sheet.current_game
    scores = view.sheet.totals[index].scores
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


def _with_dealer(view: TableView, names: Pair[str]) -> Pair[str]:
    return by_seat(view.dealer, _("{name} (dealer)").format(name=names[view.dealer]), names[1 - view.dealer])

"""The guided lesson: a referee with two fixed decks and a scripted bot. Nothing is saved."""

from dataclasses import replace
from itertools import chain

from gintui.bots.levels import DEFAULT_LEVEL
from gintui.engine.cards import DECK, Cards, parse_cards, without
from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.moves import Move, parse_move
from gintui.engine.rules import Rules
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.play.local_seat import LocalSeat
from gintui.play.referee import Referee, Script
from gintui.play.seat import Update
from gintui.storage.hand_layout import Layout
from gintui.storage.saved_match import Player, SavedMatch
from gintui.text.i18n import _

_PUPIL, _TUTOR = 0, 1
# Reached with the second deal, whichever knock ends the first.
_TARGET = 55

# The pupil's hand, the tutor's, then the upcard and the top of the stock.
_DECKS = (
    ("7S 7H 7C 4D 5D AC 2C 3S 5H KH", "JS QS KS 2H 7D 8H 9H 4S TD AH", "6D QH KD TS 3C"),
    ("2S 3S 4S JH JD JC 9D 8H AC 2D", "KH KD 5H 6H 7H 9S 9H 9C 8C QD", "KS"),
)
# Each move, and for the pupil's the advice that leads to it. A deal's last entry is for its showdown.
_SCRIPT = (
    (
        ("take", "melds"),
        ("discard KH", "deadwood"),
        ("draw", None),
        ("discard QH", None),
        ("draw", "draw"),
        ("discard KD", "useless"),
        ("draw", None),
        ("discard TS", None),
        ("draw", "draw_again"),
        ("knock 5H: 7S 7H 7C / 4D 5D 6D / AC 2C 3C", "knock"),
        ("defend: JS QS KS + 7D", None),
        ("", "showdown"),
    ),
    (
        ("pass", "pass"),
        ("take", None),
        ("knock QD: 5H 6H 7H / 9S 9H 9C / KS KH KD", None),
        ("defend: 2S 3S 4S / JH JD JC + 8H 9D", "lay_off"),
        ("", "undercut"),
    ),
)


class Lesson(LocalSeat):
    def __init__(self) -> None:
        match = Match.new(Rules(target=_TARGET)).deal(_deck(1), _TUTOR)
        saved = SavedMatch(match, (Player(_("Pupil")), Player(_("Tutor"), DEFAULT_LEVEL)))
        super().__init__(
            Referee(saved, script=Script(_deck, _scripted_move, _check_move)), adapt=_with_advice
        )


def _scripted_move(view: View) -> Move:
    return parse_move(_step(view)[0])


def _check_move(match: Match, move: Move) -> None:
    deal, taught = match.deals[-1], _scripted_move(match.view(_PUPIL))
    # Any knock is accepted, and a defence is compared by its result, as its cards can come in any order.
    tried, wanted = deal.apply(move), deal.apply(taught)
    if (move.verb, tried.pile, tried.result) != (taught.verb, wanted.pile, wanted.result):
        raise GinError(N_("That is legal, but follow the tutor for now"))


def _with_advice(update: Update) -> Update:
    view, layout = update.view, update.layout
    if view.decision and view.knock and not layout.laid_off:
        # The defence opens with nothing laid off, so that the pupil does it.
        own = best_melds(view.hand)
        layout = Layout(layout.order, own.melds, own.loose, ((),) * len(view.knock.melds))
    return replace(update, advice=_step(view)[1] or "watch", layout=layout)


def _deck(number: int) -> Cards:
    pupil, tutor, top = map(parse_cards, _DECKS[number - 1])
    stacked = (*chain(*zip(pupil, tutor, strict=True)), *top)
    return stacked + without(DECK, *stacked)


def _step(view: View) -> tuple[str, str | None]:
    return _SCRIPT[view.deal_number - 1][len(view.events)]

"""Draws the showdown: both hands face up, after a knock or at the end of a deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.engine.melds import Arrangement, place_layoffs
from gintui.engine.moves import Event
from gintui.engine.scoring import SEATS, Outcome, Pair, Result
from gintui.engine.solver import best_melds
from gintui.engine.view import View, public_events
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.groups import open_hand
from gintui.ui.cards.hands import Hand
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.showdown.caption import Caption
from gintui.ui.showdown.last_draw import LastDraw, last_draw
from gintui.ui.showdown.result_banner import ResultBanner, ScoreBar


def showdown_scene(
    view: View,
    names: Pair[str],
    in_seat_order: bool,
    prompt: Phrase = (),
    target: object = None,
    advice: Words | None = None,
    events: Sequence[Event] | None = None,
) -> Scene:
    """`prompt` says what comes next, unless there is `advice`; a click in the middle gives `target`.

    With `in_seat_order` neither player is "you", and both last draws are told. A replay may give
    `events` that name the cards drawn from the stock.
    """
    far_hand, far_caption = _side(view, view.opponent, names)
    near_hand, near_caption = _side(view, view.seat, names)
    events = public_events(view.events) if events is None else events
    far_draw = last_draw(events, view.opponent, names[view.seat] if in_seat_order else None)
    near_draw = last_draw(events, view.seat, names[view.opponent]) if in_seat_order else LastDraw()
    # A card that was laid off lies in the other player's hand.
    far_hand, near_hand = (near_draw.mark(far_draw.mark(hand)) for hand in (far_hand, near_hand))
    if view.result:
        banner = replace(_result(view, view.result, names), prompt=prompt)
    else:
        declared = game.knock_outcome(view.knock) if view.knock else Outcome.DRAW
        banner = ResultBanner(game.outcome_name(declared).upper(), () if advice else prompt)
    seats = SEATS if in_seat_order else (view.seat, view.opponent)
    banner = replace(
        banner, score_bars=_score_bars(view, names, seats), is_compact=bool(advice), target=target
    )
    return (
        Space(3),
        Caption(far_caption, far_draw.words),
        far_hand,
        Space(2),
        banner,
        *([advice] if advice else []),
        Space(2),
        near_hand,
        Caption(near_caption, near_draw.words),
        Space(2),
    )


def _result(view: View, result: Result, names: Pair[str]) -> ResultBanner:
    outcome = game.outcome_name(result.outcome).upper()
    if result.winner is None:
        return ResultBanner(outcome, game.why_drawn(stock_ran_out=view.draws_left == 0))
    is_won = result.winner == view.seat
    return ResultBanner(
        outcome, game.score_formula(names, result), names[result.winner], result.points, is_won
    )


def _score_bars(view: View, names: Pair[str], seats: Pair[int]) -> tuple[ScoreBar, ...]:
    """Three games at once are left to the score sheet, and a fixed number of deals has no target."""
    scores, winner = view.sheet.games[0].scores, view.result.winner if view.result else None
    return tuple(
        ScoreBar(short_names(names, 10)[seat], scores[seat], view.rules.target, seat == winner)
        for seat in (() if view.rules.hollywood or view.sheet.fixed_deals else seats)
    )


def _side(view: View, seat: int, names: Pair[str]) -> tuple[Hand, Phrase]:
    if seat == view.knocker and view.knock:
        laid_off = place_layoffs(view.knock.melds, view.defence.laid_off) if view.defence else None
        return open_hand(view.knock, laid_off), game.knock_report(names[seat], view.knock)
    shown = view.defence or best_melds(view.hand if seat == view.seat else view.opponent_hand or ())
    return open_hand(shown), _holding(names[seat], shown) if view.result else (names[seat],)


def _holding(name: str, shown: Arrangement) -> Phrase:
    deadwood = Strong(str(shown.deadwood))
    if shown.laid_off:
        template = _("{name} laid off {cards}, leaving {deadwood}")
        return say(template, name=name, cards=shown.laid_off, deadwood=deadwood)
    return say(_("{name} held {deadwood}"), name=name, deadwood=deadwood)

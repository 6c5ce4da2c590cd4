"""Both hands face up: after a knock, and at the end of a deal."""

from msgspec.structs import replace

from gintui.engine.melds import Arrangement, place_layoffs
from gintui.engine.scoring import SEATS, Outcome, Pair, Result
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.draw.blocks import Scene, Space, Words
from gintui.ui.draw.hands import Hand
from gintui.ui.draw.ribbon import Ribbon, Runner
from gintui.ui.look import Colour
from gintui.ui.scenes.parts import open_hand, short_names


def showdown_scene(
    view: View,
    names: Pair[str],
    in_seat_order: bool,
    prompt: Phrase = (),
    target: object = None,
    advice: Words | None = None,
) -> Scene:
    """`prompt` says what comes next, unless there is `advice`; a click in the middle gives `target`."""
    far_hand, far_caption = _side(view, view.opponent, names)
    near_hand, near_caption = _side(view, view.seat, names)
    if view.result:
        ribbon = replace(_result(view, view.result, names), prompt=prompt)
    else:
        declared = game.knock_outcome(view.knock) if view.knock else Outcome.DRAW
        ribbon = Ribbon(game.outcome_name(declared).upper(), () if advice else prompt)
    ribbon = replace(ribbon, race=_race(view, names, in_seat_order), is_crowded=bool(advice), target=target)
    return (
        Space(3),
        Words((far_caption,), Colour.DIM, narrow_rows=1 if advice or view.knocker != view.seat else 2),
        far_hand,
        Space(2),
        ribbon,
        *([advice] if advice else []),
        Space(2),
        near_hand,
        Words((near_caption,), Colour.DIM, narrow_rows=1 if advice or view.knocker == view.seat else 2),
        Space(2),
    )


def _result(view: View, result: Result, names: Pair[str]) -> Ribbon:
    outcome = game.outcome_name(result.outcome).upper()
    if result.winner is None:
        return Ribbon(outcome, game.why_drawn(stock_ran_out=view.draws_left == 0))
    is_won = result.winner == view.seat
    return Ribbon(outcome, game.arithmetic(names, result), names[result.winner], result.points, is_won)


def _race(view: View, names: Pair[str], in_seat_order: bool) -> tuple[Runner, ...]:
    """Three games at once are left to the score sheet."""
    scores, winner = view.sheet.games[0].scores, view.result.winner if view.result else None
    seats = SEATS if in_seat_order else (view.seat, view.opponent)
    return tuple(
        Runner(short_names(names, 10)[seat], scores[seat], view.rules.target, seat == winner)
        for seat in (() if view.rules.hollywood else seats)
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

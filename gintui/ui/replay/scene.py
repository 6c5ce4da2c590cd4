"""A position in a replay, and the list of its deal's moves."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gintui.engine.match import Match
from gintui.engine.moves import Event
from gintui.engine.scoring import Pair
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.review import messages
from gintui.review.results import Verdict
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, card_name, say
from gintui.text.roster import Roster
from gintui.ui.cards.groups import open_hand
from gintui.ui.cards.hands import Hand, HiddenHand
from gintui.ui.cards.piles import Piles, discard_pile, in_a_border, stock_pile
from gintui.ui.common.names import short_names
from gintui.ui.drawing.blocks import Block, Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight
from gintui.ui.input.controls import Action
from gintui.ui.showdown.scene import showdown_scene


class Viewpoint(Struct, frozen=True):
    """Whose hand is nearest, and whether the other hand and the stock are face up."""

    seat: int
    all_open: bool


VIEWPOINTS = (Viewpoint(0, all_open=True), Viewpoint(0, all_open=False), Viewpoint(1, all_open=False))


def events_seen(position: Match, viewpoint: Viewpoint) -> Sequence[Event]:
    assert position.current
    return position.current.events if viewpoint.all_open else position.view(viewpoint.seat).events


def replay_scene(
    position: Match, roster: Roster, viewpoint: Viewpoint, verdict: Verdict | None = None
) -> Scene:
    view, deal = position.view(viewpoint.seat), position.current
    assert deal
    names = short_names(roster.at(view.deal_number, len(deal.moves)))
    events = events_seen(position, viewpoint)
    if events:
        news = game.turn_report(names[events[-1].seat], events[-1:])
    else:
        news = say(_("{name} dealt"), name=names[view.dealer])
    if verdict:
        loss = f" {messages.signed(-verdict.loss)}" if round(verdict.loss, 1) else ""
        judged = messages.grade_name(verdict.grade) + loss
        news += (" · ", Strong(judged) if verdict.grade else judged)
    if view.opponent_hand is not None:
        names = short_names(roster.last_to_move(view.deal_number, deal.events))
        prompt = () if view.result else news
        return showdown_scene(view, names, in_seat_order=True, prompt=prompt, events=events)
    far: Block = HiddenHand(view.opponent_count, spacer=True)
    coming: Phrase = ()
    if viewpoint.all_open:
        far = _hand(position.view(view.opponent))
        coming = say(_("To come: {cards}"), cards=" ".join(map(card_name, deal.stock[: deal.draws_left])))
    return (
        Space(),
        _name_line(names, view.opponent, verdict),
        far,
        Space(),
        *in_a_border(Piles(stock_pile(view), discard_pile(view)), news),
        Words((coming if deal.draws_left else (),), Colour.DIM, rows=2),
        Space(),
        _hand(view),
        _name_line(names, view.seat, verdict),
        Space(),
    )


def _name_line(names: Pair[str], seat: int, verdict: Verdict | None) -> Words:
    """The mover's has the coach's figures for the move."""
    if not verdict or verdict.seat != seat:
        return Words(((names[seat],),), Colour.DIM)
    played, best = verdict.played, verdict.advice.options[0]
    line = say(
        _("{name} expects {points}"), name=names[seat], points=Strong(messages.signed(played.expected))
    )
    if round(played.cost, 1):
        line += say(_(" · best: {move}"), move=messages.short_move_name(best.move))
    return Words((line,), Colour.DIM)


def move_list(
    events: Sequence[Event],
    verdicts: Mapping[int, Verdict],
    names: Sequence[Pair[str]],
    viewpoint: Viewpoint,
    step: int,
    width: int,
) -> Page:
    """Each line's target is the number of moves played by then, which is also the index of its `names`."""
    name_width = min(max(width - 18, 7), 12)
    shown = {pair: short_names(pair, name_width - 1) for pair in set(names)}
    body = [Line([Cell((_("The deal"),), weight=Weight.DIM)], 0)]
    for count, event in enumerate(events, 1):
        changed_player = names[count][event.seat] != names[count - 1][event.seat]
        first = count == 1 or events[count - 2].seat != event.seat or changed_player
        mark = messages.MARKS[verdicts[count].grade] if count in verdicts else ""
        # A turn's second move has the longer words, and no name before them.
        if first:
            name = Cell((shown[names[count]][event.seat],), name_width, weight=Weight.DIM)
            cells = [name, Cell((*game.short_move_phrase(event), *((" ", Strong(mark)) if mark else ())))]
        else:
            cells = [Cell((Strong(mark), " "), name_width, "right"), Cell(game.short_move_phrase(event))]
        body.append(Line(cells, count))
    title = Line(
        [Cell((viewpoint_name(viewpoint, names[step]),), weight=Weight.BOLD), Cell((Strong("v"),), 1)],
        Action("viewpoint"),
    )
    return Page(body, [title, RULE], chosen=range(step, step + 1))


def viewpoint_name(viewpoint: Viewpoint, names: Pair[str]) -> str:
    if viewpoint.all_open:
        return _("All cards open")
    return _("As {name} saw it").format(name=short_names(names, 9)[viewpoint.seat])


def _hand(view: View) -> Hand:
    hand = open_hand(best_melds(view.hand))
    return Hand(hand.groups, view.new_card)

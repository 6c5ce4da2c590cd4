"""The commands that look back: the score sheet, the replay and the coach's review."""

from itertools import accumulate

from gintui.engine.errors import N_, GinError
from gintui.engine.match import positions
from gintui.engine.moves import Verb
from gintui.engine.scoring import SEATS
from gintui.engine.solver import best_melds
from gintui.plain import reader, score_lines
from gintui.plain.context import Context
from gintui.plain.deal_lines import Lines, shown_lines
from gintui.play.seat import Archive
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import say


async def score(context: Context) -> None:
    if archive := context.archive:
        context.voice.say_all(score_lines.sheet_lines(archive.names, archive.match.sheet))
    else:
        update = context.at_table().update
        context.voice.say_all(score_lines.sheet_lines(update.names, update.view.sheet))


async def replay(context: Context, rest: str) -> None:
    """A whole deal or, with a second number, both hands after that turn."""
    archive, (deal, _space, turn) = await _finished(context), rest.partition(" ")
    number = _deal_number(archive, deal)
    if not turn:
        context.voice.say_all(replay_lines(archive, number))
        return
    ends = _turn_ends(archive, number)
    moves = ends[reader.read_number(turn, len(ends)) - 1]
    context.voice.say_all(_both_hands(archive, number, moves))


async def review(context: Context, rest: str) -> None:
    from gintui.review import messages, reasons
    from gintui.review.coach import MatchReview

    archive = await _finished(context)
    number = _deal_number(archive, rest)
    coach = MatchReview(archive.match, archive.practice, context.library.cache_folder)
    if number not in coach.numbers:
        raise GinError(N_("That deal was copied from another match, so it has no review"))
    await coach.add_a_deal(number)
    ends, seats = _turn_ends(archive, number), SEATS if archive.own_seat is None else (archive.own_seat,)
    context.voice.say(say(_("The review of deal {number}"), number=number))
    context.voice.say_all(messages.summary(coach.totals(seat), archive.names[seat]) for seat in seats)
    for fault in (faults := coach.faults(*seats)):
        names = archive.roster.at(number, fault.move)
        context.voice.say(
            say(
                _("Turn {turn}, {name}: {move}. {grade}, costing {points} points"),
                turn=1 + sum(end < fault.move for end in ends),
                name=names[fault.seat],
                move=messages.move_name(fault.played.move),
                grade=messages.grade_name(fault.grade),
                points=f"{fault.loss:.1f}",
            ),
            say(_("Best: {move}."), move=messages.move_name(fault.advice.best)),
            reasons.reason(fault.advice, names[1 - fault.seat], fault.played.move),
        )
    if not faults:
        context.voice.say(_("The coach found no fault"))


def replay_lines(archive: Archive, number: int) -> Lines:
    deal, roster = archive.match.deals[number - 1], archive.roster
    yield say(_("Deal {number}, dealt by {name}"), number=number, name=roster.at(number, 0)[deal.dealer])
    yield from _both_hands(archive, number, 0)
    yield game.first_card_report(deal.first_upcard, deal.bottom_card)
    ends = _turn_ends(archive, number)
    for count, (start, end) in enumerate(zip((0, *ends), ends, strict=False), 1):
        turn = deal.events[start:end]
        report = game.turn_report(roster.at(number, end)[turn[0].seat], turn)
        yield say(_("Turn {turn}: {report}"), turn=count, report=report)
    names = roster.last_to_move(number, deal.events)
    if deal.knocker is not None and deal.knock and deal.defence:
        yield from shown_lines(names[deal.knocker], deal.knock)
        yield from shown_lines(names[1 - deal.knocker], deal.defence)
    if deal.result:
        yield game.deal_sum(names, deal.result)


def _both_hands(archive: Archive, number: int, moves: int) -> Lines:
    hands = positions(archive.match, number)[moves].deals[-1].hands
    for name, hand in zip(archive.roster.at(number, moves), hands, strict=True):
        yield from shown_lines(name, best_melds(hand))


def _turn_ends(archive: Archive, number: int) -> list[int]:
    """How many moves had been made by the end of each turn."""
    events = [event for event in archive.match.deals[number - 1].events if event.verb is not Verb.DEFEND]
    return list(accumulate(map(len, game.turns(events))))


def _deal_number(archive: Archive, typed: str) -> int:
    last = len(archive.match.deals)
    return reader.read_number(typed, last) if typed else last


async def _finished(context: Context) -> Archive:
    archive = context.archive or await context.at_table().seat.finished_deals()
    if not archive.match.deals:
        raise GinError(N_("No deal has been scored yet"))
    return archive

"""The rows of the lists of positions and deals."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from gintui.engine.cards import by_rank
from gintui.engine.errors import GinError
from gintui.engine.moves import Move, Verb, parse_move
from gintui.engine.scoring import Outcome
from gintui.review.messages import MARKS, move_name, short_move_name, signed
from gintui.storage.summaries import Summary
from gintui.study.notation import parse_position
from gintui.study.positions import Described, Recorded
from gintui.study.progress.history import FoundFault
from gintui.study.stored import Bookmark
from gintui.text.game import outcome_name
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, explain, say
from gintui.ui import navigation
from gintui.ui.common.history_loader import board_at
from gintui.ui.common.pasted import board_for
from gintui.ui.toolkit.app_base import BaseApp


class Row(NamedTuple):
    time: datetime
    place: str
    figure: str
    words: Callable[[], tuple[Phrase, Phrase]]
    """A long and a short form. They are made only if the row is shown."""
    open: Callable[[BaseApp], Awaitable[navigation.Request]]
    bookmark: str | None = None


def fault_rows(faults: Iterable[FoundFault]) -> Iterator[Row]:
    for found in faults:
        figure = f"{MARKS[found.fault.grade]} {signed(-found.fault.loss)}"
        place = _place(found.match, found.deal)
        yield Row(found.match.updated, place, figure, partial(_moves, found), partial(board_at, found=found))


def deal_rows(matches: Iterable[Summary], outcomes: Sequence[Outcome]) -> Iterator[Row]:
    for match in matches:
        for number, deal in list(enumerate(match.results, 1))[match.shared_deals :]:
            if deal.outcome in outcomes:
                is_won = deal.winner == match.own_seat
                words = partial(_ending, deal.outcome, is_won)
                points = signed(deal.points if is_won else -deal.points, 0)
                yield Row(
                    match.updated, _place(match, number), points, words, partial(_replay, match.id, number)
                )


def bookmark_rows(bookmarks: Mapping[str, Bookmark], matches: Iterable[Summary]) -> Iterator[Row]:
    """One from a match that is still here opens with the real cards."""
    deals = {
        deal.fingerprint: (match, number) for match in matches for number, deal in enumerate(match.results, 1)
    }
    for line, bookmark in bookmarks.items():
        origin = deals.get(bookmark.deal or 0)
        opened = partial(_bookmarked, line, bookmark.seat, origin)
        yield Row(
            bookmark.added,
            _place(*origin) if origin else "",
            "",
            partial(_title, line, bookmark),
            opened,
            line,
        )


def _place(match: Summary, deal: int) -> str:
    name = match.title or match.names[1 - match.own_seat]
    return _("{name}, deal {deal}").format(name=name, deal=deal)


def _moves(found: FoundFault) -> tuple[Phrase, Phrase]:
    played, best = parse_move(found.fault.played), parse_move(found.fault.best)
    if not found.fault.can_be_drilled:
        return move_name(played), short_move_name(played)
    played = Move(played.verb, played.card)
    # A bare card beside a knock would not say that it is a discard.
    brief = move_name(best) if best.verb is Verb.DISCARD is not played.verb else short_move_name(best)
    template = _("{played}; best: {best}")
    return say(template, played=move_name(played), best=move_name(best)), say(
        template, played=short_move_name(played), best=brief
    )


def _ending(outcome: Outcome, is_won: bool) -> tuple[Phrase, Phrase]:
    words = say(
        _("{outcome} by you") if is_won else _("{outcome} against you"), outcome=outcome_name(outcome)
    )
    return words, words


def _title(line: str, bookmark: Bookmark) -> tuple[Phrase, Phrase]:
    try:
        position = parse_position(line)
        hand = position.hand if isinstance(position, Described) else position.view().hand
        words = say("{title}", title=bookmark.name or by_rank(hand))
    except GinError as error:
        words = explain(error)
    return words, words


async def _replay(match_id: str, number: int, app: BaseApp) -> navigation.Replay:
    return navigation.Replay(await app.library.finished_deals(match_id), number)


async def _bookmarked(
    line: str, seat: int, origin: tuple[Summary, int] | None, app: BaseApp
) -> navigation.Board:
    board = board_for(line)
    if origin and isinstance(board.start, Recorded):
        moves = len(board.start.history.moves) + bool(board.start.knock)
        return navigation.Board(
            navigation.InDeal(await app.library.finished_deals(origin[0].id), origin[1], moves, seat)
        )
    return board

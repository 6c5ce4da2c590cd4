"""The lines of the bot protocol, which docs/bots.md describes: a request is a view, and a reply a move."""

from codecs import BOM_UTF8
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec

from gintui.engine.cards import Card, by_rank, parse_cards, spell
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.history import History, SeenMove
from gintui.engine.moves import Event, Move, Verb, parse_melds, parse_move
from gintui.engine.position import Position, sheet_with_scores
from gintui.engine.rules import Rules, written_rules
from gintui.engine.sheet import Sheet
from gintui.engine.view import View, dealt_hand

MAX_LINE_BYTES = 100_000
# Reading this much gives a whole line with its ending, or shows that it is too long.
BYTES_TO_READ = MAX_LINE_BYTES + len(b"\r\n")

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class Forfeit(GinError):
    """Why a program loses a game."""


class _Reply(msgspec.Struct):
    move: str | None = None
    error: object = None


class _Score(msgspec.Struct):
    scores: tuple[_Count, _Count]


class _Request(_Score):
    rules: dict[str, Any]
    seat: Literal[0, 1]
    dealer: Literal[0, 1]
    hand: str
    upcard: str | None
    moves: list[str]
    games: list[_Score] | None = None


def is_too_long(line: bytes) -> bool:
    return len(line.removesuffix(b"\n").removesuffix(b"\r")) > MAX_LINE_BYTES


def write_request(view: View) -> bytes:
    games = {"games": [{"scores": game.scores} for game in view.sheet.games]} if view.rules.hollywood else {}
    request = {
        "rules": written_rules(view.rules),
        "seat": view.seat,
        "dealer": view.dealer,
        "scores": view.sheet.scores,
        "hand": spell(by_rank(dealt_hand(view.seat, view.hand, view.events))),
        "upcard": str(view.first_upcard) if view.first_upcard else None,
        "moves": [_write_move(event, view) for event in view.events],
    }
    return msgspec.json.encode(request | games) + b"\n"


def _write_move(event: Event, view: View) -> str:
    if view.knock and event.verb in (Verb.KNOCK, Verb.BIG_GIN):
        return f"{event.verb.value}: " + " / ".join(map(spell, view.knock.melds))
    return (
        f"{event.verb.value} {event.card}" if event.card and event.verb is not Verb.TAKE else event.verb.value
    )


def read_request(line: bytes) -> View:
    if is_too_long(line):
        raise GinError(N_("A request may have {most} bytes at most"), most=MAX_LINE_BYTES)
    try:
        request = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=_Request)
    except _UNREADABLE as error:
        raise GinError(N_("Not a request: {cause}"), cause=excerpt(error, 100)) from None
    moves = [_read_move(text) for text in request.moves]
    sheet = _sheet(request)
    history = History(
        parse_cards(request.hand), None if request.upcard is None else Card(request.upcard), moves
    )
    return Position.from_history(sheet, request.seat, request.dealer, history).view()


def _read_move(text: str) -> SeenMove:
    head, _, shown = text.partition(":")
    word, _, card = head.strip().lower().partition(" ")
    if word == Verb.DRAW.value and card and not shown:
        return SeenMove(Verb.DRAW, Card(card))
    if word == Verb.KNOCK.value and not card:
        return SeenMove(Verb.KNOCK, None, parse_melds(shown))
    move = parse_move(text)
    return SeenMove(move.verb, move.card, move.melds)


def _sheet(request: _Request) -> Sheet:
    rules = Rules(**request.rules)
    if request.games and len(request.games) == len(Sheet.blank(rules).games):
        return sheet_with_scores(rules, *(game.scores for game in request.games))
    return sheet_with_scores(rules, request.scores)


def read_reply(line: bytes, view: View) -> Move:
    """A legal move, or else a `Forfeit`."""
    if is_too_long(line):
        raise Forfeit(N_("the reply has more than {most} bytes"), most=MAX_LINE_BYTES)
    reply = _Reply()
    with suppress(*_UNREADABLE):
        reply = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=_Reply)
    if reply.move is None and reply.error is not None:
        raise Forfeit(N_("the program reported an error: {error}"), error=excerpt(reply.error, 100))
    if reply.move is None:
        text = line.decode(errors="replace").strip()
        raise Forfeit(N_('the reply is not a JSON object with a "move": {reply}'), reply=excerpt(text))
    assert view.decision
    try:
        move = parse_move(reply.move)
        view.decision.check(move)
    except GinError as error:
        raise Forfeit(N_('illegal move "{move}": {cause}'), move=excerpt(reply.move), cause=error) from None
    return move

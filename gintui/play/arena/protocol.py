"""The lines of the bot protocol, which docs/bots.md describes: a request is a view, and a reply a move."""

from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from gintui.bots.memory import dealt_hand
from gintui.engine.cards import (
    DECK,
    HAND_SIZE,
    Card,
    Cards,
    by_rank,
    check_distinct,
    parse_cards,
    spell,
    without,
)
from gintui.engine.errors import N_, GinError, NotationError, excerpt
from gintui.engine.match import Match
from gintui.engine.moves import DRAW, Event, Move, Verb, parse_melds, parse_move
from gintui.engine.rules import Rules, rule_values
from gintui.engine.scoring import Pair, by_seat
from gintui.engine.sheet import Game, Sheet
from gintui.engine.view import View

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
    upcard: str
    moves: list[str]
    games: list[_Score] | None = None


class _Told(NamedTuple):
    """A move as a request tells it: its card may be hidden, or be the one drawn."""

    verb: Verb
    card: Card | None = None
    melds: tuple[Cards, ...] = ()


def is_too_long(line: bytes) -> bool:
    return len(line.removesuffix(b"\n").removesuffix(b"\r")) > MAX_LINE_BYTES


def write_request(view: View) -> bytes:
    games = {"games": [{"scores": game.scores} for game in view.sheet.games]} if view.rules.hollywood else {}
    request = {
        "rules": {"preset": view.rules.preset, **rule_values(view.rules)},
        "seat": view.seat,
        "dealer": view.dealer,
        "scores": view.sheet.scores,
        "hand": spell(by_rank(dealt_hand(view))),
        "upcard": str(view.first_upcard),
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
    """Makes up hidden cards that fit the request, so that the engine can check it and show the view."""
    if is_too_long(line):
        raise GinError(N_("A request may have {most} bytes at most"), most=MAX_LINE_BYTES)
    try:
        request = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=_Request)
    except _UNREADABLE as error:
        raise GinError(N_("Not a request: {cause}"), cause=excerpt(error, 100)) from None
    told = [_read_move(text) for text in request.moves]
    match = Match(_sheet(request)).deal(_fitting_deck(request, told), request.dealer)
    for number, move in enumerate(told, 1):
        try:
            match = match.apply(_made(move, match))
        except GinError as error:
            raise GinError(N_("move {move}: {cause}"), move=number, cause=error) from None
    if match.turn != request.seat:
        raise GinError(N_("After these moves it is not the turn of seat {seat}"), seat=request.seat)
    return match.view(request.seat)


def _read_move(text: str) -> _Told:
    head, _, shown = text.partition(":")
    word, _, card = head.strip().lower().partition(" ")
    if word == Verb.DRAW.value and card and not shown:
        return _Told(Verb.DRAW, Card(card))
    if word == Verb.KNOCK.value and not card:
        return _Told(Verb.KNOCK, None, parse_melds(shown))
    move = parse_move(text)
    return _Told(move.verb, move.card, move.melds)


def _sheet(request: _Request) -> Sheet:
    blank = Sheet.blank(Rules(**request.rules))
    count = len(blank.games)
    scores: list[Pair[int]] = [request.scores]
    if request.games and len(request.games) == count:
        scores = [game.scores for game in request.games]
    elif count > 1:
        # Only the sums are known, so each Hollywood game is taken to be open, with an equal share.
        first, second = (min(total // count, blank.rules.target - 1) for total in request.scores)
        scores = [(first, second)] * count
    return replace(blank, games=tuple(Game(blank.rules, pair) for pair in scores))


def _fitting_deck(request: _Request, told: list[_Told]) -> Cards:
    hand, upcard = parse_cards(request.hand), Card(request.upcard)
    if len(hand) != HAND_SIZE:
        raise NotationError(N_("The hand must be the 10 cards dealt, not {count}"), count=len(hand))
    known, mine = [*hand, upcard], request.seat != request.dealer
    # The cards that the opponent has shown to be its own, and the stock with None for each of its draws.
    theirs: list[Card] = []
    stock: list[Card | None] = []
    for number, move in enumerate(told, 1):
        if move.verb is Verb.DRAW:
            if mine != bool(move.card):
                raise GinError(
                    N_("move {move}: the seat's own draws must name the card, and no others may"), move=number
                )
            stock.append(move.card)
            known += filter(None, [move.card])
        elif not mine:
            shown = dict.fromkeys(filter(None, (move.card, *(card for meld in move.melds for card in meld))))
            theirs += without(tuple(shown), *known, *theirs)
        mine ^= move.verb not in (Verb.DRAW, Verb.TAKE)
    check_distinct((*known, *theirs))
    # The lowest cards come first, so that a knock whose loose cards are not told stays legal.
    hidden = [*theirs, *by_rank(without(DECK, *known, *theirs))]
    first, second = by_seat(request.seat == request.dealer, hand, tuple(hidden[:HAND_SIZE]))
    rest = iter(hidden[HAND_SIZE:])
    drawn = [card or next(rest, None) for card in stock]
    dealt = [card for pair in zip(first, second, strict=False) for card in pair]
    return (*dealt, upcard, *filter(None, drawn), *rest)


def _made(told: _Told, match: Match) -> Move:
    if told.verb is Verb.DRAW:
        return DRAW
    card = told.card
    if told.verb is Verb.KNOCK and not card and match.current:
        decision = match.current.decision
        melded = {held for meld in told.melds for held in meld}
        card = max(
            decision.hand, key=lambda held: (held not in melded, held != decision.just_taken, held.points)
        )
    return Move(told.verb, card, told.melds)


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

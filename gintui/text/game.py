"""Messages for moves and results. All are in the past tense, which suits "You" as well as a name."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, Card
from gintui.engine.melds import Arrangement, MeldKind
from gintui.engine.moves import Event, Verb
from gintui.engine.rules import MAX_TAKES_IN_A_ROW
from gintui.engine.scoring import Outcome, Pair, Result, by_seat
from gintui.engine.sheet import EndReason, Game, Sheet
from gintui.text.i18n import N_, _, ngettext
from gintui.text.phrases import Phrase, Strong, plain, say

_OUTCOMES = {
    Outcome.KNOCK: N_("Knock"),
    Outcome.GIN: N_("Gin"),
    Outcome.BIG_GIN: N_("Big Gin"),
    Outcome.UNDERCUT: N_("Undercut"),
    Outcome.DRAW: N_("Drawn"),
}
_MELD_KINDS = {MeldKind.SET: N_("set"), MeldKind.RUN: N_("run"), None: N_("not a meld")}
_WITH_A_WINNER = {
    EndReason.PLAYED_OUT: N_("{winner} won the match"),
    EndReason.RESIGNED: N_("{winner} won: {loser} resigned"),
    EndReason.OUT_OF_TIME: N_("{winner} won: {loser} ran out of time"),
    EndReason.ABANDONED: N_("{winner} won: {loser} abandoned it"),
    EndReason.SETTLED: N_("{winner} won: the operator settled it"),
}
_WITHOUT_A_WINNER = {
    EndReason.PLAYED_OUT: N_("The match was tied"),
    EndReason.ABORTED: N_("Aborted: no first move was made"),
    EndReason.SETTLED: N_("The operator annulled the match"),
}

# Each move with its card, and with the card hidden.
_MOVES = {
    Verb.PASS: (N_("passed"), N_("passed")),
    Verb.TAKE: (N_("took {card}"), N_("took the upcard")),
    Verb.DRAW: (N_("drew {card}"), N_("drew from the stock")),
    Verb.DISCARD: (N_("discarded {card}"), N_("discarded")),
    Verb.KNOCK: (N_("knocked, {card} face down"), N_("knocked")),
    Verb.BIG_GIN: (N_("went Big Gin"), N_("went Big Gin")),
    Verb.DEFEND: (N_("defended"), N_("defended")),
}
# Whole sentences, because a language may inflect a verb that another verb follows.
_TURNS = {
    Verb.TAKE: (N_("{name} took {card} and {then}"), N_("{name} took the upcard and {then}")),
    Verb.DRAW: (N_("{name} drew {card} and {then}"), N_("{name} drew from the stock and {then}")),
}


def outcome_name(outcome: Outcome) -> str:
    return _(_OUTCOMES[outcome])


def outcome_names(outcome: Outcome) -> tuple[str, ...]:
    """Its name, then any shorter one for a narrow column."""
    shorter = {Outcome.UNDERCUT: _("Under"), Outcome.BIG_GIN: _("Big")}
    return (outcome_name(outcome), *([shorter[outcome]] if outcome in shorter else []))


def meld_name(kind: MeldKind | None) -> str:
    return _(_MELD_KINDS[kind])


def _move_phrase(event: Event) -> Phrase:
    with_card, without_card = _MOVES[event.verb]
    return say(_(with_card if event.card else without_card), card=event.card)


def short_move_phrase(event: Event) -> Phrase:
    """Short enough for a list of moves."""
    if event.verb is Verb.DRAW and not event.card:
        return say(_("drew"))
    return _move_phrase(Event(event.seat, event.verb) if event.verb is Verb.KNOCK else event)


def turn_report(name: str, turn: Sequence[Event]) -> Phrase:
    """One or two moves by one player: "Casual took 6♠ and discarded 9♠"."""
    if len(turn) == 1:
        return say(_("{name} {deed}"), name=name, deed=_move_phrase(turn[0]))
    card, (with_card, without_card) = turn[0].card, _TURNS[turn[0].verb]
    return say(_(with_card if card else without_card), name=name, card=card, then=_move_phrase(turn[1]))


def turns(events: Sequence[Event]) -> list[list[Event]]:
    """The moves of a deal, grouped into turns."""
    return [list(turn) for _seat, turn in groupby(events, key=lambda event: event.seat)]


def first_card_report(first_upcard: Card | None, bottom_card: Card | None) -> Phrase:
    """Empty if the rules turn up none."""
    words = _("The stock's bottom card: {card}") if bottom_card else _("Upcard: {card}")
    return say(words, card=first_upcard) if first_upcard else ()


def cut_report(names: Pair[str], cut: Pair[Card], dealer: int) -> Phrase:
    return say(
        _("{dealer} won the cut, {high} to {low}, and dealt"),
        dealer=names[dealer],
        high=cut[dealer],
        low=cut[1 - dealer],
    )


def knock_outcome(knock: Arrangement) -> Outcome:
    """The kind of knock, before the defence can make it an undercut."""
    if knock.deadwood:
        return Outcome.KNOCK
    return Outcome.BIG_GIN if sum(map(len, knock.melds)) > HAND_SIZE else Outcome.GIN


def knock_report(name: str, knock: Arrangement) -> Phrase:
    if knock.deadwood:
        return say(_("{name} knocked with {deadwood}"), name=name, deadwood=Strong(str(knock.deadwood)))
    return say(_("{name} went {gin}"), name=name, gin=Strong(outcome_name(knock_outcome(knock))))


def deal_sum(names: Pair[str], result: Result) -> Phrase:
    """The deal's arithmetic, prefixed by the outcome if that is gin, Big Gin or an undercut."""
    if result.outcome in (Outcome.KNOCK, Outcome.DRAW):
        return score_formula(names, result)
    return (f"{outcome_name(result.outcome)}: ", *score_formula(names, result))


def score_formula(names: Pair[str], result: Result) -> Phrase:
    if result.winner is None or result.deadwood is None:
        return say(_("Drawn deal: nobody scores"))
    low, high = sorted(result.deadwood)
    terms = str(high) if result.outcome in (Outcome.GIN, Outcome.BIG_GIN) else f"{high} − {low}"
    terms += "" if result.outcome is Outcome.KNOCK else f" + {result.bonus}"
    terms = f"({terms}) × 2" if result.doubled else terms
    points = Strong(str(result.points))
    return say(_("{sum} = {points} to {name}"), sum=terms, points=points, name=names[result.winner])


def verdict(names: Pair[str], sheet: Sheet) -> Phrase:
    """Who won the match, and why; empty until it ends."""
    return ending(names, sheet.end_reason, sheet.winner) if sheet.end_reason else ()


def ending(names: Pair[str], reason: EndReason, winner: int | None) -> Phrase:
    if winner is None:
        return (_(_WITHOUT_A_WINNER.get(reason, _WITHOUT_A_WINNER[EndReason.ABORTED])),)
    words = _WITH_A_WINNER.get(reason, _WITH_A_WINNER[EndReason.ABANDONED])
    return say(_(words), winner=Strong(names[winner]), loser=names[1 - winner])


class ClosingLine(NamedTuple):
    label: str
    amounts: tuple[Pair[int | None], ...]
    """A pair for each game. None leaves a player's column blank."""
    is_total: bool = False


def closing_lines(sheet: Sheet) -> list[ClosingLine]:
    """The lines under the deals on a score sheet."""
    if sheet.fixed_deals:
        return [ClosingLine(_("Deal points"), (sheet.scores,), is_total=True)]
    games, blank = sheet.games, (None, None)
    settled = [game.settlement for game in games]

    def line(label: str, pairs: Iterable[Pair[int | None]]) -> ClosingLine:
        return ClosingLine(label, tuple((first or None, second or None) for first, second in pairs))

    def bonus(label: str, field: str) -> ClosingLine:
        return line(label, (getattr(each, field) if each else blank for each in settled))

    def boxes(label: str, field: str) -> ClosingLine:
        each = sheet.rules.box_bonus
        counts = (getattr(game, field) if game.settlement else (0, 0) for game in games)
        return line(label.format(bonus=each), ((each * first, each * second) for first, second in counts))

    lines = [ClosingLine(_("Deal points"), tuple(game.scores for game in games), is_total=not any(settled))]
    if not sheet.is_over:
        to_go = tuple(blank if game.settlement else game.to_go for game in games)
        lines.append(ClosingLine(_("To reach {target}").format(target=sheet.rules.target), to_go))
    if any(settled):
        lines += [bonus(_("Game bonus"), "game_bonus"), bonus(_("Shutout"), "shutout")]
        lines.append(boxes(_("Boxes × {bonus}"), "deals_won"))
        if any(map(any, (extras := boxes(_("Extras × {bonus}"), "extra_boxes")).amounts)):
            lines.append(extras)
        lines.append(
            ClosingLine(_("Final total"), tuple(each.final if each else blank for each in settled), True)
        )
        lines.append(ClosingLine(_("Margin"), tuple(map(_margin, games))))
    return lines


def all_games(names: Pair[str], sheet: Sheet, with_margin: bool = True) -> Phrase:
    """The sums that decide a Hollywood match; empty for any other, and until its end."""
    settled = sheet.settlement
    if not (settled and sheet.rules.hollywood):
        return ()
    totals = Strong(score_line(names, settled.final))
    words = _("In all {totals}, margin {margin}") if with_margin else _("In all {totals}")
    return say(words, totals=totals, margin=settled.margin)


def _margin(game: Game) -> Pair[int | None]:
    settled = game.settlement
    return by_seat(game.winner or 0, settled.margin if settled else None, None)


def score_line(names: Pair[str], scores: Pair[int]) -> str:
    return f"{names[0]} {scores[0]} : {scores[1]} {names[1]}"


def deadwoods(result: Result, seats: Pair[int]) -> str:
    return "–".join(str(result.deadwood[seat]) for seat in seats) if result.deadwood else ""


def game_name(index: int) -> str:
    return _("Game {number}").format(number=index + 1)


def each_game(games: Sequence[Pair[int]], separator: str = " · ") -> Phrase:
    """Hollywood's scores, each after the name of its game."""
    parts = (
        (separator, f"{game_name(index)} ", Strong(f"{first}:{second}"))
        for index, (first, second) in enumerate(games)
    )
    return tuple(part for game in parts for part in game)[1:]


def match_state(names: Pair[str], reason: EndReason | None, winner: int | None, deals: int) -> str:
    if reason is None:
        return _("in deal {number}").format(number=max(deals, 1))
    if winner is not None and reason in (EndReason.PLAYED_OUT, EndReason.RESIGNED):
        return _("{name} won").format(name=names[winner])
    return plain(ending(names, reason, winner))


def match_length(sheet: Sheet) -> str:
    if count := sheet.fixed_deals:
        return ngettext("{count} deal", "{count} deals", count).format(count=count)
    return _("to {target}").format(target=sheet.rules.target)


def utc_time(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")


def local_time(time: datetime) -> str:
    # A file may give any year, and the system converts only some.
    with suppress(OverflowError, OSError, ValueError):
        time = time.astimezone()
    return time.replace(tzinfo=None).isoformat(" ", "minutes")


def why_drawn(stock_ran_out: bool) -> Phrase:
    if stock_ran_out:
        return say(_("The stock ran out: nobody scores"))
    return say(_("{takes} takes in a row: nobody scores"), takes=MAX_TAKES_IN_A_ROW)

"""Pure functions from a saved match to the one after a deal, a move or another change."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeAlias

from gintui.engine.cards import Cards
from gintui.engine.decision import Phase
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match, positions
from gintui.engine.moves import Move
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import EndReason
from gintui.engine.shuffle import SEED_BYTES, cut_for_deal, first_dealer, shuffled_deck
from gintui.storage.hand_layout import Layout
from gintui.storage.saved_match import Moment, SavedMatch, names_of
from gintui.text.roster import Roster

Edit: TypeAlias = Callable[[SavedMatch], SavedMatch]


def amended(saved: SavedMatch, **details: Any) -> SavedMatch:
    return replace(saved, details=replace(saved.details, **details))


def ready_to_play(saved: SavedMatch, first_deck: Cards | None = None) -> SavedMatch:
    """With a seed, a deal, and both hands laid out."""
    saved = amended(saved, seed=saved.details.seed or secrets.token_bytes(SEED_BYTES))
    return with_hands_laid_out(saved) if saved.match.current else with_next_deal(saved, first_deck)


def with_next_deal(saved: SavedMatch, deck: Cards | None = None) -> SavedMatch:
    """From the match's seed, unless a deck is given."""
    seed, number = saved.details.seed, len(saved.match.deals) + 1
    assert seed
    cut = cut_for_deal(seed) if number == 1 else None
    match = saved.match.deal(deck or shuffled_deck(seed, number), first_dealer(cut) if cut else None)
    layouts = tuple(layout.for_next_deal() for layout in saved.details.layouts)
    return with_hands_laid_out(
        amended(replace(saved, match=match), cut=cut or saved.details.cut, layouts=layouts)
    )


def with_move(saved: SavedMatch, move: Move) -> SavedMatch:
    return with_hands_laid_out(replace(saved, match=saved.match.apply(move)))


def with_move_taken_back(saved: SavedMatch, seat: int) -> SavedMatch:
    """Of a practice match. If that move was a copied one, the practice now begins before it."""
    match, details = saved.match, saved.details
    if match.sheet.stopped:
        raise IllegalMove(Refusal.MATCH_IS_OVER)
    deal, earlier = len(match.deals), positions(match, len(match.deals))[:-1]
    choices = [move for move, step in enumerate(earlier) if step.turn == seat and _is_a_choice(step)]
    if not choices:
        raise GinError(N_("You have no move to take back in this deal"))
    move = choices[-1]
    hints = tuple(hint for hint in details.hints if (hint.deal, hint.move) <= (deal, move))
    saved = amended(replace(saved, match=earlier[move]), hints=hints)
    if details.practice and (deal, move) < (details.practice.deal, details.practice.move):
        roster = Roster(names_of(saved.players), details.earlier_players)
        saved = amended(saved, practice=Moment(deal, move), earlier_players=roster.until(deal, move))
    return with_hands_laid_out(saved)


def _is_a_choice(match: Match) -> bool:
    """A defence with nothing to lay off plays itself."""
    decision = match.deals[-1].decision
    return bool(decision.possible_layoffs()) if decision.knock else decision.phase is not Phase.STOCK_ONLY


def with_layout(saved: SavedMatch, seat: int, layout: Layout) -> SavedMatch:
    return with_hands_laid_out(amended(saved, layouts=by_seat(seat, layout, saved.details.layouts[1 - seat])))


def with_hands_laid_out(saved: SavedMatch) -> SavedMatch:
    """Brings each layout up to date with the cards in its hand."""
    assert saved.match.current
    held = zip(saved.details.layouts, saved.match.current.hands, strict=True)
    layouts = tuple(layout.holding(hand) for layout, hand in held)
    return saved if layouts == saved.details.layouts else amended(saved, layouts=layouts)


def present_moment(match: Match) -> Moment:
    return Moment(len(match.deals), len(match.deals[-1].moves))


def with_hint(saved: SavedMatch) -> SavedMatch:
    """Records that a hint was given for the present decision, if there is one."""
    match, hints = saved.match, saved.details.hints
    now = present_moment(match)
    return saved if match.turn is None or now in hints else amended(saved, hints=(*hints, now))


def with_resignation(saved: SavedMatch, seat: int) -> SavedMatch:
    return replace(saved, match=saved.match.resign(seat))


def stopped(saved: SavedMatch, reason: EndReason, loser: int | None) -> SavedMatch:
    return replace(saved, match=saved.match.stop(reason, loser))


def stamped(saved: SavedMatch) -> SavedMatch:
    now = datetime.now(UTC)
    return amended(saved, created=saved.details.created or now, updated=now)

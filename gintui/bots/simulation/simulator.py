"""The flow of a deal, fast enough for training and rollouts.

It repeats the engine's rules, so a test replays its deals through the engine. It only finds how a deal
ends: the score for that is in the stakes, which come from the engine.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from gintui.bots.masks import ALL_CARDS, NO_CARD, beside, count, least_deadwood, lowest, same_ranks, solve
from gintui.bots.network.seen import BOTH_PASSED, Seen, see_deal, see_discard, see_draw, see_pass, see_take
from gintui.bots.network.stakes import BY_BIG_GIN, I_END, THEY_END, Stakes, knock_index
from gintui.engine.cards import DECK, HAND_SIZE
from gintui.engine.rules import DEAD_STOCK, MAX_TAKES_IN_A_ROW
from gintui.engine.solver import in_runs

_DECK_SIZE = len(DECK)
_UPCARD = 2 * HAND_SIZE
_DRAWS = _DECK_SIZE - _UPCARD - 1 - DEAD_STOCK
DRAWN = -1


@dataclass
class Deal:
    """Seat 0 is the non-dealer. Each seat's hand is in its `Seen`."""

    deck: Annotated[list[int], _DECK_SIZE]
    turn: int
    takes_in_a_row: int
    over: bool
    ending: int
    """Once it is over: the index of the payoff for the seat whose turn it is, or DRAWN."""


def shuffle(deal: Deal) -> None:
    cards = ALL_CARDS
    for position in range(_DECK_SIZE):
        other = int(random.random() * (position + 1))
        deal.deck[position] = deal.deck[other]
        deal.deck[other] = lowest(cards)
        cards &= cards - 1


def start_deal(deal: Deal, seats: Sequence[Seen]) -> None:
    for seat in range(2):
        hand = 0
        for position in range(seat, _UPCARD, 2):
            hand |= 1 << deal.deck[position]
        see_deal(seats[seat], hand, deal.deck[_UPCARD], _DRAWS)
    deal.turn, deal.takes_in_a_row, deal.over, deal.ending = 0, 0, False, DRAWN


def is_last_offer(seen: Seen) -> bool:
    """For a seat that has yet to pick up a card."""
    return seen.draws_left == 0


def may_take(seen: Seen) -> bool:
    return seen.stage != BOTH_PASSED


def must_knock(seen: Seen) -> bool:
    return seen.draws_left == 0 and seen.just_taken != NO_CARD


def stock_card(deal: Deal, seen: Seen, depth: int) -> int:
    return deal.deck[top_of_stock(seen) + depth]


def top_of_stock(seen: Seen) -> int:
    return _UPCARD + 1 + _DRAWS - seen.draws_left


def hidden_stock_size(seats: Sequence[Seen]) -> int:
    """A bottom card that is shown counts as in the pile."""
    return count(ALL_CARDS & ~(seats[0].hand | seats[1].hand | seats[0].pile))


def bury_top_card(deal: Deal, seats: Sequence[Seen]) -> None:
    """Moves the top of the stock under its other hidden cards."""
    top = top_of_stock(seats[0])
    for position in range(top, top + hidden_stock_size(seats) - 1):
        deal.deck[position], deal.deck[position + 1] = deal.deck[position + 1], deal.deck[position]


def pass_or_draw(deal: Deal, seats: Sequence[Seen]) -> bool:
    """Refuses the upcard. Returns whether a card was drawn."""
    mover, other = seats[deal.turn], seats[1 - deal.turn]
    if is_last_offer(mover):
        deal.over = True
        return False
    if mover.stage < BOTH_PASSED:
        see_pass(mover, True)
        see_pass(other, False)
        deal.turn = 1 - deal.turn
        return False
    deal.takes_in_a_row = 0
    see_draw(mover, stock_card(deal, mover, 0))
    see_draw(other, NO_CARD)
    return True


def take(deal: Deal, seats: Sequence[Seen]) -> None:
    deal.takes_in_a_row += 1
    see_take(seats[deal.turn], True)
    see_take(seats[1 - deal.turn], False)


def discard(deal: Deal, seats: Sequence[Seen], stakes: Stakes, card: int) -> None:
    see_discard(seats[deal.turn], True, card)
    see_discard(seats[1 - deal.turn], False, card)
    if seats[deal.turn].draws_left == 0:
        deal.over = not stakes.fiftieth_card
    else:
        deal.over = deal.takes_in_a_row == MAX_TAKES_IN_A_ROW
    deal.turn = 1 - deal.turn


def knock(deal: Deal, seats: Sequence[Seen], stakes: Stakes, card: int) -> None:
    """With `NO_CARD`, it is a Big Gin."""
    hand, defender = seats[deal.turn].hand, seats[1 - deal.turn].hand
    if card == NO_CARD:
        deal.ending = big_gin_ending(hand, defender, stakes.layoff_on_gin)
    else:
        deal.ending = knock_ending(hand ^ 1 << card, defender, stakes.layoff_on_gin)
    deal.over = True


def payoff(deal: Deal, stakes: Stakes, seat: int) -> float:
    """Of a deal that is over, by this seat's stakes."""
    if deal.ending == DRAWN:
        return 0.0
    return stakes.payoffs[(I_END if seat == deal.turn else THEY_END) + deal.ending]


def knock_ending(hand: int, defender: int, layoff_on_gin: bool) -> int:
    """The index of the payoff for knocking with these ten cards, against the best defence."""
    deadwood = least_deadwood(hand, 0)
    theirs = (
        deadwood_after_layoffs(hand, defender) if deadwood or layoff_on_gin else least_deadwood(defender, 0)
    )
    return knock_index(deadwood, theirs)


def deadwood_after_layoffs(hand: int, defender: int) -> int:
    """The defender's least, against the best melds of this hand."""
    sets = solve(hand, 0)[1]
    least, runs = least_deadwood(defender, 0), in_runs(hand ^ sets)
    laid_off = possible = _layable(defender, runs, sets)
    while laid_off:
        if _layable(laid_off, runs, sets) == laid_off:
            least = min(least, least_deadwood(defender ^ laid_off, 0))
        laid_off = (laid_off - 1) & possible
    return least


def big_gin_ending(hand: int, defender: int, layoff_on_gin: bool) -> int:
    return BY_BIG_GIN + (
        deadwood_after_layoffs(hand, defender) if layoff_on_gin else least_deadwood(defender, 0)
    )


def _layable(cards: int, runs: int, sets: int) -> int:
    while beside(runs) & cards & ~runs:
        runs |= beside(runs) & cards
    return cards & (runs | same_ranks(sets))

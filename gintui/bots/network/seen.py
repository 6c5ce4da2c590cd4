"""What one seat has seen of a deal, in the form that the networks' inputs are made from."""

from dataclasses import dataclass, field
from typing import Annotated

from gintui.bots.masks import NO_CARD, PLACES, lowest

# How many times the first upcard has been passed, until somebody picks up a card.
FIRST_OFFER, SECOND_OFFER, BOTH_PASSED, UNDER_WAY = range(4)


@dataclass(slots=True)
class Seen:
    """Single cards are places, and groups of them masks."""

    hand: int = 0
    upcard: int = 0
    pile: int = 0
    draws_left: int = 0
    stage: int = FIRST_OFFER
    just_taken: int = NO_CARD
    my_takes: int = 0
    """Only those still in the hand, as with `their_takes`."""
    my_discards: int = 0
    their_takes: int = 0
    their_discards: int = 0
    their_swaps: int = 0
    """Discards that followed a take, and so surely came out of the hand."""
    their_refusals: int = 0
    their_turns: int = 0
    turn_of: Annotated[list[int], PLACES] = field(default_factory=lambda: [0] * PLACES)
    """The opponent's turn on which it last took or discarded each card."""


def see_deal(seen: Seen, hand: int, upcard: int, draws_left: int) -> None:
    seen.hand, seen.upcard, seen.pile, seen.draws_left = hand, upcard, 1 << upcard, draws_left
    seen.stage, seen.just_taken = FIRST_OFFER, NO_CARD
    seen.my_takes = seen.my_discards = 0
    seen.their_takes = seen.their_discards = seen.their_swaps = seen.their_refusals = seen.their_turns = 0


def see_eleven_card_deal(seen: Seen, hand: int, bottom_card: int, draws_left: int) -> None:
    """A bottom card that is shown can never be drawn, so it counts as in the pile. It is a mask."""
    # Until the first discard any place will do for the upcard, which is not on offer.
    see_deal(seen, hand, lowest(bottom_card or hand or 1), draws_left)
    seen.pile, seen.stage = bottom_card, UNDER_WAY


def see_pass(seen: Seen, mine: bool) -> None:
    seen.stage += 1
    if not mine:
        seen.their_refusals |= 1 << seen.upcard


def see_draw(seen: Seen, card: int) -> None:
    """The opponent's draw is `NO_CARD`."""
    seen.stage = UNDER_WAY
    seen.draws_left -= 1
    if card == NO_CARD:
        seen.their_refusals |= 1 << seen.upcard
    else:
        seen.hand |= 1 << card


def see_take(seen: Seen, mine: bool) -> None:
    taken = 1 << seen.upcard
    seen.stage, seen.just_taken = UNDER_WAY, seen.upcard
    seen.pile ^= taken
    if mine:
        seen.hand |= taken
        seen.my_takes |= taken
    else:
        seen.their_takes |= taken
        seen.turn_of[seen.upcard] = seen.their_turns + 1


def see_discard(seen: Seen, mine: bool, card: int) -> None:
    thrown = 1 << card
    if mine:
        seen.hand ^= thrown
        seen.my_takes &= ~thrown
        seen.my_discards |= thrown
    else:
        seen.their_takes &= ~thrown
        seen.their_discards |= thrown
        if seen.just_taken != NO_CARD:
            seen.their_swaps |= thrown
        seen.their_turns += 1
        seen.turn_of[card] = seen.their_turns
    seen.upcard, seen.just_taken = card, NO_CARD
    seen.pile |= thrown

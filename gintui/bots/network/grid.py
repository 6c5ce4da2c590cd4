"""The inputs of the belief's convolutional stage: a 4×13 grid of cards, and facts about the whole deal.

They include the first stage's estimates, which this stage corrects.
"""

from math import sqrt

from gintui.bots.masks import ALL_CARDS, PLACES, POINTS, RANK_COUNT, count, places
from gintui.bots.network.belief import (
    HAND_FACTS,
    IS_GIN_CARD,
    IS_HELD,
    IS_LAID_OFF,
    IS_LOOSE,
    IS_THROWN,
    IS_WANTED,
    THEIR_HAND,
    CardHistory,
    DealHistory,
    history_of_card,
    history_of_deal,
    unseen_cards,
)
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes
from gintui.engine.cards import DECK, HAND_SIZE, LANE_WIDTH


class CardEstimate(Features):
    unseen: float
    points: float
    is_upcard: float
    i_discarded: float
    is_ace: float
    is_king: float
    held: float
    root_held: float
    loose: float
    root_loose: float
    root_thrown_next: float
    root_wanted: float
    root_laid_off: float
    root_gives_gin: float


class Partners(Features):
    """Roots of the chances that the opponent has cards that meld with this one, were cards independent."""

    two_of_its_rank: float
    three_of_its_rank: float
    two_in_a_run: float
    three_in_a_run: float


CARD_NAMES = (
    *CardHistory.names(),
    *CardEstimate.names(),
    *(f"{which}.{name}" for which in ("held", "loose") for name in Partners.names()),
)
DEAL_NAMES = (*DealHistory.names(), "has_drawn", *(f"hand_fact_{fact}" for fact in range(HAND_FACTS)))
CARD_INPUTS, DEAL_INPUTS = len(CARD_NAMES), len(DEAL_NAMES)
DEAL_START = len(DECK) * CARD_INPUTS
GRID_INPUTS = DEAL_START + DEAL_INPUTS


def describe_grid(seen: Seen, stakes: Stakes, odds: Row, row: Row) -> None:
    """`odds` are the first stage's. The seat may have drawn since."""
    unseen, column = unseen_cards(seen), 0
    for card in places(ALL_CARDS):
        column = put(row, column, history_of_card(seen, card))
        column = put(row, column, _estimate(seen, odds, card, unseen))
        column = put(row, column, _partners(odds, IS_HELD, card))
        column = put(row, column, _partners(odds, IS_LOOSE, card))
    column = put(row, column, history_of_deal(seen, stakes))
    row[column] = flag(count(seen.hand) > HAND_SIZE)
    for fact in range(HAND_FACTS):
        row[column + 1 + fact] = 2 * sqrt(odds[THEIR_HAND + fact]) - 1


def _estimate(seen: Seen, odds: Row, card: int, unseen: int) -> CardEstimate:
    held, loose, rank = odds[IS_HELD + card], odds[IS_LOOSE + card], card % LANE_WIDTH
    # The first stage never learns what a buried card, or one that the opponent took, would do for it.
    in_play = 0.0 if (seen.pile | seen.their_takes) >> card & 1 and card != seen.upcard else 2.0
    return CardEstimate(
        unseen=flag(unseen >> card & 1),
        points=POINTS[card] / 5 - 1,
        is_upcard=flag(card == seen.upcard),
        i_discarded=flag(seen.my_discards >> card & 1),
        is_ace=flag(rank == 0),
        is_king=flag(rank == RANK_COUNT - 1),
        held=2.0 * held,
        root_held=sqrt(1.0 * held),
        loose=2.0 * loose,
        root_loose=sqrt(1.0 * loose),
        root_thrown_next=2.0 * sqrt(odds[IS_THROWN + card]),
        root_wanted=in_play * sqrt(odds[IS_WANTED + card]),
        root_laid_off=in_play * sqrt(odds[IS_LAID_OFF + card]),
        root_gives_gin=in_play * sqrt(odds[IS_GIN_CARD + card]),
    )


def _partners(odds: Row, fact: int, card: int) -> Partners:
    # Three unused places follow each suit, and their odds are zero, so no run goes round the corner.
    a, b = odds[fact + (card + LANE_WIDTH) % PLACES], odds[fact + (card + 2 * LANE_WIDTH) % PLACES]
    c = odds[fact + (card + 3 * LANE_WIDTH) % PLACES]
    down, up = odds[fact + (card - 1) % PLACES], odds[fact + card + 1]
    two_down, two_up = down * odds[fact + (card - 2) % PLACES], up * odds[fact + card + 2]
    three = two_down * odds[fact + (card - 3) % PLACES] + two_up * odds[fact + card + 3]
    return Partners(
        two_of_its_rank=sqrt(1.0 * a * b + a * c + b * c),
        three_of_its_rank=sqrt(1.0 * a * b * c),
        two_in_a_run=sqrt(1.0 * two_down + down * up + two_up),
        three_in_a_run=sqrt(1.0 * three),
    )

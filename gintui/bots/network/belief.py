"""The belief: from what a seat has seen to what its opponent holds.

Here are the outputs, and the inputs of the first stage, which reads and writes one block for each suit and
treats the four alike. `grid` has the inputs of the second stage.
"""

from gintui.bots.masks import ALL_CARDS, PLACES, POINTS, RANK_COUNT, count, places
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.network.seen import UNDER_WAY, Seen
from gintui.bots.network.stakes import BY_KNOCK, I_END, THEY_END, TYPICAL_PAYOFF, Stakes, gin_payoff
from gintui.engine.cards import HAND_SIZE, LANE_WIDTH, RANKS


class CardHistory(Features):
    in_my_hand: float
    in_the_pile: float
    i_took: float
    they_took: float
    they_took_lately: float
    they_refused: float
    they_discarded: float
    they_discarded_lately: float
    they_discarded_late_in_the_deal: float
    they_swapped_out: float


class DealHistory(Features):
    draws_left: float
    their_turns: float
    their_first_three_turns: float
    their_first_six_turns: float
    their_takes: float
    opening: float
    upcard_points: float
    knock_limit: float
    only_gin: float
    their_small_knock_pays: float
    their_gin_pays: float
    my_gin_pays: float
    my_big_knock_pays: float
    their_big_knock_pays: float


_CARD_INPUTS = len(CardHistory.names())
_DEAL_START = RANK_COUNT * _CARD_INPUTS
INPUT_NAMES = (*(f"{rank}.{name}" for rank in RANKS for name in CardHistory.names()), *DealHistory.names())
SUIT_INPUTS = len(INPUT_NAMES)

# What is predicted of each card. The last three suppose that the opponent does not hold it.
HELD, LOOSE, THROWN_NEXT, WANTED, LAID_OFF, GIVES_GIN = range(6)
CARD_FACTS = 6
# What is predicted of the whole hand: deadwood of at most each step, and how the next turn ends.
DEADWOOD_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 20, 28, 38, 50)
KNOCKS_NEXT, GINS_NEXT = len(DEADWOOD_STEPS), len(DEADWOOD_STEPS) + 1
HAND_FACTS = GINS_NEXT + 1
HAND_START = RANK_COUNT * CARD_FACTS
SUIT_OUTPUTS = HAND_START + HAND_FACTS

# The odds are the outputs, normalized: a block of places for each fact, then the hand's facts.
IS_HELD, IS_LOOSE, IS_THROWN, IS_WANTED, IS_LAID_OFF, IS_GIN_CARD, IN_STOCK, DRAWN_NEXT, THEIR_HAND = range(
    0, 9 * PLACES, PLACES
)
ODDS = THEIR_HAND + HAND_FACTS

_DECAY = 0.7
_NO_HISTORY = CardHistory(*[0.0] * _CARD_INPUTS)


def describe_history(seen: Seen, stakes: Stakes, row: Row) -> None:
    """Fills a row of zeros, before the seat picks up a card."""
    for card in places(seen.hand | seen.pile | seen.their_takes):
        start = card // LANE_WIDTH * SUIT_INPUTS + card % LANE_WIDTH * _CARD_INPUTS
        put(row, start, history_of_card(seen, card))
    deal = history_of_deal(seen, stakes)
    for suit in range(4):
        put(row, suit * SUIT_INPUTS + _DEAL_START, deal)


def history_of_deal(seen: Seen, stakes: Stakes) -> DealHistory:
    payoffs = stakes.payoffs
    return DealHistory(
        draws_left=seen.draws_left / 29,
        their_turns=min(seen.their_turns, 20) / 12,
        their_first_three_turns=min(seen.their_turns, 3) / 3,
        their_first_six_turns=min(seen.their_turns, 6) / 6,
        their_takes=count(seen.their_takes) / 3,
        opening=flag(seen.stage != UNDER_WAY),
        upcard_points=POINTS[seen.upcard] / 10,
        knock_limit=1 - stakes.knock_limit / 10,
        only_gin=flag(stakes.knock_limit == 0),
        their_small_knock_pays=payoffs[THEY_END + BY_KNOCK + 6] / TYPICAL_PAYOFF,
        their_gin_pays=gin_payoff(stakes, THEY_END, 8) / TYPICAL_PAYOFF + 1,
        my_gin_pays=gin_payoff(stakes, I_END, 8) / TYPICAL_PAYOFF - 1,
        my_big_knock_pays=payoffs[I_END + BY_KNOCK + 20] / TYPICAL_PAYOFF - 0.7,
        their_big_knock_pays=payoffs[THEY_END + BY_KNOCK + 20] / TYPICAL_PAYOFF + 0.7,
    )


def history_of_card(seen: Seen, card: int) -> CardHistory:
    if not (seen.hand | seen.pile | seen.their_takes) >> card & 1:
        return _NO_HISTORY
    took, discarded = flag(seen.their_takes >> card & 1), flag(seen.their_discards >> card & 1)
    turn = seen.turn_of[card] if took or discarded else 0
    lately = _DECAY ** float(seen.their_turns - turn) if turn else 0.0
    return CardHistory(
        in_my_hand=flag(seen.hand >> card & 1),
        in_the_pile=flag(seen.pile >> card & 1),
        i_took=flag(seen.my_takes >> card & 1),
        they_took=took,
        they_took_lately=took * lately,
        they_refused=flag(seen.their_refusals >> card & 1),
        they_discarded=discarded,
        they_discarded_lately=discarded * lately,
        they_discarded_late_in_the_deal=discarded * min(turn, 20) / 8,
        they_swapped_out=flag(seen.their_swaps >> card & 1),
    )


def output_of(card: int) -> int:
    """Where a card's facts start among the outputs."""
    return card // LANE_WIDTH * SUIT_OUTPUTS + card % LANE_WIDTH * CARD_FACTS


def unseen_cards(seen: Seen) -> int:
    return ALL_CARDS & ~(seen.hand | seen.pile | seen.their_takes)


def fill_odds(seen: Seen, belief: Row, odds: Row) -> None:
    """Fills the odds from the outputs, and from any card that the seat has picked up since."""
    unseen = unseen_cards(seen)
    expected = 1e-6
    for card in places(unseen):
        expected += belief[output_of(card) + HELD]
    # The outputs are independent estimates, but the number of hidden cards in the hand is known.
    hidden = HAND_SIZE - count(seen.their_takes)
    scale, stock = hidden / expected, count(unseen) - hidden
    for card in places(ALL_CARDS):
        facts, is_unseen, is_known = output_of(card), unseen >> card & 1, seen.their_takes >> card & 1
        held = min(1.0, scale * belief[facts + HELD]) if is_unseen else flag(is_known)
        odds[IS_HELD + card] = held
        odds[IS_LOOSE + card] = belief[facts + LOOSE] if is_unseen or is_known else 0.0
        odds[IS_THROWN + card] = belief[facts + THROWN_NEXT] if is_unseen or is_known else 0.0
        odds[IS_WANTED + card] = belief[facts + WANTED]
        odds[IS_LAID_OFF + card] = belief[facts + LAID_OFF]
        odds[IS_GIN_CARD + card] = belief[facts + GIVES_GIN]
        odds[IN_STOCK + card] = 1 - held if is_unseen else 0.0
        odds[DRAWN_NEXT + card] = (1 - held) / stock if is_unseen else 0.0
    for fact in range(HAND_FACTS):
        total = 0.0
        for suit in range(4):
            total += belief[suit * SUIT_OUTPUTS + HAND_START + fact]
        odds[THEIR_HAND + fact] = total / 4

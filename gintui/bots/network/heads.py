"""The value network's outputs, and the value of a move from them."""

from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes

# The payoff to expect from discarding (or passing), knocking, drawing, or showing Big Gin.
KEEP, KNOCK, DRAW, BIG_GIN = range(4)
HEADS = 4

# Near the end of a match, the network can value a hand above the deal's highest payoff. The excess is scaled
# down, and playing on is capped below that payoff, so that a winning knock is not delayed.
_WEIGHT_OF_EXCESS, _RISK_OF_PLAYING_ON = 0.05, 3.0


def value_of(seen: Seen, stakes: Stakes, outputs: Row, head: int) -> float:
    if head == KEEP and seen.draws_left == 0 and not stakes.fiftieth_card:
        return 0.0  # The discard draws the deal.
    most = stakes.highest - (_RISK_OF_PLAYING_ON if head in (KEEP, DRAW) else 0.0)
    return outputs[head] - (1 - _WEIGHT_OF_EXCESS) * max(outputs[head] - most, 0.0)

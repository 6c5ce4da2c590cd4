"""The belief network's training labels, from the opponent's true hand. NaN means no label."""

from gintui.bots.masks import (
    ALL_CARDS,
    COUNT_BITS,
    LOOSE_COST,
    beside,
    outs,
    places,
    same_ranks,
    solve,
)
from gintui.bots.network.belief import (
    DEADWOOD_STEPS,
    GINS_NEXT,
    GIVES_GIN,
    HAND_START,
    HELD,
    KNOCKS_NEXT,
    LAID_OFF,
    LOOSE,
    SUIT_OUTPUTS,
    THROWN_NEXT,
    WANTED,
    output_of,
)
from gintui.bots.network.rows import Row, flag
from gintui.bots.network.seen import Seen
from gintui.engine.solver import in_runs

# How a turn ended, if not with a discard.
NO_REPLY, KNOCKED, WENT_GIN = -1, -2, -3


def label_hand(seen: Seen, theirs: int, labels: Row) -> None:
    cost, sets = solve(theirs, 0)
    runs, best_nine, melding = in_runs(theirs ^ sets), solve(theirs, 1)[0], outs(theirs)
    loose, ends = theirs ^ sets ^ runs, beside(runs) | same_ranks(sets)
    for card in places(ALL_CARDS & ~seen.pile | 1 << seen.upcard):
        facts = output_of(card)
        if not (seen.hand | seen.pile) >> card & 1:
            labels[facts + HELD], labels[facts + LOOSE] = flag(theirs >> card & 1), flag(loose >> card & 1)
        if not theirs >> card & 1:
            swapped = min(cost, best_nine + LOOSE_COST[card])
            after = solve(theirs | 1 << card, 1)[0] if melding >> card & 1 else swapped
            labels[facts + WANTED] = flag(after < swapped)
            labels[facts + LAID_OFF] = flag(ends >> card & 1)
            labels[facts + GIVES_GIN] = flag(after == 0)
    for suit in range(4):
        for step, most in enumerate(DEADWOOD_STEPS):
            labels[suit * SUIT_OUTPUTS + HAND_START + step] = flag(cost >> COUNT_BITS <= most)


def label_reply(hidden: int, reply: int, labels: Row) -> None:
    """Adds how the opponent's next turn ended. `hidden` were the cards that it might have discarded."""
    if reply == NO_REPLY:
        return
    for suit in range(4):
        labels[suit * SUIT_OUTPUTS + HAND_START + KNOCKS_NEXT] = flag(reply == KNOCKED)
        labels[suit * SUIT_OUTPUTS + HAND_START + GINS_NEXT] = flag(reply == WENT_GIN)
    if reply >= 0:
        for card in places(hidden):
            labels[output_of(card) + THROWN_NEXT] = flag(card == reply)

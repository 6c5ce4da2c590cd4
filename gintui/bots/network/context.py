"""The value network's inputs that all the options of one decision share."""

from gintui.bots.masks import ALL_CARDS, POINTS, count, places
from gintui.bots.network.belief import (
    DEADWOOD_STEPS,
    DRAWN_NEXT,
    GINS_NEXT,
    IS_GIN_CARD,
    IS_LOOSE,
    IS_WANTED,
    KNOCKS_NEXT,
    THEIR_HAND,
)
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import BY_KNOCK, I_END, THEY_END, Stakes, big_gin_over_gin, gin_payoff


class Progress(Features):
    draws_left: float
    no_draw_left: float
    one_draw_left: float
    two_draws_left: float
    three_draws_left: float
    draws_over_10: float
    draws_over_16: float
    draws_over_21: float
    draws_over_25: float
    last_draw_is_theirs: float
    their_turns: float
    knock_limit: float
    only_gin: float
    last_discard_is_offered: float


class Threat(Features):
    their_takes: float
    their_loose_points: float
    draw_helps_them: float
    draw_gives_them_gin: float
    they_knock_next: float
    they_gin_next: float


class Payoffs(Features):
    """For one player ending the deal: how far each payoff is from the standard rules' plain points."""

    undercut_by_3: float
    tie: float
    knock_by_3: float
    knock_by_10: float
    knock_by_20: float
    knock_by_40: float
    gin_by_4: float
    gin_by_14: float
    gin_by_35: float
    big_gin_over_gin: float


CONTEXT_NAMES = (
    *Progress.names(),
    *Threat.names(),
    *(f"{whose}.{name}" for whose in ("my", "their") for name in Payoffs.names()),
    *(f"their_deadwood_at_most_{step}" for step in DEADWOOD_STEPS),
)
CONTEXT_WIDTH = len(CONTEXT_NAMES)
_THREAT_START = len(Progress.names())


def describe_context(seen: Seen, stakes: Stakes, odds: Row, row: Row) -> None:
    put(row, 0, _progress(seen, stakes))
    column = describe_threat(seen, odds, row)
    column = put(row, column, _payoffs(stakes, I_END, 1.0))
    column = put(row, column, _payoffs(stakes, THEY_END, -1.0))
    for step in range(len(DEADWOOD_STEPS)):
        row[column + step] = odds[THEIR_HAND + step]


def describe_threat(seen: Seen, odds: Row, row: Row) -> int:
    """Fills the only part of the context that depends on the hand, and returns the next column."""
    return put(row, _THREAT_START, _threat(seen, odds))


def _progress(seen: Seen, stakes: Stakes) -> Progress:
    left = seen.draws_left
    return Progress(
        draws_left=left / 29,
        no_draw_left=flag(left == 0),
        one_draw_left=flag(left == 1),
        two_draws_left=flag(left == 2),
        three_draws_left=flag(left == 3),
        draws_over_10=max(0, left - 10) / 19,
        draws_over_16=max(0, left - 16) / 13,
        draws_over_21=max(0, left - 21) / 8,
        draws_over_25=max(0, left - 25) / 4,
        last_draw_is_theirs=flag(left < 12 and left % 2 == 1) / 2,
        their_turns=min(seen.their_turns, 20) / 12,
        knock_limit=1 - stakes.knock_limit / 10,
        only_gin=flag(stakes.knock_limit == 0),
        last_discard_is_offered=flag(stakes.fiftieth_card) * max(0, 4 - left) / 4,
    )


def _threat(seen: Seen, odds: Row) -> Threat:
    loose_points = helps = gives_gin = 0.0
    for card in places(ALL_CARDS & ~(seen.hand | seen.pile)):
        loose_points += odds[IS_LOOSE + card] * POINTS[card]
        helps += odds[DRAWN_NEXT + card] * odds[IS_WANTED + card]
        gives_gin += odds[DRAWN_NEXT + card] * odds[IS_GIN_CARD + card]
    return Threat(
        their_takes=count(seen.their_takes) / 3,
        their_loose_points=loose_points / 30,
        draw_helps_them=4 * helps,
        draw_gives_them_gin=15 * gives_gin,
        they_knock_next=6 * odds[THEIR_HAND + KNOCKS_NEXT],
        they_gin_next=8 * odds[THEIR_HAND + GINS_NEXT],
    )


def _payoffs(stakes: Stakes, ender: int, sign: float) -> Payoffs:
    payoffs, knock = stakes.payoffs, ender + BY_KNOCK
    return Payoffs(
        undercut_by_3=(sign * payoffs[knock - 3] + 28) / 25,
        tie=(sign * payoffs[knock] + 25) / 25,
        knock_by_3=(sign * payoffs[knock + 3] - 3) / 15,
        knock_by_10=(sign * payoffs[knock + 10] - 10) / 15,
        knock_by_20=(sign * payoffs[knock + 20] - 20) / 20,
        knock_by_40=(sign * payoffs[knock + 40] - 40) / 25,
        gin_by_4=(sign * gin_payoff(stakes, ender, 4) - 29) / 20,
        gin_by_14=(sign * gin_payoff(stakes, ender, 14) - 39) / 20,
        gin_by_35=(sign * gin_payoff(stakes, ender, 35) - 60) / 35,
        big_gin_over_gin=min(3.0, sign * big_gin_over_gin(stakes, ender) / 25) if stakes.big_gin else 0.0,
    )

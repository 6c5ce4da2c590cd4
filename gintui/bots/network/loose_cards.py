"""The value network's inputs about each loose card: its prospects, and the danger of discarding it later."""

from gintui.bots.masks import NO_CARD, POINTS, RANK_COUNT, lowest
from gintui.bots.network.belief import IN_STOCK, IS_GIN_CARD, IS_LAID_OFF, IS_THROWN, IS_WANTED
from gintui.bots.network.rows import Features, Row, put
from gintui.engine.cards import ACES, LANE_WIDTH


class LooseCard(Features):
    present: float
    points: float
    set_outs: float
    run_outs: float
    outs_times_points: float
    outs_that_break_a_meld: float
    outs_thrown_next: float
    two_card_sets: float
    two_card_runs: float
    wanted: float
    laid_off: float
    gives_gin: float


class AllLoose(Features):
    all_wanted: float
    least_wanted: float
    points_laid_off: float
    two_card_melds: float
    points_without_prospects: float


SLOTS = 7
LOOSE_NAMES = (
    *AllLoose.names(),
    *(f"loose_{slot + 1}.{name}" for slot in range(SLOTS) for name in LooseCard.names()),
)
_SLOTS_START, _WIDTH = len(AllLoose.names()), len(LOOSE_NAMES)
_NO_RUN = NO_CARD, NO_CARD


def _partners(card: int) -> list[tuple[int, int]]:
    """The other two cards of the three sets and then the three runs of three that a card could be in."""
    suit, rank = divmod(card, LANE_WIDTH)
    low, middle, high = [other * LANE_WIDTH + rank for other in range(4) if other != suit]
    runs = [
        (card + first, card + second) if rank + first >= 0 and rank + second < RANK_COUNT else _NO_RUN
        for first, second in ((1, 2), (-1, 1), (-2, -1))
    ]
    return [(middle, high), (low, high), (low, middle), *runs]


_PARTNERS = [_partners(place) for place in range(4 * LANE_WIDTH)]


def describe_loose_cards(odds: Row, hand: int, loose: int, row: Row, start: int) -> None:
    """The highest cards get the slots."""
    wanted = laid_off = two_card_melds = without_outs = 0.0
    least_wanted, column, end = 1.0, start + _SLOTS_START, start + _WIDTH
    for rank in range(RANK_COUNT - 1, -1, -1):
        cards = loose & ACES << rank
        while cards:
            card = _describe(odds, hand, loose, lowest(cards))
            cards &= cards - 1
            wanted += card.wanted
            least_wanted = min(least_wanted, card.wanted)
            laid_off += card.laid_off * card.points
            two_card_melds += card.two_card_sets + card.two_card_runs
            without_outs += card.points * max(0.0, 1 - 2 * (card.set_outs + card.run_outs))
            if column < end:
                column = put(row, column, card)
    for empty in range(column, end):
        row[empty] = 0.0
    put(row, start, AllLoose(wanted / 2, least_wanted, laid_off, two_card_melds / 5, without_outs / 2))


def _describe(odds: Row, hand: int, loose: int, card: int) -> LooseCard:
    set_outs = run_outs = breaking = thrown = two_card_sets = two_card_runs = 0.0
    for way, (first, second) in enumerate(_PARTNERS[card]):
        if first == NO_CARD:
            continue
        is_set, has_first, has_second = way < 3, hand >> first & 1, hand >> second & 1
        if not has_first and not has_second:
            if is_set:
                two_card_sets += odds[IN_STOCK + first] * odds[IN_STOCK + second]
            else:
                two_card_runs += odds[IN_STOCK + first] * odds[IN_STOCK + second]
        elif has_first != has_second:
            held, needed = (first, second) if has_first else (second, first)
            in_stock = odds[IN_STOCK + needed]
            if loose >> held & 1:
                thrown += odds[IS_THROWN + needed]
                set_outs += in_stock * is_set
                run_outs += in_stock * (not is_set)
            else:
                breaking += in_stock
    points = POINTS[card] / 10
    return LooseCard(
        present=0.5,
        points=points,
        set_outs=set_outs / 2,
        run_outs=run_outs / 2,
        outs_times_points=points * (set_outs + run_outs) / 2,
        outs_that_break_a_meld=breaking / 2,
        outs_thrown_next=8 * thrown,
        two_card_sets=two_card_sets / 2,
        two_card_runs=two_card_runs / 2,
        wanted=2.0 * odds[IS_WANTED + card],
        laid_off=2.0 * odds[IS_LAID_OFF + card],
        gives_gin=4.0 * odds[IS_GIN_CARD + card],
    )

"""Makes up whole histories that fit a described position, because the networks read the order of events.

A history is built from its *offers*: the first upcard, and then each turn's discard. An offer was picked
up if that card is seen again later, and all the others are in the pile. In an eleven-card deal the first
offer is the non-dealer's first discard, and `first` is the stock's bottom card.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import exp
from random import Random

from gintui.bots.patterns import melding_pairs
from gintui.engine.cards import DECK, HAND_SIZE, Card, Cards, by_rank, check_distinct, without
from gintui.engine.errors import N_, GinError
from gintui.engine.history import History, SeenMove
from gintui.engine.moves import Verb
from gintui.engine.position import FULL_STOCK, PositionError, check_stock
from gintui.engine.rules import DEAD_STOCK, first_card_sets_terms, turns_up_a_card
from gintui.engine.solver import best_melds
from gintui.engine.view import View, opponent_takes
from gintui.study.positions import Described, Recorded

HISTORIES = 16
_ATTEMPTS = 3000
# By the number of melded cards: about how many draws a deal has had.
_USUAL_DRAWS = (3, 3, 3, 5, 7, 9, 10, 13, 15, 16, 16, 16)


def with_made_up_histories(position: Described) -> tuple[Described, list[View]]:
    """The position with likely values for what was left out, and its views after several histories."""
    if not turns_up_a_card(position.sheet.rules):
        position = position._replace(first=None)
    _check_cards(position)
    if position.sheet.is_over:
        raise PositionError(
            N_("A score must be under the target, {target}"), target=position.sheet.rules.target
        )
    rules = position.sheet.rules
    if len(position.hand) > HAND_SIZE and not position.took and {*position.theirs[-1:]} & {*position.hand}:
        position = position._replace(took=position.theirs[-1])
    # In order, so that the way in which a position was typed changes nothing.
    position = _with_stock(position._replace(hand=by_rank(position.hand), taken=by_rank(position.taken)))
    if not position.first and first_card_sets_terms(rules):
        # It sets the terms of the deal, so every history needs the same: if possible, plain ones.
        if rules.eleven_card_deal:
            firsts = [
                card for card in without(DECK, *_named(position)) if not melding_pairs(card, position.hand)
            ]
            firsts = firsts or list(without(DECK, *_named(position)) or DECK)
        else:
            firsts = [view.first_upcard for view in _views(position) if view.first_upcard]
        position = position._replace(first=max(firsts, key=lambda card: (card.suit != "S", card.points)))
    return position, _views(position)


def _with_stock(position: Described) -> Described:
    draws = _least_draws(position)
    stock = position.stock
    if stock is None:
        # A list of discards is taken to be whole, and then the first upcard is under it.
        usual = draws + (not (position.first or _deals_eleven(position)) and bool(draws))
        if not position.theirs and not position.mine:
            usual = max(usual, _USUAL_DRAWS[sum(map(len, best_melds(position.hand).melds))])
        # Each discard of one player's follows one of the other's, listed or not.
        longer = max(
            len(without(position.theirs, *position.hand)), len(without(position.mine, *position.taken))
        )
        usual = max(usual, 2 * longer - len(position.taken) - 1 - bool(position.upcard))
        stock = max(FULL_STOCK - usual, DEAD_STOCK + (not _has_drawn(position)))
    has_last_offer = position.sheet.rules.fiftieth_card or _has_drawn(position)
    low, high = DEAD_STOCK + (not has_last_offer), FULL_STOCK - _has_drawn(position)
    check_stock(stock, low, high)
    if FULL_STOCK - stock < draws:
        raise PositionError(
            N_("There are more discards than a stock of {stock} allows: it can have {most} cards at most"),
            stock=stock,
            most=max(FULL_STOCK - draws, 0),
        )
    return position._replace(stock=stock)


def _views(position: Described) -> list[View]:
    rng = Random(0)
    attempts = (_attempt(position, rng, number / _ATTEMPTS) for number in range(_ATTEMPTS))
    if views := list(islice(filter(None, attempts), HISTORIES)):
        return views
    raise PositionError(N_("No deal leads to this position: check the stock against the discards"))


def as_remembered(position: Described, view: View) -> View:
    """The view without the discards that were made up, which the player counts as live cards."""
    named = {*_named(position)}
    events = tuple(event for event in view.events if event.card is None or event.card in named)
    first = view.first_upcard if view.first_upcard in (None, *named) else position.hand[0]
    return replace(view, events=events, first_upcard=first)


def _has_drawn(position: Described) -> bool:
    is_dealt = _deals_eleven(position) and position.stock == FULL_STOCK
    return len(position.hand) > HAND_SIZE and not (position.took or is_dealt)


def _deals_eleven(position: Described) -> bool:
    return position.sheet.rules.eleven_card_deal


def _first_offer(position: Described) -> Card | None:
    return None if _deals_eleven(position) else position.first


def _named(position: Described) -> Cards:
    singles = filter(None, (position.upcard, position.first))
    return (*position.hand, *position.taken, *position.theirs, *position.mine, *singles)


def _least_draws(position: Described) -> int:
    """Each draw leaves one more card in the pile."""
    pile = {*_named(position._replace(first=_first_offer(position)))} - {*position.hand, *position.taken}
    return max(len(pile) - bool(position.upcard), int(_has_drawn(position)))


def _check_cards(position: Described) -> None:
    hand, upcard, theirs = position.hand, position.upcard, position.theirs
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise PositionError(N_("A hand is 10 cards, or 11 before the discard, not {count}"), count=len(hand))
    # A card may be in two parts only if one player discarded it and the other picked it up.
    earlier = theirs[:-1] if theirs[-1:] == (upcard,) else theirs
    upcards = filter(None, [upcard])
    for cards in ((*hand, *position.taken, *upcards), (*hand, *position.mine), (*theirs, *position.taken)):
        check_distinct(cards)
    check_distinct((*earlier, *filter(None, [upcard])))
    if position.first and _deals_eleven(position):
        check_distinct((*{*_named(position._replace(first=None))}, position.first))
    if len(hand) == HAND_SIZE and not upcard:
        raise PositionError(N_('With 10 cards, name the upcard, as in "upcard 7D"'))
    if len(hand) > HAND_SIZE and upcard:
        raise PositionError(N_("With 11 cards you are to discard, so there is no upcard to name"))
    if position.took and (len(hand) == HAND_SIZE or position.took not in hand):
        raise PositionError(
            N_(
                '"took" is your own last pickup, so {card} must be among 11 in hand.'
                ' The opponent\'s are "taken"'
            ),
            card=position.took,
        )
    if len(position.taken) > HAND_SIZE:
        raise PositionError(N_("The opponent cannot hold {count} taken cards"), count=len(position.taken))


def _attempt(position: Described, rng: Random, effort: float) -> View | None:
    offers = _offers(position, rng, effort)
    if offers is None:
        return None
    recorded = _recorded(position, offers, rng)
    with suppress(GinError):
        view = recorded.view() if recorded else None
        return view if view and _fits(view, position) else None
    return None


def _fits(view: View, position: Described) -> bool:
    assert view.decision
    found = by_rank(view.hand), by_rank(opponent_takes(view)), view.stock_count, view.decision.just_taken
    has_upcard = position.upcard in (None, view.upcard)
    return has_upcard and found == (position.hand, position.taken, position.stock, position.took)


def _offers(position: Described, rng: Random, effort: float) -> list[Card] | None:
    """The last is the opponent's. The more attempts have failed, the more forgotten takes it supposes."""
    assert position.stock
    top, held = position.upcard or position.took, {*position.hand, *position.taken}
    theirs, mine = list(without(position.theirs, *filter(None, [top]))), list(position.mine)
    melded = [card for meld in best_melds(position.hand).melds for card in meld]
    mine_too, theirs_too = list(without(position.taken, *mine)), list[Card]()
    while rng.random() < min(0.25 + 4 * effort, 0.8):
        # The player took a card that it holds or has since discarded, or the opponent took and discarded one.
        if effort > 0.02 and theirs and rng.random() < 0.5:
            mine_too.append(rng.choice(theirs))
        else:
            theirs_too.append(
                rng.choice([*melded * 4, *position.hand] if effort < 0.02 else [*position.hand, *mine])
            )
    for cards, more in ((theirs, theirs_too), (mine, mine_too)):
        for card in dict.fromkeys(without(tuple(more), *cards, *filter(None, [top, position.first]))):
            cards.insert(rng.randint(0, len(cards)), card)
    theirs += filter(None, [top])
    first, has_upcard = _first_offer(position), not _deals_eleven(position)
    resident = {*theirs, *mine, *filter(None, [first])} - held
    pile = FULL_STOCK - position.stock + bool(position.upcard)
    if has_upcard and not first and (pile == len(resident) or rng.random() < 0.15):
        # No forgotten card is the first upcard, so the earliest of the named ones is.
        if not (lists := [cards for cards in (theirs, mine) if cards]):
            return None
        first = rng.choice(lists).pop(0)
    elif rng.random() < 0.7:
        # The first upcard may have been listed as a discard.
        theirs, mine = (cards[cards[:1] == [first] :] for cards in (theirs, mine))
    fillers = pile - len(resident) - (has_upcard and not first)
    turns = len(theirs) + len(mine) + fillers
    spare = (turns + 1) // 2 - len(theirs), turns // 2 - len(mine)
    if fillers < 0 or min(spare) < 0:
        return None
    # The discards that are remembered are taken to be the latest.
    slots: list[Card | None] = [first] * has_upcard + [None] * turns
    for last, cards in ((-1, theirs), (-2, mine)):
        for index, card in enumerate(reversed(cards)):
            slots[last - 2 * index] = card
    return list(_filled(position, slots, rng))


def _filled(position: Described, slots: list[Card | None], rng: Random) -> Iterator[Card]:
    """A forgotten discard is more likely high, early on, and of no use to either player."""
    unseen = list(without(DECK, *_named(position)))
    theirs = _melds_of_takes(position.taken, tuple(unseen), rng)
    useful = (any(melding_pairs(card, hand) for hand in (position.hand, theirs)) for card in unseen)
    weights = [
        0.001 if card in theirs else 0.03 if fits else 1.0 for card, fits in zip(unseen, useful, strict=True)
    ]
    for turn, card in enumerate(slots):
        if card is None:
            leaning = 0.3 * max(1 - turn / 16, 0) if turn or _deals_eleven(position) else 0
            chances = [
                weight * exp(leaning * each.points) for each, weight in zip(unseen, weights, strict=True)
            ]
            (index,) = rng.choices(range(len(unseen)), chances)
            card, _ = unseen.pop(index), weights.pop(index)
        yield card


def _melds_of_takes(taken: Cards, unseen: Cards, rng: Random) -> Cards:
    """The taken cards, and two that each may have been taken for. Those are then not in the pile."""
    melded: set[Card] = set()
    for card in taken:
        if card not in melded and (pairs := melding_pairs(card, without((*taken, *unseen), card, *melded))):
            # Two takes that fit one meld are most likely in it.
            (pair,) = rng.choices(pairs, [10 ** len({*pair} & {*taken}) for pair in pairs])
            melded |= {card, *pair}
    return by_rank({*taken, *melded})


def _recorded(position: Described, offers: list[Card], rng: Random) -> Recorded | None:
    """Undoes the turns from the last, to find the hand that was dealt."""
    held, turns = {*position.hand, *position.taken}, len(offers) - 1
    is_picked_up = [card in held or card in offers[index + 1 :] for index, card in enumerate(offers)]
    hand, moves = set(position.hand), list[SeenMove]()
    for turn in range(turns, -1, -1):
        # Turn n answers offer n, and the last turn is the player's, which is not over.
        is_mine, discard = (turns - turn) % 2 == 0, offers[turn + 1] if turn < turns else None
        if discard is None and position.upcard:
            continue
        hand |= {discard} if discard and is_mine else set()
        if is_picked_up[turn]:
            pick_up, card = SeenMove(Verb.TAKE), offers[turn]
        else:
            drawable = sorted(hand.difference(offers[: turn + 1]))
            if is_mine and not drawable:
                return None
            card = rng.choice(drawable) if is_mine else offers[turn]
            pick_up = SeenMove(Verb.DRAW, card if is_mine else None)
        hand -= {card} if is_mine else set()
        moves[:0] = [pick_up, *([SeenMove(Verb.DISCARD, discard)] if discard else [])]
    moves_first, is_dealer = turns % 2 == 0, position.is_dealer
    if _deals_eleven(position):
        # The dealer answers the first offer.
        hand |= set() if moves_first else {*offers[:1]}
        discards = [SeenMove(Verb.DISCARD, card) for card in offers[:1]]
        history = History(tuple(sorted(hand)), position.first, (*discards, *moves))
        return Recorded(position.sheet, moves_first, history) if is_dealer in (None, moves_first) else None
    is_dealer = not moves_first if is_dealer is None else is_dealer
    # Both passed before a first draw, and the non-dealer before the dealer's take or choice.
    passes = 2 if moves and moves[0].verb is Verb.DRAW else int(is_dealer == moves_first)
    history = History(tuple(sorted(hand)), offers[0], (*[SeenMove(Verb.PASS)] * passes, *moves))
    return Recorded(position.sheet, is_dealer, history)

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gintui import Card, GinError, IllegalMove, Rules, parse_cards
from gintui.bots import casual
from gintui.engine.cards import DECK, spell, without
from gintui.engine.decision import Phase
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb, parse_melds
from gintui.engine.position import Position, sheet_with_scores
from gintui.engine.rules import PRESETS
from gintui.engine.scoring import SEATS
from gintui.engine.solver import after_discard, best_melds
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from tests.support.matches import (
    DEFENDER,
    KNOCK,
    KNOCKER,
    dealt,
    played,
    random_positions,
    saved,
    with_hidden_cards_moved,
)
from tests.support.positions import POSITIONS

RULES = {name: Rules(name) for name in PRESETS} | {"house": Rules(knock_limit=1, fiftieth_card=True)}
RULES |= {
    "eleven": Rules(eleven_card_deal=True),
    "bottom": Rules("oklahoma", eleven_card_deal=True, layoff_on_gin=True),
}
every_rule_set = pytest.mark.parametrize("rules", [*RULES, "rare"])


@cache
def points_in_play(rules):
    """Each point of two random deals with the match at the end of its deal, or else the rare points."""
    if rules == "rare":
        matches = [record.match for record in POSITIONS.values() if record.match.turn is not None]
        big_gin = POSITIONS["big_gin_in_hand"].match
        matches.append(big_gin.apply(big_gin.current.decision.big_gin()))
        # The card put face down is one that the knocker took.
        matches.append(
            dealt(
                KNOCKER,
                DEFENDER,
                "take",
                "discard QH",
                "draw",
                "discard 7D",
                "take",
                KNOCK.replace("QH", "JH"),
                upcard="JH",
                stock="7D",
            )
        )
        return [(match, finished(match)) for match in matches]
    matches = list(random_positions(RULES[rules], Random(rules), most_deals=2))
    ends = {len(match.deals): match for match in matches}
    return [(match, ends[len(match.deals)]) for match in matches if match.turn is not None]


def finished(match):
    while match.turn is not None:
        match = match.apply(casual.choose(match.view(match.turn), Random(0)))
    return match


@cache
def seen_points(rules):
    return [
        (Position.of(match.view(seat)), match, end) for match, end in points_in_play(rules) for seat in SEATS
    ]


def freely_guessed(rules):
    """Not where the opponent must knock, since few hands would let it."""
    return [
        (position, match)
        for position, match, _ in seen_points(rules)
        if position.seat == match.turn or not match.current.decision.must_knock
    ]


def true_cards(position, match):
    return match.current.hands[1 - position.seat], match.current.stock


def is_legal(match, move):
    try:
        match.current.decision.check(move)
    except IllegalMove:
        return False
    return True


def test_the_sample_has_every_phase():
    phases = {match.current.phase for rules in (*RULES, "rare") for match, _ in points_in_play(rules)}
    assert phases == set(Phase) - {Phase.OVER}


@every_rule_set
def test_the_legal_moves_are_those_that_the_engine_accepts(rules):
    for position, match, _ in seen_points(rules):
        hand, tried = position.hand, [PASS, TAKE, DRAW]
        if position.seat != match.turn:
            assert (position.legal_moves(), position.decision) == ((), None)
            continue
        if position.phase is Phase.DEFEND:
            tried.append(match.current.decision.best_defence())
        if len(hand) == 11:
            tried.append(Move(Verb.BIG_GIN, None, best_melds(hand).melds))
            tried += [Move(Verb.DISCARD, card) for card in hand]
            tried += [Move(Verb.KNOCK, card, after_discard(hand, card).melds) for card in hand]
        legal = [move for move in tried if is_legal(match, move)]
        assert legal
        assert sorted(map(str, position.legal_moves())) == sorted(map(str, legal))
        assert position.decision == match.current.decision


@every_rule_set
def test_it_is_the_same_wherever_the_hidden_cards_are(rules):
    rng = Random(1)
    for position, match in freely_guessed(rules):
        other = with_hidden_cards_moved(match, position.seat, rng)
        assert Position.of(other.view(position.seat)) == position
        hidden = {*true_cards(position, match)[0], *match.current.hidden_stock, match.current.face_down}
        assert set(position.unseen) == hidden - {*position.opponent_known, position.face_down, None}


def state(match):
    deal = match.current
    hands = [sorted(hand) for hand in deal.hands]
    return (
        hands,
        deal.stock,
        deal.pile,
        deal.turn,
        deal.phase,
        deal.takes_in_a_row,
        deal.face_down,
        match.sheet,
    )


@every_rule_set
def test_the_true_hidden_cards_give_a_deal_that_plays_on_identically(rules):
    for position, match, end in seen_points(rules):
        rest = end.current.moves[len(match.current.moves) :]
        for each in (position, replace(position, history=None)):
            rebuilt = each.match(*true_cards(position, match))
            assert state(rebuilt) == state(match)
            assert state(played(rebuilt, *rest)) == state(end)


@every_rule_set
def test_any_guess_that_fits_gives_the_seat_the_same_view(rules):
    rng = Random(2)
    for position, match in freely_guessed(rules):
        unseen = rng.sample(position.unseen, len(position.unseen))
        missing = position.opponent_count - len(position.opponent_known)
        theirs, stock = (
            (*position.opponent_known, *unseen[:missing]),
            [*unseen[missing:][: position.stock_count - len(position.shown_stock)], *position.shown_stock],
        )
        guessed = position.match(theirs, stock)
        assert guessed.view(position.seat) == replace(match.view(position.seat), deal_number=1)
        assert (sorted(true_cards(position, guessed)[0]), list(guessed.current.stock)) == (
            sorted(theirs),
            stock,
        )


def test_a_first_deal_built_with_its_history_can_be_saved():
    position = Position.of(POSITIONS["open_discards"].match.view(0))
    record = saved(position.match(position.unseen[:10], position.unseen[10:]))
    assert decode(encode(record)) == record


def typed(**changes):
    """The middle of a deal, from its parts, with most of the discards forgotten."""
    parts = {
        "sheet": sheet_with_scores(Rules(), (27, 46)),
        "seat": 0,
        "dealer": 1,
        "turn": 0,
        "phase": Phase.DISCARD,
        "hand": "AS AH AD 7S 7H 7C 2C 3C 5S 6H QC",
        "first_upcard": Card("KS"),
        "pile": "KS KD 9H JC TS",
        "opponent_known": "QD 5C",
        "stock_count": 12,
    } | changes
    return Position(
        **{key: parse_cards(part) if isinstance(part, str) else part for key, part in parts.items()}
    )


def guess(position):
    return position.opponent_known + position.unseen[:8], position.unseen[8:20]


def test_a_position_from_its_parts_is_played_on_to_the_end_of_the_match():
    position = typed()
    assert (len(position.unseen), len(position.legal_moves())) == (34, 11)
    assert (position.view().new_card, position.view().draws_left) == (Card("QC"), 10)
    match = position.match(*guess(position))
    deal = match.current
    assert sorted((*deal.hands[0], *deal.hands[1], *deal.stock, *deal.pile)) == sorted(DECK)
    assert (spell(deal.pile[-5:]), match.scores) == ("KS KD 9H JC TS", (27, 46))
    rng, match = Random(1), finished(match)
    while match.winner is None:
        match = finished(match.deal(rng.sample(DECK, 52)))
    assert match.sheet.settlement.shutout == (0, 0)


def test_the_first_upcard_of_a_position_sets_the_oklahoma_limit_and_the_doubling():
    view = typed(sheet=sheet_with_scores(Rules("oklahoma"), (0, 0)), first_upcard=Card("5S")).view()
    assert (view.knock_limit, view.doubled) == (5, True)


TEN = "AS AH AD 7S 7H 7C 2C 3C 5S 6H"
TO_DRAW = {"phase": Phase.DRAW, "hand": TEN}
OPENING = {"phase": Phase.OFFER, "hand": TEN, "stock_count": 31, "pile": "KS", "opponent_known": ""}
KNOCKED = {"phase": Phase.DEFEND, "hand": TEN, "opponent_known": "4S 4H 4D 8C 9C TC JD QD 2D 3D"}
FIFTIETH = sheet_with_scores(Rules(fiftieth_card=True), (0, 0))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"turn": 2}, "There is no seat 2"),
        ({"sheet": sheet_with_scores(Rules(), (100, 0))}, "The match is over"),
        ({"sheet": POSITIONS["showdown"].match.sheet, "dealer": 0}, "Seat 1 must deal"),
        ({"phase": Phase.OVER}, "The deal is over"),
        ({"hand": TEN}, "The hand must have 11 cards at this point, not 10"),
        ({"phase": Phase.DRAW}, "The hand must have 10 cards at this point, not 11"),
        ({"stock_count": 31}, "The stock must have 2-30 cards at this point, not 31"),
        (TO_DRAW | {"stock_count": 2}, "The stock must have 3-31 cards at this point, not 2"),
        ({"stock_count": 2, "just_taken": Card("QC")}, "The stock must have 3-31 cards"),
        (OPENING | {"stock_count": 30}, "The stock must have 31 cards"),
        (OPENING | {"opponent_known": "QD"}, "The opponent must have 0 known cards"),
        (OPENING | {"phase": Phase.STOCK_ONLY, "dealer": 0}, "the non-dealer draws"),
        (OPENING | {"first_upcard": Card("AS")}, "The first upcard, AS, is missing"),
        (TO_DRAW | {"phase": Phase.LAST_OFFER, "stock_count": 2}, "do not offer the last discard"),
        ({"stock_count": 28}, "The pile must have 0-3 cards at this point, not 5"),
        (TO_DRAW | {"pile": ""}, "The pile must have 1-20 cards at this point, not 0"),
        ({"opponent_known": "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD"}, "must have 0-10 known cards"),
        (TO_DRAW | {"takes_in_a_row": 50}, "There must be 0-49 takes in a row"),
        ({"opponent_known": "AS"}, "AS is there twice"),
        ({"first_upcard": Card("2D")}, "The first upcard, 2D, is missing"),
        ({"just_taken": Card("QD")}, "QD was just taken, so it must be in the hand"),
        (TO_DRAW | {"just_taken": Card("AS")}, "AS was just taken, so it must be in the hand"),
        ({"sheet": FIFTIETH, "stock_count": 2, "just_taken": Card("QC")}, "QC can be taken only to knock"),
        ({"face_down": Card("2D")}, "Nobody has knocked"),
        (KNOCKED | {"opponent_known": "QD"}, "The opponent must have 10 known cards"),
        (KNOCKED | {"knock_melds": parse_melds("4S 4H 4D / 8C 9C TC")}, "Deadwood of 25 is too much"),
        (KNOCKED | {"knock_melds": parse_melds("JD QD 2D")}, "neither a set nor a run"),
        (KNOCKED | {"opponent_known": KNOCKED["opponent_known"] + " 4C"}, "no Big Gin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_position_is_refused_with_its_cause(changes, cause):
    with pytest.raises(GinError, match=cause):
        typed(**changes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda hand, stock: (hand[:-1], stock),
            "The opponent's hand must have 10 cards at this point, not 9",
        ),
        (lambda hand, stock: (hand, stock[1:]), "The stock must have 12 cards at this point, not 11"),
        (lambda hand, stock: ((*hand[1:], stock[0]), (*stock[1:], hand[0])), "QD is known to be in the opp"),
        (lambda hand, stock: (hand, (*stock[1:], hand[0])), "QD is there twice"),
        (lambda hand, stock: (hand, (*stock[1:], Card("KS"))), "KS is there twice"),
        (lambda hand, stock: ((*hand[:-1], Card("AS")), stock), "AS is there twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_guess_that_does_not_fit_is_refused_with_its_cause(spoil, cause):
    with pytest.raises(GinError, match=cause):
        typed().deal(*spoil(*guess(typed())))


def test_an_opponent_who_took_the_last_discard_must_be_guessed_a_knock():
    position = Position.of(POSITIONS["must_knock"].match.view(1))
    for each in (position, replace(position, history=None)):
        with pytest.raises(GinError, match="7D can be taken only to knock"):
            each.deal((Card("7D"), *position.unseen[1:-1]), (position.unseen[0], position.unseen[-1]))


def test_a_history_of_another_position_is_refused():
    position = Position.of(POSITIONS["draw"].match.view(0))
    with pytest.raises(GinError, match="The history does not lead to this position"):
        replace(position, hand=(*without(position.hand, position.hand[0]), position.unseen[-1])).view()


@pytest.mark.parametrize(
    ("match", "cause"), [(POSITIONS["drawn"].match, "deal is over"), (dealt().resign(0), "match is over")]
)
def test_only_a_deal_in_play_has_a_position(match, cause):
    with pytest.raises(GinError, match=cause):
        Position.of(match.view(0))

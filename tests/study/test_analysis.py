from random import Random

import pytest

from gintui import Card, GinError, Player, Rules, analyse, parse_cards, save
from gintui.engine.decision import Phase
from gintui.engine.match import positions
from gintui.engine.moves import Verb
from gintui.engine.rules import PRESETS
from gintui.engine.view import opponent_takes
from gintui.play.arena.protocol import write_request
from gintui.review.move_costs import advise
from gintui.study import histories
from gintui.study.notation import parse_position, spell_position
from gintui.study.positions import Described, Recorded
from tests.support.commands import run_here
from tests.support.matches import (
    DEFENDER,
    KNOCK,
    KNOCKER,
    NEAR_GIN,
    NORTH,
    SCATTERED,
    dealt,
    random_positions,
    saved,
    with_hidden_cards_moved,
)
from tests.support.positions import SIX_DEALS

HAND = "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC"
TEN = HAND.removesuffix(" QC")
LINE = f"{HAND}; taken QD 5C; theirs KS 9H TS 3D; mine KD JC; stock 12; score 27-46"
RULES = [*map(Rules, PRESETS), Rules("oklahoma", fiftieth_card=True, big_gin_bonus=31)]


def in_play(rules, seed, most_deals=2):
    return [match for match in random_positions(rules, Random(seed), most_deals) if match.turn is not None]


def test_a_typed_position_ranks_every_legal_move_and_its_line_gives_the_same_again():
    analysis = analyse(LINE)
    losses = [move.loss for move in analysis.moves]
    assert {move.move for move in analysis.moves} == {f"discard {card}" for card in HAND.split()[1:]}
    assert (losses, losses[0]) == (sorted(losses), 0)
    assert analyse(analysis.position) == analysis


def test_the_way_that_a_position_is_typed_changes_nothing():
    typed = "Score: 27 – 46;; ＭＩＮＥ k♦, j♣\nSTOCK=12; theirs ks 9h 10s 3d; taken 5c Qd;"
    typed += " hand Q♣ 6♥ 5♠ 2-3C 7SHC ASHD;"
    assert analyse(typed) == analyse(LINE)


@pytest.mark.parametrize("between", [", ", ",", ",\r\n  "])
def test_commas_may_separate_the_parts(between):
    assert parse_position(LINE.replace("; ", between)) == parse_position(LINE)


@pytest.mark.parametrize(
    ("line", "stated"),
    [
        (HAND, "; stock 21; score 0-0; rules standard"),
        (f"{HAND}; theirs KS QH; mine KD", "; stock 27; "),
        (f"{HAND}; rules Oklahoma target = 200", "; rules oklahoma target=200"),
        (f"{HAND}; rules big_gin_bonus=40, shutout=none", "; rules standard big_gin_bonus=40 shutout=none"),
        (f"{HAND}; rules hollywood; score 30-0 10-0 0-0", "; score 30-0 10-0 0-0; "),
    ],
)
def test_the_answer_states_what_it_assumed(line, stated):
    assert stated in analyse(line).position


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        (f"{TEN}; upcard 4C", {"take", "draw"}),
        (f"{TEN}; upcard 4C; stock 31", {"take", "pass"}),
        (f"{TEN}; upcard 4C; stock 31; dealer me", {"take", "pass"}),
        (f"{TEN}; upcard 4C; stock 31; taken KD", {"take", "draw"}),
        (f"{TEN}; upcard KC; stock 2; rules fiftieth_card=true", {"pass"}),
    ],
)
def test_the_moves_with_ten_cards(line, moves):
    assert {move.move for move in analyse(line).moves} == moves


def test_a_card_just_taken_cannot_go_and_the_first_upcard_sets_the_limit():
    def knocks(parts):
        moves = analyse(f"hand AS AH AD 7S 7H 7C 2C 3C 4C 6H QC; {parts}").moves
        return {move.move.partition(":")[0] for move in moves if move.move.startswith("knock")}

    assert knocks("rules oklahoma; first 9D") == {"knock QC"}
    assert (knocks("took QC"), knocks("rules oklahoma; first 5D")) == ({"knock 6H"}, set())


def test_a_pickup_makes_its_neighbour_dearer():
    def loss(parts):
        return next(
            each.loss for each in analyse(f"{HAND}; stock 16; {parts}").moves if each.move == "discard QC"
        )

    assert loss("taken QD QH") > loss("theirs QD QH") + 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "needs a hand"),
        (f"{TEN} AS", "A♠ is there twice"),
        (f"{TEN}; upcard AS", "A♠ is there twice"),
        (f"{HAND}; taken QC", "Q♣ is there twice"),
        (f"{HAND}; mine QC", "Q♣ is there twice"),
        (f"{HAND}; theirs KS KS", "K♠ is there twice"),
        (f"{HAND}; theirs KS; taken KS", "K♠ is there twice"),
        (f"{HAND} KS", "not 12"),
        (TEN, "name the upcard"),
        (f"{HAND}; upcard KS", "no upcard to name"),
        (f"{TEN}; upcard KS KH", "one card, not 2"),
        (f"{HAND}; took KS", "must be among 11 in hand"),
        (f"{HAND}; theirs KS QH 9D; mine KD JC; stock 28", "more discards than a stock of 28 allows"),
        (f"{HAND}; stock 31", "2-30 cards"),
        (f"{HAND}; stock 0", "2-30 cards"),
        (f"{TEN}; upcard KS; stock 2", "3-31 cards"),
        (f"{HAND}; stock many", "number of cards"),
        (f"{HAND}; taken 2-3-4-5-6-7-8-9-T-J-QD", "cannot hold 11"),
        (f"{HAND}; score 100-3", "under the target, 100"),
        (f"{HAND}; score 27", "27-46"),
        (f"{HAND}; rules gin", "preset must be one of"),
        (f"{HAND}; rules standard target", "like target=50"),
        (f"{HAND}; dealer north", "me or them"),
        (f"{HAND}; pile KS", "not a part"),
        (f"{HAND}; {HAND}", "there twice"),
        (f"{HAND}; moves p", "cannot go with"),
        (f"dealt {SCATTERED}", "needs the parts"),
        (f"dealt {SCATTERED}; first 7D; dealer them; moves p x", "not a move"),
        (f"dealt {SCATTERED}; first 7D; dealer them; moves p", "not the turn"),
        (f"dealt {SCATTERED}; first 7D; dealer them; moves t -7D", "move 2"),
        (f"dealt {SCATTERED}; first 7D; dealer me; knock 7D 7S 7H", "cannot show"),
        pytest.param("hand " + "AS " * 200, "500 characters", id="long part"),
        pytest.param("moves " + "p " * 10_000, "20000 characters", id="long line"),
    ],
)
def test_an_impossible_position_gets_one_line_with_the_cause(capsys, line, cause):
    assert run_here(capsys, "analyse", line).refused_with(cause)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)))
def test_a_real_positions_line_names_no_hidden_card_and_gives_the_coachs_figures(rules, seed):
    rng, every = Random(seed), in_play(rules, seed)
    for match in (*rng.sample(every, min(2, len(every))), every[-1]):
        analysis, advice = analyse(match), advise(match.view(match.turn))
        assert analyse(analysis.position) == analysis
        if match.current.phase is not Phase.DEFEND:
            assert analyse(with_hidden_cards_moved(match, match.turn, rng)) == analysis
        assert [move.loss for move in analysis.moves] == pytest.approx(
            [each.cost for each in advice.options], abs=0.01
        )
        assert analysis.moves[0].points == pytest.approx(advice.options[0].expected, abs=0.01)
        for move in analysis.moves:
            match.apply(move.move)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES * 2)))
def test_whatever_is_remembered_of_a_real_deal_some_history_fits_it(rules, seed):
    rng = Random(seed)
    every = [
        each for each in in_play(rules, seed) if each.current.phase not in (Phase.DEFEND, Phase.STOCK_ONLY)
    ]
    for match in rng.sample(every, min(6, len(every))):
        view, remembered = match.view(match.turn), rng.choice((0, 2, 52))
        discards = {event.card: event.seat for event in view.events if event.verb is Verb.DISCARD}
        theirs, mine = (
            tuple(card for card in match.current.pile if discards.get(card) == seat)[::-1][:remembered][::-1]
            for seat in (view.opponent, view.seat)
        )
        upcard, took = None if view.new_card else view.upcard, view.decision.just_taken
        sheet, taken = Recorded.of(view).sheet, opponent_takes(view)
        typed = Described(sheet, view.hand, upcard, took, taken, theirs, mine, view.stock_count)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(histories, "HISTORIES", 2)
            _, views = histories.with_made_up_histories(parse_position(spell_position(typed)))
        for each in views:
            assert ({*each.hand}, each.stock_count) == ({*view.hand}, view.stock_count)
            assert (each.decision.just_taken, upcard and each.upcard) == (took, upcard)
            assert {*theirs, *mine} <= {each.first_upcard, *(event.card for event in each.events)}


def test_made_up_discards_do_not_count_against_the_live_cards():
    position, views = histories.with_made_up_histories(parse_position(f"{HAND}; theirs KS; stock 5"))
    shown = histories.as_remembered(position, views[0])
    cards = {shown.first_upcard, *filter(None, (event.card for event in shown.events))}
    assert cards - {*parse_cards(HAND[5:])} == {Card("KS")}


def test_a_defence_is_priced_against_the_deadwood_shown():
    knocked = dealt(KNOCKER, DEFENDER, "take", KNOCK)
    (move,) = analyse(analyse(knocked).position).moves
    assert -move.points == knocked.apply(move.move).scores[0]


def test_the_command_takes_a_match_a_line_or_a_request(capsys, folders):
    save(saved(SIX_DEALS), folders.save_path("m"))
    match = positions(SIX_DEALS, 2)[7]
    (found,) = run_here(capsys, "analyze", "m", "--deal", 2, "--move", 7, "--json").objects
    assert [move["move"] for move in found["moves"]] == [move.move for move in analyse(match).moves]
    lines = f"{found['position']}\r\n\nhand AS\n".encode() + write_request(match.view(match.turn))
    ran = run_here(capsys, "analyse", "-", "--json", stdin=lines)
    assert (ran.status, ran.objects[::2], ran.objects[1]["line"]) == (1, [found, found], 3)
    text = run_here(capsys, "analyse", "--ascii", found["position"]).out
    assert (text.splitlines()[0], text.isascii()) == (found["position"], True)
    assert len(text.splitlines()) == len(found["moves"]) + 5


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "Say which position"),
        ("--deal 7", "the last is deal 6"),
        ("--deal 1 --move 999", "moves, not 999"),
        ("--deal 1 --move -1", "moves, not -1"),
        (f"--deal 1 --move {len(SIX_DEALS.deals[0].moves)}", "deal is over"),
    ],
)
def test_a_position_that_the_match_lacks(capsys, folders, flags, cause):
    save(saved(SIX_DEALS), folders.save_path("m"))
    assert run_here(capsys, "analyse", "m", *flags.split()).refused_with(cause)


@pytest.mark.parametrize(("level", "statuses"), [("casual", [0, 1]), (None, [1, 1])])
def test_a_deal_in_play_is_open_only_to_a_person_who_plays_the_computer(capsys, folders, level, statuses):
    save(saved(dealt(NEAR_GIN, SCATTERED, "pass"), (NORTH, Player("South", level))), folders.save_path("m"))
    assert [run_here(capsys, "analyse", "m", "--move", move).status for move in (0, 1)] == statuses


@pytest.mark.parametrize("rollouts", [-1, 100_001])
def test_the_number_of_rollouts_has_a_limit(rollouts):
    with pytest.raises(GinError, match="from 0 to 100000"):
        analyse(LINE, rollouts)


@pytest.mark.deep
def test_rollouts_add_errors_that_shrink_and_outcomes_that_sum_to_one(capsys):
    few, many = (
        run_here(capsys, "analyse", LINE, "--json", "--rollouts", count).objects[0] for count in (40, 400)
    )
    for found in (few, many):
        assert (found["moves"][0]["loss"], found["moves"][0]["error"], len(found["moves"])) == (0, 0, 11)
        for move in found["moves"]:
            assert list(move["outcomes"]) == ["gin", "knock", "undercut", "lost", "drawn"]
            assert sum(move["outcomes"].values()) == pytest.approx(1, abs=0.001)
    assert sum(move["error"] for move in many["moves"]) < sum(move["error"] for move in few["moves"]) / 2
    assert run_here(capsys, "analyse", LINE, "--json", "--rollouts", 40).objects == [few]
    assert "Undercut" in run_here(capsys, "analyse", LINE, "--rollouts", 1).out
    (defence,) = analyse(dealt(KNOCKER, DEFENDER, "take", KNOCK), rollouts=1).moves
    assert (defence.error, defence.outcomes["lost"]) == (0, 1)

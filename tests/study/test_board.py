"""The board's variations, its draft of a position, and its rollouts."""

from dataclasses import replace
from random import Random

import pytest

from gintui import Card, GinError, Rules, analyse, parse_cards
from gintui.bots.network.stakes import win_chance
from gintui.engine.match import positions
from gintui.engine.moves import parse_move
from gintui.engine.position import sheet_with_scores
from gintui.review.deep.process import WorkerProcess
from gintui.review.results import Rolled
from gintui.study import histories
from gintui.study.board.draft import Draft, Part
from gintui.study.board.rollout import BoardRollout
from gintui.study.board.variations import decision_after, line_played, node_of_position
from gintui.study.candidates import candidates, pooled, with_rollout
from gintui.study.notation import parse_position, spell_position
from gintui.study.positions import Described, Recorded
from tests.support.fake_rollouts import FakeRunner
from tests.support.matches import dealt, random_move
from tests.support.positions import SIX_DEALS, TYPED

STEPS = positions(SIX_DEALS, 2)


def node_in_deal(steps, moves, seat):
    return decision_after(line_played(steps, seat), moves)


def studied(line):
    node = node_of_position(parse_position(line))
    node.study()
    return node


def test_the_line_that_was_played_has_each_decision_of_the_seat_and_the_result():
    node = node_in_deal(STEPS, 3, 1)
    assert [each.view for each in node.path()] == [step.view(1) for step in STEPS if step.turn != 0]
    assert len(node.view.events) == min(
        moves for moves, step in enumerate(STEPS) if moves >= 3 and step.turn == 1
    )
    assert node_in_deal(STEPS, len(STEPS), 1).following.view.result == SIX_DEALS.sheet.results[1]


def test_the_move_that_was_played_follows_the_game_and_another_stays_as_a_variation():
    node = next(each for each in node_in_deal(STEPS, 0, 0).path() if each.view.new_card)
    played, following = SIX_DEALS.deals[1].moves[len(node.view.events)], node.following
    other = next(move for move in node.view.decision.legal_moves() if move.card != played.card)
    tried = node.play(other)
    tried.visit()
    assert (node.play(played), node.play(other), node.path()[-1]) == (following, tried, tried)
    assert [(end.was_played, end.is_guessed) for end in node.line_ends()] == [(True, False), (False, False)]


@pytest.mark.parametrize(
    "line",
    [
        TYPED,
        "hand AS AH AD 7S 7H 2C 3C 5S 6H QC; upcard 7D; rules oklahoma",
        "hand AS AH AD 7S 7H 2C 3C 5S 6H QC; upcard 7D; stock 31",
        "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC; took 7C; stock 5; rules hollywood",
    ],
)
def test_every_position_of_a_variation_has_a_line_that_opens_it_again(line, monkeypatch):
    monkeypatch.setattr(histories, "HISTORIES", 1)
    node, rng = node_of_position(parse_position(line)), Random(line)
    for _ in range(10):
        node = node.play(random_move(node.view, rng))
        if not node.view.decision:
            break
        again = node_of_position(parse_position(spell_position(node.position))).view
        assert ({*again.hand}, again.stock_count) == ({*node.view.hand}, node.view.stock_count)
        assert {(move.verb, move.card) for move in again.decision.legal_moves()} == {
            (move.verb, move.card) for move in node.view.decision.legal_moves()
        }
    assert node.is_guessed


def test_every_decision_of_a_real_deal_can_be_edited(monkeypatch):
    monkeypatch.setattr(histories, "HISTORIES", 1)
    views = [step.view(step.turn) for step in STEPS[:-2]]
    for view in (view for view in views if view.decision.legal_moves()[1:]):
        again = node_of_position(Described.of(view)).view
        assert ({*again.hand}, again.phase, again.stock_count) == ({*view.hand}, view.phase, view.stock_count)


def test_a_pasted_history_can_be_stepped_back_and_its_defence_played():
    node = node_of_position(Recorded.of(STEPS[-2].view(STEPS[-2].turn)))
    result = node.play(node.view.decision.best_defence()).view.result
    assert (len(node.path()[0].view.events) <= 1, result.points) == (True, SIX_DEALS.sheet.results[1].points)


def test_made_up_discards_leave_a_pickup_its_meld():
    losses = {each.move: each.loss for each in analyse(TYPED).moves}
    assert min(losses["discard QC"], losses["discard 5S"]) > 3


def test_bare_cards_are_a_hand_and_one_players_discards_imply_the_others():
    assert parse_position("A♠ A♥ A♦ 7-8-9♣ 2C 3C 5S 6H QC; stock 12").hand[:3] == parse_cards("AS AH AD")
    line = "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC; taken 8H; theirs KS KH KD QS QH JS JH JD TS TH 9D 9C"
    node = node_of_position(parse_position(line))
    assert (node.view.stock_count <= 9, node.unknown_discards >= 9) == (True, True)


def test_a_line_that_was_copied_from_a_narrow_screen_reads_the_same():
    assert parse_position(TYPED.replace("7S ", "7S\n ").replace("; stock", "\nstock")) == parse_position(
        TYPED
    )


def test_the_chance_of_the_match_follows_the_score_and_the_move():
    def chance(scores, points=0.0):
        return win_chance(replace(dealt().view(0), sheet=sheet_with_scores(Rules(), scores)), points, points)

    assert chance((0, 0)) == pytest.approx(0.5)
    assert chance((80, 10)) == pytest.approx(1 - chance((10, 80)))
    assert chance((0, 0), -10) < 0.5 < chance((0, 0), 10) < chance((80, 10)) < 0.95
    gin = studied("hand AS AH AD 7S 7H 7C 2C 3C 4C 5C QC; score 99-50").evaluation.advice
    assert candidates(gin)[0].win_chance > 0.97


def test_batches_are_averaged_and_their_disagreement_counts_as_error():
    def batch(gap):
        errors = {"a": {"a": 0, "b": 1.0}, "b": {"a": 1.0, "b": 0}}
        return Rolled({"a": gap, "b": 0}, 1.0, errors, {name: {"gin": gap / 10} for name in "ab"})

    assert pooled([batch(2)] * 4).error == 0.5
    mixed = pooled([batch(2), batch(8)])
    assert (mixed.points["a"], mixed.error, mixed.outcomes["b"]) == (5, pytest.approx(3), {"gin": 0.5})


async def test_a_typed_position_is_rolled_out_after_each_of_its_histories():
    node, runner = studied(TYPED), FakeRunner()
    rollout = BoardRollout(node.evaluation, chosen := parse_move("discard 7C"))
    while rollout.done < 1:
        await rollout.add_a_batch(runner)
    assert len({job.view.events for job in runner.jobs}) == len(runner.jobs) == histories.HISTORIES
    rows = candidates(with_rollout(node.evaluation.advice, rollout.rolled), rollout.rolled)
    assert (rows[0].move, rows[1].loss, rows[1].error, rows[-1].outcomes) == (
        chosen,
        pytest.approx(10, abs=1),
        0.25,
        None,
    )


@pytest.mark.deep
async def test_real_batches_narrow_the_error_and_give_outcomes():
    node = next(each for each in node_in_deal(STEPS, 8, 0).path()[3:] if each.view.new_card)
    node.study()
    rollout, runner, errors = BoardRollout(node.evaluation, node.evaluation.advice.best), WorkerProcess(1), []
    for _ in range(4):
        await rollout.add_a_batch(runner)
        errors.append(rollout.rolled.error)
    await runner.close()
    assert errors[-1] < 0.8 * errors[0]
    assert [sum(each.values()) for each in rollout.rolled.outcomes.values()] == pytest.approx(
        [1] * len(rollout.moves)
    )


def drafted(*parts):
    draft = Draft()
    for part, cards in parts:
        for card in parse_cards(cards):
            draft = draft.toggled(part, card)
    return draft


def test_a_card_is_in_one_part_and_a_second_pick_removes_it():
    draft = drafted((Part.HAND, "AS 2S 3S 3S"), (Part.THEIRS, "KD 2S"), (Part.UPCARD, "5H KD"))
    assert spell_position(draft.position).startswith("hand AS; upcard KD; theirs 2S; score")


def test_an_eleventh_card_ends_the_upcard_and_a_twelfth_is_refused():
    draft = drafted((Part.UPCARD, "KD"), (Part.HAND, "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS"), (Part.TOOK, "JS"))
    assert (draft.position.upcard, draft.position.took, Part.UPCARD in draft.parts) == (
        None,
        Card("JS"),
        False,
    )
    assert draft.toggled(Part.HAND, Card("AS")).position.took is None
    for part, cause in ((Part.HAND, "11 cards already"), (Part.TOOK, "not in the hand")):
        with pytest.raises(GinError, match=cause):
            draft.toggled(part, Card("QS"))


def test_the_scores_outlast_every_preset_and_stay_under_the_target():
    draft = Draft().with_number(Part.MY_SCORE, 27).stepped(Part.THEIR_SCORE, 1)
    for _ in range(7):
        draft = draft.stepped(Part.RULES, 1)
        assert (draft.number(Part.MY_SCORE), draft.number(Part.THEIR_SCORE)) == (27, 1)
    with pytest.raises(GinError, match="under the target, 100"):
        draft.with_number(Part.MY_SCORE, 100)

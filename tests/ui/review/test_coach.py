import os
import re
import sys
import threading

import pytest

from gintui import GinError, Player, load, save
from gintui.bots.errors import WeightsError
from gintui.engine.match import positions
from gintui.play.seat import Archive, AskForHint
from gintui.review import coach, deal_review, move_costs
from gintui.review.messages import move_name
from gintui.review.results import Grade
from gintui.storage.saved_match import Moment
from gintui.text.phrases import plain
from tests.support.commands import run_here
from tests.support.matches import CASES, NORTH, ROOT, dealt, saved
from tests.support.positions import POSITIONS, SIX_DEALS
from tests.support.screens import FROZEN, MATCH_ID, playing

STANDARD = load(ROOT / "saves" / "standard.json")


@pytest.fixture(scope="module")
def faults():
    reviews = (
        deal_review.review_deal(STANDARD.match, number) for number in range(1, len(STANDARD.match.deals) + 1)
    )
    return [verdict for review in reviews for verdict in review.verdicts if verdict.grade]


def no_weights(*_):
    raise WeightsError("The weights are missing")


async def test_a_hint_is_on_the_record_before_it_is_shown_and_outlasts_quitting(folders):
    position = POSITIONS["discard"].match
    best = plain(move_name(move_costs.advise(position.view(0)).best))
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        await user.press("i", "i")
        await user.sees(f"Best: {best}.")
        assert user.saved.details.hints == (Moment(3, len(position.current.moves)),)
    async with playing(folders, load(folders.save_path(MATCH_ID)), pace=FROZEN) as user:
        await user.sees(f"Best: {best}.")
        await user.press("enter")
        assert "Best:" not in user.text
        await user.press("escape")
        await user.pick("Home")
        await user.pick("Statistics")
        assert ("Casual · Standard+" in user.text, "+ with hints" in user.text) == (True, True)


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (160, 48)])
async def test_the_hints_reason_follows_the_cursor_and_a_legal_knock_stays_priced(folders, size):
    match = positions(load(CASES / "coach-reasons.json").match, 6)[17]
    async with playing(folders, saved(match), size, pace=FROZEN) as user:
        await user.press_patiently("i")
        assert ("Knocking with 1 costs" in user.text, "Enter Discard 6♦" in user.footer) == (True, True)
        await user.press("1")
        assert re.search(r"is in a meld", user.text)
        assert re.search(r"knock(, 6♦ down)? −\d\d", user.text)
        assert ("Points" in user.text, "To go" in user.text) == (size[0] > 100,) * 2


@pytest.mark.parametrize(
    ("position", "words"),
    [("first_upcard", "Best:"), ("both_passed", "only legal move"), ("defence", "least deadwood: 28")],
)
async def test_there_is_a_hint_at_every_kind_of_decision(folders, position, words):
    async with playing(folders, POSITIONS[position], pace=FROZEN) as user:
        await user.press("i")
        assert (await user.sees(words), len(user.saved.details.hints)) == (True, 1)


async def test_two_people_get_no_hint_from_the_screen_or_from_the_table(folders):
    async with playing(folders, POSITIONS["two_people"]) as user:
        await user.press("enter", "i")
        assert ("no hints in a match between two people" in user.text, "Hint" in user.footer) == (True, False)
        await user.press("right")
        user.app.seat.send(AskForHint(0))
        assert (await user.sees("no hints"), user.saved.details.hints) == (True, ())


@pytest.mark.parametrize(
    ("record", "keys"),
    [
        ("showdown", "c"),
        ("draw", "s c"),
        ("draw", "s enter c"),
        (None, "down enter ctrl+r"),
    ],
    ids=["showdown", "score_sheet", "replay", "match_list"],
)
async def test_the_review_is_one_key_away(folders, record, keys):
    save(STANDARD, folders.save_path("old"))
    async with playing(folders, POSITIONS.get(record), pace=FROZEN) as user:
        await user.press(*keys.split())
        assert (await user.sees("your errors"), "Blunders" in user.text) == (True, True)


async def test_a_deal_in_play_is_never_reviewed(folders):
    async with playing(folders, POSITIONS["first_upcard"]) as user:
        await user.press("c")
        assert "no finished deal" in user.text


async def test_the_screen_answers_while_the_coach_is_at_work_and_the_coach_gives_way(folders, monkeypatch):
    release, niceness, review_deal = threading.Event(), [], deal_review.review_deal

    def slowly(*arguments):
        niceness.append(os.getpriority(os.PRIO_PROCESS, 0) if sys.platform == "linux" else 19)
        release.wait(30)
        return review_deal(*arguments)

    monkeypatch.setattr(deal_review, "review_deal", slowly)
    async with playing(folders, POSITIONS["match_over"]) as user:
        await user.press("c", "left")
        assert ("deal 5 of 6" in user.text, "Reviewing…" in user.text) == (True, True)
        release.set()
        await user.sees("your errors")
    assert niceness[0] >= 10


async def test_the_replay_marks_each_fault_and_n_visits_them_in_order(folders, faults):
    async with playing(folders, replay=(Archive.of(STANDARD), 1)) as user:
        for verdict in faults[:4]:
            await user.press("n")
            await user.sees(f"deal {verdict.deal}, move {verdict.move} ")
            assert f"Best: {plain(move_name(verdict.advice.best))}." in user.text
            await user.press("escape")
            assert f"move {verdict.move} of" in user.lines[0]
            assert f"{verdict.grade.name.title()} −{verdict.loss:.1f}" in user.text
        await user.press("end", "end", "n")
        assert await user.sees("no mistake after this move")


async def test_trying_again_hides_the_answer_and_counts_the_right_ones(folders, faults):
    worst = sorted((each for each in faults if each.seat == 0), key=lambda each: -each.loss)[:5]
    async with playing(folders, STANDARD) as user:
        await user.press("c")
        await user.sees("reviewing…", present=False)
        await user.press("r")
        for number, verdict in enumerate(worst):
            assert ("Find the best move" in user.text, "Best" in user.text, "−" in user.text) == (
                True,
                False,
                False,
            )
            move = verdict.advice.best if number else verdict.played.move
            if move.card:
                await user.click(plain((move.card,)))
            await user.press({"discard": "enter"}.get(move.verb.value, move.verb.value[0]))
            assert ("Right!" if number else f"That gives away {verdict.loss:.1f}") in user.text
            await user.press("enter")
        assert f"{len(worst) - 1} of {len(worst)} right" in user.text


async def test_statistics_sum_the_reviews_once_and_leave_out_practice(folders, monkeypatch):
    save(STANDARD, folders.save_path("one"))
    save(saved(SIX_DEALS, practice=Moment(1, 0)), folders.save_path("practice"))
    reviews = [
        deal_review.review_deal(STANDARD.match, number) for number in range(1, len(STANDARD.match.deals) + 1)
    ]
    loss = sum(verdict.loss for review in reviews for verdict in review.of_seat(0)) / len(reviews)
    for _ in range(2):
        async with playing(folders) as user:
            await user.pick("Statistics")
            await user.press("c")
            await user.sees("reviewing…", present=False)
            assert next(line for line in user.lines if "In all" in line).split()[-1] == f"{loss:.1f}"
            assert f"{abs(sum(review.luck for review in reviews)):.0f} in all" in user.text
        monkeypatch.setattr(deal_review, "review_deal", no_weights)


@pytest.mark.parametrize(
    ("keys", "module", "name"), [("i", move_costs, "advise"), ("s c", deal_review, "review_deal")]
)
async def test_without_weights_the_coach_says_so(folders, monkeypatch, keys, module, name):
    monkeypatch.setattr(module, name, no_weights)
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.press(*keys.split())
        assert await user.sees("The weights are missing")


async def test_without_weights_master_says_so_and_the_save_is_whole(folders, monkeypatch):
    monkeypatch.setattr("gintui.bots.network.player.choose", no_weights)
    monkeypatch.setattr("gintui.bots.network.player.load", no_weights)
    async with playing(folders, saved(dealt(), (NORTH, Player("Master", "master")))) as user:
        await user.press("p")
        assert (await user.sees("The weights are missing"), user.moves) == (True, ["pass"])
        with pytest.raises(GinError, match="weights are missing"):
            await user.app.library.start("master", user.saved.match.rules)
    assert len(list(folders.saves.iterdir())) == 1


def test_the_command_prints_what_the_screens_show(capsys, faults):
    (report,) = run_here(capsys, "review", ROOT / "saves" / "standard.json", "--json").objects
    graded = [each for each in report["decisions"] if each["grade"] != "fine"]
    assert [(each["deal"], each["move"], each["loss"]) for each in graded] == [
        (each.deal, each.move, round(each.loss, 1)) for each in faults
    ]
    for each in graded:
        positions(STANDARD.match, each["deal"])[each["move"] - 1].apply(each["best"])
    blunders = sum(each.grade is Grade.BLUNDER and each.seat == 0 for each in faults)
    assert report["players"][0]["grades"]["blunder"] == blunders
    text = run_here(capsys, "review", ROOT / "saves" / "standard.json", "--ascii").out
    assert (text.isascii(), "?" in text, text.count("Best: ")) == (True, False, len(faults))


@pytest.mark.parametrize(
    ("practice", "numbers"), [(None, 6), (Moment(3, 2), 4), (Moment(3, 999), 3), (Moment(9, 0), 0)]
)
def test_a_practice_match_is_reviewed_from_where_it_began(practice, numbers):
    assert list(coach.deals_to_review(SIX_DEALS, practice)) == [*range(7 - numbers, 7)]


async def test_a_hint_recorded_where_there_is_no_decision_shows_nothing(folders):
    match = POSITIONS["opponent_to_play"].match
    async with playing(
        folders, saved(match, hints=(Moment(3, len(match.current.moves)),)), pace=FROZEN
    ) as user:
        await user.let_the_coach_finish()
        assert ("Casual is playing" in user.text, "Best" in user.text) == (True, False)

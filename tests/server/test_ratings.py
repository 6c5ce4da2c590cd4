import asyncio
from io import BytesIO, TextIOWrapper

import pytest
from sqlalchemy.exc import OperationalError

from gintui import GinError, Rules
from gintui.play.clock import DAY
from gintui.play.club.members import GetLeaderboard, GetProfile
from gintui.play.club.terms import Rating, Terms
from gintui.review.deal_review import review_deal
from gintui.review.statistics import records
from gintui.server import match_end
from gintui.server.accounts.skill import Skill, after_a_match
from gintui.server.ratings import review_worker
from gintui.server.ratings.reviewer import review_all
from gintui.storage.encode_match import encode
from tests.support.club_life import RATED
from tests.support.commands import run_here
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved

pytestmark = pytest.mark.usefixtures("time", "one_parser")
AFTER_ONE_DEAL = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)


async def beats(club, winner, loser, terms=RATED, match=AFTER_ONE_DEAL):
    await loser.library.resign(duel := await club.duel(winner, loser, match, terms=terms), 1)
    return duel


def test_a_rating_becomes_established_with_play_and_provisional_again_with_idleness(time):
    own, other, provisional = Skill(), Skill(1500, 50, time.now), []
    for number in range(13):
        own = after_a_match(own, other)[0] if number % 2 else after_a_match(other, own)[1]
        provisional.append(own.rating.is_provisional)
    assert provisional == [True] * 11 + [False] * 2
    idle = Skill(1500, 60, time.now)
    time.now += 364 * DAY
    assert idle.rating == Rating(1500, False)
    time.now += 2 * DAY
    assert (idle.rating, idle.deviation_now < 200) == (Rating(1500, True), True)


def test_a_lead_of_400_means_about_ten_wins_to_one(time):
    strong, weak, gaps = Skill(), Skill(), []
    for number in range(3000):
        strong, weak = after_a_match(strong, weak) if number % 11 else after_a_match(weak, strong)[::-1]
        gaps.append(strong.value - weak.value)
    assert sum(gaps[500:]) / 2500 == pytest.approx(400, rel=0.1)


async def test_only_a_rated_result_moves_ratings_and_both_players_are_shown_it(club, pair):
    await beats(club, *pair, Terms())
    assert [each.rating for each in await pair[0].lobby.ask(GetLeaderboard())] == [None, None]
    duel = await club.duel(*pair, AFTER_ONE_DEAL, terms=RATED)
    chair = await pair[0].sit(duel)
    await pair[1].library.resign(duel, 1)
    table = (await chair.look()).table
    assert (table.ratings, table.rating_changes) == ((Rating(1560, True), Rating(1440, True)), (60, -60))
    assert (await pair[0].room()).players[0].rating == Rating(1440, True)


async def test_a_result_and_its_ratings_are_stored_together_or_not_at_all(club, pair, monkeypatch):
    def fail(*_):
        raise OperationalError("", None, OSError("disk I/O error"))

    duel = await club.duel(*pair, AFTER_ONE_DEAL, terms=RATED)
    with monkeypatch.context() as patch:
        patch.setattr(match_end, "record_outcome", fail)
        with pytest.raises(GinError, match="not played"):
            await pair[1].library.resign(duel, 1)
    assert (club.on_disk(duel).is_over, club.sql("SELECT * FROM ratings")) == (False, [])
    both = await asyncio.gather(*(each.library.resign(duel, 0) for each in pair), return_exceptions=True)
    assert sum(isinstance(each, GinError) for each in both) == 1
    club.at_once(match_end.record_end, duel, club.on_disk(duel))
    assert sorted(club.sql("SELECT change FROM rating_changes")) == [(-60,), (60,)]


async def test_a_rated_matchs_deals_are_closed_until_it_ends(club, pair):
    duel = await club.duel(*pair, AFTER_ONE_DEAL, terms=RATED)
    for attempt in (pair[0].library.finished_deals, pair[0].library.visible_save):
        with pytest.raises(GinError, match="closed until it ends"):
            await attempt(duel)
    async with pair[0].playing() as ann:
        await ann.pick("Your turn")
        assert ("Next deal" in ann.footer, "Review" in ann.footer) == (True, False)
        await ann.press("c")
        assert "closed until it ends" in ann.text
    await pair[1].library.resign(duel, 1)
    assert (await pair[0].library.finished_deals(duel)).match.deals == AFTER_ONE_DEAL.deals


async def test_a_guest_neither_opens_nor_joins_a_rated_table(club, pair):
    guest = await club.enter("cat", guest=True)
    await pair[0].lobby.open_challenge(Rules(), terms=RATED)
    (table,) = (await guest.room()).challenges
    for attempt in (guest.lobby.join(table.number), guest.lobby.open_challenge(Rules(), terms=RATED)):
        with pytest.raises(GinError, match="A guest has no rating"):
            await attempt


async def test_the_leaderboard_a_profile_and_the_statistics(club, pair, time, capsys):
    (ann, bob), cat, dan = pair, await club.enter("cat"), await club.enter("dan")
    for winner, loser in [(ann, bob), (bob, ann), (ann, bob)] * 7 + [(cat, ann)]:
        time.now += 60
        await beats(club, winner, loser, match=dealt())
    await beats(club, ann, cat, Terms(is_public=False))
    standings = run_here(capsys, "club", "standings", "--json").objects
    assert [(each["rank"], each["name"], each["provisional"], each["matches"]) for each in standings] == [
        *((1, "ann", False, 22), (2, "bob", False, 21), (None, "cat", True, 1), (None, "dan", True, 0))
    ]
    assert standings[3] == {
        "rank": None,
        "name": "dan",
        "rating": 1500,
        "provisional": True,
        "matches": 0,
        "loss_per_deal": None,
    }
    seen = [await reader.lobby.ask(GetProfile("ANN")) for reader in (bob, cat, dan)]
    assert [(each.record, each.head_to_head) for each in seen] == [
        ((14, 8), (7, 14)),
        ((15, 8), (1, 1)),
        ((14, 8), (0, 0)),
    ]
    assert (len(seen[0].history), seen[0].history[-1][1]) == (22, standings[0]["rating"])
    assert 1500 + sum(each.rating_change for each in seen[0].latest) == standings[0]["rating"]
    await bob.lobby.rename("robert")
    rows = {each.against.name: each.matches_won for each in records(await ann.matches())[1:]}
    assert rows == {"robert": 14, "cat": 1}


def test_the_reviewer_lowers_the_priority_of_its_session_too(tmp_path, monkeypatch):
    """Linux may otherwise give it as much of the processor as the whole server."""
    (group := tmp_path / "autogroup").touch()
    monkeypatch.setattr("os.nice", (niceness := []).append)
    monkeypatch.setattr("gintui.bots.cores.Path", lambda _path: group)
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(encode(saved(dealt())))))
    review_worker.main()
    assert (niceness, group.read_text()) == ([19], "19")


async def test_the_coach_reviews_each_rated_match_once_for_the_loss_a_deal(club, pair):
    careless = dealt(KNOCKER, DEFENDER, "take", KNOCK, "defend")
    await beats(club, *pair, match=careless)
    await review_all(club.database)
    wanted = [review_deal(careless, 1).totals(seat).loss for seat in (0, 1)]
    assert [each.loss_per_deal for each in await pair[0].lobby.ask(GetLeaderboard())] == pytest.approx(
        wanted, abs=0.01
    )
    assert wanted[1] > 10

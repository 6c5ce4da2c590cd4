import asyncio

import pytest

from gintui import GinError, Rules
from gintui.play.clock import DAY, GRACE_SECONDS, TimeControl
from gintui.play.club.chat import LOBBY, Say
from gintui.play.club.members import GetProfile
from gintui.play.club.tournaments import CancelTournament, GetTournament, Schedule, SetEntered, Status
from gintui.play.club.typed_times import parse_clock, parse_start
from gintui.play.club.watching import WatchMatch
from gintui.play.lobby import Seek
from gintui.server import operator
from gintui.server.accounts.model import State
from gintui.server.tournaments import rounds
from gintui.server.tournaments.results import SECONDS_BETWEEN_ROUNDS
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from tests.support.club import Club
from tests.support.club_life import entered, plan, play_on, tables_of
from tests.support.commands import run_here

pytestmark = pytest.mark.usefixtures("time", "one_parser")


async def members_of(club, names):
    return {name: await club.enter(name) for name in names.split()}


async def the_later_name_resigns(members, number):
    for table in await tables_of(members["ann"], number):
        if not table.reason:
            await members[max(table.names)].library.resign(table.match_id, 0)


async def points(member, number):
    return {each.name: each.points for each in (await member.lobby.ask(GetTournament(number))).standings}


async def test_a_swiss_runs_itself_with_a_bye_a_late_entry_and_a_restart(club, time, capsys):
    members = await members_of(club, "ann bob cat dan eve")
    ann, bob, cat, dan, eve = members.values()
    number = await entered([ann, bob, cat], starts=time.now + 600, is_rated=True)
    await club.wait(time, 599)
    assert await tables_of(ann, number) == []
    await club.wait(time, 1)
    assert [await each.told() for each in (ann, bob, cat)] == [
        ["Friday, round 1: you play bob"],
        ["Friday, round 1: you play ann"],
        ["Friday, round 1: you have a bye"],
    ]
    await dan.lobby.ask(SetEntered(number, True))
    await the_later_name_resigns(members, number)
    await club.wait(time, SECONDS_BETWEEN_ROUNDS)
    with pytest.raises(GinError, match="past halfway"):
        await eve.lobby.ask(SetEntered(number, True))
    await club.close()

    await (club := Club(club.data.root, club.url)).upkeep.start()
    members = await members_of(club, "ann bob cat dan")
    assert members["dan"].lobby.welcome.table in [
        each.match_id for each in await tables_of(members["dan"], number)
    ]
    for _ in range(2):
        await the_later_name_resigns(members, number)
        await club.wait(time, SECONDS_BETWEEN_ROUNDS)
    assert (await members["ann"].told())[-1] == "Friday is over: your place is 1 of 4"
    (exported,) = run_here(capsys, "club", "tournament", "export", number, "--json").objects
    assert [(each["name"], each["by_round"]) for each in exported["standings"]] == [
        ("ann", [1, 1, 1]),
        ("bob", [0, 1, 1]),
        ("cat", [1, 0, 0]),
        ("dan", [None, 0, 0]),
    ]
    assert (exported["state"], len(club.sql("SELECT * FROM rating_changes"))) == ("finished", 10)
    await club.close()


async def test_no_shows_lose_and_are_withdrawn_until_they_rejoin(club, time):
    members = await members_of(club, "ann bob cat dan eve fay")
    number = await entered([*members.values()])
    await club.wait(time, 0)
    assert [set(each.names) for each in await tables_of(members["ann"], number)] == [
        {"ann", "dan"},
        {"cat", "fay"},
        {"bob", "eve"},
    ]
    for name in ("dan", "cat", "fay"):
        await members[name].drop()
    await members["eve"].library.resign((await members["eve"].matches())[0].id, 0)
    chair = await members["ann"].sit((await members["ann"].matches())[0].id)
    if (await chair.look()).view.decision:
        await chair.play("pass")
    await club.wait(time, 60 + GRACE_SECONDS)
    assert await points(members["ann"], number) == {
        "ann": 1,
        "bob": 1,
        "cat": 0,
        "dan": 0,
        "eve": 0,
        "fay": 0,
    }
    await (await club.enter("dan")).lobby.ask(SetEntered(number, True))
    await club.wait(time, SECONDS_BETWEEN_ROUNDS)
    assert [set(each.names) for each in await tables_of(members["ann"], number)] in (
        [{"ann", "bob"}, {"dan", "eve"}],
        [{"dan", "eve"}, {"ann", "bob"}],
    )


async def test_two_attempts_at_once_pair_a_round_once(club, time):
    number = await entered([*(await members_of(club, "ann bob cat dan")).values()])
    other = Club(club.data.root, club.url)
    await asyncio.gather(*(rounds.begin_round(each.database, number) for each in (club, other, club, other)))
    await other.close()
    assert (club.sql("SELECT count(*) FROM matches"), club.sql("SELECT round FROM tournaments")) == (
        [(2,)],
        [(1,)],
    )


async def test_it_waits_a_while_for_a_third_player_and_ends_when_only_one_is_left(club, time):
    members = await members_of(club, "ann bob cat")
    short, full = await entered([*members.values()][:2]), await entered([*members.values()])
    await club.wait(time, 0)
    await club.database.write(operator.set_state, members["bob"].account, State.DELETED)
    await members["bob"].drop()
    await members["cat"].lobby.ask(SetEntered(full, False))
    await club.wait(time, 60 * rounds.MINUTES_TO_WAIT_FOR_PLAYERS - 1)
    reports = [await members["ann"].lobby.ask(GetTournament(each)) for each in (short, full)]
    assert [each.tournament.status for each in reports] == [Status.SCHEDULED, Status.FINISHED]
    assert [(each.name, each.points) for each in reports[1].standings] == [
        ("ann", 1),
        ("cat", 1),
        ("(deleted)", 0),
    ]
    await club.wait(time, 1)
    assert (await members["ann"].told())[-1] == "Friday is cancelled: too few players came"


async def test_a_duplicate_round_has_the_same_cards_and_is_closed_until_its_last_table_ends(club, time):
    members, eve = await members_of(club, "ann bob cat dan"), await club.enter("eve")
    number = await entered([*members.values()], rounds=1, duplicate_deals=2, rules=Rules(target=1))
    await club.wait(time, 0)
    early, late = await tables_of(eve, number)

    async def play(table):
        await play_on([await members[name].sit(table.match_id) for name in table.names])

    await play(early)
    await (done := members[early.names[0]]).lobby.load()
    for attempt, refusal in (
        (done.library.finished_deals(early.match_id), "closed until it ends"),
        (done.lobby.ask(Say(LOBBY, "the second deal has gin")), "only the phrases"),
        (done.lobby.rename("gin-in-deal-2"), "only the phrases"),
        (done.lobby.ask(Schedule(plan())), "only the phrases"),
        (eve.lobby.public_match(early.match_id), "not public"),
        (eve.lobby.ask(WatchMatch(late.match_id)), "not public"),
    ):
        with pytest.raises(GinError, match=refusal):
            await attempt
    assert [(each.scores, each.points) for each in await tables_of(eve, number)] == [(None, None)] * 2
    assert ((await eve.lobby.ask(GetProfile(early.names[0]))).latest, (await eve.room()).matches) == ((), ())
    await play(late)
    first, second = [(await eve.lobby.public_match(table.match_id)).match for table in (early, late)]
    assert (len(first.deals), first.deals) == (2, second.deals)
    # They played alike, so nobody gains from the better cards.
    assert await points(eve, number) == dict.fromkeys(members, 0.5)
    saved, _seat = await done.library.visible_save(early.match_id)
    assert (decode(encode(saved)).match, first.is_over) == (first, True)


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"name": " \x1b "}, "needs a name"),
        ({"name": "x" * 31}, "at most 30"),
        ({"starts": 0}, "next 90 days"),
        ({"starts": float("nan")}, "next 90 days"),
        ({"rounds": 16}, "1 to 15 rounds"),
        ({"duplicate_deals": 0}, "1 to 20 deals"),
        ({"duplicate_deals": 2, "is_rated": True}, "cannot be rated"),
        ({"duplicate_deals": 2, "rules": Rules("hollywood")}, "Hollywood"),
    ],
)
@pytest.mark.parametrize("url", [None])
async def test_a_bad_plan_is_refused(club, changes, refusal):
    with pytest.raises(GinError, match=refusal):
        await (await club.enter("ann")).lobby.ask(Schedule(plan(**changes)))


async def test_who_may_enter_schedule_and_cancel(club, pair, monkeypatch):
    monkeypatch.setattr("gintui.play.club.tournaments.MAX_PLAYERS", 2)
    numbers = [await entered(pair) for _ in range(3)]
    guest, cat = await club.enter("eve", guest=True), await club.enter("cat")
    for member, query, refusal in (
        (pair[0], Schedule(plan()), "You have 3 tournaments"),
        (guest, Schedule(plan()), "for members"),
        (guest, SetEntered(numbers[0], True), "for members"),
        (cat, SetEntered(numbers[0], True), "full"),
        (cat, SetEntered(2**40, True), "no tournament"),
        (pair[1], CancelTournament(numbers[0]), "Only its organiser"),
    ):
        with pytest.raises(GinError, match=refusal):
            await member.lobby.ask(query)
    await pair[0].lobby.ask(CancelTournament(numbers[0]))
    assert await pair[1].told() == ["Friday is cancelled"]


async def test_the_operator_creates_fills_lists_and_cancels_one(club, pair, capsys):
    def run(*words):
        return run_here(capsys, "club", "tournament", *words)

    assert run().out == "No tournaments yet\n"
    options = "--starts 20:00 --rounds 5 --clock 2d --rules oklahoma --set target=50 --duplicate --json"
    (made,) = run("create", "Club", "night", *options.split()).objects
    assert (made.pop("rules")["target"], made) == (
        50,
        {
            "id": 1,
            "name": "Club night",
            "state": "scheduled",
            "starts": "2030-03-08T20:00:00Z",
            "organiser": None,
            "players": 0,
            "round": 0,
            "rounds": 5,
            "rated": False,
            "duplicate": 4,
            "turn_seconds": 2 * DAY,
            "reserve_seconds": 0,
        },
    )
    assert run("enter", 1, "ann", "nobody").refused_with('no player "nobody"')
    assert run("enter", 1, "ann", "bob", "--json").objects[0]["players"] == 2
    assert run("withdraw", 1, "bob", "--json").objects[0]["players"] == 1
    assert run("export", 1).out.splitlines()[2].split()[:2] == ["1", "ann"]
    assert run("export", "one").refused_with("no tournament one")
    assert "cancelled" in run("cancel", 1).out
    assert [each["state"] for each in run("list", "--json").objects] == ["cancelled"]


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("now", 0),
        ("+15", 15),
        ("２０：００", 30),
        (" 19:30", 0),
        ("9:00", 810),
        ("2h", 120),
        ("2030-03-09 9:00", 810),
        ("2030-03-08T21:00+01:00", 30),
    ],
)
def test_a_starting_time(time, typed, minutes):
    assert parse_start(typed) == time.now + 60 * minutes


def test_a_clock_and_what_is_neither():
    assert [parse_clock(each) for each in ("30s+3m", "1 min + 5 MIN", "2 days")] == [
        TimeControl(30, 180),
        TimeControl(60, 300),
        TimeControl(2 * DAY),
    ]
    for typed in ("", "25:00", "4:", "9" * 5000 + "d", "0001-01-01 00:00"):
        for parse in (parse_clock, parse_start):
            with pytest.raises(GinError, match="is not a"):
                parse(typed)
    for typed in ("4s", "15d", "30s+2h"):
        with pytest.raises(GinError, match="5s to 14d"):
            parse_clock(typed)


async def test_an_entrant_begins_no_other_live_match_and_one_who_waits_at_the_table_wins(
    club, time, monkeypatch
):
    monkeypatch.setattr("gintui.play.transitions.first_dealer", lambda _cut: 1)
    members = await members_of(club, "ann bob cat")
    await members["ann"].lobby.ask(Seek(True))
    number = await entered([*members.values()])
    await (await club.enter("dan")).lobby.ask(Seek(True))
    with pytest.raises(GinError, match="Friday will soon call you"):
        await members["cat"].lobby.ask(Seek(True))
    await members["bob"].drop()
    await club.wait(time, 0)
    (only,) = await members["ann"].matches()
    await (await members["ann"].sit(only.id)).look()
    await club.wait(time, 60)
    assert await points(members["ann"], number) == {"ann": 1, "cat": 1, "bob": 0}

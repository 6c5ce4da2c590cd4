import pytest

from gintui import GinError, Rules
from gintui.engine.sheet import EndReason
from gintui.play.clock import DAY, GRACE_SECONDS, USUAL, TimeControl
from gintui.play.club.terms import Terms
from gintui.server.db import server_values, sessions
from gintui.server.upkeep import Upkeep
from tests.support.club_life import LIVE, RATED
from tests.support.commands import run_here
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt

pytestmark = pytest.mark.usefixtures("time", "one_parser")
BOTH_HAVE_MOVED = dealt(KNOCKER, DEFENDER, "pass", "pass")
WHOLE_TIME = USUAL.turn_seconds + USUAL.reserve_seconds


async def seated(club, pair, match=BOTH_HAVE_MOVED, terms=LIVE):
    duel = await club.duel(*pair, match, terms=terms)
    return duel, await pair[0].sit(duel), await pair[1].sit(duel)


async def ending(chair):
    sheet = (await chair.look()).view.sheet
    return sheet.end_reason, sheet.winner


async def test_a_turn_is_a_draw_and_a_discard_and_only_its_overrun_comes_from_the_reserve(club, pair, time):
    _duel, first, second = await seated(club, pair)
    await club.wait(time, 25)
    card = (await first.play("draw")).view.new_card
    await club.wait(time, 25)
    await first.play(f"discard {card}")
    await club.wait(time, 29)
    card = (await second.play("draw")).view.new_card
    await second.play(f"discard {card}")
    clocks = [(await chair.look()).table.clock for chair in (first, second)]
    assert [(clock.reserves, clock.deadline) for clock in clocks] == [((160, 180), time.now + 190)] * 2


@pytest.mark.parametrize(("control", "seconds"), [(USUAL, WHOLE_TIME), (TimeControl(3 * DAY), 3 * DAY)])
async def test_a_staller_loses_on_time_and_not_a_second_sooner(club, pair, time, capsys, control, seconds):
    duel, first, second = await seated(club, pair, terms=Terms(control))
    await club.wait(time, seconds - 1)
    assert await ending(second) == (None, None)
    await club.wait(time, 1)
    assert [await ending(first), await ending(second)] == [(EndReason.OUT_OF_TIME, 1)] * 2
    assert club.on_disk(duel) == BOTH_HAVE_MOVED.stop(EndReason.OUT_OF_TIME, 0)
    assert run_here(capsys, "club", "results").out.endswith("bob won: ann ran out of time\n")


@pytest.mark.parametrize(
    ("terms", "seconds"), [(RATED, 60), (Terms(), 7 * DAY), (Terms(TimeControl(DAY)), DAY)]
)
@pytest.mark.parametrize("moves", [(), ("pass",)])
async def test_a_match_with_no_first_move_is_aborted_and_counts_for_nobody(
    club, pair, time, terms, seconds, moves
):
    await club.duel(*pair, dealt(KNOCKER, DEFENDER, *moves), terms=terms)
    await club.wait(time, seconds - 1)
    assert not (await pair[1].matches())[0].is_over
    await club.wait(time, 1)
    (listed,) = await pair[1].matches()
    assert (listed.end_reason, listed.winner, listed.awaits_player) == (EndReason.ABORTED, None, False)
    assert (await pair[1].told(), club.sql("SELECT * FROM ratings")) == (
        ["Your match against ann is over"],
        [],
    )


async def test_once_both_have_moved_a_table_with_no_clock_waits_for_ever(club, pair, time):
    _duel, first, _second = await seated(club, pair, terms=Terms())
    await club.wait(time, 400 * DAY)
    assert (await first.play("draw")).view.new_card


async def test_a_late_defence_plays_the_best_one_and_a_long_showdown_deals_on_at_no_cost(club, pair, time):
    duel, first, second = await seated(club, pair, dealt(KNOCKER, DEFENDER, "take", KNOCK))
    await club.wait(time, USUAL.turn_seconds)
    assert club.on_disk(duel).scores == dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE).scores
    await second.go_on()
    await club.wait(time, 19)
    assert (await first.look()).view.result
    await club.wait(time, 1)
    update = await first.look()
    assert (update.view.deal_number, update.table.clock.reserves) == (2, (180, 180))
    assert update.table.clock.deadline == time.now + WHOLE_TIME


@pytest.mark.parametrize("guest", [False, True])
async def test_a_dropped_player_has_a_grace_and_returns_straight_to_the_table(club, time, guest):
    pair = await club.enter("ann", guest=guest), await club.enter("bob")
    duel, _first, second = await seated(club, pair)
    await pair[0].caught_up()
    await pair[0].drop()
    await club.wait(time, GRACE_SECONDS - 1)
    again = await club.enter("ann", guest=guest)
    assert (again.account.id, again.lobby.welcome.table) == (pair[0].account.id, duel)
    await club.services.background.finish()
    assert (await second.look()).table.clock.deadline == time.now + WHOLE_TIME
    async with again.playing() as user:
        assert await user.sees("Draw from the stock")


async def test_the_grace_is_for_the_whole_match_and_a_player_who_stays_away_has_abandoned_it(
    club, pair, time
):
    _duel, _first, second = await seated(club, pair)
    await pair[0].drop()
    await club.wait(time, 100)
    await (await club.enter("ann")).drop()
    await club.wait(time, GRACE_SECONDS - 100 + WHOLE_TIME - 1)
    assert await ending(second) == (None, None)
    await club.wait(time, 1)
    assert await ending(second) == (EndReason.ABANDONED, 1)


async def test_a_guests_seat_goes_to_nobody_else_and_is_given_up_after_the_grace_or_on_quitting(club, time):
    ann, cat, bob = (
        await club.enter("ann", guest=True),
        await club.enter("cat", guest=True),
        await club.enter("bob"),
    )
    chairs = [await bob.sit(await club.duel(guest, bob, BOTH_HAVE_MOVED)) for guest in (ann, cat)]
    await ann.drop()
    await cat.drop(has_quit=True)
    others = await club.enter("ann", guest=True, network="192.0.2.7"), await club.enter("eve", guest=True)
    assert [(each.lobby.welcome.table, await each.matches()) for each in others] == [(None, [])] * 2
    await club.wait(time, 1)
    assert [await ending(chair) for chair in chairs] == [(None, None), (EndReason.ABANDONED, 1)]
    await club.wait(time, GRACE_SECONDS)
    assert await ending(chairs[0]) == (EndReason.ABANDONED, 1)


def go_down_for(club, time, seconds):
    last = float(club.at_once(server_values.get, server_values.LAST_BEAT))
    club.at_once(server_values.put, server_values.LAST_BEAT, str(last - seconds).encode())
    club.sql("UPDATE nodes SET heartbeat = heartbeat - :seconds", seconds=seconds)
    time.now += seconds


@pytest.mark.parametrize("is_a_restart", [True, False])
async def test_time_while_the_server_or_its_database_is_down_counts_against_nobody(club, time, is_a_restart):
    await club.upkeep.start()
    pair = await club.enter("ann", guest=True), await club.enter("bob")
    _duel, first, _second = await seated(club, pair)
    await first.look()
    await club.wait(time, WHOLE_TIME - 10)
    go_down_for(club, time, DAY)
    # No deadline fires before the outage has been noticed.
    await club.wait(time, 0)
    await (
        Upkeep(club.services).start() if is_a_restart else club.database.write(sessions.make_up_for_outage)
    )
    await club.wait(time, GRACE_SECONDS - 1)
    again = await club.enter("ann", guest=True) if is_a_restart and not club.url else pair[0]
    clock = (await (await again.sit(first.update.online_id)).look()).table.clock
    assert clock.at(time.now).left == pytest.approx(10, abs=3)


async def test_the_operator_settles_or_annuls_and_a_ban_frees_the_opponents(club, pair, capsys):
    duels = [await club.duel(*pair, BOTH_HAVE_MOVED, terms=RATED) for _ in range(3)]
    assert [each["id"] for each in run_here(capsys, "club", "settle", "--json").objects] == duels
    await club.enter("cat")
    assert run_here(capsys, "club", "settle", duels[0], "cat").refused_with(
        "cat is not playing in that match"
    )
    for command in (
        ("club", "settle", duels[0], "bob"),
        ("club", "settle", duels[1]),
        ("accounts", "ban", "bob"),
    ):
        assert run_here(capsys, *command).status == 0
    assert run_here(capsys, "club", "settle", duels[1]).refused_with("is in play")
    results = {
        each["id"]: (each["reason"], each["winner"])
        for each in run_here(capsys, "club", "results", "--json").objects
    }
    assert [results[duel] for duel in duels] == [("settled", 1), ("settled", None), ("settled", 0)]
    assert club.sql("SELECT * FROM ratings") == []


async def test_a_damaged_match_whose_clock_runs_out_is_annulled_once_and_left_as_it_is(club, pair, time):
    for match in (BOTH_HAVE_MOVED, dealt(KNOCKER, DEFENDER, "take", KNOCK)):
        club.put_save(await club.duel(*pair, match, terms=LIVE), b"{")
    await club.wait(time, WHOLE_TIME)
    assert (
        club.sql("SELECT end_reason, save, deadline FROM matches JOIN match_terms ON match = id")
        == [("settled", b"{", None)] * 2
    )


async def test_a_live_table_starts_only_when_both_players_are_on_and_free(club, pair):
    await pair[0].lobby.open_challenge(Rules(), invited="bob", terms=LIVE)
    await pair[0].drop()
    (table,) = (await pair[1].room()).challenges
    with pytest.raises(GinError, match="until ann is on and free"):
        await pair[1].lobby.join(table.number)
    await club.enter("ann")
    await club.duel(pair[1], await club.enter("cat"), dealt(), terms=LIVE)
    with pytest.raises(GinError, match="Your clock is running"):
        await pair[1].lobby.join(table.number)


async def test_waiting_for_an_opponent_is_not_being_idle(club, pair, monkeypatch):
    monkeypatch.setattr("gintui.server.lobby.presence.monotonic", lambda: moment)
    moment = 100
    _duel, first, _second = await seated(club, pair, dealt(), Terms())
    assert [member.handler.waited_until() for member in pair] == [0, 100]
    moment = 200
    await first.play("pass")
    moment = 300
    assert [member.handler.waited_until() for member in pair] == [300, 200]


async def test_a_move_straight_after_an_outage_waits_for_the_time_to_be_given_back(club, pair, time):
    await club.upkeep.start()
    _duel, first, _second = await seated(club, pair)
    card = (await first.play("draw")).view.new_card
    go_down_for(club, time, 600)
    assert (await first.play(f"discard {card}")).refusal
    await club.database.write(sessions.make_up_for_outage)
    update = await first.play(f"discard {card}")
    assert (update.refusal, update.table.clock.reserves) == (None, (180, 180))

"""Two nodes on one PostgreSQL."""

import asyncio
import signal
from contextlib import ExitStack
from functools import partial

import pytest

from gintui import Rules
from gintui.engine.moves import PASS
from gintui.play.lobby import OnlinePlayer
from gintui.play.seat import Arrange, GoOn, Play, Resign
from gintui.server import upkeep
from gintui.server.db import sessions
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.load_match import decode
from gintui.text.phrases import explain, plain
from tests.end_to_end.test_over_ssh import SAME_CARDS_EVERY_TIME, at_a_bots_table, move_once, seat_together
from tests.support.club import Club
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt
from tests.support.server import Server, eventually
from tests.support.terminal import next_key, pick

pytestmark = pytest.mark.postgres


async def until(look):
    async with asyncio.timeout(30):
        while not (found := await look()):
            await asyncio.sleep(0.01)
    return found


async def shows(chair, condition):
    async def look():
        return condition(await chair.look())

    return await until(look)


@pytest.fixture
async def nodes(postgres, tmp_path):
    url = postgres.new_database()
    clubs = [await Club(tmp_path / name, url).listen() for name in "ab"]
    yield clubs
    for club in clubs:
        await club.close()


async def seated(nodes, match):
    ann, bob = await nodes[0].enter("ann"), await nodes[1].enter("bob")
    duel = await nodes[0].duel(ann, bob, match)
    chairs = await ann.sit(duel), await bob.sit(duel)
    for chair in chairs:
        await shows(chair, lambda update: update.opponent_present)
    return duel, *chairs


async def test_they_share_the_lobby_and_a_table_seats_one_player_of_any_node(nodes):
    ann, bob, cat = await nodes[0].enter("ann"), await nodes[1].enter("bob"), await nodes[0].enter("cat")
    await ann.lobby.open_challenge(Rules())

    async def tables():
        return (await bob.room()).challenges

    (table,) = await until(tables)
    assert bob.lobby.state.players == (OnlinePlayer("ann"), OnlinePlayer("cat"))
    joins = await asyncio.gather(
        bob.lobby.join(table.number), cat.lobby.join(table.number), return_exceptions=True
    )
    (duel,) = (each for each in joins if isinstance(each, str))
    assert [notice.begun for notice in await until(ann.notices)] == [duel]


async def test_a_move_a_departure_and_a_turn_reach_the_other_node(nodes):
    duel, first, second = await seated(nodes, dealt())
    await first.play("pass")
    await shows(second, lambda update: update.view.turn == 1)
    await first.seat.leave()
    await shows(second, lambda update: update.opponent_elsewhere)
    await second.play("pass")
    assert [plain(explain(each.words)) for each in await until(first.member.notices)] == [
        "Your turn against bob"
    ]
    await first.member.drop()
    await shows(second, lambda update: not update.opponent_elsewhere)
    assert len(nodes[1].on_disk(duel).current.moves) == 2


async def test_changes_made_at_once_on_both_nodes_are_both_kept(nodes):
    duel, first, second = await seated(nodes, dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE))
    await asyncio.gather(*(chair.send(GoOn(chair.update.revision)) for chair in (first, second)))
    assert [(each.update.refusal, each.update.view.deal_number) for each in (first, second)] == [
        (None, 2)
    ] * 2
    mover, other = (first, second) if first.update.view.turn == 0 else (second, first)
    layout = Layout(Order.OWN, (), other.update.view.hand[::-1])
    await asyncio.gather(mover.play("pass"), other.send(Arrange(other.update.view.seat, layout)))
    saved = decode(nodes[0].save_of(duel))
    assert (len(saved.match.deals), saved.match.current.moves, layout in saved.details.layouts) == (
        2,
        (PASS,),
        True,
    )


async def test_a_node_that_has_missed_an_event_cannot_write_over_it(nodes):
    duel, first, second = await seated(nodes, dealt())
    nodes[0]._listening.cancel()
    await second.send(Resign(1))
    update = await first.send(Play(first.update.revision, PASS))
    assert (update.refusal is not None, update.view.sheet.winner) == (True, 0)
    assert nodes[0].on_disk(duel) == dealt().resign(1)


async def test_a_silent_node_is_taken_for_dead_but_not_straight_after_an_outage_and_it_comes_back(
    nodes, monkeypatch
):
    _duel, first, second = await seated(nodes, dealt())
    await second.member.lobby.open_challenge(Rules())
    nodes[0].sql("UPDATE nodes SET heartbeat = heartbeat - 60")
    now = upkeep.monotonic() + 60
    monkeypatch.setattr(upkeep, "monotonic", lambda: now)
    for _ in range(sessions.NODE_EXPIRY_SECONDS // 3 + 2):
        assert len(nodes[0].at_once(sessions.everyone)) == 2
        await nodes[0].upkeep.poll()
        now += 3
    assert ((await first.look()).opponent_present, (await first.member.room()).challenges) == (False, ())
    await nodes[1].upkeep.poll()
    await shows(first, lambda update: update.opponent_present)


async def test_a_node_that_was_stalled_in_its_heartbeat_takes_no_other_for_dead(nodes, monkeypatch):
    await nodes[1].enter("guest", guest=True)
    clock, beat = [upkeep.monotonic()], sessions.beat
    monkeypatch.setattr(upkeep, "monotonic", lambda: clock[0])
    for _ in range(5):
        clock[0] += 3
        await nodes[0].upkeep.poll()

    def stalled(tx, node):
        clock[0] += 60
        return beat(tx, node)

    nodes[0].sql("UPDATE nodes SET heartbeat = heartbeat - 60")
    monkeypatch.setattr(sessions, "beat", stalled)
    clock[0] += 3
    await nodes[0].upkeep.poll()
    assert [session.name for session in nodes[0].at_once(sessions.everyone)] == ["guest (guest)"]


@pytest.fixture
def servers(postgres, tmp_path):
    url = postgres.new_database()
    with ExitStack() as stack:
        started = [
            stack.enter_context(Server(tmp_path / name, url=url, prelude=SAME_CARDS_EVERY_TIME))
            for name in "ab"
        ]
        started[1].key = started[0].key
        yield *started, lambda server, name: stack.enter_context(server.ssh(name))
    assert [server.log for server in started if "fault" in server.log] == []


def test_the_players_of_a_killed_node_go_on_at_the_other_with_every_move(servers):
    first, second, ssh = servers
    assert (first.folder / "known_hosts").read_text().split()[1:] == (
        second.folder / "known_hosts"
    ).read_text().split()[1:]
    terminals, cat = [ssh(first, "ann"), ssh(second, "bob")], at_a_bots_table(ssh(first, "cat"))
    seat_together(*terminals)
    while len(first.duel.current.moves) < 5 or first.duel.turn != 0:
        move_once(first, terminals)
    cat.send(next_key(cat))
    cat.wait_until(lambda: cat.settle() or next_key(cat))
    shown = [terminal.text for terminal in (terminals[0], cat)]
    first.stop(signal.SIGKILL)
    terminals[0], cat = ssh(second, "ann"), ssh(second, "cat")
    pick(cat, "Continue")
    for terminal, text in zip((terminals[0], cat), shown, strict=True):
        terminal.wait_until(lambda: terminal.text == text)  # noqa: B023
    while second.duel.winner is None:
        move_once(second, terminals)
    assert terminals[1].wait_for("won the match")


def test_a_login_at_one_node_takes_over_from_the_other(servers):
    first, second, ssh = servers
    (earlier := ssh(first, "ann")).wait_for("Lobby")
    assert (ssh(second, "ann").wait_for("Lobby"), earlier.wait_for("connected from somewhere else")) == (
        True,
        True,
    )


def test_while_postgresql_restarts_a_move_is_refused_and_then_play_goes_on(servers, postgres):
    first, second, ssh = servers
    terminals, cat = [ssh(first, "ann"), ssh(second, "bob")], at_a_bots_table(ssh(first, "cat"))
    seat_together(*terminals)
    move_once(first, terminals)
    before, mover = first.matches("true ORDER BY id"), terminals[first.duel.turn]
    for terminal in (mover, cat):
        terminal.wait_until(partial(next_key, terminal))
    postgres.stop()
    try:
        for terminal in (mover, cat):
            terminal.send(next_key(terminal))
            terminal.wait_for("cannot reach its database, so that was not played")
        assert ssh(second, "dan").wait_for("cannot reach its database")
    finally:
        postgres.start()
    assert first.matches("true ORDER BY id") == before
    while first.duel.winner is None:
        move_once(first, terminals)
    assert all(terminal.wait_for("won the match") for terminal in terminals)
    eventually(lambda: len(first.sql("SELECT account FROM sessions")) == 3)
    assert "the database failed" in first.log

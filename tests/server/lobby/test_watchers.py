import asyncio

import pytest

from gintui import Rules
from gintui.play.lobby import Counts, LobbyState, Watch
from gintui.server.lobby import watchers
from tests.support.club import Club


@pytest.fixture(autouse=True)
def no_batching_delay(monkeypatch):
    monkeypatch.setattr(watchers, "_BATCH_SECONDS", 0)


async def bytes_sent_by_a_visit(club, members):
    await asyncio.sleep(0.01)
    before = [len(member.tap.heard) for member in members]
    visitor = await club.enter("visitor")
    await asyncio.sleep(0.01)
    await visitor.drop()
    await asyncio.sleep(0.01)
    return [len(member.tap.heard) - length for member, length in zip(members, before, strict=True)]


async def test_on_a_busy_server_a_visitor_costs_home_nothing_and_the_lobby_one_name(tmp_path):
    club, members, costs = Club(tmp_path), [], {}
    for size in (3, 30):
        members += [await club.enter(f"p{number}") for number in range(len(members), size)]
        for member in members:
            await member.lobby.load()
            member.lobby.watch(Watch.EVERYTHING if member is members[0] else Watch.COUNTS)
            await member.caught_up()
        costs[size] = await bytes_sent_by_a_visit(club, members)
    assert (costs[30][0], costs[30][1:], all(costs[3])) == (costs[3][0], [0] * 29, True)
    assert members[1].lobby.state == LobbyState(counts=Counts(players=29))
    await club.close()


async def test_the_changes_add_up_to_what_a_new_look_shows(club):
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    await ann.lobby.load()
    await bob.lobby.open_challenge(Rules())
    await cat.lobby.open_challenge(Rules(), invited="ann")
    await (await club.enter("dan")).lobby.open_challenge(Rules("classic"))
    await cat.lobby.rename("kit")
    await bob.drop()
    await asyncio.sleep(0.01)
    await ann.caught_up()
    followed = ann.lobby.state
    assert [[table.host for table in followed.challenges], [each.name for each in followed.players]] == [
        ["kit", "dan"],
        ["dan", "kit"],
    ]
    assert followed == await ann.room()

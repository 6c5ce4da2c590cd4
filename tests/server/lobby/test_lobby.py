import asyncio
import time

import pytest

from gintui import GinError, Rules
from gintui.play.lobby import OnlinePlayer
from gintui.server.accounts import codes
from gintui.server.db import challenges
from gintui.text.phrases import explain, plain
from tests.support.club import Club
from tests.support.matches import dealt


async def said_to(member):
    return [plain(explain(notice.words)) for notice in await member.notices()]


async def test_a_table_for_anyone_shows_its_rules_and_seats_one_player(club):
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    rules = Rules("oklahoma", open_discards=True, target=77)
    await ann.lobby.open_challenge(rules)
    (table,) = (await bob.room()).challenges
    assert (table.host, table.rules, bob.lobby.state.players) == (
        "ann",
        rules,
        (OnlinePlayer("ann"), OnlinePlayer("cat")),
    )
    with pytest.raises(GinError, match="your own table"):
        await ann.lobby.join(table.number)
    duel = await bob.lobby.join(table.number)
    assert [notice.begun for notice in await ann.notices()] == [duel]
    with pytest.raises(GinError, match="no longer open"):
        await cat.lobby.join(table.number)
    await bob.sit(duel)
    assert club.on_disk(duel).rules == rules
    assert ((await cat.room()).challenges, cat.lobby.state.players[1]) == (
        (),
        OnlinePlayer("bob", is_playing=True),
    )


async def test_a_table_for_anyone_closes_when_its_host_leaves_and_one_with_a_code_waits(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.lobby.open_challenge(Rules())
    await ann.lobby.open_challenge(Rules("classic"), with_code=True)
    _, hidden = (await ann.room()).challenges
    assert [table.code for table in (await bob.room()).challenges] == [None]
    assert hidden.code.encode() not in bob.tap.heard
    with pytest.raises(GinError, match="no longer open"):
        await bob.lobby.join(hidden.number)
    await ann.drop()
    assert (await bob.room()).challenges == ()
    duel = await bob.lobby.join(f" {hidden.code.lower().replace('-', ' ')} ")
    assert club.on_disk(duel).rules == Rules("classic")
    with pytest.raises(GinError, match="wrong, used or out of date"):
        await bob.lobby.join(hidden.code)


async def test_a_tables_code_expires(club, monkeypatch):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.lobby.open_challenge(Rules(), with_code=True)
    code = (await ann.room()).challenges[0].code
    monkeypatch.setattr(challenges, "time", lambda: time.time() + 7.01 * 86400)
    with pytest.raises(GinError, match="out of date"):
        await bob.lobby.join(code)
    monkeypatch.setattr(challenges, "time", lambda: time.time() + 6.99 * 86400)
    assert await bob.lobby.join(code)


@pytest.mark.parametrize(
    ("second", "is_held"),
    [
        ({"name": "eve", "network": "192.0.2.9"}, True),
        ({"name": "sock", "network": "192.0.2.1"}, True),
        ({"name": "bob", "network": "192.0.2.9"}, False),
    ],
    ids=["same_account", "same_address", "somebody_else"],
)
async def test_guessing_is_limited_for_each_account_and_address(club, monkeypatch, second, is_held):
    ann, eve = await club.enter("ann"), await club.enter("eve", network="192.0.2.1")
    await ann.lobby.open_challenge(Rules(), with_code=True)
    code = (await ann.room()).challenges[0].code
    for guess in (eve.lobby.join, eve.lobby.link, eve.lobby.join, eve.lobby.link, eve.lobby.join):
        with pytest.raises(GinError, match="wrong, used"):
            await guess("000-000")
    await eve.drop()
    other = await club.enter(**second)
    if is_held:
        with pytest.raises(GinError, match="Too many wrong codes: wait 10 minutes"):
            await other.lobby.join(code)
        monkeypatch.setattr(codes, "monotonic", lambda: time.monotonic() + 570)
        with pytest.raises(GinError, match="Too many wrong codes"):
            await other.lobby.join(code)
        monkeypatch.setattr(codes, "monotonic", lambda: time.monotonic() + 601)
    assert await other.lobby.join(code)


async def test_four_wrong_codes_do_not_stop_a_right_one(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.lobby.open_challenge(Rules(), with_code=True)
    for _ in range(4):
        with pytest.raises(GinError, match="wrong, used"):
            await bob.lobby.join("000-000")
    assert await bob.lobby.join((await ann.room()).challenges[0].code)


async def test_an_invitation_rings_once_and_is_for_one_player(club):
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    for _ in range(3):
        await ann.lobby.open_challenge(Rules(), invited="bob")
    assert await said_to(bob) == ["ann invites you to a match"]
    (table,) = (await bob.room()).challenges
    assert (await cat.room()).challenges == ()
    await cat.lobby.close_challenge(table.number)
    with pytest.raises(GinError, match="no longer open"):
        await cat.lobby.join(table.number)
    assert await bob.lobby.join(table.number)


async def test_a_rematch_begins_when_both_have_asked_with_the_same_rules(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    first = await club.duel(ann, bob, dealt(target=33).resign(0))
    assert await ann.lobby.rematch(first) is None
    assert await said_to(bob) == ["ann offers a rematch"]
    second = await bob.lobby.rematch(first)
    assert [notice.begun for notice in await ann.notices()] == [second]
    assert (club.on_disk(second).rules.target, club.on_disk(second).winner) == (33, None)


async def test_a_rematch_accepted_unseen_is_gone_to_and_not_offered_again(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    first = await club.duel(ann, bob, dealt().resign(0))
    await ann.lobby.rematch(first)
    second = await bob.lobby.join((await bob.room()).challenges[0].number)
    assert (await ann.lobby.rematch(first), (await bob.room()).challenges) == (second, ())
    await bob.library.resign(second, 1)
    assert await ann.lobby.rematch(first) is None


async def test_a_player_is_in_a_match_only_until_it_is_over(club):
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    await ann.sit(duel := await club.duel(ann, bob, dealt()))
    assert (await cat.room()).players[0] == OnlinePlayer("ann", is_playing=True)
    await bob.library.resign(duel, 1)
    async with asyncio.timeout(30):
        while (await cat.lobby.news()).players[0] != OnlinePlayer("ann", is_playing=False):
            pass


async def test_a_player_has_five_tables_at_most(club):
    ann = await club.enter("ann")
    for _ in range(5):
        await ann.lobby.open_challenge(Rules(), with_code=True)
    with pytest.raises(GinError, match="5 tables open"):
        await ann.lobby.open_challenge(Rules())
    await ann.lobby.close_challenge((await ann.room()).challenges[0].number)
    await ann.lobby.open_challenge(Rules())


async def test_the_limit_on_matches_counts_both_kinds_and_every_way_to_another(tmp_path):
    club = Club(tmp_path, max_matches=2)
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.lobby.open_challenge(Rules())
    await bob.lobby.open_challenge(Rules())
    anns, bobs = [(await member.room()).challenges[0].number for member in (ann, bob)]
    duel = await club.duel(ann, bob, dealt().resign(0))
    seat = await ann.library.start("casual", Rules())
    await seat.receive()
    await seat.leave()
    for another in (
        ann.library.start("casual", Rules()),
        ann.library.practise(dealt(), 0),
        ann.lobby.open_challenge(Rules()),
        ann.lobby.join(bobs),
        ann.lobby.rematch(duel),
    ):
        with pytest.raises(GinError, match="keeps 2 matches for each player"):
            await another
    with pytest.raises(GinError, match="ann has no room"):
        await bob.lobby.join(anns)
    await ann.library.delete(duel)
    await ann.lobby.join(bobs)
    with pytest.raises(GinError, match="keeps 2 matches"):
        await ann.library.restore(duel)
    await club.close()

"""The matches that a player's own process referees, and what happens when the database fails."""

import asyncio
import logging
import sqlite3
from contextlib import contextmanager

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from gintui import GinError, Rules
from gintui.engine.moves import PASS
from gintui.play import local_seat
from gintui.play.seat import Play
from gintui.server import rate_limit
from gintui.server.db import matches
from gintui.server.db.events import Disconnect
from gintui.server.log import log
from gintui.server.matches import quota
from gintui.text.phrases import explain, plain
from tests.support.club import Club
from tests.support.matches import dealt
from tests.support.positions import POSITIONS

FULL = "The server's disk is full, so that was not played. Try again soon"


@contextmanager
def full_disk(club, after=0):
    """Every write of a match fails as SQLite's would, but for the first few."""
    allowed = iter(range(after))

    def fail(_connection, _cursor, statement, *_):
        if statement.startswith("UPDATE matches") and next(allowed, None) is None:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise OperationalError(statement, {"save": "KS"}, error)

    event.listen(club.database.engine, "before_cursor_execute", fail)
    try:
        yield
    finally:
        event.remove(club.database.engine, "before_cursor_execute", fail)


@pytest.fixture
def logged(monkeypatch, caplog):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    caplog.set_level(logging.INFO, log.name)
    return caplog


async def test_with_a_full_disk_a_move_against_a_person_is_refused_and_logged(club, logged):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    first, second = await ann.sit(duel := await club.duel(ann, bob, dealt())), await bob.sit(duel)
    with full_disk(club):
        update = await first.play("pass")
    assert (plain(explain(update.refusal)), update.view.events, (await second.look()).view.events) == (
        FULL,
        (),
        (),
    )
    assert ("disk is full" in logged.text, "KS" in logged.text) == (True, False)
    assert (await first.play("pass")).view.turn == club.on_disk(duel).turn == 1


@pytest.mark.parametrize("saved_moves", [0, 1], ids=["the_players_move", "the_bots_reply"])
async def test_with_a_full_disk_no_move_against_a_bot_is_shown_and_play_goes_on_afterwards(
    club, logged, monkeypatch, saved_moves
):
    monkeypatch.setattr(local_seat, "SECONDS_BEFORE_RETRY", 0.01)
    ann = await club.enter("ann")
    seat = await ann.library.resume(match_id := await ann.keep(dealt()))
    update = await seat.receive()
    async with asyncio.timeout(30):
        with full_disk(club, after=saved_moves):
            seat.send(Play(update.revision, PASS))
            while not update.refusal:
                update = await seat.receive()
            assert plain(explain(update.refusal)) == FULL
            assert len(update.view.events) == len(club.on_disk(match_id).current.moves) == saved_moves
        if not saved_moves:
            seat.send(Play(update.revision, PASS))
        while len(update.view.events) < 2 or not update.view.decision:
            update = await seat.receive()
    assert (await seat.leave(), club.on_disk(match_id).view(0)) == (None, update.view)
    assert "disk is full" in logged.text


async def test_the_enter_after_a_refused_draw_does_not_hide_the_cause(club):
    ann = await club.enter("ann")
    await ann.keep(POSITIONS["draw"].match)
    async with ann.playing() as user:
        await user.pick("Continue")
        with full_disk(club):
            await user.press("d", "enter")
        assert FULL in " ".join(user.text.split()), user.text


async def test_a_replaced_session_is_not_revived_and_cannot_write_over_what_came_after(club):
    old = await club.enter("ann")
    seat = await old.library.resume(match_id := await old.keep(dealt()))
    update = await seat.receive()
    await (await club.enter("ann")).drop()
    club.services.listeners.append((heard := []).append)
    club.services.presence.here[old.account.id] = old.handler._player
    await club.services.presence.store_all()
    assert ([type(each) for each in heard], club.sql("SELECT * FROM sessions")) == ([Disconnect], [])
    with pytest.raises(GinError, match="not saved"):
        await old.library.change_setting("theme", "light")
    seat.send(Play(update.revision, PASS))
    assert ((await seat.receive()).refusal is not None, club.on_disk(match_id)) == (True, dealt())
    await seat.leave()


async def test_thirty_deletions_are_all_undone_and_undo_lasts_one_connection(club):
    ann = await club.enter("ann")
    ids = [await ann.keep(dealt()) for _ in range(30)]
    deleted = [await ann.library.delete(each) for each in ids]
    assert await ann.matches() == []
    assert [await ann.library.restore(each) for each in deleted] == ids
    await ann.library.delete(ids[0])
    await ann.drop()
    assert sorted(club.sql("SELECT id FROM matches")) == sorted((each,) for each in ids[1:])


async def test_a_deletion_that_could_not_be_undone_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(quota, "LEAST_ROOM_IN_TRASH", 2)
    club = Club(tmp_path, max_matches=1)
    ann = await club.enter("ann")
    for _ in range(2):
        await ann.library.delete(await ann.keep(dealt()))
    with pytest.raises(GinError, match="2 deleted matches are kept for undo"):
        await ann.library.delete(await ann.keep(dealt()))
    await club.close()


async def test_a_title_a_resignation_and_the_settings_are_kept_and_only_the_log_has_the_result(club, logged):
    ann = await club.enter("ann")
    await ann.library.rename(match_id := await ann.keep(dealt()), "Sunday")
    await ann.library.resign(match_id, 0)
    await ann.library.change_key("draw", "x")
    await ann.library.remember("master", Rules("classic"))
    again = (await club.enter("ann")).library
    assert [(match.title, match.winner) for match in (await again.matches()).matches] == [("Sunday", 1)]
    assert (again.settings.keys["draw"], await again.last_choice()) == (("x",), ("master", Rules("classic")))
    assert f'{match_id} own match of "ann": "Casual" beat "North", 0 to 0, resigned' in logged.text
    assert club.at_once(matches.results) == []


async def test_a_player_is_charged_for_their_own_calls_and_not_for_the_servers_time(club, monkeypatch):
    spent = []
    monkeypatch.setattr(rate_limit.TokenBucket, "spend", lambda _self, amount: spent.append(amount) or 0)
    ann = await club.enter("ann")
    await ann.matches()
    await ann.caught_up()
    busy = asyncio.create_task(club.database.read(lambda _tx: sum(range(1_000_000))))
    await ann.matches()
    await ann.caught_up()
    await busy
    assert spent[1] == spent[3] > 0

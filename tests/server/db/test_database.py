"""What the server assumes of its databases, however they are set up."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, inspect, text

from gintui import GinError
from gintui.play.club.chat import LOBBY, MAX_LENGTH, Say
from gintui.play.club.tournaments import ListTournaments
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, server_values, sessions, tournaments
from gintui.server.db.database import CHANNEL, Access, Database
from gintui.server.db.engines import postgres_engine, sqlite_engine
from gintui.server.db.opening import open_database
from gintui.server.db.upgrade import upgrade
from tests.support.club import Club
from tests.support.club_life import entered
from tests.support.server import eventually

WAITING = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


def execute(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


async def after_waiting_for_the_lock(club, holder, waiter):
    with club.database.transaction() as tx:
        waiting = asyncio.create_task(club.database.write(waiter))
        await asyncio.to_thread(eventually, lambda: execute(club.url, WAITING))
        held = holder(tx)
    return held, await waiting


async def test_a_read_is_of_one_moment(club):
    with club.database.transaction(Access.READ) as tx:
        before = accounts.ids(tx)
        await club.enter("ann")
        assert accounts.ids(tx) == before


@pytest.mark.postgres
async def test_a_write_sees_the_one_before_it_whatever_the_default_isolation(postgres, tmp_path):
    name = (url := postgres.new_database()).rpartition("/")[2]
    execute(url, f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    club = Club(tmp_path, url)
    # Both of the connections that follow have been used for a read.
    with club.database.transaction(Access.READ), club.database.transaction(Access.READ):
        pass
    found = await after_waiting_for_the_lock(
        club, lambda tx: server_values.put(tx, "last", b"first"), lambda tx: server_values.get(tx, "last")
    )
    await club.close()
    assert found == (None, b"first")


@pytest.mark.postgres
async def test_a_heartbeat_that_waited_for_the_lock_is_not_backdated(postgres, tmp_path):
    club, now = Club(tmp_path, postgres.new_database()), text("SELECT extract(epoch FROM clock_timestamp())")
    released, _ = await after_waiting_for_the_lock(
        club, lambda tx: float(tx.run(now).scalar()), lambda tx: sessions.beat(tx, "node")
    )
    ((heartbeat,),) = club.sql("SELECT heartbeat FROM nodes")
    await club.close()
    assert heartbeat >= released


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("state", "is_unreachable"), [("40P01", False), ("53100", False), ("55P03", True), ("57P01", True)]
)
async def test_a_deadlock_or_a_full_disk_fails_only_its_own_transaction(
    postgres, tmp_path, state, is_unreachable
):
    club, fault = Club(tmp_path, postgres.new_database()), f"DO $$ BEGIN RAISE SQLSTATE '{state}'; END $$"
    with club.database.transaction():
        queued = asyncio.gather(
            club.database.write(lambda tx: tx.run(text(fault))),
            club.database.read(accounts.ids),
            return_exceptions=True,
        )
        await asyncio.sleep(0)
    failure, behind_it = await queued
    await club.close()
    assert ("cannot reach" in str(failure), behind_it) == (is_unreachable, failure if is_unreachable else [])


@pytest.mark.postgres
async def test_a_database_with_no_encoding_keeps_text(postgres, tmp_path):
    """initdb makes one under the C locale."""
    url = postgres.new_database()
    execute(url, f"CREATE DATABASE {url.rpartition('/')[2]}_ascii ENCODING SQL_ASCII TEMPLATE template0")
    club = await Club(tmp_path, f"{url}_ascii").listen()
    await club.enter("さくら")
    name = club.accounts.named("さくら").name
    await club.close()
    assert name == "さくら"


@pytest.mark.postgres
async def test_the_longest_message_reaches_another_node_even_after_a_stray_notification(postgres, tmp_path):
    url, said = postgres.new_database(), "𠮷" * MAX_LENGTH
    near, far = [await Club(tmp_path / name, url).listen() for name in "ab"]
    far.services.listeners.append(lambda _event: is_listening.set())
    is_listening = asyncio.Event()
    execute(url, f"NOTIFY {CHANNEL}, 'stray'")
    await asyncio.wait_for(is_listening.wait(), 30)
    author, reader = await near.enter("𠮷" * 16), await far.enter("bob")
    await author.room(), await reader.room()
    await author.lobby.ask(Say(LOBBY, said))
    await asyncio.to_thread(eventually, lambda: reader.lobby.chat(LOBBY))
    await near.close(), await far.close()
    assert [line.text for line in reader.lobby.chat(LOBBY)] == [said]


async def test_tournaments_that_start_together_keep_their_order(club, pair, time):
    numbers = [await entered(pair) for _ in range(3)]
    club.at_once(tournaments.change, numbers[0], status="running")
    assert [each.number for each in await pair[0].lobby.ask(ListTournaments())] == numbers


async def test_no_statement_needs_sqlite_3_35(tmp_path, monkeypatch, time):
    """Some systems with Python 3.11 have 3.34, which has no RETURNING."""
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    club, statements = Club(tmp_path), []
    event.listen(club.database.engine, "before_cursor_execute", lambda *each: statements.append(each[2]))
    number = await entered([await club.enter("ann")])
    await club.close()
    assert (number, [each for each in statements if "RETURNING" in each]) == (1, [])


def test_a_failed_upgrade_leaves_no_table(url, monkeypatch):
    def failing(tx):
        upgrade(tx)
        tx.run(text("SELECT * FROM nothing_here"))

    with monkeypatch.context() as patch, pytest.raises(GinError, match="nothing_here"):  # noqa: PT012
        patch.setattr("gintui.server.db.opening.upgrade", failing)
        with open_database(DataFolder.of_user(), url):
            pass
    engine = postgres_engine(url) if url else sqlite_engine(DataFolder.of_user().database)
    with closing(Database(engine)) as database:
        assert inspect(database.engine).get_table_names() == []

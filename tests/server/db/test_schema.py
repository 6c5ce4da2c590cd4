import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from gintui import GinError, Rules
from gintui.play.clock import USUAL
from gintui.play.club.chat import LOBBY
from gintui.play.club.members import GetProfile
from gintui.play.club.tournaments import GetTournament
from gintui.play.lobby import GetLastTable
from gintui.server.data_folder import DataFolder
from gintui.server.db import opening, schema
from gintui.server.db.opening import open_database
from gintui.study.stored import DailyResult, StudyFiles
from tests.support.club import Club
from tests.support.club_life import RATED
from tests.support.commands import run_here
from tests.support.matches import TESTS, dealt


def test_the_migrations_make_the_tables_that_the_code_uses(url):
    with open_database(DataFolder.of_user(), url) as database, database.transaction() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), schema.metadata) == []


async def test_the_frozen_sample_of_version_2_opens_whole(monkeypatch):
    (data := DataFolder.of_user()).create()
    with closing(sqlite3.connect(data.database)) as database:
        database.executescript((TESTS / "samples" / "server-2" / "gintui.sql").read_text(encoding="utf-8"))
    monkeypatch.setattr("gintui.server.db.challenges.time", lambda: 0)
    await (club := Club(data.root)).upkeep.start()
    ann, bob = await club.enter("laptop"), await club.enter("bob")
    assert (ann.lobby.name, club.accounts.is_invited(ann.key), club.accounts.named("eve").state) == (
        "ann",
        True,
        "banned",
    )
    assert (ann.library.settings.theme, StudyFiles(ann.library.study).daily.read()) == (
        "light",
        {"2026-12-29-1": DailyResult(12, -3)},
    )
    assert sorted((match.title, match.names, match.winner or 0) for match in await ann.matches()) == [
        ("", ("North", "Casual"), 0),
        ("", ("ann", "bob"), 1),
        ("Sunday", ("ann", "bob"), 0),
    ]
    (in_play,) = await bob.matches()
    assert [(await (await each.sit(in_play.id)).look()).view.deal_number for each in (ann, bob)] == [2, 1]
    assert (await ann.room()).challenges[0].rules == Rules("oklahoma", open_discards=True)
    await club.close()


async def test_data_from_a_later_release_is_refused(club, capsys):
    club.sql("UPDATE alembic_version SET version_num = '10'")
    assert run_here(capsys, "accounts").refused_with("version 10, and this gintui reads up to 3: upgrade it")
    assert club.sql("SELECT version_num FROM alembic_version") == [("10",)]


@pytest.mark.parametrize("name", ["gintui.sqlite", "ledger.sqlite"])
def test_a_file_that_is_no_database_is_refused_and_left_alone(capsys, name):
    path, garbage = DataFolder.of_user().root / name, b"not a database" * 100
    path.parent.mkdir(parents=True)
    path.write_bytes(garbage)
    assert run_here(capsys, "accounts").refused_with("not a database")
    assert path.read_bytes() == garbage


def test_a_ledger_from_a_later_release_is_refused(capsys):
    (data := DataFolder.of_user()).create()
    with closing(sqlite3.connect(data.ledger)) as ledger:
        ledger.execute("PRAGMA user_version = 3")
    assert run_here(capsys, "accounts").refused_with("version 3")


async def test_summaries_in_another_format_are_made_again_at_the_start_and_never_at_a_login(
    club, monkeypatch
):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    await ann.keep(dealt())
    before = [(match.id, match.names, match.awaits_player) for match in await ann.matches()]
    club.sql("UPDATE matches SET summary = :old", old=b"old")
    monkeypatch.setattr(opening, "SUMMARY_FORMAT", b"the next")
    await Club(club.data.root, club.url).close()
    monkeypatch.setattr("gintui.storage.load_match._match", None)
    after = [
        (match.id, match.names, match.awaits_player) for match in await (await club.enter("ann")).matches()
    ]
    assert sorted(after) == sorted(before)


@pytest.mark.postgres
@pytest.mark.parametrize("address", ["gin:secret@127.0.0.1:{port}/club", "gin:secret@[127.0.0.1/club"])
def test_a_database_that_cannot_be_reached_is_named_without_its_password(capsys, address):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ran = run_here(
            capsys, "accounts", "--database", "postgresql://" + address.format(port=closed.getsockname()[1])
        )
    assert (ran.refused_with("database"), "secret" in ran.err) == (True, False)


def test_postgresql_without_its_extra_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with (
        pytest.raises(GinError, match=r"gintui\[postgres\]"),
        open_database(DataFolder.of_user(), "postgresql://"),
    ):
        pass


async def test_the_frozen_sample_of_version_3_opens_whole(time):
    (data := DataFolder.of_user()).create()
    with closing(sqlite3.connect(data.database)) as database:
        database.executescript((TESTS / "samples" / "server-3" / "gintui.sql").read_text(encoding="utf-8"))
    await (club := Club(data.root)).upkeep.start()
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.room()
    assert [(line.name, line.text) for line in ann.lobby.chat(LOBBY)] == [("ann", "Hello, all")]
    profile = await bob.lobby.ask(GetProfile("ann"))
    assert (profile.member.rating.value, profile.head_to_head, profile.relation) == (1440, (1, 0), "muted")
    swiss, duplicate = [await ann.lobby.ask(GetTournament(number)) for number in (1, 2)]
    assert [(each.name, each.points) for each in swiss.standings] == [("bob", 1), ("cy", 1), ("ann", 0)]
    update = await (await bob.sit(duplicate.pairings[0].match_id)).look()
    assert (update.view.sheet.fixed_deals, update.table.is_closed, update.table.clock.control) == (
        2,
        True,
        USUAL,
    )
    assert (await ann.lobby.ask(GetLastTable())).terms == ann.lobby.state.challenges[0].terms == RATED
    await club.close()

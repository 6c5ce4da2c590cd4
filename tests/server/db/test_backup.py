import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from gintui import Rules
from gintui.server.db import backup, schema
from gintui.server.ssh.keys import host_key
from tests.support.club import Club
from tests.support.club_life import fill_the_clubs_tables
from tests.support.commands import run_here
from tests.support.matches import dealt

pytestmark = pytest.mark.usefixtures("one_parser")


def everything_in(club):
    return {table.name: sorted(club.at_once(rows_of, table), key=repr) for table in schema.BACKED_UP}


def rows_of(tx, table):
    return [tuple(row) for row in tx.run(table.select())]


async def fill(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt().resign(0))
    await ann.keep(dealt())
    await ann.library.change_setting("theme", "light")
    await ann.lobby.open_challenge(Rules(), with_code=True)
    await ann.lobby.link_code()
    await fill_the_clubs_tables(club, ann, bob)
    club.at_once(host_key, club.data.host_key)
    return ann


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_a_backup_of_a_running_server_restores_into_either_kind(
    club, capsys, tmp_path, monkeypatch, request, kind
):
    await fill(club)
    file = tmp_path / "club.backup"
    assert run_here(capsys, "club", "backup", file, "--json").objects == [
        {"file": str(file), "accounts": 3, "matches": 3}
    ]
    assert (file.stat().st_mode & 0o777, list(tmp_path.glob(".*"))) == (0o600, [])
    assert run_here(capsys, "club", "restore", file).refused_with("not empty")

    url = request.getfixturevalue("postgres").new_database() if kind == "postgres" else None
    monkeypatch.setenv("GINTUI_DATABASE", url or "")
    monkeypatch.setenv("GINTUI_HOME", str(tmp_path / "new"))
    before = file.read_bytes()
    assert "Accounts: 3, matches: 3" in run_here(capsys, "club", "restore", file).out
    new = Club(tmp_path / "new" / "server", url)
    assert (everything_in(new), file.read_bytes()) == (everything_in(club), before)
    assert all(everything_in(new).values())
    cat = await new.enter("cat")
    await cat.lobby.open_challenge(Rules())
    assert cat.account.id == 4
    await new.close()


async def test_a_backup_is_of_one_moment_and_does_not_hold_up_a_write(club, tmp_path, monkeypatch):
    ann, began, may_go_on, copy = await fill(club), threading.Event(), threading.Event(), backup._copy

    def slow_copy(source, target):
        rows_of(source, schema.accounts)
        began.set()
        may_go_on.wait(20)
        return copy(source, target)

    monkeypatch.setattr(backup, "_copy", slow_copy)
    backing_up = asyncio.create_task(asyncio.to_thread(backup.back_up, club.database, tmp_path / "file"))
    await asyncio.to_thread(began.wait, 20)
    await ann.keep(dealt())
    may_go_on.set()
    assert ((await backing_up)["matches"], len(await ann.matches())) == (3, 4)


async def test_only_a_backup_is_replaced_and_only_a_sound_one_is_restored(club, capsys, tmp_path):
    file, notes = tmp_path / "file", tmp_path / "notes"
    notes.write_text("mine")
    assert run_here(capsys, "club", "backup", file).status == 0
    assert run_here(capsys, "club", "backup", file).refused_with("earlier backup is kept")
    await club.enter("ann")
    assert run_here(capsys, "club", "backup", file).status == 0
    assert run_here(capsys, "club", "backup", notes).refused_with("not a backup")
    assert run_here(capsys, "club", "backup", tmp_path / "no" / "file").refused_with("No such file")
    assert run_here(capsys, "club", "restore", notes).refused_with("Not a backup")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    assert run_here(capsys, "club", "restore", file).refused_with("damaged")
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as partial:
        partial.execute("DROP TABLE pairings")
    assert run_here(capsys, "club", "restore", file).refused_with(f"{file.name}: ")
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as later, later:
        later.execute("UPDATE alembic_version SET version_num = '99'")
    assert run_here(capsys, "club", "restore", file).refused_with("upgrade it")
    assert notes.read_text() == "mine"

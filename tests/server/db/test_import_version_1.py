"""Server data of version 1, from the frozen sample."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import asyncssh
import pytest

from gintui import GinError, Rules
from gintui.server.accounts.model import State
from gintui.server.data_folder import DataFolder
from gintui.server.ssh.keys import host_key
from gintui.storage.summaries import Damaged
from tests.support.club import Club
from tests.support.commands import run_here
from tests.support.matches import TESTS

IN_PLAY, OWN = "duels/duel-320e17e553f5.json", "accounts/1/saves/5eed0001.json"


def edit_ledger(data, script):
    with closing(sqlite3.connect(data.ledger)) as ledger:
        ledger.executescript(script)


def files_in(data):
    return {path: path.read_bytes() for path in data.root.rglob("*") if path.suffix in (".json", ".toml")}


@pytest.fixture
def old(monkeypatch):
    data = DataFolder.of_user()
    shutil.copytree(TESTS / "samples" / "server-1", data.root)
    edit_ledger(data, (data.root / "ledger.sql").read_text(encoding="utf-8"))
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(data.host_key)
    monkeypatch.setattr("gintui.server.db.challenges.time", lambda: 0)
    return data


async def check_whole(data, url):
    club = Club(data.root, url)
    ann, bob = await club.enter("laptop"), await club.enter("bob")
    assert (ann.lobby.name, len(await ann.lobby.keys())) == ("ann", 2)
    assert club.accounts.named("eve").state is State.BANNED
    assert ann.library.settings.theme == "light"
    assert sorted((match.title, match.names, match.winner or 0) for match in await ann.matches()) == [
        ("", ("North", "Casual"), 0),
        ("", ("ann", "bob"), 1),
        ("Sunday", ("ann", "bob"), 0),
    ]
    assert club.save_of("5eed0001") == (data.root / OWN).read_bytes()
    (in_play,) = await bob.matches()
    assert (await (await bob.sit(in_play.id)).look()).view.result.points == 20
    assert (await (await ann.sit(in_play.id)).look()).view.deal_number == 2
    await club.upkeep.start()
    ann = await club.enter("ann")
    (table,) = (await ann.room()).challenges
    assert (table.rules, table.code) == (Rules("oklahoma", open_discards=True), "XS5-5QK")
    assert club.at_once(host_key, data.root / "nothing") == asyncssh.read_private_key(data.host_key)
    assert (await club.enter("cat")).account.id > 3
    await club.close()


async def test_it_opens_whole_its_files_stay_and_the_earlier_release_would_refuse_it(old, url):
    before = files_in(old)
    await check_whole(old, url)
    with closing(sqlite3.connect(old.ledger)) as ledger:
        assert (files_in(old), ledger.execute("PRAGMA user_version").fetchone()) == (before, (2,))


@pytest.mark.parametrize("dies_in", ["matches.add", "continue_ids", "marking_the_ledger"])
async def test_a_kill_at_any_step_loses_nothing(old, url, dies_in):
    if dies_in == "marking_the_ledger":
        await Club(old.root, url).close()
        edit_ledger(old, "PRAGMA user_version = 1")
    else:
        program = (
            "import os; from gintui.cli.main import main\n"
            "from gintui.server.db import import_version_1 as m\n"
            f"m.{dies_in} = lambda *_: os.kill(os.getpid(), 9)\n"
            "main(['accounts'])"
        )
        assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == -9
    await check_whole(old, url)


async def test_damaged_files_and_rows_are_named_and_kept_and_stop_nothing_else(old, url, capsys):
    for name in (IN_PLAY, OWN):
        (path := old.root / name).write_bytes(path.read_bytes().rstrip()[:-1])
    (old.root / "accounts/1/settings.toml").write_bytes(b"theme = \xff")
    os.mkfifo(old.root / "accounts/1/saves/pipe.json")
    (old.root / "accounts/1/saves/huge.json").write_bytes(b" " * 6_000_000)
    edit_ledger(old, "UPDATE accounts SET created = 'once' WHERE name = 'eve'")
    ran = run_here(capsys, "accounts", "--json")
    assert [(each["name"], each["matches"]) for each in ran.objects] == [("ann", 3), ("bob", 1)]
    for name in (IN_PLAY, OWN, "settings.toml", "pipe.json", "huge.json", "row 3 of accounts"):
        assert [line for line in ran.err.splitlines() if name in line and "damaged" in line]
    club = Club(old.root, url)
    ann = await club.enter("ann")
    assert [isinstance(match, Damaged) for match in await ann.matches()].count(True) == 2
    rescued = await ann.library.rescue("5eed0001")
    assert (club.on_disk(rescued).current is not None, await ann.library.rescue("5eed0001")) == (
        True,
        rescued,
    )
    assert (old.root / "accounts/1/saves/huge.json").exists()
    await club.close()


async def test_two_accounts_may_have_had_the_same_id_and_an_opponent_may_have_gone(old, url):
    shutil.copytree(old.root / "accounts/1", old.root / "accounts/3")
    edit_ledger(old, "DELETE FROM seats WHERE account = 2; DELETE FROM accounts WHERE id = 2")
    club = Club(old.root, url)
    assert club.sql("SELECT account FROM seats WHERE seat = 0 ORDER BY account") == [(1,), (1,), (1,), (3,)]
    ann = await club.enter("ann")
    assert (await ann.library.finished_deals("duel-320e17e553f5")).names == ("ann", "bob")
    await club.close()


async def test_a_folder_that_was_put_back_and_played_on_is_not_taken_as_imported(old, url):
    await Club(old.root, url).close()
    edit_ledger(old, "UPDATE accounts SET seen = seen + 1; PRAGMA user_version = 1")
    with pytest.raises(GinError, match="other accounts"):
        Club(old.root, url)


async def test_it_is_not_mixed_into_another_clubs_database(tmp_path, url, request):
    other = Club(DataFolder.of_user().root.with_name("other"), url)
    await other.enter("zed")
    await other.close()
    old = request.getfixturevalue("old")
    if not url:
        shutil.copy(other.data.database, old.database)
    with pytest.raises(GinError, match="other accounts"):
        Club(old.root, url)

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from gintui import GinError, Rules, save
from gintui.server import account_removal
from gintui.server.accounts import codes
from gintui.server.accounts.model import State
from gintui.server.config import Config
from gintui.server.data_folder import DataFolder
from gintui.server.sessions.manager import SessionManager
from gintui.server.ssh.keys import host_key
from gintui.storage.settings import read_settings
from tests.support.club import Club, key_of
from tests.support.commands import run_here
from tests.support.matches import TESTS, dealt, saved


@pytest.mark.parametrize(
    ("user_name", "name"),
    [
        ("bob", "bob"),
        ("ann", "ann2"),
        ("ＡＮＮ", "ANN2"),
        ("a\u200bnn\x1b", "ann2"),
        ("../../ann", "....ann"),
        ("[@click=app.quit]x[/]", "clickapp.quitx"),
        ("--help", "help"),
        ("", "player"),
        ("\u3164", "player"),
        ("ann\ufe0f", "ann2"),
        ("花子", "花子"),
        ("राहुल", "राहुल"),
        ("ann👩\u200d🔬", "ann👩\u200d🔬"),
        ("x" * 15 + "👩\u200d🔬", "x" * 15),
        ("a\u200dn\u200cn", "ann2"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("x" * 5000, "x" * 16),
    ],
    ids=lambda text: ascii(text[:12]),
)
async def test_a_name_starts_as_the_user_name_made_plain_and_unique(club, user_name, name):
    await club.enter("ann")
    assert club.accounts.create(user_name, key_of("another")).name == name


async def test_a_guest_neither_takes_a_members_name_nor_has_keys(club):
    guest, ann = await club.enter("ann", guest=True), await club.enter("ann")
    assert (guest.lobby.name, ann.lobby.name) == ("ann (guest)", "ann")
    for call in (guest.lobby.rename("bob"), guest.lobby.link(await ann.lobby.link_code())):
        with pytest.raises(GinError, match="A guest has no account"):
            await call


async def test_undo_lasts_one_connection(club):
    ann = await club.enter("ann")
    save(saved(dealt()), ann.folders.save_path("5eed0001"))
    await ann.library.restore(await ann.library.delete("5eed0001"))
    await ann.library.delete("5eed0001")
    await ann.drop()
    assert ann.folders.trash.exists()
    assert not (await club.enter("ann")).folders.trash.exists()


async def test_renaming(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    for name, cause in (("BOB", "Somebody else"), ("a b", "1 to 16"), ("", "1 to 16"), ("x" * 17, "1 to 16")):
        with pytest.raises(GinError, match=cause):
            await ann.library.change_setting("name", name)
    await ann.library.change_setting("name", " Annie ")
    assert ann.library.own_name == (await bob.room()).players[0].name == "Annie"
    await ann.library.change_setting("name", "x" * 16)
    assert ann.library.own_name == "x" * 16


@pytest.mark.parametrize(
    ("name", "alike"),
    [("👩\u200d🔬", "👩🔬"), ("❤\ufe0f🇯🇵", "❤\ufe0f🇯🇵"), ("علی\u200cرضا", "علیرضا")],
    ids=ascii,
)
async def test_a_joined_name_stays_whole_and_nobody_else_gets_one_that_differs_invisibly(club, name, alike):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await ann.library.change_setting("name", name)
    assert (await bob.room()).players[0].name == name
    with pytest.raises(GinError, match="Somebody else"):
        await bob.library.change_setting("name", alike)


async def test_a_code_links_a_key_once_and_the_keys_matches_come_with_it(club):
    ann, laptop, bob = [await club.enter(name) for name in ("ann", "laptop", "bob")]
    for member in (ann, laptop):
        save(saved(dealt()), member.folders.save_path("5eed0001"))
    await club.duel(laptop, bob, dealt())
    code = await ann.lobby.link_code()
    with pytest.raises(GinError, match="on your other computer"):
        await ann.lobby.link(code)
    await laptop.lobby.link(code.lower())
    await laptop.drop()
    account_removal.link_key(club.services, laptop.key, laptop.account.id, laptop.handler.account_to_join)
    await account_removal.purge(club.services, laptop.account.id)
    assert club.accounts.by_key(laptop.key).name == "ann"
    assert [match.winner for match in await ann.matches()] == [None] * 3
    with pytest.raises(GinError, match="wrong, used or out of date"):
        await bob.lobby.link(code)


async def test_two_accounts_are_not_linked_while_they_play_each_other(tmp_path):
    club = Club(tmp_path, max_matches=1)
    ann, laptop = await club.enter("ann"), await club.enter("laptop")
    duel, code = await club.duel(ann, laptop, dealt()), await ann.lobby.link_code()
    with pytest.raises(GinError, match="Finish or resign your match against ann first"):
        await laptop.lobby.link(code)
    assert (laptop.handler.account_to_join, club.on_disk(duel).winner) == (None, None)
    await laptop.library.resign(duel, 1)
    await laptop.lobby.link(code)
    assert laptop.handler.account_to_join == ann.account.id, "a match that both have needs no more room"
    await club.close()


@pytest.mark.parametrize(("seconds", "count"), [(3590, 1), (3601, 0)])
async def test_an_account_is_new_for_an_hour_and_a_guest_is_none(club, monkeypatch, seconds, count):
    await club.enter("ann")
    await club.enter("bob", guest=True)
    monkeypatch.setattr("gintui.server.db.accounts.time", lambda: time.time() + seconds)
    assert club.accounts.created_in_last_hour() == count


@pytest.mark.parametrize(("seconds", "works"), [(590, True), (601, False)])
def test_a_link_code_lasts_ten_minutes(monkeypatch, seconds, works):
    issued = codes.LinkCodes()
    code = issued.issue(7)
    monkeypatch.setattr(codes, "monotonic", lambda: time.monotonic() + seconds)
    assert (issued.owner_of(code) == 7) == works


async def test_a_player_unlinks_any_of_their_keys_but_the_one_in_use(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    accounts = club.accounts
    accounts.create("old", key_of("old"))
    accounts.move_key(key_of("old"), ann.account.id)
    assert [key.in_use for key in await ann.lobby.keys()] == [True, False]
    with pytest.raises(GinError, match="connected with that key"):
        await ann.lobby.unlink(ann.key.fingerprint)
    code = await ann.lobby.link_code()
    for key in (bob.key, key_of("old")):
        await ann.lobby.unlink(key.fingerprint)
    assert (accounts.by_key(key_of("old")), accounts.by_key(bob.key).name) == (None, "bob")
    assert club.services.link_codes.owner_of(code) is None


async def test_the_operator_lists_bans_and_deletes(capsys):
    assert run_here(capsys, "accounts").refused_with("no server data")
    club = Club(DataFolder.of_user().root)
    assert run_here(capsys, "accounts").out == "No accounts yet\n"
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    await ann.lobby.open_challenge(Rules())
    assert run_here(capsys, "accounts", "ban", "ANN").out == "ann is banned\n"
    assert (await bob.room()).challenges == ()
    listed = run_here(capsys, "accounts", "--json").objects
    assert [(each["name"], each["state"], each["matches"], each["keys"]) for each in listed] == [
        ("ann", "banned", 1, [ann.key.fingerprint]),
        ("bob", "member", 1, [bob.key.fingerprint]),
    ]
    assert "1 match, banned" in run_here(capsys, "accounts", "list", "ann").out
    assert run_here(capsys, "accounts", "unban", "ann").status == 0
    assert club.accounts.named("ann").state is State.MEMBER
    assert run_here(capsys, "accounts", "delete", "nobody").refused_with('no player "nobody"')
    await club.close()


async def test_deleting_an_account_removes_its_files_and_leaves_opponents_their_matches(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    save(saved(dealt()), ann.folders.save_path("5eed0001"))
    await ann.drop()
    await account_removal.purge(club.services, ann.account.id)
    assert (ann.folders.data.exists(), (await bob.matches())[0].winner) == (False, 1)
    again = await club.enter("ann")
    assert (again.lobby.name, await again.matches()) == ("ann", [])


async def test_an_account_that_cannot_be_purged_blocks_no_other(club):
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    await club.duel(ann, cat, dealt())
    club.database.run("UPDATE seats SET gone_on = 'often' WHERE account = ?", ann.account.id)
    for member in (ann, bob):
        await member.drop()
        club.accounts.set_state(member.account.id, State.DELETED)
    with pytest.raises(GinError, match="database failed"):
        await SessionManager(Config(), club.services, forkserver=None).clean_up()
    assert club.accounts.ids_in_state(State.DELETED) == [ann.account.id]


@pytest.mark.parametrize("damage", ["newer", "garbage"])
def test_a_database_that_cannot_be_read_is_refused_and_left_alone(capsys, damage):
    data = DataFolder.of_user()
    data.root.mkdir(parents=True)
    with closing(sqlite3.connect(data.database)) as database:
        database.execute("PRAGMA user_version = 2")
    if damage == "garbage":
        data.database.write_bytes(b"not a database" * 100)
    before = data.database.read_bytes()
    assert run_here(capsys, "accounts").refused_with("version 2" if damage == "newer" else "not a database")
    assert data.database.read_bytes() == before


async def test_the_frozen_sample_of_server_data_opens_whole(tmp_path, monkeypatch):
    root = shutil.copytree(TESTS / "samples" / "server-1", tmp_path / "server")
    with closing(sqlite3.connect(root / "ledger.sqlite")) as database:
        database.executescript((root / "ledger.sql").read_text(encoding="utf-8"))
    monkeypatch.setattr("gintui.server.db.challenges.time", lambda: 0)
    club = Club(root)
    ann, bob = await club.enter("laptop"), await club.enter("bob")
    assert (ann.lobby.name, len(await ann.lobby.keys())) == ("ann", 2)
    assert club.accounts.named("eve").state is State.BANNED
    assert read_settings(ann.folders)[0].theme == "light"
    assert {(match.title, match.names, match.winner) for match in await ann.matches()} == {
        ("Sunday", ("ann", "bob"), None),
        ("", ("ann", "bob"), 1),
        ("", ("North", "Casual"), None),
    }
    (in_play,) = await bob.matches()
    assert (await (await bob.sit(in_play.id)).look()).view.result.points == 20
    assert (await (await ann.sit(in_play.id)).look()).view.deal_number == 2
    assert (await ann.room()).challenges[0].rules == Rules("oklahoma", open_discards=True)
    await club.close()


def test_the_host_key_is_made_once_for_its_owner_alone_and_never_replaced(tmp_path):
    path = tmp_path / "host_key"
    made = host_key(path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    assert (host_key(path), path.stat().st_mode & 0o777) == (made, 0o600)
    path.write_text("half a key")
    with pytest.raises(GinError, match="Not a private key"):
        host_key(path)
    assert path.read_text() == "half a key"

import time

import asyncssh
import pytest

from gintui import GinError
from gintui.server.accounts.model import State
from gintui.server.db import codes
from gintui.server.ssh.keys import host_key
from tests.support.club import Club, key_of
from tests.support.matches import dealt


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
        await member.keep(dealt())
    chair = await bob.sit(await club.duel(bob, laptop, dealt()))
    code = await ann.lobby.link_code()
    with pytest.raises(GinError, match="on your other computer"):
        await ann.lobby.link(code)
    await laptop.lobby.link(code.lower())
    await laptop.drop()
    await club.upkeep.poll()
    assert [account.name for account in club.accounts.in_state(*State)] == ["ann", "bob"]
    assert club.accounts.by_key(laptop.key).name == "ann"
    assert [match.winner for match in await ann.matches()] == [None] * 3
    await chair.play("pass")
    assert [notice.words.template for notice in await ann.notices()] == ["Your turn against {name}"]
    with pytest.raises(GinError, match="wrong, used or out of date"):
        await bob.lobby.link(code)


async def test_two_accounts_are_not_linked_while_they_play_each_other(tmp_path):
    club = Club(tmp_path, max_matches=1)
    ann, laptop = await club.enter("ann"), await club.enter("laptop")
    duel, code = await club.duel(ann, laptop, dealt()), await ann.lobby.link_code()
    with pytest.raises(GinError, match="Finish or resign your match against ann first"):
        await laptop.lobby.link(code)
    assert (club.accounts.by_key(laptop.key).name, club.on_disk(duel).winner) == ("laptop", None)
    await laptop.library.resign(duel, 1)
    await laptop.lobby.link(code)
    assert club.accounts.by_key(laptop.key).name == "ann", "a match that both have needs no more room"
    await club.close()


@pytest.mark.parametrize(("seconds", "count"), [(3590, 1), (3601, 0)])
async def test_an_account_is_new_for_an_hour_and_a_guest_is_none(club, monkeypatch, seconds, count):
    await club.enter("ann")
    await club.enter("bob", guest=True)
    monkeypatch.setattr("gintui.server.db.accounts.time", lambda: time.time() + seconds)
    assert club.accounts.created_in_last_hour() == count


@pytest.mark.parametrize(("seconds", "works"), [(590, True), (601, False)])
async def test_a_link_code_lasts_ten_minutes(club, monkeypatch, seconds, works):
    code = await (await club.enter("ann")).lobby.link_code()
    monkeypatch.setattr(codes, "time", lambda: time.time() + seconds)
    assert bool(club.at_once(codes.find, code)) == works


async def test_a_player_unlinks_any_of_their_keys_but_the_one_in_use(club):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    accounts = club.accounts
    accounts.create("old", key_of("old"))
    accounts.give_key(key_of("old"), ann.account.id)
    assert [key.in_use for key in await ann.lobby.keys()] == [True, False]
    with pytest.raises(GinError, match="connected with that key"):
        await ann.lobby.unlink(ann.key.fingerprint)
    code = await ann.lobby.link_code()
    for key in (bob.key, key_of("old")):
        await ann.lobby.unlink(key.fingerprint)
    assert (accounts.by_key(key_of("old")), accounts.by_key(bob.key).name) == (None, "bob")
    assert club.at_once(codes.find, code) is None


async def test_a_name_that_looks_like_another_is_refused_and_an_old_pair_both_stay(club):
    bo, ann = await club.enter("bo"), await club.enter("ann")
    with pytest.raises(GinError, match="Somebody else"):
        await ann.lobby.rename("b\u03bf")
    assert club.accounts.create("B\u039f", key_of("greek")).name == "B\u039f2"
    club.sql("UPDATE accounts SET name = 'b0', folded_name = 'b0', skeleton = 'bo' WHERE name = 'ann'")
    assert [club.accounts.named(name).id for name in ("bo", "b0")] == [bo.account.id, ann.account.id]


async def test_a_new_key_with_a_members_name_is_asked_and_leaves_no_account_unless_it_starts_anew(club):
    await club.enter("cy")
    for starts_anew, names in ((False, ["cy"]), (True, ["cy", "cy2"])):
        other = await club.enter("cy", key=key_of("another"))
        async with other.playing() as user:
            assert "cy exists. Link this computer, or start anew?" in user.text
            await user.press("escape")
            assert "cy exists" in user.text
            if starts_anew:
                await user.pick("Start anew")
                assert "New match" in user.text
        await other.drop()
        await club.upkeep.poll()
        assert [account.name for account in club.accounts.in_state(*State)] == names
    assert (await club.enter("cy", key=key_of("another"))).lobby.welcome.taken_name is None


async def test_a_new_key_with_a_members_name_links_by_a_code(club):
    code = await (await club.enter("cy")).lobby.link_code()
    other = await club.enter("CY", key=key_of("another"))
    async with other.playing() as user:
        await user.pick("Link this computer")
        await user.paste(code)
        await user.press("enter")
    assert club.accounts.by_key(key_of("another")).name == "cy"


@pytest.mark.parametrize(
    ("name", "offered", "advice"),
    [("ann", False, "ssh-keygen"), ("ann", True, "passphrase"), ("cy", False, "passphrase")],
)
async def test_a_guest_who_may_have_a_key_is_not_told_to_make_one(club, name, offered, advice):
    await club.enter("cy")
    async with (await club.enter(name, guest=True, has_offered_key=offered)).playing() as user:
        assert [word for word in ("ssh-keygen", "passphrase") if word in user.text] == [advice]


async def test_an_account_that_cannot_be_purged_blocks_no_other(tmp_path):
    club = Club(tmp_path)
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    await club.duel(ann, cat, dealt())
    club.sql("UPDATE seats SET acknowledged_deals = 'often' WHERE account = :id", id=ann.account.id)
    for member in (ann, bob):
        await member.drop()
        club.accounts.set_state(member.account.id, State.DELETED)
    await club.upkeep.poll()
    assert club.accounts.to_purge() == [ann.account.id]
    await club.close()


async def test_the_host_key_is_made_once_or_taken_from_a_file_and_never_replaced(club):
    path = club.data.host_key
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("half a key")
    with pytest.raises(GinError, match="host_key: Not a private key"):
        club.at_once(host_key, path)
    assert path.read_text() == "half a key"
    path.unlink()
    made, other = club.at_once(host_key, path), asyncssh.generate_private_key("ssh-ed25519")
    other.write_private_key(path)
    assert club.at_once(host_key, path) == made
    club.sql("DELETE FROM server_values")
    assert club.at_once(host_key, path) == other

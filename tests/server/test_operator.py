"""`gintui accounts` and `gintui club`, beside a running node."""

import asyncio
import io
from datetime import UTC, datetime

import pytest

from gintui import GinError, Rules
from gintui.server.accounts.model import State
from gintui.server.db import events
from gintui.text.phrases import explain, plain
from tests.support.club import key_of
from tests.support.commands import run_here
from tests.support.matches import dealt
from tests.support.positions import SIX_DEALS

pytestmark = pytest.mark.usefixtures("one_parser")


async def said_to(member):
    await member.club.upkeep.poll()
    return [plain(explain(notice.words)) for notice in await member.notices()]


def test_with_no_server_nothing_is_made(capsys, folders):
    for command in ("accounts", "club who", "club backup file"):
        assert run_here(capsys, *command.split()).refused_with("no server data")
    assert not (folders.data / "server").exists()


@pytest.mark.parametrize(
    "command",
    ["accounts code", "accounts rename ann", "accounts kick a b", "club say", "club who ann", "club restore"],
)
def test_a_wrong_number_of_arguments_is_a_usage_error(capsys, command):
    with pytest.raises(SystemExit, match="2"):
        run_here(capsys, *command.split())


async def test_listing_and_banning(club, capsys):
    assert run_here(capsys, "accounts").out == "No accounts yet\n"
    ann, bob = await club.enter("ann"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    await ann.lobby.open_challenge(Rules())
    assert run_here(capsys, "accounts", "ban", "ANN").out == "ann is banned\n"
    await club.upkeep.poll()
    assert (await bob.room()).challenges == ()
    listed = run_here(capsys, "accounts", "--json").objects
    assert [(each["name"], each["state"], each["matches"], each["keys"]) for each in listed] == [
        ("ann", "banned", 1, [ann.key.fingerprint]),
        ("bob", "member", 1, [bob.key.fingerprint]),
    ]
    assert "1 match, banned" in run_here(capsys, "accounts", "list", "ann").out
    assert run_here(capsys, "accounts", "code", "ann").refused_with("Only a member")
    assert run_here(capsys, "accounts", "unban", "ann").status == 0
    assert club.accounts.named("ann").state is State.MEMBER
    assert run_here(capsys, "accounts", "delete", "nobody").refused_with('no player "nobody"')


@pytest.mark.parametrize("is_serving", [True, False])
async def test_a_deleted_account_is_anonymous_and_its_opponents_keep_their_results(club, capsys, is_serving):
    ann, bob = await club.enter("annette"), await club.enter("bob")
    await club.duel(ann, bob, dealt())
    await club.duel(ann, bob, dealt().resign(1), days_ago=1)
    await ann.keep(dealt())
    await ann.library.change_setting("theme", "light")
    await ann.drop()
    if not is_serving:
        await club.upkeep.stop()
    ran = await asyncio.to_thread(run_here, capsys, "accounts", "delete", "annette")
    assert ran.out == "annette is deleted\n"
    if is_serving:
        await club.upkeep.poll()
    results = run_here(capsys, "club", "results", "--json").objects
    assert [(each["players"], each["winner"]) for each in results] == [
        (["(deleted)", "bob"], seat) for seat in (0, 1)
    ]
    assert [match.names for match in await bob.matches()] == [("(deleted)", "bob")] * 2
    stored = [club.sql(f"SELECT * FROM {table}") for table in ("accounts", "matches", "seats", "documents")]
    assert ("annette" in repr(stored), list(map(len, stored))) == (False, [1, 2, 4, 0])
    again = await club.enter("annette")
    assert (again.lobby.name, await again.matches()) == ("annette", [])


@pytest.mark.parametrize(
    ("typed", "flags", "is_deleted"),
    [("", [], False), ("n\n", [], False), ("Y\n", [], True), ("", ["--yes"], True)],
)
async def test_on_a_terminal_delete_asks_first(club, capsys, monkeypatch, typed, flags, is_deleted):
    await club.enter("ann")
    monkeypatch.setattr("sys.stdin", terminal := io.StringIO(typed))
    terminal.isatty = lambda: True
    ran = await asyncio.to_thread(run_here, capsys, "accounts", "delete", "ann", *flags)
    assert (ran.status == 0, "[y/N]" in ran.err) == (is_deleted, not flags)
    assert (club.accounts.by_key(key_of("ann")) is None) == is_deleted


async def test_a_code_gives_a_member_back_their_account_once_and_merges_no_other_unasked(club, capsys):
    await (await club.enter("ann")).keep(dealt())
    await club.enter("bob")
    (issued,) = run_here(capsys, "accounts", "code", "ann", "--json").objects
    with pytest.raises(GinError, match="This key is bob's"):
        await club.enter("bob", code=issued["code"])
    for _ in range(2):
        again = await club.enter("new", code=issued["code"])
        assert (again.lobby.name, len(await again.matches())) == ("ann", 1)
    with pytest.raises(GinError, match="wrong, used"):
        await club.enter("third", code=issued["code"])


async def test_renaming_tells_the_player_and_the_lobby(club, capsys):
    ann, bob = await club.enter("ann"), await club.enter("bob")
    assert run_here(capsys, "accounts", "rename", "ann", "B0B").refused_with("Somebody else")
    assert run_here(capsys, "accounts", "rename", "ann", "operator").refused_with("reserved")
    assert run_here(capsys, "accounts", "rename", "ann", "Annie").out == "ann is now Annie\n"
    assert await said_to(ann) == ["The operator has renamed you Annie"]
    await ann.room()
    assert (ann.lobby.name, (await bob.room()).players[0].name) == ("Annie", "Annie")


async def test_who_say_and_kick(club, capsys):
    assert run_here(capsys, "club", "who").out == "Nobody is on\n"
    ann, bob, guest = await club.enter("ann"), await club.enter("bob"), await club.enter("cy", guest=True)
    await (await ann.sit(duel := await club.duel(ann, bob, dealt()))).look()
    await bob.drop()
    assert [
        (each["name"], each["guest"], each["match"])
        for each in run_here(capsys, "club", "who", "--json").objects
    ] == [
        ("ann", False, duel),
        ("cy (guest)", True, None),
    ]
    assert run_here(capsys, "club", "say", "Tea {is}", "[b]up\x1b[2J").out == "Said to 2 players\n"
    assert await said_to(ann) == await said_to(guest) == ["Operator: Tea {is} [b]up[2J"]
    assert await said_to(await club.enter("dan")) == []
    with pytest.raises(SystemExit):
        run_here(capsys, "club", "say", "x" * 121)
    assert "at most 120" in capsys.readouterr().err
    assert run_here(capsys, "accounts", "kick", "bob").refused_with("bob is not on")
    club.services.listeners.append((heard := []).append)
    assert run_here(capsys, "accounts", "kick", "cy (guest)").status == 0
    await club.upkeep.poll()
    assert [each.account for each in heard if isinstance(each, events.Disconnect)] == [guest.account.id]
    club.sql("UPDATE nodes SET heartbeat = heartbeat - 60")
    assert run_here(capsys, "club", "who", "--json").out == ""


async def test_the_results(club, capsys):
    assert run_here(capsys, "club", "results").out == "No results yet\n"
    ann, bob, cat = [await club.enter(name) for name in ("ann", "bob", "cat")]
    played = await club.duel(ann, bob, SIX_DEALS, when=datetime(2026, 3, 1, 20, 15, tzinfo=UTC))
    await cat.library.resign(await club.duel(cat, bob, dealt()), 0)
    await club.duel(ann, cat, dealt())
    assert run_here(capsys, "club", "results", "ann", "--json").objects == [
        {
            "id": played,
            "ended": "2026-03-01T20:15:00Z",
            "players": ["ann", "bob"],
            "scores": list(SIX_DEALS.scores),
            "winner": SIX_DEALS.winner,
            "reason": "played_out",
            "preset": "standard",
            "deals": 6,
            "rated": False,
        }
    ]
    _first, second = run_here(capsys, "club", "results").out.splitlines()
    assert second.endswith("cat 0 : 0 bob, Standard, bob won: cat resigned")

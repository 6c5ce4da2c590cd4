"""Odd data for the server to read: its database, its matches, and what a client says of itself."""

import asyncio
import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import asyncssh
import pytest
from hypothesis import event
from hypothesis import strategies as st

from gintui import GinError, Rules
from gintui.cli.main import main
from gintui.engine.sheet import EndReason
from gintui.play.club.members import GetLeaderboard, GetProfile
from gintui.play.club.tournaments import GetTournament, ListTournaments
from gintui.play.lobby import GetLastTable
from gintui.server.background import or_catch_up_later
from gintui.server.data_folder import DataFolder
from gintui.server.db import codes as code_rows
from gintui.server.db import schema
from gintui.server.match_end import stop_all_of
from gintui.server.packed_match import UNREADABLE
from tests.server.fuzzing import (
    fresh_club,
    fuzz,
    is_clear,
    numbers,
    places,
    spliced,
    splices,
    texts,
    values,
    with_one_value,
)
from tests.support.club import Club, key_of
from tests.support.club_life import fill_the_clubs_tables
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt

pytestmark = pytest.mark.usefixtures("one_parser")
AT_A_SHOWDOWN = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)
# The first row of each of these tables is ann's.
COLUMNS = {table.name: table.columns.keys() for table in schema.BACKED_UP[1:]}
cells = st.sampled_from([(table, column) for table in COLUMNS for column in COLUMNS[table]])
stored = st.one_of(
    st.none(),
    numbers.filter(lambda number: number < 2**63),
    st.floats(),
    texts,
    st.binary(max_size=8),
    values.map(json.dumps),
    st.sampled_from(["guest", "deleted", "banned"]),
)


@contextmanager
def at_worst_a_clear_refusal():
    try:
        yield
    except GinError as error:
        if not is_clear(error):
            raise
        event(f"refused: {error.template}")


@pytest.fixture(scope="module")
def two_matches(tmp_path_factory):
    """A stopped server's folder, and the ids of ann's match against bob and cat's against dan."""

    async def fill(club):
        ann, bob, cat, dan = [await club.enter(name) for name in ("ann", "bob", "cat", "dan")]
        duels = await club.duel(ann, bob, AT_A_SHOWDOWN), await club.duel(cat, dan, dealt())
        await ann.lobby.open_challenge(Rules(), invited="cat")
        await ann.library.change_setting("theme", "light")
        await ann.lobby.link_code()
        await fill_the_clubs_tables(club, ann, bob)
        await club.close()
        return club.data.root, *duels

    return asyncio.run(fill(Club(tmp_path_factory.mktemp("two_matches"))))


@contextmanager
def copy_of(root):
    with tempfile.TemporaryDirectory() as home:
        yield DataFolder(shutil.copytree(root, Path(home) / "server"))


async def use_everything(club, duel, monkeypatch):
    """As the operator, the server itself, and both players of the match."""
    monkeypatch.setenv("GINTUI_HOME", str(club.data.root.parent))
    assert {main(["accounts"]), main(["accounts", "--json"]), main(["club", "results"])} <= {0, 1}
    await or_catch_up_later(club.upkeep.poll)
    for name in ("ann", "bob"):
        with at_worst_a_clear_refusal():
            member = await club.enter(name)
            lobby, library = member.lobby, member.library
            for use in (member.room(), member.matches(), lobby.keys(), lobby.rematch(duel), lobby.join(1)):
                with at_worst_a_clear_refusal():
                    await use
            for query in (
                GetLeaderboard(),
                GetProfile("ann"),
                ListTournaments(),
                GetTournament(1),
                GetLastTable(),
            ):
                with at_worst_a_clear_refusal():
                    await lobby.ask(query)
            with at_worst_a_clear_refusal():
                await (await member.sit(duel)).go_on()
                await library.finished_deals(duel)
            assert not member.answering.done(), member.answering.result()


@fuzz(30, cell=cells, value=stored)
async def test_a_damaged_row_of_the_database_gets_clear_refusals_and_harms_nobody_else(
    two_matches, monkeypatch, cell, value
):
    original, damaged, sound = two_matches
    with copy_of(original) as folder:
        with closing(sqlite3.connect(folder.database)) as database, suppress(sqlite3.Error), database:
            database.execute('UPDATE {} SET "{}" = ? WHERE rowid = 1'.format(*cell), [value])
        club = Club(folder.root)
        try:
            await use_everything(club, damaged, monkeypatch)
            cat = await club.enter("cat")
            await cat.room()
            with at_worst_a_clear_refusal():
                await cat.lobby.join(1)
            assert (await (await cat.sit(sound)).play("pass")).view.turn == 1
        finally:
            await club.close()


@fuzz(10, page=places, place=st.integers(-300, 120), junk=st.binary(min_size=1, max_size=8))
async def test_damaged_bytes_in_the_database_get_clear_refusals(two_matches, monkeypatch, page, place, junk):
    original, duel, _ = two_matches
    with copy_of(original) as folder:
        data = folder.database.read_bytes()
        # A page has its header at one end and its rows at the other.
        folder.database.write_bytes(spliced(data, ((4096 * page + place) % len(data), len(junk), junk)))
        with at_worst_a_clear_refusal():
            club = Club(folder.root)
            try:
                await use_everything(club, duel, monkeypatch)
            finally:
                await club.close()


@fuzz(30, damage=splices | st.tuples(places, values))
async def test_a_damaged_match_is_played_or_else_refused_with_no_card_named_and_left_alone(damage):
    async with fresh_club() as club:
        ann, bob = await club.enter("ann"), await club.enter("bob")
        data = club.save_of(duel := await club.duel(ann, bob, AT_A_SHOWDOWN))
        data = (
            json.dumps(with_one_value(json.loads(data), *damage)).encode()
            if len(damage) == 2
            else spliced(data, damage)
        )
        club.put_save(duel, data)
        try:
            chair = await ann.sit(duel)
        except GinError as error:
            event(refusal := str(error))
        else:
            await chair.go_on()
            await club.database.write(stop_all_of, bob.account.id, EndReason.ABANDONED)
            assert club.on_disk(duel).winner is not None
            return
        assert (refusal, club.save_of(duel)) == (UNREADABLE, data)


@fuzz(25, typed=st.lists(texts, min_size=4, max_size=8))
async def test_any_text_gives_a_plain_name_that_finds_one_account(typed):
    async with fresh_club() as club:
        accounts = club.accounts
        for number, text in enumerate(typed * 2):
            account = accounts.create(text, key_of(str(number)))
            names = [account.name, accounts.create_guest(text).name.removesuffix(" (guest)")]
            assert accounts.named(account.name) == account
            assert accounts.rename(account.id, account.name) == account.name
            with at_worst_a_clear_refusal():
                names.append(accounts.rename(account.id, text + "1"))
                assert accounts.named(names[-1]).id == account.id
            assert all(name.isprintable() and re.fullmatch(r"[^-\s/][^\s/]{0,15}", name) for name in names)


@fuzz(100, splice=st.tuples(st.integers(0, 9), st.integers(0, 9), texts))
async def test_a_link_code_works_only_with_its_own_characters_in_order(splice):
    typed = spliced("KM47-TQ9X", splice)
    is_found = code_rows._digest(typed) == code_rows._digest("KM47-TQ9X")
    assert not typed.isascii() or is_found == (re.sub("[^A-Z0-9]", "", typed.upper()) == "KM47TQ9X")


@pytest.fixture
def server(serve, tmp_path):
    with serve(tmp_path, "--max-new-accounts", 1_000_000) as server:
        yield server
    assert all(line[:2] == "20" and line.isprintable() for line in server.log.splitlines()), server.log


sides = st.sampled_from([0, 1, 2, 15, 16, 39, 40, 80, 250, 251, 65535, 65536, 2**32 - 1])
terminals = st.sampled_from(
    ["vt52", "vt100", "linux", "xterm-kitty", "../x", "a/b", "-", "x" * 65]
) | st.text(st.characters(codec="ascii"), min_size=1, max_size=12)
variables = st.dictionaries(
    st.sampled_from(["LANG", "LC_ALL", "LANGUAGE", "TZ", "COLORTERM", "NO_COLOR"]),
    st.sampled_from(["C", "ja", ":", ":x", "..", "Asia/Tokyo", "UTC+99", "A+24:59", "ja_JP.eucJP"]) | texts,
    max_size=3,
)


@fuzz(
    5,
    name=texts,
    term=terminals,
    sizes=st.lists(st.tuples(sides, sides), min_size=1, max_size=3),
    env=variables,
)
async def test_any_user_name_terminal_size_and_locale_gets_a_game(server, name, term, sizes, env):
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with server.client(name, sizes[0], env, term=term, client_keys=[key]) as client:
        await client.sees("\x1b[?1049h")
        for size in (*sizes[1:], (80, 24)):
            await asyncio.sleep(0.05)
            client.process.change_terminal_size(*size)
        await client.sees("Enter")
        client.send("q")
        assert (await client.process.wait()).exit_status == 0
    assert "fault" not in server.log

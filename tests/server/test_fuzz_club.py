"""The readers of a club: chat, an imported save, a backup, an organiser's commands and a page's socket."""

import asyncio
import json
import secrets
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import event
from hypothesis import strategies as st

from gintui import GinError
from gintui.play.club.chat import LOBBY, MAX_LENGTH, PHRASES, Say
from gintui.server.client.commands import output_of
from gintui.server.db import schema
from gintui.server.db.backup import back_up
from gintui.server.terminal.commands import Command, parse_command
from gintui.storage.load_match import decode
from gintui.storage.summaries import Summary
from gintui.text.phrases import printable
from tests.fuzz.damage import edited, reworded, scraps
from tests.fuzz.outcomes import attempt
from tests.fuzz.test_positions import DESCRIBED, RECORDED
from tests.fuzz.test_saves import files
from tests.server.fuzzing import fresh_club, fuzz, is_clear, places, spliced, texts, values
from tests.server.web.test_site import opened
from tests.support.club import Club
from tests.support.club_life import fill_the_clubs_tables
from tests.support.commands import Ran, run_here

pytestmark = pytest.mark.usefixtures("one_parser")

CELLS = [(table.name, column.name) for table in schema.BACKED_UP for column in table.columns]
ORDERS = [
    "tournament create Friday --starts 20:00 --rounds 3 --clock 30s+3m --rated",
    "tournament create Sunday --duplicate 6 --rules oklahoma --set gin_boxes=2",
    *("tournament enter 1 ann bob", "tournament withdraw 1 ann", "tournament export 1 --json"),
    *("tournament cancel 1", "results ann", "settle duel-1 ann", "say Hello all", "standings --json"),
]
LINKS = [
    *("table/KM4-7TQ", "match/duel-320e17e553f5", "tournament/3", "daily/2"),
    *(f"position/{quote(line)}" for line in (DESCRIBED[0], RECORDED[-1])),
]
link_scraps = scraps.map(printable) | st.sampled_from(["%", "%00", "%ff", "%ed%b3%bf", "%1b[2J"])


def is_plain_text(text):
    return not any(char < " " or "\x7f" <= char < "\xa0" or char in "\u202e\u2028" for char in text)


@fuzz(8, messages=st.lists(st.tuples(texts | st.text(min_size=195), st.booleans()), min_size=1, max_size=5))
async def test_a_message_is_heard_as_plain_text_or_clearly_refused(messages):
    async with fresh_club() as club:
        ann, bob, sent = await club.enter("ann"), await club.enter("bob"), 0
        await asyncio.gather(ann.lobby.load(), bob.lobby.load())
        for text, is_phrase in messages:
            try:
                await ann.lobby.ask(Say(LOBBY, text, is_phrase))
                sent += 1
            except GinError as error:
                assert is_clear(error)  # noqa: PT017
        await bob.caught_up()
        heard = bob.lobby.chat(LOBBY)
        assert [line.name for line in heard] == ["ann"] * sent
        for line in heard:
            assert (is_plain_text(line.text), 0 < len(line.text) <= MAX_LENGTH) == (True, True)
            assert line.text in PHRASES or not line.is_phrase


@fuzz(8, saves=st.lists(files, min_size=1, max_size=4))
async def test_an_import_is_kept_whole_or_clearly_refused(saves):
    async with fresh_club() as club:
        ann, kept = await club.enter("ann"), set()
        for data in saves:
            try:
                answer = await output_of(Command("import", as_json=True, input=data), ann.library)
            except GinError as error:
                assert is_clear(error)  # noqa: PT017
            else:
                event("imported")
                kept.add(match_id := json.loads(answer)["id"])
                assert club.on_disk(match_id) == decode(data).match
                assert await output_of(Command("matches"), ann.library)
        assert {each.id for each in await ann.matches() if isinstance(each, Summary)} == kept


@fuzz(60, line=st.sampled_from(["matches --json", "export 5eed0001", "import"]).flatmap(edited))
async def test_a_command_over_ssh_is_one_of_three_or_clearly_refused(line):
    if command := attempt(parse_command, line, refusal=GinError):
        assert command.name == line.split()[0]


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    async def fill(club):
        await fill_the_clubs_tables(club, await club.enter("ann"), await club.enter("bob"))
        back_up(club.database, file := club.data.root / "backup")
        await club.close()
        return file

    return asyncio.run(fill(Club(tmp_path_factory.mktemp("backed_up"))))


def run_or_usage(capsys, *arguments):
    try:
        return run_here(capsys, *arguments)
    except SystemExit as stop:
        return Ran(stop.code, *capsys.readouterr())


def assert_done_or_refused_in_a_line(ran):
    event(f"status {ran.status}")
    assert is_plain_text((ran.out + ran.err).replace("\n", ""))
    assert ran.status == 2 or ran.err.count("\n") == ran.status, ran


changed_cells = st.builds(
    lambda cell, value: 'UPDATE {} SET "{}" = {} WHERE rowid = 1'.format(*cell, value),
    st.sampled_from(CELLS),
    st.sampled_from(["NULL", "-1", "99", "1e300", "'text'", "''", "'{}'", "x'ff'", "CAST(x'ff' AS TEXT)"]),
)
dropped = st.builds(
    lambda form, cell: form.format(*cell),
    st.sampled_from(["DROP TABLE {}", "DELETE FROM {}", 'ALTER TABLE {} DROP COLUMN "{}"']),
    st.sampled_from([*CELLS, ("alembic_version", "version_num")]),
)


@fuzz(5, damage=changed_cells | dropped | st.tuples(places, st.integers(-300, 120), st.binary(min_size=1)))
async def test_a_damaged_backup_is_restored_or_else_refused_and_leaves_the_server_empty(
    backup, monkeypatch, capsys, damage
):
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("GINTUI_HOME", home)
        (file := Path(home) / "backup").write_bytes(whole := backup.read_bytes())
        if isinstance(damage, str):
            with closing(sqlite3.connect(file)) as database, suppress(sqlite3.Error), database:
                database.execute(damage)
        else:
            page, place, junk = damage
            file.write_bytes(spliced(whole, ((4096 * page + place) % len(whole), len(junk), junk)))
        assert_done_or_refused_in_a_line(ran := run_here(capsys, "club", "restore", file))
        if ran.status:
            assert run_here(capsys, "accounts", "--json").out == ""


@fuzz(
    5,
    orders=st.lists(
        st.sampled_from(ORDERS).flatmap(
            lambda order: reworded(order, scraps | st.sampled_from(" ".join(ORDERS).split())) | edited(order)
        ),
        min_size=1,
        max_size=4,
    ),
)
async def test_an_organisers_command_is_done_or_refused_in_a_line(monkeypatch, capsys, orders):
    async with fresh_club() as club:
        monkeypatch.setenv("GINTUI_HOME", str(club.data.root.parent))
        await asyncio.gather(club.enter("ann"), club.enter("bob"))
        for order in (ORDERS[0], *orders, "tournament list"):
            # No system passes a NUL.
            ran = run_or_usage(capsys, "club", *order.replace("\0", "").split(" "))
            assert_done_or_refused_in_a_line(ran)
        assert "Friday" in ran.out


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("site"), "--web", 0, "--max-new-accounts", 100_000) as server:
        yield server


@pytest.mark.slow
@fuzz(
    10,
    link=st.sampled_from(LINKS).flatmap(lambda link: edited(link, link_scraps)),
    start=st.dictionaries(st.sampled_from(["time_zone", "name", "code"]), texts.map(lambda text: text[:100])),
    sent=st.tuples(st.sampled_from(["stdin", "resize", "ping"]), values) | values,
)
async def test_any_link_opens_a_game_and_any_message_is_answered_or_ends_it(site, link, start, sent):
    async with opened(site, secrets.token_urlsafe(32), link=link, **start) as page:
        # The page is sent its address once the link has been followed.
        await page.sees('["show"')
        await page.socket.send_json(sent)
        await page.socket.send_json(["ping"])
        while (answer := (await page.socket.receive()).data) != '["pong"]':
            if isinstance(answer, str) and json.loads(answer)[0] == "end":
                assert "cannot read" in answer
                break
    assert "fault" not in site.log

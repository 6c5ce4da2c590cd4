"""`ssh host matches`, `export` and `import`."""

import json

import asyncssh
import pytest

from gintui import Player
from gintui.server.accounts.model import PublicKey
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from tests.support.club import Club
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, SEED, dealt, saved

IN_THE_SECOND_DEAL = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)
IN_THE_SECOND_DEAL = IN_THE_SECOND_DEAL.deal(IN_THE_SECOND_DEAL.deals[0].deck[::-1])


@pytest.fixture
def server(serve, tmp_path, url):
    with serve(tmp_path, "--max-matches", 2, url=url) as server:
        yield server
    assert "fault" not in server.log


async def refusal(server, *arguments, **options):
    done = await server.run(*arguments, **options)
    assert (done.exit_status, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1), done
    return done.stderr.decode()


async def test_a_match_goes_in_and_comes_out_without_its_seed_or_the_deal_in_play(server):
    assert (await server.run("ann", "matches")).stdout == b"No matches yet\n"
    data = encode(saved(IN_THE_SECOND_DEAL, (Player("ann"), Player("bob"))))
    async with server.client("ann") as playing:
        await playing.sees("Lobby")
        match_id = (await server.run("ann", "import", data)).stdout.split()[-1].decode()
        as_windows_saves_it = data.decode().replace("\n", "\r\n").encode("utf-16")
        assert json.loads((await server.run("ann", "import --json", as_windows_saves_it)).stdout) == {
            "id": match_id
        }
        playing.send("\r")
        assert await playing.sees("Deal the cards")
    listed = json.loads((await server.run("ann", "matches --json")).stdout)
    assert (listed["id"], listed["players"], listed["deals"]) == (match_id, ["ann", "bob"], 2)
    assert (await server.run("ann", "matches")).stdout.startswith(match_id.encode())
    exported = (await server.run("ann", f"export {match_id}")).stdout
    assert (decode(exported).match.deals, b"\r" in exported) == (IN_THE_SECOND_DEAL.deals[:1], False)
    assert (b"seed" in exported, SEED.hex().encode() in exported) == (False, False)
    assert "not a match of yours" in await refusal(server, "bob", f"export {match_id}")
    assert server.sql("SELECT id FROM matches WHERE is_refereed") == []


async def test_an_export_of_a_match_between_people_has_only_its_finished_deals(server):
    club, key = Club(server.data.root, server.url), asyncssh.read_private_key(server.key("ann"))
    ann = await club.enter("ann", key=PublicKey(key.get_fingerprint(), key.get_algorithm()))
    bob = await club.enter("bob")
    duel, just_begun = await club.duel(ann, bob, IN_THE_SECOND_DEAL), await club.duel(ann, bob, dealt())
    await club.close()
    exported = decode((await server.run("ann", f"export {duel}")).stdout)
    assert (exported.match.deals, exported.details.seed) == (IN_THE_SECOND_DEAL.deals[:1], None)
    assert "no finished deal" in await refusal(server, "ann", f"export {just_begun}")
    assert "keeps 2 matches" in await refusal(server, "ann", "import", encode(exported))


async def test_what_is_not_a_sound_match_or_a_command_is_refused_with_the_cause(server):
    illegal = encode(saved(IN_THE_SECOND_DEAL)).replace(b'"take"', b'"draw"')
    for data, cause in ((b"", "empty"), (illegal, "deal 1, move 1"), (b" " * 5_300_000, "limit of 5 MB")):
        assert cause in await refusal(server, "ann", "import", data)
    for command in ("ls", "matches; ls", "export", "export a b", "import file", "matches " * 100):
        assert "runs no commands but" in await refusal(server, "ann", command)
    assert "not a match of yours" in await refusal(server, "ann", "export ../host_key")
    assert "A guest has no account" in await refusal(server, "ann", "matches", client_keys=None, password="")
    assert "ann exists" in await refusal(server, "ann", "matches", client_keys=[server.key("other")])
    assert (server.matches(), server.sql("SELECT name FROM accounts")) == ([], [("ann",)])

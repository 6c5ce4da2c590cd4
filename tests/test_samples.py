"""Frozen files that the program wrote. The tests of storage and of the server's schema open the others."""

import json
import shutil
from functools import cache

import pytest

from gintui import Rules, load
from gintui.cli import main
from gintui.play.clock import DAY, TimeControl
from gintui.play.club.chat import LOBBY
from gintui.play.club.terms import Terms
from gintui.play.local_library import LocalLibrary
from gintui.storage.encode_match import encode
from gintui.storage.settings import Settings, read_settings
from tests.support.commands import run_here
from tests.support.frozen_club import CLUB, ON_UNIX, restore_the_frozen_club
from tests.support.matches import TESTS

HOME = TESTS / "samples" / "house-rules"
RULES = Rules("oklahoma", target=50, gin_boxes=2, undercut_boxes=1, eleven_card_deal=True, layoff_on_gin=True)
ANNS_KEY = "SHA256:GlDGeAZcF4vyPb1HXt8Kj2EvCj2wmGUOM5CrMalqEas"


def holds(later, frozen):
    """A later version may add fields."""
    if isinstance(frozen, dict):
        return all(key in later and holds(later[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return len(later) == len(frozen) and all(map(holds, later, frozen))
    return later == frozen


def loaded_whole(path):
    saved = load(path)
    assert holds(json.loads(encode(saved)), json.loads(path.read_bytes()))
    return saved.match


def test_a_match_with_extra_boxes_eleven_cards_and_layoffs_on_gin(capsys):
    match = loaded_whole(path := HOME / "saves" / "f55b37f4.json")
    assert (match.rules, str(match.deals[0].moves[0])) == (RULES, "discard 5C")
    (checked,) = run_here(capsys, "check", path, "--json").objects
    assert [deal["outcome"] for deal in checked["deals"]] == ["knock", "undercut", "knock"]
    # 56 points, the game and shutout bonuses, three boxes and one more for the undercut.
    assert checked["final"] == [0, 56 + 100 + 100 + 4 * 25]


async def test_the_settings_and_the_last_choice(folders):
    shutil.copytree(HOME, folders.config)
    assert read_settings(folders) == (Settings(name="North", theme="high-contrast", plain=True), [])
    assert await LocalLibrary(folders).last_choice() == ("master", RULES)


@pytest.mark.parametrize(
    ("name", "reason", "winner", "scores"),
    [
        ("abandoned", "abandoned", 0, (0, 0)),
        ("aborted", "aborted", None, (0, 0)),
        ("out-of-time", "out_of_time", 1, (0, 0)),
        ("settled", "settled", 0, (0, 0)),
        ("fixed-deals", "played_out", 0, (34, 0)),
    ],
)
def test_a_match_that_a_server_ended(name, reason, winner, scores):
    match = loaded_whole(CLUB / "matches" / f"{name}.json")
    assert (match.sheet.end_reason.value, match.winner, match.scores) == (reason, winner, scores)


@ON_UNIX
def test_a_backup_gives_the_same_accounts_results_and_tournaments(capsys, tmp_path, monkeypatch):
    def answers(command, *fields):
        return [tuple(map(each.get, fields)) for each in run_here(capsys, *command.split(), "--json").objects]

    monkeypatch.setattr(main, "build_parser", cache(main.build_parser))
    assert restore_the_frozen_club(capsys, tmp_path).out.endswith("Accounts: 5, matches: 9\n")
    assert answers("accounts", "name", "state", "matches") == [
        *(("ann", "member", 5), ("bob", "member", 5), ("cy", "member", 6)),
        *(("eve", "banned", 1), ("花子", "member", 0)),
    ]
    assert answers("club standings", "name", "rating", "loss_per_deal") == [
        *(("cy", 1567, None), ("bob", 1499, 0.1), ("ann", 1440, 10.3), ("花子", 1500, None))
    ]
    assert answers("club results ann", "players", "winner", "reason", "rated") == [
        (["ann", "bob"], 1, "played_out", True),
        (["ann", "bob"], 1, "settled", False),
        (["cy", "ann"], 0, "abandoned", True),
        (["ann", "gus (guest)"], 0, "abandoned", False),
    ]
    for frozen in map(json.loads, (CLUB / "tournaments.jsonl").read_bytes().splitlines()):
        assert holds(
            run_here(capsys, "club", "tournament", "export", frozen["id"], "--json").objects, [frozen]
        )


@ON_UNIX
async def test_a_backups_members_come_back_by_key_and_by_cookie(capsys, tmp_path, monkeypatch):
    from aiohttp.test_utils import make_mocked_request

    from gintui.server.accounts.model import PublicKey
    from gintui.server.data_folder import DataFolder
    from gintui.server.web import cookie
    from tests.support.club import Club

    # Before its open table expires.
    monkeypatch.setattr("gintui.server.db.challenges.time", lambda: 0)
    restore_the_frozen_club(capsys, tmp_path)
    club = Club(DataFolder.of_user().root)
    await club.upkeep.start()
    page = make_mocked_request("GET", "/", {"Cookie": f"gintui={'a' * 43}"})
    ann = await club.enter("anyone", key=PublicKey(ANNS_KEY, "ssh-ed25519"))
    in_a_browser = await club.enter("anyone", key=cookie.key_of(page))
    assert (ann.lobby.name, in_a_browser.lobby.name, ann.library.settings.theme) == ("ann", "花子", "light")
    (table,) = (await ann.room()).challenges
    assert (table.code, table.rules, table.terms) == (
        "XSA-8F6",
        Rules("oklahoma", layoff_on_gin=True),
        Terms(TimeControl(DAY), is_rated=True),
    )
    assert [(line.name, line.text) for line in ann.lobby.chat(LOBBY)] == [("ann", "Hello, みなさん")]
    (in_play,) = (match for match in await ann.matches() if not match.is_over)
    update = await (await ann.sit(in_play.id)).look()
    assert (in_play.names, update.table.clock.control) == (("ann", "cy"), TimeControl(15, 60))
    await club.close()

"""What a release promises. A line here may be added to, but no later release may change or drop one."""

import argparse
import asyncio
import inspect
import json
import re
from functools import cache
from operator import attrgetter

import pytest
from msgspec import structs

import gintui
from gintui import Card, GinError, IllegalMove, Rules, SaveError, best_melds, save
from gintui.cli import main
from gintui.cli.parser import build_parser
from gintui.engine.rules import PRESETS, rule_values
from gintui.engine.sheet import EndReason
from gintui.plain.commands import GROUPS
from gintui.play.arena.protocol import write_request
from gintui.play.club.tournaments import Status
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.settings import Settings
from gintui.study.notation import parse_position, spell_position
from tests.support.commands import run_here
from tests.support.frozen_club import ON_UNIX, restore_the_frozen_club
from tests.support.matches import CASES, KNOCKER, NORTH, ROOT, dealt, saved

CALLS = {
    "Card": "(text)",
    "parse_cards": "(text)",
    "deadwood": "(cards)",
    "best_melds": "(cards)",
    "best_discard": "(cards, keep=None)",
    "best_defence": "(cards, against)",
    "Rules": "(preset='standard', **keys)",
    "Match.new": "(rules=None)",
    "Match.deal": "(deck, dealer=None)",
    "Match.apply": "(move)",
    "Match.resign": "(seat)",
    "Match.view": "(seat)",
    "Player": "(name, level=None)",
    "SavedMatch": "(match, players)",
    "analyse": "(position, rollouts=0)",
    "load": "(path)",
    "save": "(saved, path)",
}
ANALYSIS = gintui.analyse(dealt())
ATTRIBUTES = [
    (Card("AS"), "rank suit points"),
    (best_melds([]), "melds loose laid_off deadwood"),
    (Rules(), "preset"),
    (dealt(), "rules scores turn winner"),
    (dealt().view(0), "hand upcard stock_count"),
    (NORTH, "name level"),
    (saved(dealt()), "match players"),
    (ANALYSIS, "position moves reason"),
    (ANALYSIS.moves[0], "move points loss error outcomes"),
    (SaveError(""), "deal move"),
]
RULE_KEYS = """target knock_limit gin_bonus undercut_bonus undercut_on_tie big_gin_bonus game_bonus box_bonus
    gin_boxes undercut_boxes shutout next_dealer oklahoma ace_means_gin spades_double fiftieth_card hollywood
    open_discards eleven_card_deal layoff_on_gin"""
SCREEN = "--pace --ascii"
# Each also takes --help and --lang.
COMMANDS = {
    "": f"{SCREEN} --plain --version COMMAND",
    "play": f"{SCREEN} --plain --opponent --rules --set --seed",
    "resume": f"{SCREEN} --plain MATCH?",
    "replay": f"{SCREEN} --plain MATCH --deal --text",
    "review": "MATCH --json --ascii --deep",
    "analyse": "POSITION+ --deal --move --rollouts --json --ascii",
    "analyze": "POSITION+ --deal --move --rollouts --json --ascii",
    "saves": "--json",
    "check": "FILE+ --json",
    "solve": "CARDS+ --json",
    "arena": "A B --games --rules --seed --jobs --json",
    "bot": "LEVEL",
    "train": "FOLDER --deals --seed --from",
    "serve": f"""{SCREEN} --host --port --authorized-keys --max-connections --max-per-address --login-seconds
        --idle-minutes --max-new-accounts --max-matches --max-memory --max-window
        --rollout-workers --rollout-minutes --database --private --name --welcome --stop-seconds
        --web --trust-proxy""",
    "accounts": "action? NAME? NEW? --json --database --yes",
    "club": "action ARGUMENT --json --database --starts --rounds --clock --rules --set --rated --duplicate",
}
JSON_FIELDS = {
    "check gin.json": "file ok deals outcome winner points scores final margin resigned",
    "check bad-pass-later.json": "file ok error deal move",
    f"solve {KNOCKER}": "deadwood melds loose discard laid_off",
    "saves": "id file ok updated title practice players preset deals scores finished winner error",
    "review gin.json": """players name loss_per_deal luck_per_deal grades inaccuracy mistake blunder
        loss_per_deal_by_kind take discard knock deals deal loss luck
        result parts cards my_errors their_errors unseen
        decisions move seat played best grade kind error rolled_out""",
    "analyse gin.json --deal 1": "position moves move points loss reason",
    "arena baseline baseline --games 1 --seed 1": """players rules seed games wins win_rate interval deals
        points_per_deal ms_per_move ms_per_move_p99 forfeits forfeit_reasons""",
}
ROLLOUT_FIELDS = "error outcomes gin knock undercut lost drawn"
TOURNAMENT = (
    "id name state starts organiser players round rounds rules turn_seconds reserve_seconds rated duplicate"
)
# In this order, on the frozen club.
OPERATORS_JSON_FIELDS = {
    "accounts list": "name state matches keys created seen",
    "accounts code ann": "name code",
    **dict.fromkeys(
        ("accounts rename bob rob", "accounts silence rob", "accounts unsilence rob"), "name state"
    ),
    "club who": "name guest since address node match",
    "club say hello": "players",
    "club invite": "code",
    "club standings": "rank name rating provisional matches loss_per_deal",
    "club results": "id ended players scores winner reason preset deals rated",
    "club settle": "id began players",
    "club settle duel-a4933d9d32f0 cy": "id winner",
    "club tournament list": TOURNAMENT,
    "club tournament export 1": f"""{TOURNAMENT} standings rank points tie_breaks by_round withdrawn
        pairings match scores reason""",
    "club tournament create Friday": TOURNAMENT,
    "club tournament enter 3 ann": TOURNAMENT,
    "club tournament withdraw 3 ann": TOURNAMENT,
    "club tournament cancel 3": TOURNAMENT,
    "club backup copy": "file accounts matches",
    **dict.fromkeys(
        ("accounts kick dan", "accounts ban cy", "accounts unban cy", "accounts delete cy --yes"),
        "name state",
    ),
}
PLAIN_COMMANDS = """draw take pass discard knock defend layoff next resign hand suits table score hint rules
    replay review new resume rematch matches view home seek lobby open invite join close clock claim say chat
    mute unmute link anew again yes no set help quit"""
SETTINGS = "name language theme four_colours ascii pace keys plain"
KEY_ACTIONS = """draw take pass knock left right melds order move_left move_right place best discards
    hint review score help quit"""
# Bookmarks and links hold these.
POSITIONS = [
    "hand AS AH AD 2C 3C 5S 6H 7S 7H 7C QC; took QC; taken 5C QD; theirs KS 9H; mine KD JC;"
    " stock 12; first 9D; dealer them; score 27-46; rules oklahoma target=50",
    "hand AS AH AD 2C 3C 5S 6H 7S 7H 7C; upcard QC; score 0-0 10-0 20-0; rules hollywood",
    "dealt AD 5C 7S 7H 8C 9H TH TC QD KH; first 9D; dealer me; moves p p + -KC +2C -KH t;"
    " knock AS AH AC / 5D 6D 7D 8D + 2S 3C 4C; score 0-0; rules standard",
]


def manual(*names):
    return "".join((ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8") for name in names)


def test_the_names():
    errors = {"GinError", "IllegalMove", "SaveError"}
    assert set(gintui.__all__) == {name.partition(".")[0] for name in CALLS} | errors | {"__version__"}
    assert [name for name in gintui.__all__ if f"`{name}" not in manual("python")] == []
    assert all(issubclass(kind, GinError) for kind in (IllegalMove, SaveError))


@pytest.mark.parametrize("name", CALLS)
def test_a_call(name):
    parameters = inspect.signature(attrgetter(name)(gintui)).parameters.values()
    public = [
        each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "details")
    ]
    assert str(inspect.Signature(public)) == CALLS[name]
    assert f"{name.rpartition('.')[2]}{CALLS[name]}`" in manual("python").replace('"', "'")


@pytest.mark.parametrize(("value", "names"), ATTRIBUTES, ids=[names for _, names in ATTRIBUTES])
def test_attributes(value, names):
    assert [name for name in names.split() if not hasattr(value, name)] == []
    assert [name for name in names.split() if not re.search(rf"[`.]{name}`", manual("python"))] == []


def test_the_rule_keys_and_presets():
    assert list(rule_values(Rules())) == RULE_KEYS.split()
    assert " ".join(PRESETS) == "standard classic modern oklahoma straight hollywood eaai"


def test_the_commands_and_their_options():
    def arguments(parser):
        return {
            f"{action.metavar or action.dest}{action.nargs if action.nargs in ('?', '+') else ''}"
            if not action.option_strings
            else action.option_strings[-1]
            for action in parser._actions
        }

    top = build_parser()
    (commands,) = (action.choices for action in top._actions if action.nargs == argparse.PARSER)
    assert {name: arguments(parser) for name, parser in {"": top, **commands}.items()} == {
        name: {"--help", "--lang", *words.split()} for name, words in COMMANDS.items()
    }
    text = manual("commands", "bots", "training", "server", "club", "organisers", "browser", "analysis")
    assert [flag for flag in re.findall(r"--\S+", " ".join(COMMANDS.values())) if flag not in text] == []


@pytest.mark.parametrize("command", JSON_FIELDS)
def test_the_fields_of_json(command, capsys, folders, monkeypatch):
    monkeypatch.chdir(CASES / "matches")
    save(saved(dealt()), folders.save_path("good"))
    folders.save_path("bad").write_text("{")
    fields = set(re.findall(r'"(\w+)": ', run_here(capsys, *command.split(), "--json").out))
    assert fields == set(JSON_FIELDS[command].split())
    assert [
        name for name in fields if not re.search(f'[`"]{name}[`"]', manual("commands", "bots", "analysis"))
    ] == []


@pytest.mark.deep
def test_the_fields_of_rollouts(capsys):
    out = run_here(capsys, "analyse", f"{KNOCKER} KD", "--rollouts", 2, "--json").out
    fields = f"{JSON_FIELDS['analyse gin.json --deal 1']} {ROLLOUT_FIELDS}".split()
    assert set(re.findall(r'"(\w+)": ', out)) == set(fields)
    assert [name for name in fields if f"`{name}`" not in manual("analysis")] == []


@ON_UNIX
async def test_the_operators_commands_and_their_json(capsys, tmp_path, monkeypatch):
    from gintui.server.data_folder import DataFolder
    from tests.support.club import Club

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(main, "build_parser", cache(main.build_parser))
    restore_the_frozen_club(capsys, tmp_path)
    await (club := Club(DataFolder.of_user().root)).upkeep.start()
    await club.enter("dan")
    for command, names in OPERATORS_JSON_FIELDS.items():
        out = (await asyncio.to_thread(run_here, capsys, *command.split(), "--json")).out
        fields = set(re.findall(r'"(\w+)": ', re.sub(r'(?<="rules": ){.*?}', "", out)))
        assert (command, fields) == (command, set(names.split()))
        assert [name for name in fields if f"`{name}`" not in manual("club", "organisers")] == []
    await club.close()


@ON_UNIX
async def test_the_commands_over_ssh_and_their_json(tmp_path):
    from gintui.server.client.commands import output_of
    from gintui.server.terminal.commands import is_plain, parse_command
    from tests.support.club import Club

    ann = await (club := Club(tmp_path / "server")).enter("ann")

    async def answer(line, data=b""):
        return json.loads(await output_of(structs.replace(parse_command(line), input=data), ann.library))

    imported = await answer("import --json", (CASES / "matches" / "gin.json").read_bytes())
    assert (is_plain("plain"), list(imported)) == (True, ["id"])
    assert set(await answer("matches --json")) == set(JSON_FIELDS["saves"].split()) - {"file", "error"}
    assert (await answer(f"export {imported['id']}"))["format"] == "gintui-match"
    await club.close()


@pytest.mark.parametrize(
    ("found", "promised", "page"),
    [
        (EndReason, "played_out resigned out_of_time abandoned aborted settled", "organisers"),
        (Status, "scheduled running finished cancelled", "organisers"),
        ([name for group in GROUPS.values() for name in group], PLAIN_COMMANDS, "plain"),
        (Settings.__struct_fields__, SETTINGS, "settings"),
        (DEFAULT_KEYS, KEY_ACTIONS, "settings"),
    ],
    ids=["end reasons", "tournament states", "plain commands", "settings", "key actions"],
)
def test_words(found, promised, page):
    assert {getattr(each, "value", each) for each in found} == set(promised.split())
    assert [word for word in promised.split() if not re.search(rf"`\[?{word}\b", manual(page))] == []


@pytest.mark.parametrize("line", POSITIONS)
def test_a_position_in_one_line(line):
    assert spell_position(parse_position(line)) == line


def test_the_fields_of_a_request():
    request = json.loads(write_request(dealt(hollywood=True).view(0)))
    assert " ".join(request) == "rules seat dealer scores hand upcard moves games"
    assert [name for name in request if f"`{name}`" not in manual("bots")] == []

import os
import subprocess
import sys

import pytest

from gintui import __version__, save
from gintui.cli.parser import build_parser
from gintui.engine.cards import DECK
from gintui.engine.rule_text import parse_rules
from tests.support.commands import GINTUI, run_here, run_in_subprocess
from tests.support.matches import CASES, DEFENCE, DEFENDER, KNOCK, KNOCKER, ROOT, dealt, saved
from tests.support.positions import POSITIONS

GOOD, BAD = CASES / "matches" / "match-shutout.json", CASES / "matches" / "bad-pass-later.json"
ONE_AND_A_HALF = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE).deal(DECK)


def printed_before_exit(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        run_here(capsys, *arguments)
    return capsys.readouterr().out


def test_version_and_help(capsys):
    assert printed_before_exit(capsys, "--version") == f"gintui {__version__}\n"
    helped = printed_before_exit(capsys, "--help")
    assert all(f"\n    {name} " in helped for name in ("play", "resume", "replay", "saves", "check", "solve"))


@pytest.mark.parametrize("arguments", [["fly"], ["check"], ["--pace", "warp"], ["play", "--seed", "x"]])
def test_wrong_usage_is_status_2(arguments, capsys):
    with pytest.raises(SystemExit) as raised:
        run_here(capsys, *arguments)
    assert raised.value.code == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "--rules", "wild"], '"wild"'),
        (["play", "--opponent", "oracle"], '"oracle"'),
        (["play", "--set", "target=0"], "target must be"),
        (["play", "--set", "jokers=2"], '"jokers"'),
        (["play", "--set", "target"], "like target=50"),
        (["resume"], "no unfinished match"),
        (["resume", "nothing"], '"nothing"'),
        (["resume", BAD], "bad-pass-later.json: deal 1, move 3"),
        (["replay", GOOD, "--deal", "5"], "the last is deal 4"),
        (["replay", GOOD, "--deal", "0"], "no finished deal 0"),
        (["check", "nothing.json"], "nothing.json: No such file"),
        (["check", "a\x1b[2Jb"], "a[2Jb"),
        (["solve", "AS"], "not 1"),
        (["solve", KNOCKER, "XX"], '"XX" is not a card'),
        (["solve", KNOCKER, "QH"], "Q♥ is there twice"),
        (["solve", DEFENDER, "vs"], "knocker's melds"),
        (["solve", DEFENDER, "vs", "AS AH 2H"], "neither a set nor a run"),
        (["solve", DEFENDER, "vs", "9S 9H 9C"], "9♣ is there twice"),
    ],
)
def test_bad_input_is_one_line_and_status_1(arguments, words, capsys):
    assert run_here(capsys, *arguments).refused_with(words)


@pytest.mark.parametrize("arguments", [[], ["play"], ["resume", GOOD], ["replay", GOOD]])
def test_screens_need_a_terminal_and_save_nothing_without_one(arguments, folders, capfd):
    assert run_here(capfd, *arguments).refused_with("needs a terminal")
    assert not folders.saves.exists()


def test_rules_are_set_as_people_type_them():
    rules = parse_rules("classic", ["target = ５０", "Undercut-On-Tie=False", "shutout=none"])
    assert parse_rules("modern", ["big_gin_bonus=none"]).big_gin_bonus is None
    assert (rules.preset, rules.target, rules.undercut_on_tie, rules.shutout) == (
        "classic",
        50,
        False,
        "none",
    )


def test_check_reports_every_file_and_fails_if_any_is_bad(capsys):
    ran = run_here(capsys, "check", BAD, GOOD)
    assert ran.refused_with("deal 1, move 3")
    assert ran.out == f"{GOOD}: ok, North 0 : 106 South, South won, final totals 0 : 381\n"


def test_check_reports_a_resignation_and_an_open_deal(capsys, tmp_path):
    save(saved(ONE_AND_A_HALF.resign(0)), tmp_path / "a.json")
    (report,) = run_here(capsys, "check", tmp_path / "a.json", "--json").objects
    assert report == {
        "file": str(tmp_path / "a.json"),
        "ok": True,
        "deals": [
            {"outcome": "knock", "winner": 0, "points": 20},
            {"outcome": None, "winner": None, "points": 0},
        ],
        "scores": [20, 0],
        "winner": 1,
        "final": None,
        "margin": None,
        "resigned": 0,
    }


def test_solve(capsys):
    assert run_here(
        capsys, "solve", "--json", *["AS", "AH", "AD", "5D", "6D", "7D", "8D", "3C", "4C", "KC", "AC"]
    ).objects == [
        {
            "deadwood": 7,
            "melds": [["AS", "AH", "AD", "AC"], ["5D", "6D", "7D", "8D"]],
            "loose": ["3C", "4C"],
            "discard": "KC",
            "laid_off": [],
        }
    ]
    defence = run_here(capsys, "solve", DEFENDER, "VS", "9S 9H 9D", "/", "4D 5D 6D 7D").out
    assert defence == "deadwood 28; melds 5S 6S 7S; lay off 2D 3D 9C; loose 4H 4C KS KC\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_solve_reads_a_hand_a_line_and_goes_on_after_a_bad_one(encoding, capsys):
    lines = f"{KNOCKER.replace('H', '♥')}\r\n\r\nAS\r\n{DEFENDER}".encode(encoding)
    ran = run_here(capsys, "solve", "-", "--json", stdin=lines)
    assert ran.refused_with("line 3")
    assert [answer.get("deadwood") for answer in ran.objects] == [18, None, 42]


def test_a_transcript_has_finished_deals_and_leaves_out_the_open_one(capsys, folders):
    save(saved(ONE_AND_A_HALF), folders.save_path("abc"))
    assert run_here(capsys, "replay", "abc", "--text").out.splitlines() == [
        "Gin Rummy: North against Casual",
        "",
        "Rules: Standard, to 100",
        "",
        "Deal 1, dealt by Casual",
        "",
        "- North: [4♦ 5♦ 6♦] [9♠ 9♥ 9♦] 2♣ 3♥ 3♣ Q♥ (deadwood 18)",
        "- Casual: [5♠ 6♠ 7♠] 2♦ 3♦ 4♥ 4♣ 9♣ K♠ K♣ (deadwood 42)",
        "- Upcard: 7♦",
        "",
        "1. North took 7♦ and knocked, Q♥ face down",
        "",
        "- North: [9♠ 9♥ 9♦] [4♦ 5♦ 6♦ 7♦] 2♣ 3♥ 3♣ (deadwood 8)",
        "- Casual: [5♠ 6♠ 7♠] 4♥ 4♣ K♠ K♣ (laid off 2♦ 3♦ 9♣; deadwood 28)",
        "- 28 − 8 = 20 to North",
        "- Score: North 20, Casual 0",
    ]
    assert run_here(capsys, "replay", "abc", "--deal", "2", "--text").refused_with("no finished deal 2")


def test_a_transcript_of_one_deal_and_in_ascii(capsys):
    text = run_here(capsys, "--ascii", "replay", GOOD, "--text", "--deal", "4").out
    assert (text.count("dealt by"), text.isascii()) == (1, True)
    assert "48 - 8 = 40 to South" in text


def test_output_falls_back_to_ascii_where_it_must():
    ran = run_in_subprocess("replay", GOOD, "--text", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.status, ran.err) == (0, "")
    assert "Upcard: 2H" in ran.out


def test_saves_lists_the_folder_and_names_what_is_damaged(capsys, folders):
    assert run_here(capsys, "saves").out == f"No matches yet in {folders.saves}\n"
    save(saved(ONE_AND_A_HALF), folders.save_path("abc"))
    folders.save_path("bad").write_text("{")
    text = run_here(capsys, "saves").out
    assert str(folders.saves) in text
    assert "North 20 : 0 Casual, Standard, in deal 2" in text
    assert "Cannot be opened: The file is cut off" in text
    listed = {match["id"]: match for match in run_here(capsys, "saves", "--json").objects}
    assert (listed["abc"]["scores"], listed["abc"]["file"]) == ([20, 0], str(folders.save_path("abc")))
    assert listed["bad"]["ok"] is False


def test_resume_names_a_damaged_file_and_leaves_it(capsys, folders):
    folders.saves.mkdir(parents=True)
    folders.save_path("bad").write_text("{")
    assert run_here(capsys, "resume").refused_with("bad.json: The file is cut off")
    assert run_here(capsys, "resume", "bad").refused_with("bad.json: The file is cut off")
    assert folders.save_path("bad").read_text() == "{"


@pytest.mark.parametrize(
    "arguments", [["check", GOOD], ["saves"], ["solve", KNOCKER], ["replay", GOOD, "--text"], ["--help"]]
)
def test_commands_without_a_screen_do_not_import_textual_and_survive_a_closed_pipe(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-X", "importtime", *GINTUI[1:], *map(str, arguments)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True, timeout=60)
    os.close(writer)
    imports = [line for line in done.stderr.splitlines() if line.startswith("import time:")]
    assert (done.returncode, imports) == (0, done.stderr.splitlines())
    assert any("gintui.engine" in line for line in imports)
    assert not any("textual" in line for line in imports)


def test_a_closed_pipe_does_not_hide_a_bad_file():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*GINTUI, "check", GOOD, BAD], stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_a_home_under_an_unknown_user_is_just_a_path(capsys, monkeypatch):
    monkeypatch.setenv("GINTUI_HOME", "~no-such-user/gin")
    assert "No matches yet" in run_here(capsys, "saves").out


def test_check_and_the_transcript_give_each_game_of_hollywood(capsys, tmp_path):
    save(POSITIONS["hollywood_over"], tmp_path / "a.json")
    (report,) = run_here(capsys, "check", "--json", tmp_path / "a.json").objects
    assert report["games"] == [
        {"scores": [40, 20], "winner": 0, "final": [190, 45], "margin": 145},
        {"scores": [40, 0], "winner": 0, "final": [290, 0], "margin": 290},
        {"scores": [40, 0], "winner": 0, "final": [290, 0], "margin": 290},
    ]
    assert (report["scores"], report["final"], report["margin"]) == ([120, 20], [770, 45], 725)
    text = run_here(capsys, "replay", "--text", tmp_path / "a.json").out
    assert "- Final total: North 190 / 290 / 290, Casual 45 / 0 / 0" in text
    assert "- In all North 770 : 45 Casual, margin 725" in text


def test_only_the_server_and_the_unix_driver_import_what_windows_lacks():
    modules = [
        ".".join(source.relative_to(ROOT).with_suffix("").parts)
        for source in (ROOT / "gintui").rglob("[!_]*.py")
        if not {"server", "training", "compiler.py", "driver.py"} & {*source.relative_to(ROOT).parts}
    ]
    lacking = dict.fromkeys(("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "asyncssh"))
    program = f"import sys; sys.modules.update({lacking}); import {', '.join(modules)}"
    assert {"gintui.cli.serve", "gintui.cli.accounts", "gintui.ui.app"} <= {*modules}
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no password database")
def test_with_no_home_folder_only_the_commands_that_need_one_are_refused(capsys, monkeypatch):
    for name in ("GINTUI_HOME", "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert run_here(capsys, "check", GOOD).status == 0
    assert run_here(capsys, "saves").refused_with("no home folder")


def test_the_home_screen_starts_without_the_lock_library_or_other_commands():
    program = "import sys; from gintui.cli.main import main; main([]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    modules = set(done.stdout.split())
    assert "gintui.cli.home" in modules
    assert not modules & {"filelock", "gintui.cli.server_options", "gintui.storage.salvage"}


def test_the_table_starts_without_its_menus_its_panel_or_the_showdown():
    program = "import sys, gintui.ui.app, gintui.ui.table.screen; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split())
    assert "gintui.ui.toolkit.screen" in modules
    assert not modules & {f"gintui.ui.toolkit.{name}" for name in ("dialogs", "page_screen", "text_field")}
    assert not modules & {"gintui.ui.showdown", "gintui.ui.table.panel"}


@pytest.mark.parametrize("command", ["play", "resume"])
@pytest.mark.parametrize("option", ["--help", "--unknown", "--pace=warp"])
def test_the_shorter_parser_for_playing_prints_what_the_full_one_does(command, option, capsys):
    def printed(parser):
        with pytest.raises(SystemExit):
            parser.parse_args([command, option])
        return capsys.readouterr()

    assert printed(build_parser(only_play=True)) == printed(build_parser())


def test_wrong_usage_quotes_an_argument_as_text(capsys):
    with pytest.raises(SystemExit):
        run_here(capsys, "saves", "a\x1b[2Jb")
    assert capsys.readouterr().err.endswith("unrecognized arguments: a[2Jb\n")

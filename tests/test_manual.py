"""The manual's examples are run, and its lists are compared with the code."""

import doctest
import json
import re
import shlex

import pytest

from gintui import Rules, parse_cards, save
from gintui.cli.parser import build_parser
from gintui.engine.cards import spell
from gintui.engine.moves import Verb, parse_move
from gintui.engine.rules import PRESETS, rule_values
from gintui.server.config import Limits
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.load_match import decode
from gintui.storage.settings import CHOICES, read_settings
from tests.support.commands import run_here
from tests.support.matches import DEFENDER, KNOCK, KNOCKER, ROOT, dealt
from tests.support.positions import POSITIONS
from tests.support.screens import write_settings
from tests.support.terminal import Terminal


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 8) == (0, True)


@pytest.mark.parametrize(
    ("command", "output"), re.findall(r"^\$ gintui (.*)\n(.*\n)", page("docs/commands.md"), re.M)
)
def test_the_command_examples(command, output, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert run_here(capsys, *shlex.split(command)).out == output


def test_the_example_save():
    example = re.search(r"```json\n(.*?)```", page("docs/save-format.md"), re.S)[1]
    assert decode(example.encode()).match.turn == 0


def test_the_examples_of_notation():
    text = page("docs/save-format.md").partition("## Notation")[2].partition("## Version")[0]
    cards, table = text.split("| Move |")
    assert spell(parse_cards(" ".join(re.findall(r"`(?!10)(\S\S)`", cards)))) == "AS 7H TD KC 7H 7H"
    moves = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (`.*?) \|", table, re.M)))
    assert [str(parse_move(move)) for move in moves] == moves
    assert {parse_move(move).verb for move in moves} == set(Verb)


def test_the_example_of_scoring():
    text = " ".join(re.search(r"For example, (.*?)\n\n", page("docs/rules.md"), re.S)[1].split())
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK)
    deal = match.apply(match.current.decision.best_defence()).current
    groups = [
        set(parse_cards(cards.replace("and", "")))
        for cards in re.findall(r"(?:\w[♠♥♦♣](?:,| and(?= 2))? ?)+", text)
    ]
    shown = (*deal.knock.melds, deal.knock.loose, deal.defence.laid_off, deal.defence.loose)
    assert groups == list(map(set, shown))
    assert tuple(map(int, re.findall(r"(\d+)\.", text))) == (*deal.result.deadwood, deal.result.points)


def test_the_table_of_rule_keys_and_the_list_of_presets():
    text = page("docs/rules.md")
    stated = dict(re.findall(r"^\| `(\w+)` \| `?(\w+)`? \|.*\|$", text, re.M))
    assert stated == {key: json.dumps(value).strip('"') for key, value in rule_values(Rules()).items()}
    assert [name for name in PRESETS if f"| `{name}` |" not in text.partition("## Presets")[2]] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in page("README.md").splitlines() if line.endswith("pytest"))
    assert command in page(".ci/run")


def test_the_example_settings_and_the_lists_of_settings_and_actions(folders):
    text = page("docs/settings.md")
    write_settings(folders, re.search(r"```toml\n(.*?)```", text, re.S)[1])
    settings, mistakes = read_settings(folders)
    assert (settings.keys["left"], mistakes) == (("left", "z"), [])
    assert [name for name in (*CHOICES, *DEFAULT_KEYS) if f"`{name}`" not in text] == []


def test_every_link_has_a_target():
    for source in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for file, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", source.read_text(encoding="utf-8")):
            assert (source.parent / file).exists(), (source.name, file)
            assert not heading or f"# {heading.replace('-', ' ')}\n" in page(source.parent / file).lower()


def test_the_servers_limits_and_its_service_command():
    text = page("docs/server.md") + page("docs/club.md")
    options = build_parser().parse_args(re.search(r"ExecStart=\S+ (.*)", text)[1].split())
    for name in Limits.__struct_fields__:
        stated = re.search(rf"\| `--{name.replace('_', '-')} \w+` \| `?(\w+)", text)[1]
        usual = getattr(options, name)
        assert stated == ("{}x{}".format(*usual) if name == "max_window" else str(usual))


@pytest.mark.parametrize("command", re.findall(r"^gintui ([^#]+)", page("README.md"), re.M))
def test_the_readmes_commands(command, folders, capsys, monkeypatch):
    """Each either finishes or shows its screen."""
    save(POSITIONS["draw"], folders.save_path("unfinished"))
    arguments = shlex.split(command)
    if arguments[0] in ("review", "analyse", "solve"):
        monkeypatch.chdir(ROOT)
        ran = run_here(capsys, *arguments)
        words = {"review": "gave away", "analyse": "Points", "solve": "eadwood"}[arguments[0]]
        assert (ran.status, words in ran.out) == (0, True)
        return
    if arguments[0] == "serve":
        arguments += ["--host", "127.0.0.1", "--port", "0"]
    with Terminal(*arguments, cwd=ROOT) as terminal:
        assert terminal.wait_for("127.0.0.1" if arguments[0] == "serve" else "Esc")

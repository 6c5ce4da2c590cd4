"""The manual's examples are run, and its lists are compared with the code."""

import doctest
import re
import shlex

import pytest

import gintui
from gintui.cli.parser import build_parser
from gintui.engine.rules import PRESETS, RULE_KEYS
from gintui.server.limits import Limits
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.reading import decode
from gintui.storage.settings import CHOICES, read_settings
from tests.support.commands import run_here
from tests.support.matches import ROOT
from tests.support.screens import write_settings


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


def test_every_public_name_rule_key_and_preset_is_in_the_manual():
    assert [name for name in gintui.__all__ if f"`{name}" not in page("docs/python.md")] == ["__version__"]
    assert [name for name in (*RULE_KEYS, *PRESETS) if f"| `{name}` |" not in page("docs/rules.md")] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in page("README.md").splitlines() if line.endswith("pytest"))
    assert command in page(".ci/run")


def test_the_example_settings_and_the_lists_of_settings_and_actions(folders):
    text = page("docs/settings.md")
    write_settings(folders, re.search(r"```toml\n(.*?)```", text, re.S)[1])
    settings, mistakes = read_settings(folders)
    assert (settings.keys["left"], mistakes) == (("left", "z"), [])
    assert [name for name in (*CHOICES, *DEFAULT_KEYS) if f"`{name}`" not in text] == []


def test_every_link_leads_somewhere():
    for source in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for file, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", source.read_text(encoding="utf-8")):
            assert (source.parent / file).exists(), (source.name, file)
            assert not heading or f"# {heading.replace('-', ' ')}\n" in page(source.parent / file).lower()


def test_the_servers_limits_and_its_service_command():
    text = page("docs/server.md")
    options = build_parser().parse_args(re.search(r"ExecStart=\S+ (.*)", text)[1].split())
    for name in Limits.__struct_fields__:
        stated = re.search(rf"\| `--{name.replace('_', '-')} \w+` \| `?(\w+)", text)[1]
        usual = getattr(options, name)
        assert stated == ("{}x{}".format(*usual) if name == "max_window" else str(usual))

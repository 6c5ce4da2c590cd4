import shutil
from importlib import import_module
from types import SimpleNamespace

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

from gintui.cli import main
from tests.fuzz.damage import edited, numbers, scraps
from tests.fuzz.outcomes import fuzz
from tests.support.commands import Ran, run_here
from tests.support.matches import CASES, KNOCKER

COMMAND_LINES = [
    "--pace fast --ascii --lang en",
    "play --opponent human --rules classic --set target=50 --seed 1",
    "resume gin.json",
    "replay gin.json --deal 1 --text",
    "review gin.json --json",
    "analyse gin.json --deal 1 --move 0",
    "saves --json",
    "check gin.json bad-pass-later.json --json",
    f"solve {KNOCKER}",
    "bot casual",
    "arena casual baseline --games 2 --rules eaai --seed 1 --jobs 1",
    "train folder --deals 1 --seed 1",
    "serve --port 0 --login-seconds 1 --max-window 80x24",
    "serve --web 0 --trust-proxy --name Club --stop-seconds 0",
    "accounts ban north",
]
# These would listen, write or start programs, so their arguments are parsed and no more.
ONLY_PARSED = {"arena", "train", "serve", "accounts"}
WORDS = sorted({*" ".join(COMMAND_LINES).split(), "--", "--help", "--version", "ja", "nan", ".", "vs"})


@st.composite
def command_lines(draw):
    words = draw(st.sampled_from(COMMAND_LINES)).split()
    for _ in range(draw(st.sampled_from([1, 1, 1, 2]))):
        index = draw(st.sampled_from(range(len(words))[::-1]))
        word = draw(st.sampled_from(WORDS) | numbers.map(str) | scraps | edited(words[index]))
        words[index : index + draw(st.integers(0, 1))] = [word] * draw(st.sampled_from([1, 1, 0]))
        if not words:
            break
    # No system passes a NUL, and without slashes every path stays in the test's folder.
    return [word.replace("\0", "").replace("/", "") for word in words if word != "-"]


@pytest.fixture
def sandbox(monkeypatch, tmp_path):
    def imported(command):
        idle = SimpleNamespace(run=lambda _options: 0)
        return idle if command in ONLY_PARSED else import_module(f"gintui.cli.{command}")

    monkeypatch.setattr(main, "_import_command", imported)
    monkeypatch.setattr("os.isatty", lambda _descriptor: False)
    monkeypatch.setattr("sys.stdin", None)
    monkeypatch.chdir(tmp_path)
    for name in ("gin.json", "bad-pass-later.json"):
        shutil.copy(CASES / "matches" / name, name)


@fuzz(120)
@given(command_lines())
def test_arguments(sandbox, capsys, arguments):
    try:
        ran = run_here(capsys, *arguments)
    except SystemExit as stop:
        ran = Ran(stop.code, *capsys.readouterr())
    event(f"status {ran.status}")
    complaints = ran.err.split("\n")[:-1]
    assert ran.status in (0, 1, 2)
    assert bool(complaints) == bool(ran.status)
    assert all(char.isprintable() or not char.isascii() for char in (ran.out + ran.err).replace("\n", ""))
    if ran.status == 1:
        assert all(line.startswith("gintui: ") for line in complaints)
        assert len(complaints) == 1 or "check" in arguments
    if ran.status == 2:
        assert complaints[-1].startswith("gintui")

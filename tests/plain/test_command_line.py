import subprocess
import sys

import pytest

from gintui.storage.load_match import load
from tests.support.commands import run_here
from tests.support.matches import CASES
from tests.support.screens import write_settings


def test_piped_commands_are_played_in_order_and_saved_at_the_end_of_the_input(capsys, folders):
    moves = b"draw\r\ndiscard 10 of clubs\ndraw"
    ran = run_here(capsys, "play", "--plain", "--seed", 1, stdin=moves)
    assert (ran.status, ran.err, ran.out.count("You drew")) == (0, "", 2)
    (path,) = folders.save_path("any").parent.glob("*.json")
    assert [event.verb.value for event in load(path).match.current.events if event.seat == 0] == [
        "draw",
        "discard",
        "draw",
    ]
    assert run_here(capsys, "--plain", "resume", stdin=b"q\nhelp\n").out.endswith("Discard a card.\n")


@pytest.mark.parametrize("how", ["setting", "dumb terminal"])
def test_it_is_also_a_setting_and_automatic(capsys, folders, monkeypatch, how):
    assert run_here(capsys, stdin=b"").refused_with("This needs a terminal")
    if how == "setting":
        write_settings(folders, "plain = true")
    else:
        monkeypatch.setenv("TERM", "dumb")
    assert "Type new to play" in run_here(capsys, stdin=b"").out


def test_a_replay_is_read_out_and_textual_is_never_loaded():
    program = (
        "import sys; from gintui.cli.main import main; main()\n"
        "print([name for name in sys.modules if name.startswith(('textual', 'gintui.ui'))])"
    )
    arguments = ["replay", CASES / "matches/gin.json", "--plain"]
    output = subprocess.check_output([sys.executable, "-c", program, *arguments], input="score\n", text=True)
    assert "\nTurn 1: " in output
    assert "\nDeal 1: Gin: " in output
    assert output.endswith("\n[]\n")

"""Input as real terminals and shells deliver it."""

import shlex

import psutil

from gintui import load, save
from tests.support.commands import GINTUI
from tests.support.positions import POSITIONS
from tests.support.terminal import Terminal


def saved_as(folders, position):
    save(POSITIONS[position], path := folders.save_path("5eed0001"))
    return path


def test_a_whole_turn_in_one_packet_and_a_paste_that_stalls(folders):
    path = saved_as(folders, "draw")
    with Terminal("resume", "--pace", "instant") as terminal:
        terminal.wait_for("Your turn")
        terminal.send("\x1b[200~x")
        terminal.wait_for("A paste is still arriving")
        terminal.send("d1\r\x1b[201~")
        terminal.wait_for("Pasted text is ignored")
        terminal.send("t1\r")
        terminal.wait_until(lambda: len(load(path).match.current.moves) > 9)
    assert list(map(str, load(path).match.current.moves[8:10])) == ["take", "discard AS"]


def test_ctrl_l_sends_the_whole_screen_again(folders):
    saved_as(folders, "draw")
    with Terminal("resume") as terminal:
        terminal.wait_for("Your turn")
        before = terminal.text
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.wait_for("Quit")
        assert terminal.text == before


def test_ctrl_z_suspends_to_the_shell_and_fg_goes_on(folders, monkeypatch):
    saved_as(folders, "draw")
    monkeypatch.setenv("PS1", "ready$ ")
    with Terminal(program=("bash", "--norc", "+o", "history")) as terminal:
        terminal.send(f"{shlex.join(GINTUI)} resume\r")
        terminal.wait_for("Your turn")
        (game,) = psutil.Process(terminal.process.pid).children()
        try:
            terminal.send("\x1a")
            terminal.wait_for("Stopped")
            assert game.status() == psutil.STATUS_STOPPED
            terminal.screen.reset()
            terminal.send("fg\r")
            terminal.wait_for("Your turn")
            terminal.send("d")
            terminal.wait_for("You drew")
            assert "no shell" not in terminal.text
        finally:
            game.kill()


def test_ctrl_z_with_no_shell_to_return_to_says_so_and_play_goes_on(folders):
    saved_as(folders, "draw")
    with Terminal("resume") as terminal:
        terminal.wait_for("Your turn")
        terminal.send("\x1a")
        terminal.wait_for("There is no shell to suspend to")
        terminal.send("q")
        assert (terminal.wait_for_exit(), terminal.is_cooked()) == (0, True)

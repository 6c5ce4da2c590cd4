"""The traps of real terminals and real disks."""

import os
import resource
import signal
import subprocess
from random import Random

import psutil
import pytest

from gintui import load, save
from gintui.ui.input.guard import REACTION
from tests.support.commands import run_in_subprocess
from tests.support.positions import POSITIONS
from tests.support.server import eventually
from tests.support.terminal import Terminal, pick

LEAVE_FULL_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def at_table(folders):
    save(POSITIONS["draw"], folders.save_path("m"))

    def start(*arguments, env=(), **options):
        terminal = Terminal("resume", "m", *arguments, env=os.environ | dict(env), **options)
        started.append(terminal)
        terminal.wait_for("Your turn")
        return terminal

    started = []
    yield start
    for terminal in started:
        terminal.__exit__()


@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=repr)
def test_quitting_asks_nothing_and_restores_the_terminal(at_table, how):
    terminal = at_table()
    assert not terminal.is_cooked()
    terminal.send(how) if isinstance(how, str) else terminal.kill(how)
    assert terminal.wait_for_exit() == 0
    assert terminal.is_cooked()
    assert LEAVE_FULL_SCREEN in terminal.output
    assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("stop", [signal.SIGTSTP, signal.SIGSTOP], ids=repr)
def test_stopped_and_continued_it_repaints_plays_and_restores_the_terminal(at_table, stop):
    terminal = at_table()
    terminal.kill(stop)
    terminal.wait_until(lambda: psutil.Process(terminal.process.pid).status() == psutil.STATUS_STOPPED)
    assert terminal.is_cooked() == (stop == signal.SIGTSTP)
    assert terminal.text
    terminal.screen.reset()
    terminal.kill(signal.SIGCONT)
    terminal.wait_for("Your turn")
    terminal.send("d")
    terminal.wait_for("You drew 8♦")
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.is_cooked()) == (0, True)


def test_the_sigcont_that_timeout_and_systemd_send_after_sigterm_leaves_the_terminal_restored(at_table):
    terminal = at_table()
    terminal.kill(signal.SIGTERM)
    terminal.kill(signal.SIGCONT)
    assert (terminal.wait_for_exit(), terminal.is_cooked()) == (0, True)


@pytest.mark.parametrize("controlling", [True, False], ids=["with_sighup", "without_sighup"])
def test_it_exits_when_the_terminal_vanishes(at_table, controlling):
    terminal = at_table(controlling=controlling)
    terminal.hang_up()
    assert terminal.wait_for_exit() == 0


def test_frames_that_cannot_be_written_neither_freeze_it_nor_leave_a_traceback(at_table, folders):
    """The keys come from a second terminal, so that the write fails before the loss is noticed."""
    keyboard, stdin = os.openpty()
    terminal = at_table(stdin=stdin, stderr=subprocess.PIPE, controlling=False)
    terminal.hang_up()
    os.write(keyboard, b"\x1b[C" * 60 + b"d")
    eventually(lambda: load(folders.save_path("m")).match.current.moves[8:])
    terminal.kill(signal.SIGHUP)
    assert (terminal.process.communicate(timeout=30)[1], terminal.process.returncode) == (b"", 0)
    os.close(keyboard)
    os.close(stdin)


def test_bad_bytes_and_sequences_neither_end_it_nor_play(at_table):
    terminal = at_table()
    terminal.send(b"\xff\xfe\x1b[97;1:1u\x1b[99999999u\x1b[8;1;1t\x1b[48;900;900;0;0t\x1b[200~t\x1b[201~")
    terminal.send("d")
    assert terminal.wait_for("You drew 8♦")


def test_an_idle_table_sends_nothing(at_table):
    terminal = at_table()
    terminal.settle(0.5)
    terminal.send("\x1b[<35;20;17M\x1b[<35;30;17M")
    assert terminal.read(1.2) == b""


def test_a_cursor_move_sends_little_and_leaves_the_screen_right(at_table):
    terminal = at_table()
    terminal.send("d")
    terminal.wait_for("Deadwood 17 → 17")
    terminal.settle(0.3)
    start, before = len(terminal.output), terminal.text
    terminal.send("\x1b[C")
    terminal.wait_for("Deadwood 17 → 14")
    assert len(terminal.output) - start <= 1500
    terminal.send("\x1b[D")
    terminal.wait_until(lambda: terminal.text == before)


def test_a_real_click_and_a_real_resize(at_table):
    terminal = at_table(env={"COLUMNS": "80", "LINES": "24"})
    terminal.resize(160, 48)
    terminal.wait_for("Score sheet")
    terminal.settle(REACTION)
    y = next(y for y, line in enumerate(terminal.lines, 1) if "Stock" in line)
    x = terminal.lines[y - 1].index("Stock") + 1
    terminal.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
    assert terminal.wait_for("You drew 8♦")


@pytest.mark.parametrize(
    ("env", "present", "absent"),
    [
        ({}, b"48;5;23m", b"8;2;"),
        ({"COLORTERM": "truecolor"}, b"48;5;23m", b"8;2;"),
        ({"TERM": "xterm-ghostty", "NO_COLOR": ""}, b"48;5;23m", b"8;2;"),
        ({"TERM": "xterm"}, b";107m", b"8;5;"),
        ({"NO_COLOR": "1"}, "╭─────╮".encode(), b"8;5;"),
    ],
    ids=["256", "true_colour", "ghostty", "16", "none"],
)
def test_it_sends_only_the_colours_that_the_terminal_has(at_table, env, present, absent):
    output = at_table(env=env).output
    assert (present in output, absent in output) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["--ascii"], {}),
        ([], {"PYTHONIOENCODING": "latin-1"}),
        ([], {"LANG": "C"}),
        ([], {"LC_ALL": "de_DE.ISO-8859-1"}),
    ],
    ids=["asked", "encoding", "c_locale", "latin_locale"],
)
def test_ascii_is_all_that_goes_on_the_wire(at_table, arguments, env):
    terminal = at_table(*arguments, env=env)
    for key, words in (("d", "You drew 8D"), ("k", "face down"), ("?", "The aim")):
        terminal.send(key)
        terminal.wait_for(words)
    assert terminal.output.isascii()


def test_the_cursor_shows_at_the_caret_of_a_field_and_nowhere_else():
    with Terminal() as terminal:
        pick(terminal, "Settings")
        pick(terminal, "Your name")
        terminal.wait_for("Cancel")
        terminal.send("花子b\x1b[D")
        terminal.wait_for("花子b")
        cursor = terminal.screen.cursor
        terminal.wait_until(lambda: terminal.text and terminal.screen.buffer[cursor.y][cursor.x].data == "b")
        assert (cursor.hidden, terminal.read(0.7)) == (False, b"")
        terminal.send("\r")
        terminal.wait_for("Suit colours")
        assert cursor.hidden


def test_it_plays_with_stderr_sent_elsewhere(at_table):
    assert "Deadwood" in at_table(stderr=subprocess.DEVNULL).text


def test_a_second_gintui_is_refused_and_a_crash_leaves_no_stale_lock(at_table):
    first = at_table()
    assert run_in_subprocess("resume").refused_with("already open in another gintui")
    first.kill()
    assert "Deadwood" in at_table().text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_fills_and_empties_again(at_table, folders):
    terminal = at_table("--pace", "instant")
    good = folders.save_path("m").read_bytes()
    usual = resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (100, usual[1]))
    terminal.send("d")
    terminal.wait_for("You drew 8♦")
    assert "Not saved: File too large" in terminal.text
    assert [path.read_bytes() for path in folders.saves.iterdir()] == [good]
    resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, usual)
    terminal.send("1\r")
    terminal.wait_until(lambda: "Not saved" not in terminal.text)
    assert str(load(folders.save_path("m")).match.current.moves[9]) == "discard AS"


def test_with_nowhere_to_save_it_plays_under_a_warning_and_says_so_on_leaving(tmp_path):
    (tmp_path / "file").touch()
    with Terminal("play", env=os.environ | {"GINTUI_HOME": str(tmp_path / "file" / "home")}) as terminal:
        terminal.wait_for("Not saved")
        terminal.send("q")
        assert terminal.wait_for_exit() == 1
        assert b"gintui: The last moves could not be saved" in terminal.output


def test_resume_names_a_newer_damaged_file_and_opens_the_next(folders):
    save(POSITIONS["draw"], folders.save_path("m"))
    folders.save_path("newer").write_text("{")
    with Terminal("resume") as terminal:
        assert terminal.wait_for("newer.json: The file is cut off")
        assert "Deal 3" in terminal.text


def test_a_replay_opens_at_the_deal_asked_for_and_escape_leaves(folders):
    save(POSITIONS["draw"], folders.save_path("m"))
    with Terminal("replay", "m", "--deal", "2") as terminal:
        terminal.wait_for("deal 2 of 2")
        terminal.send("\x1b")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize(("language", "size"), [("en", (80, 24)), ("ja", (80, 24)), ("ja", (132, 40))])
@pytest.mark.slow
def test_sending_only_the_changed_cells_leaves_the_screen_that_a_full_repaint_would(language, size):
    def cells(terminal):
        terminal.settle(0.3)
        return terminal.lines, [[look(cell) for _, cell in sorted(row.items())] for row in rows(terminal)]

    def look(cell):
        return cell[1:] if cell.data.strip() else cell.bg

    def rows(terminal):
        return [terminal.screen.buffer[y] for y in range(size[1])]

    chance, keys = Random(1), ["\x1b[C", "\x1b[D", "d", "t", "p", "\r", "\r", "o"]
    with Terminal("play", "--seed", 5, "--pace", "instant", "--lang", language, size=size) as terminal:
        terminal.wait_for("♠")
        for _ in range(3):
            for key in chance.choices(keys, k=12):
                terminal.send(key)
                terminal.settle()
            patched = cells(terminal)
            for width in (size[0] + 1, size[0]):
                terminal.resize(width, size[1])
                terminal.read(5)
                terminal.settle(0.2)
            assert cells(terminal) == patched


def test_a_command_prints_only_what_the_linux_console_can_show():
    hand = "AS AH AD 5D 6D 7D 8D 3C 4C KC"
    with Terminal("solve", hand, env=os.environ | {"TERM": "linux", "LANGUAGE": "ja"}) as terminal:
        assert terminal.wait_for_exit() == 0
        assert ("5D 6D" in terminal.text, "?" in terminal.text, "♠" in terminal.text) == (True, False, False)

import re
import shlex
import signal
import subprocess
import sys
from random import Random

import psutil
import pytest

from gintui import Rules
from gintui.engine.rules import PRESETS
from gintui.play.arena import games
from gintui.play.arena.external_bot import ExternalBot
from gintui.play.arena.games import Contest, GameResult, play_games
from gintui.play.arena.protocol import Forfeit
from gintui.play.arena.tally import Tally
from tests.support.commands import GINTUI, run_here, run_in_subprocess
from tests.support.matches import ROOT, dealt
from tests.support.terminal import Terminal

MANUAL = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
TIMES = ("ms_per_move", "ms_per_move_p99")


def python(*arguments):
    return "cmd:" + shlex.join([sys.executable, *map(str, arguments)])


def replying(text):
    return python("-c", f"import sys\nfor line in sys.stdin: print({text!r}, flush=True)")


def report(capsys, *arguments):
    (fields,) = run_here(capsys, "arena", *arguments, "--json").objects
    return {key: value for key, value in fields.items() if key not in TIMES}


def test_a_player_against_itself_wins_one_game_of_each_shuffle(capsys):
    fields = report(capsys, "baseline", "baseline", "--games", 10, "--jobs", 1)
    assert (fields["wins"], fields["win_rate"], fields["points_per_deal"]) == ([5, 5], 0.5, 0)
    assert fields["interval"] == pytest.approx([0.2366, 0.7634], abs=1e-4)


def test_the_seed_decides_the_games_whatever_the_jobs(capsys):
    def played(seed, jobs):
        return report(capsys, "beginner", "baseline", "--games", 5, "--seed", seed, "--jobs", jobs)

    assert played(7, jobs=1) == played(7, jobs=3) != played(8, jobs=1) | {"seed": 7}


def test_the_text_report(capsys):
    lines = run_here(
        capsys, "arena", "baseline", "baseline", "--games", 2, "--seed", 3, "--jobs", 1
    ).out.splitlines()
    assert lines[:3] == [
        "baseline against baseline: 1 : 1 (standard rules, seed 3)",
        "Win rate: 50.0% (95% interval 9.5% to 90.5%)",
        "Points a deal: +0.00",
    ]
    assert re.fullmatch(r"A move of baseline: mean [\d.]+ ms, 99th percentile [\d.]+ ms", lines[4])


def test_the_times_of_a_tally():
    tally = Tally()
    tally.add(GameResult(0, 1, 0, ([0.001] * 197 + [0.02, 0.03, 0.353], [])))
    assert [(timing.mean_ms, timing.p99_ms) for timing in tally.timings] == [(3, 20), (0, 0)]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_manuals_bot_plays_whole_games(preset, capsys, tmp_path):
    (program := tmp_path / "my bot.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1])
    fields = report(
        capsys, python(program), "baseline", "--games", 2, "--rules", preset, "--jobs", 1, "--seed", 1
    )
    assert (sum(fields["wins"]), fields["forfeits"]) == (2, [0, 0])
    assert [key for key in (*fields, *TIMES) if f"`{key}`" not in MANUAL] == []


def test_the_manuals_request_gets_its_reply():
    request, reply = re.search(r"^→ (.*)\n← (.*\n)", MANUAL, re.M).groups()
    assert run_in_subprocess("bot", "casual", stdin=request.encode()).out == reply


def test_our_own_bot_plays_as_an_external_program(capsys):
    fields = report(
        capsys, "cmd:" + shlex.join([*GINTUI, "bot", "master"]), "master", "--games", 2, "--jobs", 1
    )
    assert (fields["wins"], fields["points_per_deal"], fields["forfeits"]) == ([1, 1], 0, [0, 0])


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (python("-c", "raise SystemExit(3)"), "the program ended with status 3"),
        (replying("Hello"), 'the reply is not a JSON object with a "move": Hello'),
        (replying('{"move": 3}'), 'the reply is not a JSON object with a "move": {"move": 3}'),
        (replying('{"error": "no idea"}'), "the program reported an error: no idea"),
        (replying('{"move": "fold"}'), 'illegal move "fold": "fold" is not a move'),
        (replying('{"move": "defend"}'), 'illegal move "defend": Nobody has knocked'),
        (python("-c", "while True: print('x' * 999, end='')"), "the reply has more than 100000 bytes"),
    ],
    ids=["crash", "text", "number", "error", "malformed", "illegal", "endless"],
)
def test_a_faulty_program_forfeits_each_game_with_the_reason(program, reason, capsys):
    fields = report(capsys, "baseline", program, "--games", 2, "--jobs", 1)
    assert (fields["wins"], fields["forfeits"], fields["forfeit_reasons"][0]) == ([2, 0], [0, 2], None)
    assert fields["forfeit_reasons"][1].startswith(reason)


def test_a_forfeit_in_a_worker_is_reported_with_its_reason(capsys):
    ran = run_here(capsys, "arena", python("-c", ""), "baseline", "--games", 2, "--jobs", 2)
    assert ran.out.endswith(": 2. The first: the program ended with status 0\n")


def test_a_program_that_hangs_forfeits_is_stopped_and_is_soon_given_up(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        "gintui.play.arena.external_bot.Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    bot = ExternalBot(shlex.join([sys.executable, "-c", "import time; time.sleep(600)"]), seconds=0.05)
    for _ in range(5):
        with pytest.raises(Forfeit, match=r"no reply within 0\.05 seconds"):
            bot.choose(dealt().view(0), Random(0))
    assert [process.poll() is None for process in started] == [False] * 3


@pytest.mark.parametrize(
    ("jobs", "ending"), [(1, signal.SIGINT), (2, signal.SIGINT), (1, signal.SIGHUP), (2, signal.SIGTERM)]
)
@pytest.mark.slow
def test_a_stopped_arena_leaves_no_program_running(jobs, ending):
    hanging = python("-c", "import os, sys, time; os.write(2, b'%d\\n' % os.getpid()); time.sleep(600)")
    command = [*GINTUI, "arena", hanging, "baseline", "--jobs", str(jobs)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)
    ) as arena:
        programs = [int(arena.stderr.readline()) for _ in range(jobs)]
        arena.send_signal(ending)
        assert arena.communicate(timeout=60)[1] == ""
    assert arena.returncode == 128 + ending
    assert not any(map(psutil.pid_exists, programs))


def test_players_who_never_knock_draw_the_game(monkeypatch):
    def never_knock(view, _rng):
        return f"discard {view.hand[0]}" if view.new_card else "take"

    monkeypatch.setattr(games, "open_player", lambda *_: never_knock)
    tally = Tally()
    tally.add(*play_games(Contest(("a", "b"), Rules(), 1, seed=0), [0]))
    assert (tally.wins, tally.drawn, tally.deals, tally.win_rate) == ([0, 0], 1, 50, 0.5)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wizard", "casual"], 'There is no opponent "wizard": the levels are baseline, beginner'),
        (["casual", "casual", "--rules", "poker"], "preset must be one of"),
        (["cmd:", "casual"], "is not a command"),
        (["cmd:python 'bot", "casual"], "is not a command"),
        (["casual", "cmd:./no-such-bot"], "Cannot start ./no-such-bot: No such file or directory"),
    ],
)
def test_bad_input_is_refused(arguments, cause, jobs, capsys):
    assert run_here(capsys, "arena", *arguments, "--jobs", jobs).refused_with(cause)


def test_a_terminal_shows_progress():
    with Terminal(
        program=[*GINTUI, "arena", "baseline", "baseline", "--games", "9999", "--jobs", "1"]
    ) as terminal:
        terminal.wait_until(lambda: re.search(r"[1-9]\d*/9999", "".join(terminal.lines)))
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 130

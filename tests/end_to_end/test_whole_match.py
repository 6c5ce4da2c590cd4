import re
import signal
import time
from itertools import cycle
from random import Random

import pytest

from gintui import load
from tests.support.commands import run_in_subprocess
from tests.support.terminal import Terminal, next_key, press


@pytest.mark.slow
def test_a_match_played_with_four_keys_and_killed_on_the_way_ends_on_the_score_sheet(folders):
    ways_to_die = cycle([signal.SIGKILL, signal.SIGHUP, signal.SIGKILL, signal.SIGTERM, None])
    killed_at = set()
    terminal = Terminal("play", "--seed", "7", "--pace", "instant")
    try:
        terminal.wait_until(lambda: next_key(terminal))
        for _ in range(400):
            if "Rematch" in terminal.lines[-1]:
                break
            moment = re.search(r"(Pass|Draw|Discard|Show|Next deal|Final score) ", terminal.lines[-1])
            if moment and moment[1] not in killed_at:
                killed_at.add(moment[1])
                shown = terminal.text
                terminal.kill(death) if (death := next(ways_to_die)) else terminal.hang_up()
                terminal.wait_for_exit()
                terminal.hang_up()
                terminal = Terminal("--pace", "instant", "resume")
                terminal.wait_until(lambda: next_key(terminal))  # noqa: B023
                assert terminal.text == shown
            press(terminal, next_key(terminal))
        assert killed_at == {"Pass", "Draw", "Discard", "Show", "Next deal", "Final score"}
        assert "Casual won the match" in terminal.text
        (report,) = run_in_subprocess("check", "--json", *folders.saves.iterdir()).objects
        assert re.search(rf"Final total +│ +{report['final'][0]} │ +{report['final'][1]}", terminal.text)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    finally:
        terminal.__exit__()


def test_a_kill_in_the_middle_of_a_move_damages_nothing_and_loses_nothing_shown(folders):
    chance, arguments = Random(1), ["play", "--seed", "2"]
    for _ in range(6):
        with Terminal(*arguments, "--pace", "instant") as terminal:
            terminal.wait_until(lambda: next_key(terminal))
            press(terminal, next_key(terminal))
            (path,) = folders.saves.glob("*.json")
            before = list(load(path).match.deals[0].moves)
            terminal.send(next_key(terminal))
            time.sleep(chance.uniform(0, 0.01))
        assert list(load(path).match.deals[0].moves[: len(before)]) == before
        arguments = ["resume"]
    assert len(before) > 6

"""An evening's tournament: 32 players over ssh at two nodes, each playing by what is on their screen."""

import asyncio
import re
import signal
from collections import Counter
from contextlib import ExitStack, suppress
from time import monotonic

import asyncssh
import pyte
import pytest

from gintui.play.clock import GRACE_SECONDS
from gintui.server.tournaments.results import SECONDS_BETWEEN_ROUNDS
from tests.end_to_end.test_over_ssh import SAME_CARDS_EVERY_TIME
from tests.support.commands import run_here
from tests.support.server import Server, running
from tests.support.terminal import KEYS

pytestmark = pytest.mark.postgres
PLAYERS, ROUNDS = 32, 3
NO_WAIT_BEFORE_ENTER = """
import runpy
from gintui.ui.input.guard import InputGuard
InputGuard._is_too_soon = lambda _: False
runpy.run_module("gintui.server.client.main", run_name="__main__")
"""


class Player:
    """Draws, discards what it drew and knocks when it can. If its connection ends, it tries the next node."""

    def __init__(self, name, nodes):
        self.name, self.nodes = name, nodes
        self.keys, self.visits, self.drops_at, self.is_stalling = 0, 0, None, False
        self.text, self.first_screens, self.verdicts = "", [], {}

    async def run(self):
        while not asyncio.current_task().cancelling():
            node = next(node for node in self.nodes if node.process.poll() is None)
            with suppress(OSError, asyncssh.Error):
                async with node.client(self.name) as client:
                    self.visits += 1
                    await self._play(client)
            await asyncio.sleep(0.05)

    async def _play(self, client):
        stream, answered = pyte.ByteStream(screen := pyte.Screen(80, 24)), None
        while self.keys != self.drops_at and not asyncio.current_task().cancelling():
            try:
                async with asyncio.timeout(3):
                    data = await client.process.stdout.read(1 << 16)
            except TimeoutError:
                answered = None
            else:
                if not data:
                    return
                stream.feed(data)
            lines = screen.display
            self.text = "\n".join(lines)
            if "Quit" in lines[-1] and len(self.first_screens) < self.visits:
                self.first_screens.append(self.text)
            if (key := self._key(lines)) and (lines[-1], "again" in self.text) != answered:
                self.keys += 1
                client.send(key)
            answered = lines[-1], "again" in self.text
        self.drops_at = None

    def _key(self, lines):
        if lines[0].startswith(" Replay"):
            return "\x1b"
        if "Go to the table" in self.text:
            return "\r"
        if not (place := re.search(r"Round (\d)|running out", lines[1])):
            return None
        if "Standings" in lines[-1]:
            # The frame may be only half drawn.
            if "Score sheet" in lines[0] and (verdict := re.search(r"(p\d+) won.*?(?=  )", self.text)):
                opponent = next(name for name in re.findall(r"p\d\d", self.text) if name != self.name)
                self.verdicts[int(place[1])] = opponent, verdict[1] == self.name, verdict[0]
            return None
        if self.is_stalling and "d Draw" in lines[-1]:
            return None
        return next((key for offer, key in KEYS.items() if offer in lines[-1]), None)


async def test_it_ends_with_the_right_standings_through_drops_a_staller_and_a_killed_node(
    postgres, tmp_path, capsys
):
    url, clock, now = postgres.new_database(), tmp_path / "time", 1_900_000_000

    def let_pass(seconds):
        nonlocal now
        now += seconds
        (written := tmp_path / "next").write_text(str(now))
        written.replace(clock)

    def command(*words):
        return run_here(capsys, "club", "tournament", *words, "--database", url, "--json").objects

    async def until(condition):
        deadline = monotonic() + 120
        while not condition():
            assert monotonic() < deadline, "\n".join(
                player.text for player in players if len(player.verdicts) < 3
            )
            assert not any(task.done() and task.result() for task in tasks)
            await asyncio.sleep(0.1)

    def have_ended(number):
        return sum(number in player.verdicts for player in players)

    let_pass(0)
    (tmp_path / "hasty.py").write_text(NO_WAIT_BEFORE_ENTER)
    time = f"import gintui.play.clock as c; c.time = lambda: int(open({str(clock)!r}).read())"
    prelude = "\n".join((SAME_CARDS_EVERY_TIME, time, running("hasty", tmp_path)))
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setattr("gintui.play.clock.time", lambda: now)
        nodes = [stack.enter_context(Server(tmp_path / name, url=url, prelude=prelude)) for name in "ab"]
        nodes[1].key = nodes[0].key
        players = [Player(f"p{number:02}", nodes[:: 1 if number % 2 else -1]) for number in range(PLAYERS)]
        staller, dropping = players[0], players[1:4]
        staller.is_stalling = True
        for keys, player in enumerate(dropping, 2):
            player.drops_at = keys
        tasks = [asyncio.create_task(player.run()) for player in players]
        try:
            await until(lambda: all("Lobby" in player.text for player in players))
            command("create", "Evening", "--starts", "+1", "--rounds", ROUNDS, "--set", "target=1", "--rated")
            command("enter", 1, *(player.name for player in players))
            let_pass(60)
            await until(lambda: have_ended(1) == PLAYERS - 2)
            let_pass(210)
            await until(lambda: have_ended(1) == PLAYERS)
            staller.is_stalling, keys = False, sum(player.keys for player in players)
            let_pass(SECONDS_BETWEEN_ROUNDS)
            await until(lambda: sum(player.keys for player in players) > keys + 3 * PLAYERS)
            assert have_ended(2) < PLAYERS / 2
            nodes[0].stop(signal.SIGKILL)
            await until(lambda: have_ended(2) == PLAYERS)
            let_pass(GRACE_SECONDS)
            await until(lambda: have_ended(3) == PLAYERS)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        (exported,) = command("export", 1)
        assert ([node.log for node in nodes if "fault" in node.log], exported["state"]) == ([], "finished")
        assert nodes[1].sql("SELECT count(*) FROM rating_changes") == [(PLAYERS * ROUNDS,)]

    assert all("Round 1" in player.first_screens[1] for player in dropping)
    assert sum(player.visits > 1 for player in players) >= PLAYERS / 2
    assert staller.verdicts[1][2].endswith("p00 ran out of time")
    assert Counter(each["reason"] for each in exported["pairings"]) == {"played_out": 47, "out_of_time": 1}
    games = {player.name: [verdict[:2] for verdict in player.verdicts.values()] for player in players}
    assert {len({opponent for opponent, _won in each}) for each in games.values()} == {ROUNDS}
    points = {name: sum(won for _opponent, won in each) for name, each in games.items()}
    merits = {
        name: (
            points[name],
            sum(points[other] * won for other, won in each),
            sum(points[other] for other, _ in each),
        )
        for name, each in games.items()
    }
    assert {
        each["name"]: (each["rank"], each["points"], *each["tie_breaks"]) for each in exported["standings"]
    } == {
        name: (1 + sum(other > merit for other in merits.values()), *merit) for name, merit in merits.items()
    }

"""The server under load, on loopback: python -m tools.benchmarks.load

Needs Linux, OpenSSH and 6 GB of memory. Exits with 1 if a target is missed.
"""

import asyncio
import compileall
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import psutil

from tests.support.matches import ROOT
from tests.support.server import Server, eventually, running
from tools.benchmarks.crowd import GIVES_UP_AFTER, Presser, open_a_table, sit_together, sit_with_a_bot
from tools.benchmarks.figures import Figure, first_frame, report

ROUNDS, SECONDS_A_ROUND = 15, 4
PEERS = {"cards": 2, "counter": None}
STARTS = 15
VISITS, VISITORS_AT_ONCE = 1000, 4
NO_LIMIT_ON_ACCOUNTS = ("--max-new-accounts", 10_000)


@dataclass
class Crowd:
    server: Server
    pressers: list
    busy_seconds: float = 0
    players_seconds: float = 0

    async def press(self):
        players, everyone = self.server.family, processes_of(self.server)
        players_before, before = processor_seconds(players), processor_seconds(everyone)
        await asyncio.gather(*(presser.press_for(SECONDS_A_ROUND) for presser in self.pressers))
        self.busy_seconds += processor_seconds(everyone) - before
        self.players_seconds += processor_seconds(players) - players_before

    @property
    def players_ms_a_key(self):
        return self.players_seconds * 1000 / len(self.waits)

    @property
    def waits(self):
        return [wait * 1000 for presser in self.pressers for wait in presser.waits]


def processes_of(server):
    return [psutil.Process(server.process.pid), *server.family]


def processor_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def megabytes(server, kind="pss"):
    return sum(getattr(process.memory_full_info(), kind) for process in processes_of(server)) / 1e6


async def seated(server, players, clients, other=None):
    """Half play each other, and half a bot. With `other`, every second player is on that node."""
    crowd = []
    for number in range(players):
        node = other if other and number % 2 else server
        crowd.append(await clients.enter_async_context(node.client(f"p{number}")))
        if number >= players // 2:
            await sit_with_a_bot(crowd[-1])
        elif number % 2:
            await sit_together(*crowd[-2:])
        else:
            await open_a_table(crowd[-1])
    return crowd


async def at_the_bare_app(server, players, clients):
    crowd = []
    for number in range(players):
        crowd.append(await clients.enter_async_context(server.client(f"p{number}")))
        await crowd[-1].sees("ready")
    return crowd


async def press_in_turn(game, peers, players):
    """The groups run in short turns, so that a slow period of the machine affects them all."""
    async with AsyncExitStack() as clients:
        crowds = []
        for server in (game, *peers):
            entered = await (seated if server is game else at_the_bare_app)(server, players, clients)
            crowds.append(Crowd(server, [Presser(client, number) for number, client in enumerate(entered)]))
        for crowd in crowds * ROUNDS:
            await crowd.press()
        return crowds, megabytes(game)


def against_peers(folder, players):
    with ExitStack() as servers:
        preludes = {"game": "", **{peer: running(f"tools.benchmarks.peers.{peer}") for peer in PEERS}}
        game, *peers = (
            servers.enter_context(Server(folder / name, *NO_LIMIT_ON_ACCOUNTS, prelude=prelude))
            for name, prelude in preludes.items()
        )
        (ours, *others), memory = asyncio.run(press_in_turn(game, peers, players))
    moves = sum(len(deal.moves) for match in game.matches() for deal in match.deals)
    name = f"{players} players:"
    for (peer, target), theirs in zip(PEERS.items(), others, strict=True):
        slow, their_slow = (quantiles(crowd.waits, n=100)[98] for crowd in (ours, theirs))
        usual = f"medians {median(ours.waits):.0f} and {median(theirs.waits):.0f}"
        yield Figure(
            f"{name} 99th percentile, against {peer}",
            slow / their_slow,
            "x",
            target,
            f"{slow:.0f} and {their_slow:.0f} ms; {usual}",
        )
    yield Figure(
        f"{name} a player's processor time for a key",
        ours.players_ms_a_key,
        "ms",
        2.5,
        "; ".join(
            f"{ours.players_ms_a_key / theirs.players_ms_a_key:.2f} x {peer}"
            for peer, theirs in zip(PEERS, others, strict=True)
        ),
    )
    unanswered = sum(wait >= GIVES_UP_AFTER * 1000 for wait in ours.waits)
    yield Figure(f"{name} keys with no answer", unanswered, "", None, f"of {len(ours.waits)}; {moves} moves")
    yield Figure(f"{name} PSS for each", memory / players, "MB", 25)
    yield Figure(f"{name} processor time", ours.busy_seconds / (ROUNDS * SECONDS_A_ROUND), "cores")


def first_screen(folder):
    with Server(folder) as server:
        rounds = [
            (first_frame(b"New match", program=server.ssh_command("ann"))[0], first_frame(b"New match")[0])
            for _ in range(STARTS)
        ]
    detail = "medians {:.0f} and {:.0f} ms".format(*map(median, zip(*rounds, strict=True)))
    yield Figure(
        "first screen by ssh, against a local start", median(a / b for a, b in rounds), "x", 1, detail
    )


async def visit_often(server, visits):
    """Members and guests, who quit or just hang up."""

    async def visit_in_turn(lane):
        for number in range(visits // VISITORS_AT_ONCE):
            as_guest = {"client_keys": None, "password": ""} if number % 3 == 0 else {}
            async with server.client(f"p{lane}-{number % 25}", **as_guest) as client:
                await client.sees("New match")
                if number % 2:
                    client.send("q")
                    await client.process.wait()

    await asyncio.gather(*map(visit_in_turn, range(VISITORS_AT_ONCE)))


def left_behind(folder):
    """The first thousand fill caches and the allocator's pools. A leak would cost the second as much."""
    held = []
    with Server(folder, *NO_LIMIT_ON_ACCOUNTS) as server:
        for visits in (0, VISITS, VISITS):
            asyncio.run(visit_often(server, visits))
            eventually(lambda: server.log.count(" is on") == server.log.count(" left"))
            time.sleep(3)
            handles = sum(process.num_fds() + 1 for process in processes_of(server))
            held.append((megabytes(server, "uss"), handles))
    (idle, handles_at_first), (once, _), (twice, handles) = held
    yield Figure("memory kept from 1,000 connections", once - idle, "MB", detail=f"beside {idle:.0f} MB")
    yield Figure("memory kept from 1,000 more", twice - once, "MB", 0.5)
    yield Figure("descriptors and processes kept", handles - handles_at_first, "", 0)


def main():
    compileall.compile_dir(ROOT / "gintui", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(GINTUI_HOME=str(folder / "home"), TERM="xterm-256color")
        return report(
            against_peers(folder / "100", 100),
            first_screen(folder / "first"),
            left_behind(folder / "visits"),
        )


if __name__ == "__main__":
    sys.exit(main())

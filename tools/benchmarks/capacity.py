"""How much a server holds: python -m tools.benchmarks.capacity

Needs Linux, PostgreSQL, the postgres extra, 16 GB of memory and 3 GB of disk.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import compileall
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from sqlalchemy import insert

from gintui import load
from gintui.play.seat import Play
from gintui.server.db import matches, schema
from gintui.server.packed_match import Packer
from tests.support.club import Club
from tests.support.matches import ROOT
from tests.support.postgres import Postgres
from tests.support.server import Server, eventually
from tools.benchmarks.crowd import GIVES_UP_AFTER, Presser
from tools.benchmarks.figures import Figure, report
from tools.benchmarks.load import NO_LIMIT_ON_ACCOUNTS, megabytes, processes_of, processor_seconds, seated
from tools.benchmarks.saves import MOVES, SHORT, in_deal, next_move

SECONDS, VISITS = 60, 70
# A whole number of keepalives, and about as long as the visits.
IDLE_SECONDS = 30
FEW_MATCHES, MANY_MATCHES, ROUNDS = 100, 100_000, 5


async def crowd_on(nodes, players, postgres):
    async with AsyncExitStack() as clients:
        entered = await seated(nodes[0], players, clients, *nodes[1:])
        pressers = [Presser(client, number) for number, client in enumerate(entered)]
        groups = {
            "server": [psutil.Process(node.process.pid) for node in nodes],
            "players": [process for node in nodes for process in node.family],
            "clients": [psutil.Process()],
            **({"PostgreSQL": postgres.processes} if postgres else {}),
        }
        before = {name: processor_seconds(group) for name, group in groups.items()}
        await asyncio.gather(*(presser.press_for(SECONDS) for presser in pressers))
        waits = [wait * 1000 for presser in pressers for wait in presser.waits]
        spent = {
            name: (processor_seconds(groups[name]) - before[name]) * 1000 / len(waits) for name in groups
        }
        return waits, spent, sum(map(megabytes, nodes))


def crowd(folder, players, postgres=None, has_targets=False):
    url, name = postgres and postgres.new_database(), f"{players} on {'two nodes' if postgres else 'SQLite'}:"
    with ExitStack() as stack:
        folders = [folder / f"{players}-{node}" for node in ("ab" if postgres else "s")]
        nodes = [stack.enter_context(Server(each, *NO_LIMIT_ON_ACCOUNTS, url=url)) for each in folders]
        waits, spent, memory = asyncio.run(crowd_on(nodes, players, postgres))
    slow, unanswered = quantiles(waits, n=100)[98], sum(wait >= GIVES_UP_AFTER * 1000 for wait in waits)
    limits = (100, 13, 0) if has_targets else (None, None, None)
    yield Figure(f"{name} 99th percentile", slow, "ms", limits[0], f"median {median(waits):.0f}")
    yield Figure(f"{name} PSS for each", memory / players, "MB", limits[1])
    yield Figure(f"{name} keys with no answer", unanswered, "", limits[2], f"of {len(waits)}")
    parts = ", ".join(f"{part} {ms:.2f}" for part, ms in spent.items())
    yield Figure(f"{name} processor time for a key", sum(spent.values()), "ms", None, parts)


async def cost_of_a_visitor(server, others):
    async with AsyncExitStack() as clients:
        for number in range(others):
            await (await clients.enter_async_context(server.client(f"p{number}"))).sees("New match")
        await asyncio.sleep(2)
        everyone = processes_of(server)
        before = processor_seconds(everyone)
        await asyncio.sleep(IDLE_SECONDS)
        idle_rate, began = ((start := processor_seconds(everyone)) - before) / IDLE_SECONDS, time.monotonic()
        for _ in range(VISITS):
            async with server.client("visitor") as visitor:
                await visitor.sees("New match")
                # Long enough for the arrival to be sent out alone.
                await asyncio.sleep(0.27)
        idle = idle_rate * (time.monotonic() - began)
        return (processor_seconds(everyone) - start - idle) * 1000 / VISITS


def visitors(folder):
    costs = []
    with Server(folder / "visitors", *NO_LIMIT_ON_ACCOUNTS, "--max-connections", 2000) as server:
        for others in (10, 1000):
            costs.append(asyncio.run(cost_of_a_visitor(server, others)))
            eventually(lambda: len(server.family) == 1, 120)
    detail = "{1:.1f} and {0:.1f} ms".format(*costs)
    yield Figure("a visitor with 1,000 at home, against 10", costs[1] / costs[0], "x", 1.25, detail)


def fill(club, count):
    """With copies of an ordinary match, each for one of 1,000 accounts."""
    columns, chance = matches._columns(Packer("").pack(load(ROOT / "saves" / "standard.json"))), Random(1)
    with club.database.transaction() as tx:
        account = {"state": "member", "created": 0, "seen": 0}
        tx.run(insert(schema.accounts), [account | {"name": f"m{number}"} for number in range(1000)])
        for _ in range(count // FEW_MATCHES):
            ids = [chance.randbytes(6).hex() for _ in range(FEW_MATCHES)]
            match = columns | {"is_refereed": False, "revision": 0, "created": 0}
            seat = {"seat": 0, "name": "", "title": "", "acknowledged_deals": 0, "state": "listed"}
            tx.run(insert(schema.matches), [match | {"id": each} for each in ids])
            tx.run(
                insert(schema.seats),
                [seat | {"match": each, "account": chance.randint(1, 1000)} for each in ids],
            )


async def time_of_a_move(clubs):
    """The databases take turns. Gives the median of each, in milliseconds from the request to the commit."""
    took, match = [[] for _ in clubs], in_deal(SHORT).match
    players = [(await club.enter("ann"), await club.enter("bob")) for club in clubs]
    for _ in range(ROUNDS):
        duels = [await club.duel(*pair, match) for club, pair in zip(clubs, players, strict=True)]
        for club in clubs:
            club.sql("UPDATE seats SET acknowledged_deals = 999 WHERE match LIKE 'duel-%'")
        referees = [await club.services.matches.open(duel) for club, duel in zip(clubs, duels, strict=True)]
        for times, referee in list(zip(took, referees, strict=True)) * MOVES:
            update, start = referee.update_for(referee.saved.match.turn), time.perf_counter()
            await referee.handle(update.view.seat, Play(update.revision, next_move(update.view)))
            times.append((time.perf_counter() - start) * 1000)
    for club in clubs:
        await club.close()
    return list(map(median, took))


def moves(folder, postgres):
    for name in ("SQLite", "PostgreSQL"):
        clubs = []
        for count in (FEW_MATCHES, MANY_MATCHES):
            clubs.append(
                Club(folder / f"{name}-{count}", postgres.new_database() if name != "SQLite" else None)
            )
            fill(clubs[-1], count)
        few, many = asyncio.run(time_of_a_move(clubs))
        detail = f"{many:.2f} and {few:.2f} ms"
        yield Figure(f"a move among 100,000 matches, against 100: {name}", many / few, "x", 1.5, detail)


def main():
    parser, names = argparse.ArgumentParser(description=__doc__), ("crowd", "nodes", "visitors", "moves")
    parser.add_argument("--only", choices=names, nargs="+", default=names)
    compileall.compile_dir(ROOT / "gintui", quiet=1)
    with tempfile.TemporaryDirectory() as name, closing(Postgres(durable=True)) as postgres:
        folder = Path(name)
        parts = {
            "crowd": [crowd(folder, 300, has_targets=True)],
            "nodes": [crowd(folder, 200), crowd(folder, 200, postgres)],
            "visitors": [visitors(folder)],
            "moves": [moves(folder, postgres)],
        }
        return report(*(each for part in parser.parse_args().only for each in parts[part]))


if __name__ == "__main__":
    sys.exit(main())

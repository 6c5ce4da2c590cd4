"""How listing and saving scale, in processor time: python -m tools.benchmarks.saves

Exits with 1 if a target is missed.
"""

import asyncio
import os
import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from msgspec import structs

from gintui import Match, load, save
from gintui.engine.cards import DECK
from gintui.engine.moves import DRAW, Move, Verb
from gintui.play.local_library import LocalLibrary
from gintui.play.seat import GoOn, Play
from gintui.server.rpc.framing import pack
from gintui.storage import listing
from gintui.storage.folders import Folders
from tests.support.club import Club
from tests.support.matches import NORTH, ROOT, SOUTH, drawing_on, played, saved
from tests.support.terminal import Terminal
from tools.benchmarks.figures import Figure, report

SHORT, LONG = 14, 129
FEW, MANY = 2000, 20_000
MOVES = 56


def long_match(deals):
    """Drawn deals: the longest ordinary kind, and a match can hold any number of them."""
    chance, match = Random(3), Match.new()
    for _ in range(deals):
        match = drawing_on(played(match.deal(chance.sample(DECK, 52)), "pass", "pass"), until_stock=2)
    return saved(match)


def in_deal(number):
    """Between two people, so that no bot's thinking is timed."""
    record = long_match(number - 1)
    return replace(record, match=played(record.match.deal(DECK), "pass", "pass"), players=(NORTH, SOUTH))


def next_move(view):
    return Move(Verb.DISCARD, view.new_card) if view.new_card else DRAW


async def at_a_table(folder, record):
    """Yields after each move has been saved and answered."""
    folders = Folders(folder, folder)
    save(record, folders.save_path("match"))
    table = LocalLibrary(folders).open_match(folders.save_path("match"))
    update = await table.receive()
    for _ in range(MOVES):
        table.send(Play(update.revision, next_move(update.view)))
        update = await table.receive()
        assert (update.refusal, update.save_warning) == (None, None)
        yield
    await table.leave()


async def on_a_server(folder, record):
    """Yields after each move has been saved and packed for both players."""
    club, shown = Club(folder / "server"), {}
    duel = await club.duel(await club.enter("ann"), await club.enter("bob"), record.match)
    referee = await club.services.matches.open(duel)
    for seat in (0, 1):
        referee.subscribe(seat, lambda update: shown.update({update.view.seat: (update, pack(update))}))
    for _ in range(MOVES):
        seat = referee.saved.match.turn
        if shown[seat][0].view.result:
            await referee.handle(seat, GoOn(shown[seat][0].revision))
        update, _packed = shown[seat]
        await referee.handle(seat, Play(update.revision, next_move(update.view)))
        yield
    await club.close()


async def time_moves(*matches):
    """The matches take turns. Gives the median of each, in milliseconds."""
    took = [[] for _ in matches]
    for _ in range(MOVES + 1):
        for times, match in zip(took, matches, strict=True):
            start = time.process_time()
            await anext(match, None)
            times.append((time.process_time() - start) * 1000)
    return map(median, took)


def move_cost(folder):
    records = {deals: in_deal(deals) for deals in (SHORT, LONG)}
    for place, moves in (("move", at_a_table), ("server's move", on_a_server)):
        short, long = asyncio.run(time_moves(*(moves(folder / str(key), records[key]) for key in records)))
        detail = f"{long:.2f} and {short:.2f} ms"
        yield Figure(f"{place} in deal {LONG}, against deal {SHORT}", long / short, "x", 2, detail)


def with_saves(home, count, data):
    (home / "saves").mkdir(parents=True)
    for number in range(count):
        (home / "saves" / f"{number:08x}.json").write_bytes(data)
    os.utime(home / "saves", (0, 0))
    return Folders(home, home)


async def fill(folders):
    """As `keep_reading` does."""
    (folders.data / "summaries.cache").unlink(missing_ok=True)
    library, start = LocalLibrary(folders), time.process_time()
    while (await library.matches()).unread:
        await library.read_more()
    return time.process_time() - start


def list_overhead(folder):
    """Replaying a file is the same work however many there are and would hide the rest, so it is left out."""
    summary = listing.summarize("", load(ROOT / "saves" / "standard.json"), datetime.now(UTC))

    def summarize(match_id, _saved, modified, _written):
        updated = modified - timedelta(seconds=hash(match_id) % 1_000_000)
        return structs.replace(summary, id=match_id, updated=updated)

    homes = [with_saves(folder / f"list-{count}", count, b"{}") for count in (FEW, MANY)]
    with patch.object(listing, "decode", bytes), patch.object(listing, "summarize", summarize):
        few, many = map(
            min, zip(*([asyncio.run(fill(home)) for home in homes] for _ in range(3)), strict=True)
        )
    yield Figure(
        "filling a list of 20,000, against 2,000", many / few, "x", 15, f"{many:.2f} and {few:.2f} s"
    )


def quitting(folder):
    """While the list is being read. A folder in the cache's place refuses writes even to root."""

    def quit_time(home):
        with Terminal(env=os.environ | {"GINTUI_HOME": str(home), "TERM": "xterm-256color"}) as terminal:
            terminal.wait_for("New match")
            terminal.settle(0.5)
            start = time.perf_counter()
            terminal.send("q")
            while terminal.process.poll() is None:
                terminal.read(0.005)
            return time.perf_counter() - start

    full = with_saves(folder / "unwritable", FEW, (ROOT / "saves" / "standard.json").read_bytes()).data
    (full / "summaries.cache").mkdir()
    took, peer = map(
        min, zip(*((quit_time(full), quit_time(folder / "none")) for _ in range(3)), strict=True)
    )
    detail = f"{took:.2f} and {peer:.2f} s"
    yield Figure("quitting with 2,000 uncached, against none", took / peer, "x", 3, detail)


def scaling(folder):
    yield from (*move_cost(folder), *list_overhead(folder), *quitting(folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(report(scaling(Path(name))))

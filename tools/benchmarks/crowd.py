"""Many ssh clients in one process, each pressing a key a second."""

import asyncio
import re
import time
from contextlib import suppress
from random import Random

from tests.support.terminal import KEYS

RIGHT, DOWN = "\x1b[C", "\x1b[B"
GIVES_UP_AFTER = 5
_COLOURS = re.compile(rb"\x1b\[[\d;]*m")
_FOOTER = re.compile(rb"\x1b\[24;(\d+)H([^\x1b]*)")


class Presser:
    """Reads only the footer, as emulating so many terminals would take the server's processors."""

    def __init__(self, client, number):
        self.client, self.waits = client, []
        self._chance, self._answered = Random(number), None
        self._footer, self._unread = " " * 80, client.output

    async def press_for(self, seconds):
        reading = asyncio.create_task(self._read())
        start = time.perf_counter() + self._chance.random()
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            self._answered, pressed = asyncio.Event(), time.perf_counter()
            self.client.send(self._next_key())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._answered.wait(), GIVES_UP_AFTER)
            self.waits.append(time.perf_counter() - pressed)
        reading.cancel()

    def _next_key(self):
        """When a hand is shown, half of the keys move the cursor; the others play on."""
        self._update_footer()
        offered = [key for offer, key in ({"r Rematch": "r"} | KEYS).items() if offer in self._footer]
        looks = "Melds" in self._footer and self._chance.random() < 0.5
        return RIGHT if looks or not offered else offered[0]

    async def _read(self):
        while data := await self.client.process.stdout.read(1 << 16):
            if self._answered:
                self._answered.set()
            self._unread += data

    def _update_footer(self):
        data, self._unread = self._unread, b""
        for column, written in _FOOTER.findall(_COLOURS.sub(b"", data)):
            start, text = int(column) - 1, written.decode(errors="ignore")
            self._footer = self._footer[:start] + text + self._footer[start + len(text) :]


async def sit_with_a_bot(client):
    await client.sees("New match")
    client.send("\r\r")
    await client.sees("Deadwood")


async def open_a_table(host):
    await host.sees("New match")
    host.send(f"{DOWN * 2}\r{DOWN}\r\r")
    await host.sees("Your table")


async def sit_together(host, guest):
    await guest.sees("1 table")
    guest.send(f"{DOWN * 2}\r")
    await guest.sees("Standard")
    guest.send(f"{DOWN * 5}\r")
    await guest.sees("Knock limit")
    guest.send("\r")
    for client in (host, guest):
        await client.sees("Deadwood")

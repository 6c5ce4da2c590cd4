"""A player of plain lines, in the test's own process."""

import asyncio
from contextlib import asynccontextmanager

from gintui.plain.app import PlainApp
from gintui.plain.voice import Voice
from gintui.play.local_library import LocalLibrary
from gintui.storage.atomic_write import write_atomically
from gintui.storage.encode_match import encode

MATCH_ID = "kept"


class Listener:
    def __init__(self, library, lobby=None, **start):
        self.lines, self._typed, self._start = [], asyncio.Queue(), 0
        self._wants_line, self._spoke = asyncio.Event(), asyncio.Event()
        self.app = PlainApp(library, self._read, Voice(self._write), lobby)
        self.running = asyncio.create_task(self.app.run(**start))
        self.running.add_done_callback(lambda _: self._wants_line.set())

    async def _read(self):
        self._wants_line.set()
        return await self._typed.get()

    def _write(self, line):
        self.lines.append(line)
        self._spoke.set()

    async def answered(self):
        await asyncio.wait_for(self._wants_line.wait(), 30)
        if self.running.done():
            self.running.result()

    async def type(self, line):
        """Returns the answer as one text."""
        self._start = len(self.lines)
        self._wants_line.clear()
        self._typed.put_nowait(line)
        await self.answered()
        return self.heard

    @property
    def heard(self):
        """Since the last line was typed."""
        return "\n".join(self.lines[self._start :])

    async def hears(self, words):
        try:
            async with asyncio.timeout(10):
                while words not in self.heard:
                    self._spoke.clear()
                    await self._spoke.wait()
        except TimeoutError:
            raise AssertionError(f"{words!r} is not in {self.heard!r}") from None
        return True


@asynccontextmanager
async def listening(library, lobby=None, **start):
    listener = Listener(library, lobby, **start)
    await listener.answered()
    try:
        yield listener
    finally:
        if not listener.running.done():
            await listener.type(None)


def at_home(folders, record=None):
    """At the table of this saved match, if there is one."""
    library = LocalLibrary(folders)
    if not record:
        return listening(library)
    write_atomically(folders.save_path(MATCH_ID), encode(record))
    return listening(library, seat=library.open_match(folders.save_path(MATCH_ID)))

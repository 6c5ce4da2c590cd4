"""The app in the monkey's own process. A stage's calls return what is then seen, or None if the app ended."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from textual import events
from textual.geometry import Size

from gintui.play.local_library import LocalLibrary, read_archive
from gintui.play.pace import Pace
from gintui.review.coach import in_the_background
from gintui.storage.folders import Folders
from gintui.ui.app import GinApp
from gintui.ui.terminal.decoder import InputDecoder
from tests.support.fake_rollouts import FakeRunner
from tests.support.screens import A_LOOK, CLOCK, NO_WAITING, User
from tools.monkey.checks import CheckFailed
from tools.monkey.probe import Probe

_BRISK = Pace(bot_pause=0.01, showdown_delay=0.01)


class Headless:
    NAME = "headless"
    is_kept = True

    def __init__(self, root, chance):
        self.root, self.chance = root, chance
        self.folders = Folders(root / "home", root / "home")
        self.shown = self._running = None

    @property
    def text(self):
        return self._user.text

    async def open(self):
        """Anything that must be there before the folders are filled."""

    async def close(self):
        await self._stop()

    async def start(self, start, size):
        self._app = app = await self._app_for(start, self.chance.choice((NO_WAITING, NO_WAITING, _BRISK)))
        app.error_console.quiet, app.rollouts = True, FakeRunner()
        self._probe = Probe(app, lambda position: setattr(self, "shown", position))
        ready = asyncio.get_running_loop().create_future()

        async def hand_over(pilot):
            ready.set_result(pilot)

        self._running = asyncio.create_task(app.run_async(headless=True, size=size, auto_pilot=hand_over))
        await asyncio.wait([ready, self._running], return_when=asyncio.FIRST_COMPLETED)
        self._user = self._user_of(ready.result()) if ready.done() else None
        return await self.look()

    async def send(self, data):
        self._post(data)
        return await self.look()

    async def resize(self, size, data=b""):
        self._app.post_message(events.Resize(Size(*size), Size(*size)))
        self._post(data)
        return await self.look()

    async def wait(self, seconds):
        await self._probe.let_the_coach_work(seconds)
        return await self.look()

    async def others_act(self, helpfully=False):
        return await self.look()

    async def kill(self, data):
        """The disk is put back as it was at one instant, so nothing that the app does on leaving counts."""
        self._post(data)
        for _ in range(self.chance.choice((0, 3, 10, 30, 100))):
            await asyncio.sleep(0)
        shown, frozen = self.shown, self.root / "frozen"
        # A thread may be renaming a temporary file.
        with suppress(shutil.Error):
            shutil.copytree(self.folders.data, frozen)
        await self._stop()
        await self._wait_for_threads()
        shutil.rmtree(self.folders.data, ignore_errors=True)
        frozen.rename(self.folders.data)
        self.shown = shown
        return "frozen disk"

    async def look(self):
        if self._user:
            settling = asyncio.create_task(self._user.settle())
            await asyncio.wait([settling, self._running], return_when=asyncio.FIRST_COMPLETED)
            if self._app.return_code is None and not self._running.done():
                settling.result()
                return self._probe.look()
            settling.cancel()
            await asyncio.gather(settling, return_exceptions=True)
        await self._stop()
        return None

    async def _wait_for_threads(self):
        """A real kill would end them. Here one could still be writing a cache."""
        loop = asyncio.get_running_loop()
        if used := loop._default_executor:
            loop.set_default_executor(ThreadPoolExecutor())
            used.shutdown()
        await in_the_background(lambda: None)

    async def _app_for(self, start, pace):
        library, path = LocalLibrary(self.folders), self.folders.save_path(start.match)
        seat = library.open_match(path) if start.command == "resume" else None
        replay = (read_archive(path), 1) if start.command == "replay" else None
        return GinApp(library, pace=pace, seat=seat, replay=replay)

    def _user_of(self, pilot):
        return User(pilot, self.folders)

    def _post(self, data):
        decoder = InputDecoder()
        CLOCK.now += self.chance.choice((0, 0.1, A_LOOK, A_LOOK))
        for message in decoder.feed(data) + decoder.give_up_waiting():
            message.time = CLOCK()
            self._app.post_message(message)

    async def _stop(self):
        running, self._running = self._running, None
        if running:
            if self._app.return_code is None:
                self._app.exit()
            await running
            if (fault := self._app.fault) or self._app.return_code:
                raise CheckFailed(f"the app crashed: {fault!r}") from fault

"""Playing the app headless, by what is on its screen."""

import asyncio
import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from gintui import SaveError, load, save
from gintui.play.local_library import LocalLibrary
from gintui.play.local_seat import LocalSeat
from gintui.play.pace import Pace
from gintui.ui.app import GinApp
from gintui.ui.input import guard

NO_WAITING = Pace(bot_pause=0, showdown_delay=0)
FROZEN = Pace(bot_pause=3600, showdown_delay=0)
MATCH_ID = "5eed0001"


class Clock:
    """The input guard's time. It passes only when a test says so, however busy the machine is."""

    def __init__(self):
        self.now = 0.0

    def __call__(self):
        self.now += 1e-6
        return self.now


CLOCK = guard.clock = Clock()
# Long enough to have read the screen.
A_LOOK = 5


def disk_is_full(*_):
    raise SaveError("No space left on device")


def app_for(folders, record=None, pace=NO_WAITING, **options):
    """At the table of this saved match, or else at home."""
    library = LocalLibrary(folders)
    if record:
        save(record, folders.save_path(MATCH_ID))
        options["seat"] = library.open_match(folders.save_path(MATCH_ID))
    return GinApp(library, pace=pace, **options)


@asynccontextmanager
async def playing(folders, record=None, size=(80, 24), **options):
    async with app_for(folders, record, **options).run_test(size=size) as pilot:
        user = User(pilot, folders)
        await user.settle()
        yield user


class User:
    def __init__(self, pilot, folders):
        self.pilot, self.app, self.folders = pilot, pilot.app, folders

    @property
    def lines(self):
        screen = self.app.screen
        return [strip.text for strip in screen._compositor.render_strips(self.app.size)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def footer(self):
        return self.lines[-1]

    @property
    def saved(self):
        return load(self.folders.save_path(MATCH_ID))

    @property
    def moves(self):
        return list(map(str, self.saved.match.current.moves))

    async def pause(self, seconds):
        # With two apps in one test, the pilot would otherwise take the other for the current one.
        with self.app._context():
            await self.pilot.pause(seconds)

    async def settle(self):
        """Until the table has done all that it was asked, and the screen shows it."""
        await self.pause(0)
        if isinstance(self.app.seat, LocalSeat):
            await asyncio.wait_for(self.app.seat.idle(), 20)
        await self.pause(0)
        await self.pause(0)

    async def let_the_coach_finish(self):
        async with asyncio.timeout(60):
            while any(worker.group == "coach" and not worker.is_finished for worker in self.app.workers):
                await self.pause(0.01)

    async def sees(self, words, present=True):
        for _ in range(1500):
            if (words in self.text) == present:
                return True
            await self.pause(0.01)
        raise AssertionError(f"{words!r} is {'not' if present else 'still'} in\n{self.text}")

    async def press(self, *keys):
        for key in keys:
            await self.type_ahead(key)

    async def press_patiently(self, *keys):
        """Waiting for the coach before and after each key."""
        await self.let_the_coach_finish()
        for key in keys:
            await self.press(key)
            await self.let_the_coach_finish()

    async def type_ahead(self, *keys, after=A_LOOK):
        """All at once, as from one packet, this many seconds after the last frame."""
        await self.send([events.Key(key, " " if key == "space" else None) for key in keys], after)

    async def send(self, packet, after=A_LOOK):
        CLOCK.now += after
        for event in packet:
            event.time = CLOCK()
        for event in packet:
            self.app.post_message(event)
        await self.settle()

    async def write(self, text):
        await self.type_ahead(*("space" if character == " " else character for character in text))

    async def pick(self, label):
        """By keyboard, the entry of a menu."""
        for _ in range(12):
            if re.search(f"[▸>] {re.escape(label)}", self.text):
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(f"{label!r} is not in\n{self.text}")

    def find(self, words, row=None):
        """The middle of the lowest place where these words stand."""
        for y, line in reversed(list(enumerate(self.lines))):
            if words in line and row in (None, y):
                return cell_len(line[: line.index(words)]) + (cell_len(words) - 1) // 2, y
        raise AssertionError(f"{words!r} is not in\n{self.text}")

    async def click(self, *places):
        for place in places:
            await self.drag(place, place)

    async def drag(self, source, target, after=A_LOOK):
        CLOCK.now += after
        for kind, place in ((events.MouseDown, source), (events.MouseUp, target)):
            self.mouse(kind, *(self.find(place) if isinstance(place, str) else place))
        await self.settle()

    def mouse(self, kind, x, y, button=1):
        event = kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y)
        event.time = CLOCK()
        self.app.post_message(event)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pause(0.05)


def write_settings(folders, text):
    folders.config.mkdir(parents=True, exist_ok=True)
    path = folders.config / "settings.toml"
    path.write_text(text, encoding="utf-8")
    return path

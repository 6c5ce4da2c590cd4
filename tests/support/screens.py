"""Playing the app headless, by what is on its screen."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

from rich.cells import cell_len
from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Size

from gintui import SaveError, load
from gintui.play.local_library import LocalLibrary
from gintui.play.local_seat import LocalSeat
from gintui.play.pace import Pace
from gintui.storage.atomic_write import write_atomically
from gintui.storage.encode_match import encode
from gintui.ui.app import GinApp
from gintui.ui.input import guard
from gintui.ui.quiz.screen import QuizScreen
from tests.support.emulator import Emulator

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


def terminal_of(driver):
    return vars(driver).setdefault("emulator", Emulator())


# Textual's headless driver would throw the output away.
HeadlessDriver.write = lambda driver, data: terminal_of(driver).frames.append(data)


def disk_is_full(*_):
    raise SaveError("No space left on device")


def app_for(folders, record=None, pace=NO_WAITING, **options):
    """At the table of this saved match, or else at home."""
    library = LocalLibrary(folders)
    if record:
        write_atomically(folders.save_path(MATCH_ID), encode(record))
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
    def sent(self):
        """Each write to the terminal."""
        return terminal_of(self.app._driver).frames

    @property
    def cursor(self):
        return terminal_of(self.app._driver).cursor

    @property
    def lines(self):
        return terminal_of(self.app._driver).lines(*self.app.size)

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

    async def pause(self, seconds=0):
        """Until the app and its top screen have handled what was sent to them. The pilot takes far longer."""
        await asyncio.sleep(seconds)
        for _ in range(2):
            for receiver in (self.app, *self.app.screen_stack[-1:]):
                # Textual would inspect a bound method's signature each time.
                if receiver.call_later(asyncio.Event.set, handled := asyncio.Event()):
                    await _unless_closed(handled, receiver)

    async def settle(self):
        """Until the match has done all that it was asked, and the screen shows it."""
        frames = None
        while frames != len(self.sent):
            await self.pause()
            frames = len(self.sent)
            if isinstance(self.app.seat, LocalSeat):
                await asyncio.wait_for(self.app.seat.idle(), 20)
            if isinstance(self.app.top, QuizScreen) and (recording := self.app.top.pending_move()):
                await asyncio.wait_for(recording.wait(), 20)
            await self.pause()

    async def let_the_coach_finish(self):
        async with asyncio.timeout(60):
            while any("coach" in worker.group and not worker.is_finished for worker in self.app.workers):
                await asyncio.sleep(0.005)
        await self.pause()

    async def sees(self, words, present=True):
        for _ in range(1500):
            if (words in self.text) == present:
                return True
            await asyncio.sleep(0.01)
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

    async def paste(self, text):
        await self.send([events.Paste(text)])
        await self.let_the_coach_finish()

    async def pick_patiently(self, *labels):
        for label in labels:
            await self.pick(label)
            await self.let_the_coach_finish()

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
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))
        await self.pause()


async def _unless_closed(handled, receiver):
    """A screen or app that closes first never handles the message."""
    while not handled.is_set() and receiver.is_running:
        if fault := receiver.app.fault:
            raise fault
        with suppress(TimeoutError):
            async with asyncio.timeout(0.05):
                await handled.wait()


def write_settings(folders, text):
    folders.config.mkdir(parents=True, exist_ok=True)
    path = folders.config / "settings.toml"
    path.write_text(text, encoding="utf-8")
    return path

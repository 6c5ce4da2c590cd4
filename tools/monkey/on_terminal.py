"""The real program on a pseudo-terminal: raw bytes, real resizes and real signals."""

import os
import select
import signal
import sys
import time
from contextlib import suppress

import msgspec

from gintui.storage.folders import Folders
from gintui.storage.settings import settings_path
from tests.support.matches import ROOT
from tests.support.terminal import Terminal
from tools.monkey.checks import CheckFailed
from tools.monkey.watched import FAR_OFF, Report

_PROGRAM = (sys.executable, "-m", "tools.monkey.watched")
# A sequence that was cut short can swallow a question.
_SECONDS_TO_ASK_AGAIN = 2


class OnTerminal:
    NAME = "terminal"
    is_kept = True

    def __init__(self, root, chance):
        self.root, self.chance = root, chance
        self.folders = Folders(root / "home", root / "home")
        self.shown = self._terminal = None

    @property
    def text(self):
        return self._terminal.text

    async def open(self):
        """Nothing runs until the start."""

    async def close(self):
        if self._terminal:
            self._terminal.kill()
            self._finish(-signal.SIGKILL)

    async def start(self, start, size):
        # The monkey may have chosen plain lines, which have no screen to look at.
        if (settings := settings_path(self.folders)).exists():
            settings.write_bytes(settings.read_bytes().replace(b"plain = true", b"plain = false"))
        (self._pipe, theirs), self._unread, self._asked = os.pipe(), b"", 0
        arguments = (start.command, start.match) if start.command else ()
        with (self.root / "stderr").open("wb") as stderr:
            self._terminal = Terminal(
                *(theirs, self.root, self.chance.random(), *arguments),
                program=_PROGRAM,
                size=size,
                stderr=stderr,
                pass_fds=[theirs],
                env=os.environ | {"PYTHONPATH": str(ROOT)},
            )
        os.close(theirs)
        return self._answer()

    async def send(self, data):
        self._write(data)
        if data.endswith(b"\x1b") and self.chance.random() < 0.3:
            # Alone, so that only the silence after it makes it a key.
            time.sleep(0.12)
        return await self.look()

    async def resize(self, size, data=b""):
        self._terminal.resize(*size)
        seen = await self.send(data)
        while seen and seen.size != size:
            seen = await self.look()
        return seen and await self.wait(0.012)

    async def wait(self, seconds):
        time.sleep(min(seconds, 0.2))
        return await self.look()

    async def others_act(self, helpfully=False):
        return await self.look()

    async def kill(self, data):
        how = self.chance.choice(("SIGKILL", "SIGKILL", "SIGHUP", "hang-up"))
        self._write(data)
        time.sleep(self.chance.choice((0, 0.001, 0.003, 0.01, 0.03)))
        self._terminal.hang_up() if how == "hang-up" else self._terminal.kill(getattr(signal, how))
        self._asked = None
        self._answer(-signal.SIGKILL if how == "SIGKILL" else 0, is_connected=how != "hang-up")
        return how

    async def look(self):
        self._asked += 1
        self._ask()
        return self._answer()

    def _ask(self):
        self._write(f"\x1b[<1;{FAR_OFF + 1};{self._asked + 1}M".encode())

    def _write(self, data):
        # The program may have quit.
        with suppress(OSError):
            self._terminal.send(data)

    def _answer(self, status=0, is_connected=True):
        """The last observation asked for. None if the program ends, as it must with this status."""
        asked_at = time.monotonic()
        while True:
            while is_connected and self._terminal.read(0):
                pass
            if self._asked and time.monotonic() - asked_at > _SECONDS_TO_ASK_AGAIN:
                asked_at = time.monotonic()
                self._ask()
            if select.select([self._pipe], [], [], 0.005)[0]:
                if not (data := os.read(self._pipe, 1 << 16)):
                    return self._finish(status)
                if seen := self._take(data):
                    return seen

    def _take(self, data):
        *lines, self._unread = (self._unread + data).split(b"\n")
        seen = None
        for report in (msgspec.json.decode(line, type=Report) for line in lines):
            self.shown = report.shown or self.shown
            seen = report.seen if report.seen and report.question == self._asked else seen
        return seen

    def _finish(self, expected):
        terminal, self._terminal = self._terminal, None
        with terminal:
            os.close(self._pipe)
            status = terminal.process.wait()
        complaint = (self.root / "stderr").read_text(errors="replace")
        if complaint or status not in (0, expected):
            raise CheckFailed(f"the program crashed, with status {status}:\n{complaint}")

"""A program on a real pseudo-terminal, with an emulator reading its screen."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from gintui.ui.input.guard import FIRST_REPEAT
from tests.support.commands import GINTUI

# Keyboard-protocol switches and mode queries, which pyte would print.
_NOT_FOR_PYTE = re.compile(rb"\x1b\[(?:[<>]\d*u|\?\d+\$p)")


class Terminal:
    def __init__(self, *arguments, program=GINTUI, size=(80, 24), controlling=True, prepare=None, **options):
        """Without `controlling`, closing the terminal sends the program no SIGHUP."""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output, self._emulated, self._lines = b"", 0, None
        self._master, slave = os.openpty()
        self.resize(*size)

        def before_start():
            # A suite that is run in the background ignores it, and the program would inherit that.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if prepare:
                prepare()

        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            **{"stdin": slave, "stdout": slave, "stderr": slave} | options,
            start_new_session=True,
            preexec_fn=before_start,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    @property
    def lines(self):
        self._stream.feed(_NOT_FOR_PYTE.sub(b"", self.output[self._emulated :]))
        self._emulated = len(self.output)
        # pyte measures every cell again each time, so its rows are kept until one changes.
        if self.screen.dirty or self._lines is None:
            self._lines = self.screen.display
            self.screen.dirty.clear()
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    def send(self, data):
        os.write(self._master, data.encode() if isinstance(data, str) else data)

    def read(self, timeout):
        """Take in what arrives first within the timeout, and return it."""
        data = b""
        if select.select([self._master], [], [], timeout)[0]:
            try:
                data = os.read(self._master, 1 << 16)
            except OSError:
                time.sleep(timeout)
        self.output += data
        return data

    def settle(self, quiet=0.06):
        while self.read(quiet):
            pass

    def wait_until(self, condition, timeout=30):
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting at\n{self.text}"
            self.read(0.05)
        self.settle()

    def wait_for(self, words):
        self.wait_until(lambda: words in self.text)
        return True

    def wait_for_exit(self):
        if self._master is None:
            return self.process.wait(30)
        self.wait_until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def is_cooked(self):
        """Whether the terminal echoes and edits lines again, as a shell expects."""
        return (
            termios.tcgetattr(self._master)[3] & (termios.ECHO | termios.ICANON)
            == termios.ECHO | termios.ICANON
        )

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def kill(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        if number == signal.SIGKILL:
            self.process.wait(30)


# What the footer offers, and the key to press, most wanted first.
KEYS = {"k Knock": "k", "p Pass": "p", "d Draw": "d", "Enter ": "\r"}


def next_key(terminal):
    return next((key for offer, key in KEYS.items() if offer in terminal.lines[-1]), None)


def press(terminal, key):
    """Again if the screen asks for that, as it does of an Enter that comes too soon."""
    for _ in range(5):
        before = terminal.text
        terminal.send(key)
        terminal.wait_until(lambda: terminal.text != before and next_key(terminal))  # noqa: B023
        if not re.search("too soon|again discards", terminal.text):
            return
        terminal.settle(FIRST_REPEAT)
    raise AssertionError(f"{key!r} does nothing at\n{terminal.text}")


def _is_chosen(terminal, label):
    """A menu marks its chosen entry, and a list gives its chosen row a colour that no other row has."""
    y, x = next((y, line.index(label)) for y, line in enumerate(terminal.lines) if y and label in line)
    colours = [terminal.screen.buffer[row][x].bg for row in range(terminal.screen.lines)]
    return f"▸ {label}" in terminal.text or colours.count(colours[y]) == 1


def pick(terminal, label):
    """The entry of a menu, or a row of a list at or below the chosen one."""
    terminal.wait_for(label)
    for _ in range(12):
        if _is_chosen(terminal, label):
            return terminal.send("\r")
        terminal.send("\x1b[B")
        terminal.read(5)
        terminal.settle()
    raise AssertionError(f"cannot reach {label!r} in\n{terminal.text}")

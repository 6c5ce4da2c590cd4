"""Textual's Unix driver, changed to survive bad input and to exit when the terminal goes away."""

import asyncio
import os
import select
import signal
import sys
import threading
import time
from contextlib import suppress

from textual import events
from textual.drivers.linux_driver import LinuxDriver

from gintui.ui.terminal.decoder import InputDecoder

# A server may have hundreds of these, so an idle one wakes seldom.
_POLL_SECONDS, _IDLE_POLL_SECONDS = 0.05, 10
_SECONDS_TO_EXIT = 2.0


class TerminalDriver(LinuxDriver):
    _leaving = _has_terminal = False

    def start_application_mode(self) -> None:
        # Keys are read by a thread, which would otherwise wait up to 5 ms for the interpreter.
        sys.setswitchinterval(0.0005)
        self._has_terminal, self._input_is_over = True, False
        self._woken, self._wake = os.pipe()
        self._main_loop = asyncio.get_running_loop()
        # Any thread may get a signal, but only the main one runs its handler. With a handler of its own,
        # the loop wakes for every signal. This one is otherwise ignored.
        self._main_loop.add_signal_handler(signal.SIGURG, lambda: None)
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self._leave())
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        self._has_terminal = False
        super().stop_application_mode()

    def resume_application_mode(self) -> None:
        """Textual calls this at every SIGCONT. Starting twice would leave the terminal raw on exit."""
        if self._leaving:
            return
        if self._has_terminal:
            self.suspend_application_mode()
        super().resume_application_mode()

    def write(self, data: str) -> None:
        """Directly, which costs less than Textual's writer thread, and to stdout, as stderr may be a log."""
        assert sys.__stdout__
        # If the terminal has gone, the input thread ends the app.
        with suppress(OSError):
            sys.__stdout__.write(data)
            sys.__stdout__.flush()

    def suspend_to_shell(self) -> bool:
        """False if the program was not stopped, because no shell could continue it.

        Textual sends itself SIGSTOP, which would hang `ssh -t host gintui` for ever. The kernel
        ignores SIGTSTP in that case. It goes to the whole job, so that a launcher stops too.
        """
        self.suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        with suppress(OSError):
            if os.tcgetpgrp(self.fileno) == os.getpgrp():
                os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        # If it was stopped, the handler of SIGCONT has taken the terminal again by now.
        was_stopped = self._has_terminal
        if not was_stopped:
            self.resume_application_mode()
        return was_stopped

    def run_input_thread(self) -> None:
        decoder, last_input = InputDecoder(), time.monotonic()
        while not self._input_is_over:
            data = self._read(_POLL_SECONDS if decoder.patience else _IDLE_POLL_SECONDS)
            if data is None:
                self._leave()
                return
            messages = decoder.feed(data)
            if data:
                last_input = time.monotonic()
            elif decoder.patience and time.monotonic() - last_input >= decoder.patience:
                messages = decoder.give_up_waiting()
            for message in messages:
                if not isinstance(message, events.MouseMove):
                    self._main_loop.call_soon_threadsafe(self._app.post_message, message)

    def disable_input(self) -> None:
        self._input_is_over = True
        os.write(self._wake, b"!")
        super().disable_input()

    def _read(self, seconds: float) -> bytes | None:
        """What has been typed, which may be nothing; None if the terminal is gone."""
        try:
            if self.fileno in select.select([self.fileno, self._woken], [], [], seconds)[0]:
                return os.read(self.fileno, 4096) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None
        return b"" if os.isatty(self.fileno) else None

    def _leave(self) -> None:
        if self._leaving:
            return
        self._leaving = True
        if not os.isatty(1):
            # So that the last writes have somewhere to go.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 1)
            if not os.isatty(2):
                os.dup2(nowhere, 2)
        # A dead or stalled terminal can block the tidy exit. Every shown move is on disk already.
        deadline = threading.Timer(_SECONDS_TO_EXIT, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        if not self._main_loop.is_closed():
            self._main_loop.call_soon_threadsafe(self._app.exit)

"""Each private or undocumented part of Textual and Rich that gintui relies on, and what it must do.

A failure here after an upgrade names the part to look at. Their users are in `gintui/ui/terminal`.
"""

import ast
import asyncio
import inspect
import os
import re
import sys
import threading
from time import monotonic
from types import SimpleNamespace

import pytest
from textual import events
from textual._time import get_time
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.messages import InBandWindowResize, TerminalSupportsSynchronizedOutput
from textual.screen import Screen
from textual.worker import WorkerFailed

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour, Look
from gintui.ui.terminal.textual_base import DirectApp, DirectScreen
from tests.support.matches import ROOT

on_unix = pytest.mark.skipif(os.name != "posix", reason="needs the Unix driver")


class Recorder(HeadlessDriver):
    is_headless, written = False, ""

    def write(self, data):
        self.written += data


def test_xterm_parser_reads_a_whole_sequence_at_once_and_holds_back_a_part():
    (key,) = XTermParser().feed("\x1b[C")
    (click,) = XTermParser().feed("\x1b[<0;5;7M")
    assert (key.key, type(click), click.screen_offset, click.button) == ("right", events.MouseDown, (4, 6), 1)
    assert list(XTermParser().feed("\x1b[1;")) == list(XTermParser().feed("\x1b[?999d")) == []


def test_xterm_parser_fails_only_with_errors_that_the_decoder_catches():
    for sequence in ("\x1b[97;1:1u", "\x1b[99999999u", "\x1b[99999999999999999999u"):
        with pytest.raises((ValueError, OverflowError, TypeError)):
            list(XTermParser().feed(sequence))


def test_xterm_parser_reports_sizes_as_the_two_kinds_that_the_decoder_drops(monkeypatch):
    monkeypatch.setattr("textual._xterm_parser.IS_ITERM", False)
    messages = XTermParser().feed("\x1b[48;9;9;0;0t\x1b[?2048;2$y")
    assert list(map(type, messages)) == [events.Resize, InBandWindowResize]


async def test_textual_paints_nothing_and_adds_no_widget_however_screens_change():
    """That takes `App._display`, `Screen._compositor_refresh` and `Screen._extend_compose`."""
    assert all(hasattr(Screen, name) for name in ("_compositor_refresh", "_extend_compose"))
    app = DirectApp()
    app.driver_class = Recorder
    async with app.run_test(headless=False, tooltips=True, notifications=True) as pilot:
        await app.push_screen(DirectScreen())
        await pilot.resize_terminal(50, 20)
        app.screen.refresh(layout=True)
        await pilot.pause()
        assert (app._driver.written, list(app.screen.children)) == ("", [])


async def test_a_frame_is_marked_as_one_update_once_the_terminal_says_that_it_can_be():
    app = DirectApp()
    app.driver_class = Recorder
    async with app.run_test(headless=False) as pilot:
        app.post_message(TerminalSupportsSynchronizedOutput())
        await pilot.pause()
        app.send_to_terminal(Canvas(2, 1, Colour.FELT, Look()))
        assert re.fullmatch(r"\x1b\[\?2026h.*  .*\x1b\[\?2026l", app._driver.written)


@pytest.mark.parametrize("in_a_worker", [False, True])
async def test_app_exception_keeps_the_fault_that_ended_the_app(in_a_worker):
    app, fault = DirectApp(), ZeroDivisionError()

    async def fail():
        raise fault

    async def begin(_pilot):
        app.run_worker(fail()) if in_a_worker else app.call_later(fail)

    app.error_console.quiet = True
    await app.run_async(headless=True, auto_pilot=begin)
    assert (app.fault, app.return_code) == (fault, 1)
    assert isinstance(app._exception, WorkerFailed) == in_a_worker


@on_unix
async def test_linux_driver_has_the_parts_that_our_driver_overrides_or_uses(monkeypatch):
    from textual.drivers.linux_driver import LinuxDriver

    calls, handlers, heard = [], {}, asyncio.Queue()

    class Listener(App):
        async def _post_message(self, message):
            heard.put_nowait(message)

    class Spy(LinuxDriver):
        def run_input_thread(self):
            calls.append(("input", threading.current_thread() is threading.main_thread()))
            self.process_message(events.Key("x", "x"))

        def disable_input(self):
            calls.append("disable")
            super().disable_input()

        def resume_application_mode(self):
            calls.append("resume")

    monkeypatch.setattr("signal.signal", lambda number, handler: handlers.update({number.name: handler}))
    (typed, keyboard), (screen, drawn) = os.pipe(), os.pipe()
    with os.fdopen(typed) as stdin, os.fdopen(drawn, "w") as output, os.fdopen(screen) as seen:
        monkeypatch.setattr(sys, "__stdin__", stdin)
        driver = Spy(app := Listener())
        assert (driver._app, driver.fileno, driver._file) == (app, typed, sys.__stderr__)
        driver._file = SimpleNamespace(write=output.write, flush=output.flush)
        driver.start_application_mode()
        while not isinstance(await asyncio.wait_for(heard.get(), 30), events.Key):
            pass
        handlers["SIGCONT"]()
        driver.suspend_application_mode()
        output.close()
        os.close(keyboard)
        assert "\x1b[?1049h" in seen.read()
    assert calls == [("input", False), "resume", "disable"]


@on_unix
def test_our_driver_shadows_no_name_of_textuals_by_accident():
    from textual.drivers.linux_driver import LinuxDriver

    from gintui.ui.terminal.driver import TerminalDriver

    def names(kind):
        nodes = ast.walk(ast.parse(inspect.getsource(kind)))
        stored = (
            node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        )
        return {name for name in vars(kind) if not name.startswith(("__", "_abc"))} | {n.attr for n in stored}

    assert names(TerminalDriver) & (names(LinuxDriver) | names(LinuxDriver.__base__)) == {
        *("write", "run_input_thread", "disable_input"),
        *("start_application_mode", "stop_application_mode", "resume_application_mode"),
    }


async def test_app_on_event_gets_all_input_first_and_one_event_at_a_time():
    order = []

    class Listener(App):
        async def on_event(self, event):
            if not isinstance(event, events.Key):
                return await super().on_event(event)
            order.append(event.key)
            await self.push_screen(Screen())
            return order.append("done")

    async with Listener().run_test() as pilot:
        for key in "ab":
            pilot.app.post_message(events.Key(key, key))
        await pilot.pause()
    assert order == ["a", "done", "b", "done"]


@on_unix
def test_an_events_time_is_the_monotonic_clocks():
    assert monotonic() <= events.Key("a", "a").time <= get_time() <= monotonic()


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("TERM", "xterm", (False, "standard")),
        ("COLORTERM", "truecolor", (False, "truecolor")),
        ("NO_COLOR", "1", (True, "256")),
    ],
)
def test_app_no_color_and_its_console_tell_what_the_terminal_can_show(monkeypatch, name, value, expected):
    monkeypatch.setenv(name, value)
    app = App()
    assert (app.no_color, app.console.color_system) == expected


def test_no_code_outside_the_terminal_folder_names_a_private_part_of_textual():
    """A private name is its own module's if that module defines it."""
    sources = [*(ROOT / "gintui" / "ui").rglob("*.py"), *(ROOT / "gintui" / "server").glob("client/*.py")]
    for source in (path for path in sources if path.parent.name != "terminal"):
        nodes = list(ast.walk(ast.parse(source.read_text(encoding="utf-8"))))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
        assert not [name for name in modules if name.startswith(("textual._", "textual.drivers"))], source
        used = [node for node in nodes if isinstance(node, ast.Attribute)]
        defined = {
            node.attr
            for node in used
            if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
        }
        defined |= {getattr(node, "name", None) for node in nodes} | {
            getattr(node, "id", None) for node in nodes
        }
        private = {node.attr for node in used if node.attr.startswith("_") and not node.attr.endswith("__")}
        assert not private - defined - {"_replace", "_asdict", "_fields", "_exit"}, source

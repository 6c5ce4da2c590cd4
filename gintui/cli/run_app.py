"""Starts the full-screen app or plain lines, for the commands that play."""

import argparse
import gc
import os
import sys

from gintui.cli.output import show
from gintui.engine.errors import N_, GinError
from gintui.play.library import Library
from gintui.play.seat import Archive, Seat
from gintui.storage.settings import wants_plain_lines
from gintui.text.i18n import locale_is_utf8
from gintui.text.phrases import Reason


def run_app(
    options: argparse.Namespace,
    library: Library,
    *,
    seat: Seat | None = None,
    replay: tuple[Archive, int] | None = None,
    notice: GinError | None = None,
) -> int:
    if options.plain or wants_plain_lines(library.settings):
        return _run_plain(options, library, seat, replay, notice)
    if not (os.isatty(0) and os.isatty(1)):
        raise GinError(N_('This needs a terminal. Over ssh, connect with "ssh -t"'))
    # Starting makes many objects and no garbage, so collecting would only delay the first frame.
    gc.disable()
    from gintui.play.pace import PACES
    from gintui.ui.app import GinApp

    app = GinApp(
        library,
        pace=PACES[options.pace] if options.pace else None,
        ascii_only=options.ascii or not locale_is_utf8(),
        language=options.lang,
        seat=seat,
        replay=replay,
        notice=notice,
    )
    app.after_first_frame = _resume_collecting
    app.run()
    _check_saved(app.unsaved)
    return app.return_code or 0


def _run_plain(
    options: argparse.Namespace,
    library: Library,
    seat: Seat | None,
    replay: tuple[Archive, int] | None,
    notice: GinError | None,
) -> int:
    import asyncio

    from gintui.plain.app import PlainApp
    from gintui.plain.line_input import LineInput
    from gintui.plain.voice import Voice

    # Python has no `sys.stdin` if the descriptor is closed, and reading -1 then ends the input.
    descriptor = sys.stdin.fileno() if sys.stdin else -1
    typed = LineInput(descriptor, os.device_encoding(0) or getattr(sys.stdin, "encoding", "utf-8"))
    app = PlainApp(library, typed.read, Voice(show, options.ascii or library.settings.ascii))
    asyncio.run(app.run(seat, replay, notice))
    _check_saved(app.unsaved)
    return 0


def _check_saved(unsaved: Reason | None) -> None:
    if unsaved:
        raise GinError(N_("The last moves could not be saved: {cause}"), cause=unsaved)


def _resume_collecting() -> None:
    # Later collections skip frozen objects, which keeps their pauses short.
    gc.freeze()
    gc.enable()

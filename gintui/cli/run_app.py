"""Starts the full-screen app, for the commands that need it."""

import argparse
import gc
import os

from gintui.engine.errors import N_, GinError
from gintui.play.library import Library
from gintui.play.seat import Archive, Seat
from gintui.text.i18n import locale_is_utf8


def run_app(
    options: argparse.Namespace,
    library: Library,
    *,
    seat: Seat | None = None,
    replay: tuple[Archive, int] | None = None,
    notice: GinError | None = None,
) -> int:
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
    if app.unsaved:
        raise GinError(N_("The last moves could not be saved: {cause}"), cause=app.unsaved)
    return app.return_code or 0


def _resume_collecting() -> None:
    # Later collections skip frozen objects, which keeps their pauses short.
    gc.freeze()
    gc.enable()

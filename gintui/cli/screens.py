"""What the commands that open a screen share."""

import argparse
import gc
import os
import sys

from gintui.engine.errors import N_, GinError
from gintui.play.library import Library
from gintui.play.seat import Archive, Seat


def require_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise GinError(N_('This needs a terminal. Over ssh, connect with "ssh -t"'))


def open_screens(
    options: argparse.Namespace,
    library: Library,
    *,
    seat: Seat | None = None,
    replay: tuple[Archive, int] | None = None,
    notice: GinError | None = None,
) -> int:
    require_terminal()
    # Starting makes many objects and no garbage, so collecting would only delay the first frame.
    gc.disable()
    from gintui.ui.app import GinApp
    from gintui.ui.pace import PACES

    app = GinApp(
        library,
        pace=PACES[getattr(options, "pace", "normal")],
        ascii_only="ascii" in options or not _locale_is_utf8(),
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
    # Frozen objects are skipped by later collections, which keeps those too short to feel.
    gc.freeze()
    gc.enable()


def _locale_is_utf8() -> bool:
    """Python takes the C locale, and any that is not installed, for UTF-8; so the name is asked too."""
    names = (os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG"))
    # C.UTF-8 in LC_CTYPE is usually Python's own doing.
    name = next((name for index, name in enumerate(names) if name and (index, name) != (1, "C.UTF-8")), "")
    encoding = "ascii" if name in ("C", "POSIX") else name.partition(".")[2] or "utf"
    return all(each.lower().startswith("utf") for each in (encoding, sys.stdout.encoding))

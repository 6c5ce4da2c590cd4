"""Bringing a screen's list of matches up to date without making the player wait."""

from collections.abc import Callable

from gintui.storage.listing import Listing
from gintui.ui.toolkit.screen import BaseScreen


def keep_reading(screen: BaseScreen, take: Callable[[Listing], None]) -> None:
    """Hand the screen ever fuller listings, until none is unread."""

    async def read() -> None:
        while True:
            take(listing := await screen.app.library.matches())
            if not listing.unread:
                return
            screen.app.redraw()
            await screen.app.library.read_more()

    screen.run_in_background(read, "reading")

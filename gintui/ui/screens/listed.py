"""Bringing a screen's list of matches up to date without making the player wait."""

from collections.abc import Callable

from gintui.engine.errors import GinError
from gintui.storage.listing import Listing
from gintui.text.phrases import explain
from gintui.ui.screens.base import GinScreen


def keep_reading(screen: GinScreen, take: Callable[[Listing], None]) -> None:
    """Hand the screen ever fuller listings, until none is unread."""

    async def read() -> None:
        unread = 1
        while unread:
            try:
                listing = await screen.gin.library.matches()
                take(listing)
                unread = listing.unread
            except GinError as error:
                screen.tell(explain(error))
                unread = 0
            screen.redraw()

    screen.run_worker(read, exclusive=True)

"""Reads the list of matches in the background."""

from collections.abc import Callable

from gintui.storage.listing import Listing
from gintui.ui.toolkit.screen import BaseScreen


def load_listing(screen: BaseScreen, take: Callable[[Listing], None]) -> None:
    """Passes `take` each partial listing, until no file is unread."""

    async def read() -> None:
        while True:
            take(listing := await screen.app.library.matches())
            if not listing.unread:
                return
            screen.app.redraw()
            await screen.app.library.read_more()

    screen.run_in_background(read, "reading")

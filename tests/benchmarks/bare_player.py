"""The peer for the server's load: the least Textual app that answers a key, served as the game is."""

import os

from textual.app import App
from textual.widgets import Static

from gintui.server import nursery


class Counting(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys))


def warm_up():
    async def press_once(pilot):
        await pilot.press("right")
        pilot.app.exit()

    Counting().run(headless=True, auto_pilot=press_once)


def play(_link):
    # Textual's own driver draws on stderr.
    os.dup2(1, 2)
    Counting().run()
    return nursery.Status.DONE


if __name__ == "__main__":
    nursery.run(warm_up, play)

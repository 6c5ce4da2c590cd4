"""The peer for start-up: the least that a Textual app can be."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    def compose(self):
        yield Static("ready")


if __name__ == "__main__":
    Empty().run()

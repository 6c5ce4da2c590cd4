"""The least app that answers a key."""

from textual.app import App
from textual.widgets import Static

from tools.benchmarks.peers import serve


class Counter(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys))


if __name__ == "__main__":
    serve(Counter)

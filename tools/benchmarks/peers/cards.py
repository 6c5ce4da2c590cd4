"""A cursor that moves over eleven cards."""

from textual.app import App
from textual.widgets import Static

from tools.benchmarks.peers import serve


class Cards(App):
    CSS = """
    Screen { layout: horizontal; }
    Static { width: 7; height: 5; border: round white; }
    .chosen { border: round yellow; }
    """
    chosen = 0

    def compose(self):
        self.cards = [Static("ready") for _ in range(11)]
        yield from self.cards

    def on_key(self):
        self.cards[self.chosen].remove_class("chosen")
        self.chosen = (self.chosen + 1) % len(self.cards)
        self.cards[self.chosen].add_class("chosen")


if __name__ == "__main__":
    serve(Cards)

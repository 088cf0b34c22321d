"""The peer for start-up and key-to-paint: the least that a Textual app can be."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("painted")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"{self.presses} keys")


if __name__ == "__main__":
    Bare().run()

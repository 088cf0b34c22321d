"""The peer for start-up and key-to-paint: the least that Textual can do for each kind of key."""

from textual.app import App
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static


class Text(Screen):
    """Plain lines that fill the terminal, and scroll with Home and End."""

    def compose(self):
        lines = (f"{self.name} {number} " * 10 for number in range(100))
        yield VerticalScroll(Static("\n".join(lines), markup=False))


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("painted")

    def on_key(self, event):
        if event.key == "t":
            self.animation_level = "none"
            for name in "12":
                self.install_screen(Text(name), name)
            self.push_screen("1")
        elif len(self.screen_stack) == 1:
            self.presses += 1
            self.query_one(Static).update(f"{self.presses} keys")
        elif event.key in "12":
            self.switch_screen(event.key)


if __name__ == "__main__":
    Bare().run()

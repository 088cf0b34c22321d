"""A bar for long work, which runs in a thread while the table plays on behind it."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from tui.render.lines import Line, bar
from tui.screens.dialog import Dialog
from tui.widgets.lines import Lines


class Progress(Dialog[None]):
    """Closing it only puts it out of sight; the work goes on."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._share = 0.0
        self._bar = Lines(self._draw, classes="strip")
        self.frame.styles.height = 4

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(0.1, self._bar.redraw)

    def report(self, done: int, total: int) -> None:
        """May be called from any thread."""
        self._share = done / max(total, 1)

    def _draw(self, width: int, height: int) -> Sequence[Line]:
        return [[*bar(self._share, max(width - 5, 1)), (f"{self._share:>5.0%}", "")]]

"""The frame that every dialog shares, and the simplest of them: text to read."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from domain.text import printable
from tui.render.lines import Line, line_width, wrapped
from tui.widgets.hints import Hints
from tui.widgets.rows import Rows

ResultT = TypeVar("ResultT")


class Dialog(ModalScreen[ResultT | None]):
    """Escape, or a click outside the frame, closes it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def __init__(self, title: str, *, large: bool = False) -> None:
        super().__init__()
        self.frame = Vertical(classes="frame large" if large else "frame")
        self.frame.border_title = Content(printable(title))
        self.hints = Hints(keep_last=1)

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield self.hints

    def redraw(self) -> None:
        """The campaign has changed."""

    def on_descendant_focus(self) -> None:
        self.hints.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def action_close(self) -> None:
        self.close(None)

    def close(self, result: ResultT | None) -> None:
        """A second Enter or click may arrive while the first is closing it."""
        if self.is_active:
            self.dismiss(result)


class Reader(Dialog[bool]):
    """Lines to scroll through. Given `confirm`, Enter closes it with True."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "confirm", show=False),
        Binding("q", "close", show=False),
    ]

    def __init__(
        self, title: str, lines: Sequence[Line] | Callable[[], Sequence[Line]], confirm: str = ""
    ) -> None:
        """Lines given as a function follow the campaign as it changes."""
        super().__init__(title)
        self._source = lines
        self._lines: list[Line] = []
        self._confirms = bool(confirm)
        self._rows = Rows(lambda at, width: self._lines[at], classes=None)
        self._rows.has_cursor = False
        if confirm:
            self._bindings.key_to_bindings["enter"] = [Binding("enter", "confirm", confirm)]

    def body(self) -> Iterable[Widget]:
        yield self._rows

    def on_resize(self) -> None:
        self._lay_out()

    def redraw(self) -> None:
        if callable(self._source):
            self._lay_out()

    def _lay_out(self) -> None:
        lines = self._source() if callable(self._source) else self._source
        chrome = 7  # border, padding, and the rows' margins
        room = max(self.size.width - chrome, 10)
        width = min(max(max(map(line_width, lines), default=0), 40), room, 130)
        self._lines = [
            piece
            for each in lines
            for piece in (wrapped(each, width, 4) if line_width(each) > width else [each])
        ]
        self.frame.styles.width = width + chrome
        self.frame.styles.height = len(self._lines) + 4
        self._rows.styles.height = "1fr"
        self._rows.show(len(self._lines))

    def action_confirm(self) -> None:
        self.close(self._confirms or None)

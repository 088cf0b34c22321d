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

from domain.calls import awaited_from
from domain.text import printable
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.render.lines import Line, fitted, line, line_width, plain, skipped, wrapped
from tui.screens.calls import ANSWER, call_prompt
from tui.screens.table import TableScreen
from tui.tools import TOOLS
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
        self.hints = Hints("close")
        self._prompt = ""

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield self.hints

    def on_compose(self) -> None:
        """Take the terminal's size classes now: given them later, it is all styled again."""
        self.add_class(*self.app.screen_stack[0].classes, update=False)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they were worked out a moment ago, as it was mounted

    @property
    def _desk_behind(self) -> Desk | None:
        """None at the welcome."""
        table = self.app.screen_stack[0]
        return table.desk if isinstance(table, TableScreen) else None

    def on_mount(self) -> None:
        self._remind()

    def redraw(self) -> None:
        """The campaign has changed."""
        self._remind()

    def _remind(self) -> None:
        """A dialog hides the strip that shows a call for a roll, and takes its key."""
        desk = self._desk_behind
        if (prompt := call_prompt(desk, self) if desk else "") != self._prompt:
            self._prompt = prompt
            self.frame.border_subtitle = Content(printable(prompt))

    def on_descendant_focus(self) -> None:
        self.hints.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def action_close(self) -> None:
        self.close(None)

    def close(self, result: ResultT | None) -> None:
        """A second Enter or click may arrive while the first is closing it."""
        if self.is_attached and self.is_active:
            self.dismiss(result)


class Reader(Dialog[bool]):
    """Lines to scroll through. Given `confirm`, Enter closes it with True."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "confirm"),
        Binding("q", "close", show=False),
        Binding(TOOLS["answer"].key, "answer", "roll", id=ANSWER),
        Binding("left", "pan(-1)", "more columns"),
        Binding("right", "pan(1)", "more columns"),
    ]

    def __init__(
        self,
        title: str,
        lines: Sequence[Line] | Callable[[], Sequence[Line]],
        confirm: str = "",
        *,
        frozen: int = 0,
    ) -> None:
        """Lines given as a function follow the campaign as it changes.

        `frozen` makes them a table: its first line, and so many cells of each, stay in sight.
        """
        super().__init__(title)
        self._source = lines
        self._lines: list[Line] = []
        self._confirms = bool(confirm)
        self._frozen, self._panned, self._overhang = frozen, 0, 0
        self._rows = Rows(
            lambda at, width: self._line(at + bool(frozen)),
            header=(lambda width: self._line(0)) if frozen else None,
            classes=None,
        )
        self._rows.has_cursor = False
        if confirm:
            self.hints.renamed["confirm"] = confirm

    def body(self) -> Iterable[Widget]:
        yield self._rows

    def on_resize(self) -> None:
        self._lay_out()

    def redraw(self) -> None:
        super().redraw()
        if callable(self._source):
            self._lay_out()
        self.hints.redraw()

    def _read(self) -> Sequence[Line]:
        try:
            return self._source() if callable(self._source) else self._source
        except TROUBLE as trouble:
            return [line(self._rows.base_app.told(trouble), "bad")]

    def _lay_out(self) -> None:
        lines = self._read()
        chrome = 7  # border, padding, and the rows' margins
        room = max(self.size.width - chrome, 10)
        width = min(max(max(map(line_width, lines), default=0), 40), room, 130)
        self._lines = [
            piece
            for each in lines
            for piece in ([each] if self._frozen else wrapped(each, width, 4))
        ]
        self.frame.styles.width = width + chrome
        self.frame.styles.height = len(self._lines) + 4
        self._rows.styles.height = "1fr"
        self._rows.when_empty = " ".join(map(plain, self._lines[:1]))
        self._rows.show(len(self._lines) - bool(self._frozen))
        self._overhang = max(map(line_width, self._lines), default=0) - width
        self.hints.redraw()

    def _line(self, at: int) -> Line:
        spans = self._lines[at]
        if not self._panned:
            return spans
        return [*fitted(spans, self._frozen), *skipped(spans, self._frozen + self._panned)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            # Where a question is asked, a y might be meant as yes.
            desk = self._desk_behind
            return bool(desk and not self._confirms and awaited_from(desk.view))
        return action != "pan" or self._overhang > 0

    def action_answer(self) -> None:
        if desk := self._desk_behind:
            desk.open(TOOLS["answer"].flow)

    def action_pan(self, direction: int) -> None:
        self._panned = max(min(self._panned + direction * self.size.width // 3, self._overhang), 0)
        self._rows.show(self._rows.count)

    def action_confirm(self) -> None:
        self.close(self._confirms or None)

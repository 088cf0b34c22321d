"""Text entry over several lines."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from domain.text import NOTE_LIMIT, printable


class NoteBox(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        # Without priority, the hints would follow the form's own binding, which is not shown.
        Binding("ctrl+s", "screen.save", "save", priority=True)
    ]

    def __init__(self, text: str) -> None:
        super().__init__(_safe(text), compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    @property
    def value(self) -> str:
        return self.text

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        # Enough is kept for saving to refuse it, rather than store a note cut short.
        self.replace(_safe(event.text[: NOTE_LIMIT + 1]), *self.selection)


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))

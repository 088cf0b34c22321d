"""One-line text entry."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from domain.text import printable
from tui.commands.words import LINE_LIMIT


class TextBox(Input):
    # Textual's own lays the whole screen out again at every letter.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, value: str = "", placeholder: str = "", *, replace: bool = False) -> None:
        """With `replace`, typing replaces what is there, as in a form."""
        # Even with nothing to check, validating sets a class, and so restyles the box.
        super().__init__(
            printable(value),
            printable(placeholder),
            max_length=LINE_LIMIT,
            select_on_focus=replace,
            validate_on=(),
        )
        # A blinking cursor would send every SSH client 2.6 KB a second.
        self.cursor_blink = False

    def watch_virtual_size(self) -> None:
        self.scroll_x = min(self.scroll_x, self.max_scroll_x)

    def replace(self, text: str, start: int, end: int) -> None:
        """Typed and pasted text both come this way, and must not carry escape codes."""
        super().replace(printable(text), start, end)

    def put(self, text: str) -> None:
        self.value = printable(text)
        self.cursor_position = len(self.value)


class Finder(TextBox):
    """A page's search box. It takes room only while it has the focus or some text."""

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def close(self) -> None:
        self.value = ""
        self.display = False

    def on_blur(self) -> None:
        self.display = bool(self.value)

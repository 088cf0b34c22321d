"""A widget drawn from lines of styled text, which repaints only the lines that changed."""

from collections.abc import Callable, Sequence
from typing import cast

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from domain.text import printable
from tui.base_app import BaseApp
from tui.commands.dispatch import TROUBLE
from tui.render.lines import Line, clipped, line, wrapped

#: Gives the lines for a width and a height.
Drawing = Callable[[int, int], Sequence[Line]]


class Lines(Widget):
    """Give it a drawing, or override `draw`. Call `redraw` when either would give other lines."""

    def __init__(
        self, drawing: Drawing | None = None, *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._drawing = drawing
        self._lines: Sequence[Line] = ()
        self._drawn_at: Size | None = None
        self._titles = ("", "")

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._drawing(width, height) if self._drawing else ()

    def redraw(self) -> None:
        size = self.size
        if size != self._drawn_at or not size:
            self._drawn_at = None
            self.refresh()
            return
        before, self._lines = self._lines, self._safely_drawn(size)
        changed = [y for y in range(size.height) if before[y : y + 1] != self._lines[y : y + 1]]
        if changed:
            self.refresh(Region(0, changed[0], size.width, changed[-1] - changed[0] + 1))

    def _safely_drawn(self, size: Size) -> Sequence[Line]:
        try:
            return list(self.draw(size.width, size.height))
        except TROUBLE as trouble:
            return wrapped(line(self.base_app.told(trouble), "bad"), size.width)

    @property
    def base_app(self) -> BaseApp[object]:
        return cast("BaseApp[object]", self.app)

    def render_line(self, y: int) -> Strip:
        size = self.size
        if size != self._drawn_at:
            self._lines, self._drawn_at = self._safely_drawn(size), size
        base, palette = self.rich_style, self.base_app.palette
        spans = clipped(self._lines[y], size.width) if y < len(self._lines) else []
        segments = [
            Segment(printable(text), palette.style(base, style)) for text, style in spans if text
        ]
        return Strip(segments).adjust_cell_length(size.width, base)

    def entitle(self, title: str, subtitle: str = "") -> None:
        """Set the border's titles as plain text."""
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title = Content(printable(title)) if title else None
            self.border_subtitle = Content(printable(subtitle)) if subtitle else None

"""A widget drawn from lines of styled text, which repaints only the lines that changed."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import cast

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.containers import Container
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from domain.text import printable
from tui.base_app import BaseApp
from tui.commands.dispatch import TROUBLE
from tui.render.lines import Line, clipped, fitted, line, line_width, wrapped

#: Gives the lines for a width and a height.
Drawing = Callable[[int, int], Sequence[Line]]


class Layout(Container):
    """It only places its children, so it costs nothing to paint."""

    BLANK = True


class Lines(Widget):
    """Give it a drawing, or override `draw`. Call `redraw` when either would give other lines.

    With the class `panel` it draws a frame in its padding. Textual's own borders would do, but
    a new title repaints a whole bordered widget, and that would double the cost of a key.
    """

    def __init__(
        self, drawing: Drawing | None = None, *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._drawing = drawing
        #: Whether its frame stands out, as where the keys go.
        self.is_lit = False
        self._titles = ("", "")
        self._content: Sequence[Line] = ()
        self._drawn_at: Size | None = None
        #: The content with its padding and frame, and each such line as last painted.
        self._whole: Sequence[Line] = ()
        self._painted: dict[int, tuple[Line, Strip]] = {}
        self._paint: object = None
        self._base = Style()

    @property
    def base_app(self) -> BaseApp[object]:
        return cast("BaseApp[object]", self.app)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._drawing(width, height) if self._drawing else ()

    def redraw(self) -> None:
        size = self.size
        if size != self._drawn_at or not size:
            self._drawn_at = None
            self.refresh()
        else:
            self._content = self._safely_drawn(size)
            self._reframe(size)

    def entitle(self, title: str, subtitle: str = "") -> None:
        """Put plain text in a panel's frame."""
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            if self._drawn_at:
                self._reframe(self._drawn_at)

    def _safely_drawn(self, size: Size) -> Sequence[Line]:
        try:
            return list(self.draw(size.width, size.height))
        except TROUBLE as trouble:
            return wrapped(line(self.base_app.told(trouble), "bad"), size.width)

    def _reframe(self, size: Size) -> None:
        before, self._whole = self._whole, self._framed(size)
        padding = self.styles.padding
        changed = (y for y, each in enumerate(self._whole) if [each] != before[y : y + 1])
        for _, run in groupby(enumerate(changed), lambda pair: pair[1] - pair[0]):
            rows = [y for _, y in run]
            top, width = rows[0] - padding.top, size.width + padding.width
            self.refresh(Region(-padding.left, top, width, len(rows)))

    def _framed(self, size: Size) -> list[Line]:
        padding, is_panel = self.styles.padding, self.has_class("panel")
        edge = "edge" if self.is_lit else "faint"
        side = "│" * is_panel
        left, right = (side.ljust(padding.left), edge), (side.rjust(padding.right), edge)
        content = [*self._content[: size.height], *[[]] * (size.height - len(self._content))]
        rows = [[left, *each, right] for each in content]
        if not is_panel:
            return [*[[left, right]] * padding.top, *rows, *[[left, right]] * padding.bottom]
        room = size.width + padding.width - 4
        title, subtitle = (
            clipped(line(f" {text} " * bool(text), style), room)
            for text, style in zip(self._titles, ("title", "dim"), strict=True)
        )
        rule = "─" * (room - line_width(title)), "─" * (room - line_width(subtitle))
        top = [("╭─", edge), *title, (rule[0], edge), ("─╮", edge)]
        return [top, *rows, [("╰─", edge), (rule[1], edge), *subtitle, ("─╯", edge)]]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._paint = None

    def render_lines(self, crop: Region) -> list[Strip]:
        size, palette = self.size, self.base_app.palette
        if size != self._drawn_at:
            self._content, self._drawn_at = self._safely_drawn(size), size
            self._whole = self._framed(size)
        width = size.width + self.styles.padding.width
        if self._paint != (width, palette):
            self._paint, self._base, self._painted = (width, palette), self.rich_style, {}
        return [self._strip(y, width, self._base).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int, width: int, base: Style) -> Strip:
        spans = self._whole[y] if y < len(self._whole) else [("", ""), ("", "")]
        if y not in self._painted or self._painted[y][0] != spans:
            left, *middle, right = spans
            room = max(width - len(left[0]) - len(right[0]), 0)
            palette = self.base_app.palette
            safe = [(printable(text), style) for text, style in middle]
            segments = [
                Segment("".join(text for text, _ in run), palette.style(base, style))
                for style, run in groupby((left, *fitted(safe, room), right), lambda span: span[1])
            ]
            strip = Strip(segments).adjust_cell_length(width, base)
            for line_filter in self.app.get_line_filters():
                strip = strip.apply_filter(line_filter, Color(0, 0, 0))
            self._painted[y] = spans, strip
        return self._painted[y][1]

"""A widget drawn from lines of styled text, which repaints only the lines that changed."""

from collections.abc import Callable, Sequence
from typing import cast

from textual.containers import Container
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.base_app import BaseApp
from tui.commands.dispatch import TROUBLE
from tui.internals.painting import repaint
from tui.render.lines import Line, clipped, line, line_width, wrapped
from tui.widgets.painter import Painter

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
        #: The content with its padding and frame.
        self._whole: Sequence[Line] = ()
        self._painter: Painter | None = None

    @property
    def base_app(self) -> BaseApp[object]:
        return cast("BaseApp[object]", self.app)

    @property
    def size(self) -> Size:
        """Textual's is 0 while out of sight, so a page would be drawn twice on its return."""
        padding = self.styles.padding
        width, height = self.outer_size
        return Size(max(width - padding.width, 0), max(height - padding.height, 0))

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
        width = size.width + padding.width
        repaint(self, [Region(-padding.left, y - padding.top, width, 1) for y in changed])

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
        self._painter = None

    def render_lines(self, crop: Region) -> list[Strip]:
        size, palette = self.size, self.base_app.palette
        if size != self._drawn_at:
            self._content, self._drawn_at = self._safely_drawn(size), size
            self._whole = self._framed(size)
        width, painter = size.width + self.styles.padding.width, self._painter
        if painter is None or (painter.width, painter.palette) != (width, palette):
            filters = self.app.get_line_filters()
            painter = self._painter = Painter(width, palette, self.rich_style, filters)
        strips = map(painter.strip, self._whole[crop.y : crop.bottom])
        return [each.crop(crop.x, crop.right) for each in strips]

"""A list with a cursor that costs the same however long it is: only rows in sight are drawn."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from tui.base_app import OnlyBindings
from tui.render.lines import Line, fitted, line, restyled, wrapped
from tui.widgets.lines import Lines

WHEEL_ROWS = 3


class Rows(Lines, OnlyBindings, can_focus=True):
    """The owner says how many rows there are, and draws one when asked for it at a width."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(False)", show=False),
        Binding("end", "jump(True)", show=False),
    ]

    class Chosen(Message):
        """The user clicked the row that the cursor was already on."""

        def __init__(self, rows: "Rows") -> None:
            super().__init__()
            self.rows = rows

    class Resized(Message):
        pass

    def __init__(
        self,
        row: Callable[[int, int], Line],
        *,
        header: Callable[[int], Line] | None = None,
        is_heading: Callable[[int], bool] = lambda at: False,
        id: str | None = None,
        classes: str | None = "panel",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._row, self._header, self._is_heading = row, header, is_heading
        self._cache: dict[tuple[int, int], Line] = {}
        self._top = 0
        self._dragging = False
        self._announced = self.size
        self.count = 0
        self.cursor = 0
        #: What to do next, shown when there are no rows.
        self.when_empty = ""
        #: Called at once, not by a message, so that what follows the cursor is in the same frame.
        self.when_moved: Callable[[], None] = lambda: None
        #: Without a cursor, the keys scroll.
        self.has_cursor = True

    def show(self, count: int, cursor: int | None = None, *, shift: int = 0) -> None:
        """The rows have changed. `shift` is how many were added above; the rest stay put."""
        self._cache.clear()
        self.count = count
        self._top += shift
        self._place(self.cursor + shift if cursor is None else cursor, 1)

    @property
    def _height(self) -> int:
        return max(self.size.height - bool(self._header), 1)

    def _place(self, wanted: int, direction: int) -> None:
        """On the nearest row that is no heading, looking first in `direction`."""
        wanted = max(min(wanted, self.count - 1), 0)
        for step in (direction, -direction):
            rows = range(wanted, self.count if step > 0 else -1, step) if self.count else ()
            found = next((at for at in rows if not self._is_heading(at)), None)
            if found is not None:
                wanted = found
                break
        self.cursor = wanted
        self.redraw()

    def go_to(self, wanted: int, direction: int = 1) -> None:
        before = self.cursor
        self._place(wanted, direction)
        if self.cursor != before:
            self.when_moved()

    def action_move(self, rows: int) -> None:
        self.go_to(self.cursor + rows, 1 if rows > 0 else -1)

    def action_page(self, pages: int) -> None:
        self._top += pages * self._height
        self.action_move(pages * self._height)

    def action_jump(self, to_end: bool) -> None:
        self.go_to(self.count if to_end else 0)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self.count:
            advice = wrapped(line(self.when_empty, "dim"), max(width - 4, 2))
            return [[], *([("  ", ""), *each] for each in advice)]
        self._scroll_to_cursor()
        room = max(width - 3, 1)
        lines = [[("  ", ""), *self._header(room)]] if self._header else []
        rows = range(self._top, min(self._top + self._height, self.count))
        self._cache = {
            (at, room): self._cache.get((at, room)) or fitted(self._row(at, room), room)
            for at in rows
        }
        thumb = self._thumb()
        for y, at in enumerate(rows):
            spans = [("  ", ""), *self._cache[at, room]]
            if at == self.cursor and self.has_cursor:
                lit = "cursor" if self.is_lit or not self.can_focus else "resting"
                spans = restyled([("▸ ", "title"), *self._cache[at, room]], lit)
            lines.append([*spans, ("▐", "dim") if y in thumb else (" ", "")])
        return lines

    def _scroll_to_cursor(self) -> None:
        last_top = max(self.count - self._height, 0)
        if self.has_cursor:
            # A row of margin keeps a heading in sight above its first row.
            margin = 1 if self._height > 4 else 0
            highest, lowest = self.cursor - margin, self.cursor + margin + 1 - self._height
            self._top = max(min(max(min(self._top, highest), lowest), last_top), 0)
        else:
            self._top = self.cursor = min(self.cursor, last_top)

    def _thumb(self) -> range:
        height = self._height
        if self.count <= height:
            return range(0)
        length = max(height * height // self.count, 1)
        start = round(self._top / (self.count - height) * (height - length))
        return range(start, start + length)

    def on_focus(self, event: events.Focus) -> None:
        self._follow_focus(event, lit=True)
        self.screen.post_message(events.DescendantFocus(self))

    def on_blur(self, event: events.Blur) -> None:
        # What is typed in the command bar is still about the selected row.
        focused = self.screen.focused
        self._follow_focus(event, lit=bool(focused and focused.has_class("bar")))

    def _follow_focus(self, event: events.Event, *, lit: bool) -> None:
        """Textual would restyle and repaint the whole list, before and after every typed roll."""
        event.prevent_default()
        self.set_reactive(Widget.has_focus, isinstance(event, events.Focus))
        self.light(lit)

    def light(self, lit: bool) -> None:
        if lit != self.is_lit:
            self.is_lit = lit
            self.redraw()

    def on_resize(self) -> None:
        """Textual also calls this each time that the list comes back into sight."""
        if self._announced != self.size:
            self._announced = self.size
            self.post_message(self.Resized())

    def on_mouse_scroll_down(self) -> None:
        self.action_move(WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-WHEEL_ROWS)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.get_content_offset_capture(self)
        at = self._top + y - bool(self._header)
        if x >= self.size.width - 1 and self._thumb():
            self._dragging = True
            self.capture_mouse()
            self._drag(y)
        elif self.has_cursor and self._top <= at < min(self.count, self._top + self._height):
            if at == self.cursor:
                self.post_message(self.Chosen(self))
            else:
                self.go_to(at, -1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging:
            self._drag(event.get_content_offset_capture(self).y)

    def on_mouse_up(self) -> None:
        self._dragging = False
        self.release_mouse()

    def _drag(self, y: int) -> None:
        share = (y - bool(self._header)) / max(self._height - 1, 1)
        self.go_to(round(share * (self.count - 1)))

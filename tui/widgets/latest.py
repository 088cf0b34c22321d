"""The end of the log, which is on every page."""

from collections.abc import Sequence
from itertools import islice

from domain.entry import Entry
from domain.view import View
from tui.desk import Desk
from tui.keys import with_keys
from tui.render.entries import column_widths, numbered_line, without_cut_asides
from tui.render.lines import Line, line, line_width, wrapped
from tui.widgets.lines import Lines

#: The strip looks no further back than this for entries that its member may see.
REACH = 2000


class Latest(Lines):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._drawn: dict[int, tuple[object, Line]] = {}

    def draw(self, width: int, height: int) -> Sequence[Line]:
        view = self._desk.view
        newest = filter(_is_news, view.entries(view.last - REACH, backward=True))
        entries = list(islice(newest, height))[::-1]
        if not entries:
            advice = with_keys(self._desk, "Rolls appear here. Press {table.command} and type 2d6.")
            return [*[[]] * (height - 1), line(advice, "dim")]
        self._drawn = {each.number: self._line(view, each, width) for each in entries}
        lines = [spans for _, spans in self._drawn.values()]
        # What was just done is worth reading to its end.
        lines[-1:] = _folded(lines[-1], width, len(str(view.last)) + column_widths(width)[0] + 5)
        return [*[[]] * (height - len(lines)), *lines[-height:]]

    def _line(self, view: View, entry: Entry, width: int) -> tuple[object, Line]:
        """With all that it was made from, for a new entry usually only moves the others up."""
        inputs = (entry, view.is_undone(entry), view.is_hidden(entry), width, len(str(view.last)))
        known = self._drawn.get(entry.number)
        if known and known[0] == inputs:
            return known
        return inputs, without_cut_asides(numbered_line(view, entry, column_widths(width)), width)

    def on_click(self) -> None:
        self._desk.app.table.action_page("log")


def _is_news(entry: Entry) -> bool:
    """That a revealed roll brought no growth is not worth pushing the roll out of sight."""
    return entry.kind != "growth" or entry.growth is not None


def _folded(spans: Line, width: int, indent: int) -> list[Line]:
    """On two lines at most. A note that does not fit after its roll goes whole to the second."""
    if line_width(spans) <= width:
        return [spans]
    cut = next((at for at in range(len(spans)) if line_width(spans[: at + 1]) > width), None)
    if cut and line_width(spans[:cut]) > width // 2:
        rest = spans[cut + (not spans[cut][0].strip()) :]
        return [spans[:cut], [(" " * indent, ""), *rest]]
    lines = wrapped(spans, width, indent)
    return lines if len(lines) <= 2 else [lines[0], [*lines[1], ("…", "dim")]]
